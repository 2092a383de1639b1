package timing

import (
	"math"
	"testing"
)

func TestALongGameKeepsItsSpreadInBoundedMemory(t *testing.T) {
	const count = 5 * keptLengths
	var frames lengths
	for frame := range count {
		frames.add(100 * float64(frame+1) / count)
	}
	spread := frames.spread()
	if len(frames.kept) > keptLengths || spread.Worst != 100 || math.Abs(spread.Mean-50)+math.Abs(spread.P50-50)+math.Abs(spread.P99-99) > 0.01 {
		t.Errorf("%d lengths are kept, and give %+v", len(frames.kept), spread)
	}
}
