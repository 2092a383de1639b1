package memory

import "runtime/metrics"

// Counter follows how much the process allocates. The runtime counts a block of small objects
// when it is used up, so a lap is exact only to a few kilobytes, and the errors even out.
type Counter struct {
	sample [1]metrics.Sample
	last   uint64
}

// NewCounter returns a counter whose first lap begins now.
func NewCounter() *Counter {
	counter := &Counter{sample: [1]metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}}
	counter.Lap()
	return counter
}

// Lap returns the bytes allocated since the last lap.
func (c *Counter) Lap() uint64 {
	metrics.Read(c.sample[:])
	before := c.last
	c.last = c.sample[0].Value.Uint64()
	return c.last - before
}
