package game

import "math"

// tickSlack is the rounding, in ticks, that the clock forgives, so that frames
// at exactly the tick rate get exactly one tick each.
const tickSlack = 1e-6

// clock turns frames of any length into fixed ticks. Ticks run ahead: after a
// frame's ticks the simulation is at or just past the frame's time, and the
// frame blends back toward the tick before. That shows input a tick sooner than
// running behind would.
type clock struct {
	tickRate float64
	// frame counts the frames so far, and time is their length in seconds.
	frame uint64
	time  float64
	// owed is how many ticks the simulation is behind the frame. After a
	// frame's ticks it is above -1 and at most 0.
	owed float64
}

func (c *clock) advance(seconds float64) {
	c.frame++
	c.time += seconds
	c.owed += seconds * c.tickRate
	if whole := math.Round(c.owed); math.Abs(c.owed-whole) < tickSlack {
		c.owed = whole
	}
}

// takeTick reports whether another tick is due, and counts it as run.
func (c *clock) takeTick() bool {
	if c.owed <= 0 {
		return false
	}
	c.owed--
	return true
}

// dropTicks forgives the ticks that are still due, and returns how many they were.
func (c *clock) dropTicks() int {
	dropped := int(math.Ceil(max(c.owed, 0)))
	c.owed = min(c.owed, 0)
	return dropped
}

// blend says where the frame lies from the tick before last (0) to the last (1).
func (c *clock) blend() float64 {
	return 1 + c.owed
}
