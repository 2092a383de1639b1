package noise

import (
	"fmt"
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Worlds are generated from these numbers, so they must never change.
func TestTheNumbersArePinned(t *testing.T) {
	stream := NewStream(42)
	point := geom.V(1.5, -2.25, 3.125)
	got := fmt.Sprint(stream.Next(), stream.Range(4, 9), stream.Int(1, 1000), Value(point, 7), FBM(point, 4, 0))
	if want := "0.7942277789115906 8.9363574385643 621 -0.22313201427459717 0.06044715270400047"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNeighbouringSeedsOpenWithUnrelatedNumbers(t *testing.T) {
	var counts [6]int
	for seed := range uint32(6000) {
		stream := NewStream(seed)
		counts[stream.Int(5, 0)]++
	}
	for face, count := range counts {
		if count < 900 || count > 1100 {
			t.Errorf("%d came first %d times in 6000", face, count)
		}
	}
}

func TestDrawsStayWithinTheirBounds(t *testing.T) {
	var stream Stream
	negative := 0
	for range 1000 {
		if drawn := stream.Range(1e16, 1e16+2); drawn != 1e16 {
			t.Fatalf("Range gave %v", drawn)
		}
		if drawn := stream.Int(-3, -3); drawn != -3 {
			t.Fatalf("Int gave %v", drawn)
		}
		if stream.Int(math.MinInt64, math.MaxInt64) < 0 {
			negative++
		}
	}
	if negative < 400 || negative > 600 {
		t.Errorf("%d of 1000 draws over every int64 are negative", negative)
	}
}

func TestNoiseIsBoundedCentredAndContinuous(t *testing.T) {
	stream := NewStream(1)
	var sum, peak float64
	for range 5000 {
		point := geom.V(math.Floor(stream.Range(-50, 50)), stream.Range(-50, 50), stream.Range(-50, 50))
		height := Value(point, 3)
		sum += height
		peak = max(peak, math.Abs(height), math.Abs(FBM(point, 6, 3)))
		if step := math.Abs(height - Value(point.Sub(geom.V(1e-4, 1e-4, 1e-4)), 3)); step > 1e-3 {
			t.Fatalf("the noise jumps by %v at %v", step, point)
		}
		if FBM(point, -1, 3) != height || FBM(point, 99, 3) != FBM(point, MaxOctaves, 3) {
			t.Fatalf("octaves are not clamped at %v", point)
		}
	}
	if peak > 1 || peak < 0.9 || math.Abs(sum/5000) > 0.03 {
		t.Errorf("the peak is %v and the mean %v", peak, sum/5000)
	}
	for _, x := range []float64{math.NaN(), math.Inf(1), 1e54, 1e18} {
		if height := FBM(geom.V(x, 0, 0), MaxOctaves, 0); !(math.Abs(height) <= 1) {
			t.Errorf("at %v the height is %v", x, height)
		}
	}
}
