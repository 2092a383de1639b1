package noise_test

import (
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/noise"
)

func TestFractalHasTheBitsOfFBM(t *testing.T) {
	random := noise.NewStream(1)
	for _, octaves := range []int{0, 1, 4, noise.MaxOctaves + 1} {
		fractal := noise.NewFractal(octaves, 7)
		for _, start := range []float64{0, -1e-20, 1, -1, math.Copysign(0, -1), 1e9, -1e18, math.NaN(), math.Inf(1)} {
			point := geom.V(start, start, start)
			for range 500 {
				if got, want := fractal.At(point), noise.FBM(point, octaves, 7); math.Float64bits(got) != math.Float64bits(want) {
					t.Fatalf("%d octaves at %v: got %v, want %v", octaves, point, got, want)
				}
				point = point.Add(geom.V(random.Range(-0.1, 0.1), random.Range(-0.1, 0.1), float64(random.Int(-1, 1))/4))
			}
		}
	}
}
