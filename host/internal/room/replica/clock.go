package replica

import "math"

// All these are in ticks.
const (
	// A clock that is off by more than farOff is set, and otherwise it runs up to slew faster or slower.
	farOff, slew = 30, 0.2
	// Each snapshot corrects the estimates by the share trust, and each tick the view by the share pull.
	trust, pull = 0.05, 0.1
	// mostJitter bounds the delay that an uneven link adds.
	mostJitter = 6
)

// viewClock says which of the server's ticks a player is shown. It stays far enough behind the snapshots
// to have one on either side, even if one is lost or they come unevenly.
type viewClock struct {
	// interval is the ticks between snapshots.
	interval float64
	view     float64
	// started says that the whole world has arrived.
	started bool
	// newest is the latest tick heard of, expected the one that should be arriving now, and jitter how far off that usually is.
	newest, expected, jitter float64
}

func (c *viewClock) start(tick uint64) {
	c.started = true
	c.view, c.newest, c.expected = float64(tick), max(c.newest, float64(tick)), max(c.newest, float64(tick))
}

func (c *viewClock) hear(tick uint64) {
	c.newest = max(c.newest, float64(tick))
	early := float64(tick) - c.expected
	if early > farOff {
		c.expected = float64(tick)
		return
	}
	c.expected += trust * max(early, -farOff)
	c.jitter += trust * (min(math.Abs(early), mostJitter) - c.jitter)
}

// advance counts one of the player's ticks. The view never goes back, and never past what has been heard.
func (c *viewClock) advance() {
	c.expected = min(c.expected+1, c.newest+2*c.interval+mostJitter)
	wanted := c.expected - (2*c.interval + 1 + 2*c.jitter)
	behind := wanted - (c.view + 1)
	if behind <= farOff {
		behind = min(max(pull*behind, -slew), slew)
	}
	c.view = min(c.view+1+behind, c.newest)
}

func (c *viewClock) tick() uint64 {
	return uint64(math.Round(c.view))
}
