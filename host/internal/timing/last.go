package timing

import (
	"cmp"
	"slices"
	"time"
)

// LastFrame returns the length of the last finished frame.
func (m *Meter) LastFrame() time.Duration {
	return m.lastLength
}

// Names returns every bucket's name, indexed by Bucket. The slice is the meter's own.
func (m *Meter) Names() []string {
	return m.names
}

// Last returns a bucket's time in the last finished frame. Call it before the next one begins.
func (m *Meter) Last(bucket Bucket) time.Duration {
	if int(bucket) >= len(m.opening) {
		return m.totals[bucket]
	}
	return m.totals[bucket] - m.opening[bucket]
}

// Rank sorts costs, costliest first.
func Rank(costs []Cost) {
	slices.SortStableFunc(costs, func(a, b Cost) int { return cmp.Compare(b.Ms, a.Ms) })
}
