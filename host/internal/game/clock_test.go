package game

import (
	"math"
	"testing"
)

func ticksIn(c *clock, seconds float64) int {
	c.advance(seconds)
	ticks := 0
	for c.takeTick() {
		ticks++
	}
	return ticks
}

func TestFramesAtTheTickRateHaveOneTickEach(t *testing.T) {
	for _, rate := range []float64{30, 49, 60, 144} {
		c := clock{tickRate: rate}
		for frame := range 100_000 {
			if ticks := ticksIn(&c, 1/rate); ticks != 1 || c.blend() != 1 {
				t.Fatalf("at %v Hz, frame %d has %d ticks and the blend %v", rate, frame, ticks, c.blend())
			}
		}
	}
}

func TestTheBlendShowsExactlyTheFramesTime(t *testing.T) {
	for _, fps := range []float64{7, 59, 144} {
		c := clock{tickRate: 60}
		ticks := 0
		for range 1000 {
			ticks += ticksIn(&c, 1/fps)
			if shown := (float64(ticks-1) + c.blend()) / 60; math.Abs(shown-c.time) > 1e-6 || c.blend() <= 0 || c.blend() > 1 {
				t.Fatalf("at %v fps, time %v shows %v with the blend %v", fps, c.time, shown, c.blend())
			}
		}
	}
}

func TestDroppedTicksAreNotOwedLater(t *testing.T) {
	c := clock{tickRate: 60}
	c.advance(0.25)
	c.takeTick()
	c.dropTicks()
	if ticks := ticksIn(&c, 1.0/60); ticks != 1 {
		t.Fatalf("the next frame has %d ticks", ticks)
	}
}
