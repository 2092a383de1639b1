package server

import "time"

// leeway is how many numbers a player's commands may skip. A control script's `time` is its command's
// number in ticks, so a player may skip only as many as ticks have gone by without a command.
type leeway struct {
	tickRate float64
	skips    float64
	// began is when the first of ticks was, and dropped the most that they have been behind the wall clock.
	began          time.Time
	ticks, dropped float64
}

func newLeeway(tickRate int) leeway {
	return leeway{tickRate: float64(tickRate), skips: firstLeeway * float64(tickRate)}
}

// count notes a tick. Those that a stalled server has dropped count too, since the player ran them.
func (l *leeway) count(now time.Time, commanded bool) {
	if l.ticks == 0 {
		l.began = now
	}
	dropped := max(now.Sub(l.began).Seconds()*l.tickRate-l.ticks, l.dropped)
	l.skips = min(l.skips, longestLeeway*l.tickRate) + clockDrift + dropped - l.dropped
	l.ticks, l.dropped = l.ticks+1, dropped
	if !commanded {
		l.skips++
	}
}

// grant returns the number that a command gets, which follows the last and is no more than the one claimed.
func (l *leeway) grant(last, claimed uint64) uint64 {
	skipped := min(claimed-last-1, uint64(l.skips))
	l.skips -= float64(skipped)
	return last + 1 + skipped
}
