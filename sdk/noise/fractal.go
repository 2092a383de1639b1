package noise

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Fractal gives the same bits as [FBM], several times faster where each point is near the one
// before, since it remembers the cell that each octave was last in. It is not safe for concurrent use.
type Fractal struct {
	cells   [MaxOctaves]rememberedCell
	octaves int
	total   float64
}

type rememberedCell struct {
	low geom.Vec3
	// Each of the four edges along x starts at a height, and rises from there.
	starts, rises [4]float64
	salt          uint32
}

// NewFractal returns the noise that [FBM] has for these octaves and this seed.
func NewFractal(octaves int, seed uint32) Fractal {
	fractal, height := Fractal{octaves: min(max(octaves, 1), MaxOctaves)}, 1.0
	for octave := range fractal.octaves {
		fractal.cells[octave].salt = scramble(seed + uint32(octave)*golden + golden)
		fractal.cells[octave].enter(geom.Vec3{})
		fractal.total += height
		height *= gain
	}
	return fractal
}

// At returns the noise at a point, from -1 to 1.
func (f *Fractal) At(point geom.Vec3) float64 {
	if !point.Sane() {
		return 0
	}
	sum, height := 0.0, 1.0
	x, y, z := point.X, point.Y, point.Z
	for octave := range f.cells[:f.octaves] {
		cell := &f.cells[octave]
		restX, restY, restZ := x-cell.low.X, y-cell.low.Y, z-cell.low.Z
		// Only the floats from 0 up to 1 have bits below those of 1.
		if max(math.Float64bits(restX), math.Float64bits(restY), math.Float64bits(restZ)) >= math.Float64bits(1) {
			cell.enter(geom.V(x, y, z))
			restX, restY, restZ = x-cell.low.X, y-cell.low.Y, z-cell.low.Z
		}
		alongX, alongY := ease(restX), ease(restY)
		near := lerp(cell.starts[0]+float64(cell.rises[0]*alongX), cell.starts[1]+float64(cell.rises[1]*alongX), alongY)
		far := lerp(cell.starts[2]+float64(cell.rises[2]*alongX), cell.starts[3]+float64(cell.rises[3]*alongX), alongY)
		sum += float64(height * lerp(near, far, ease(restZ)))
		height *= gain
		x, y, z = refined(x, z, y), refined(y, x, z), refined(z, y, x)
	}
	return float64(float32(sum / f.total))
}

// enter moves to the cell that holds a point.
func (c *rememberedCell) enter(point geom.Vec3) {
	c.low = geom.V(math.Floor(point.X), math.Floor(point.Y), math.Floor(point.Z))
	x, y, z := line(c.low.X), line(c.low.Y), line(c.low.Z)
	for edge := range uint32(4) {
		row := scramble(scramble(c.salt+z+edge>>1) + y + edge&1)
		start := corner(row + x)
		c.starts[edge], c.rises[edge] = start, corner(row+x+1)-start
	}
}
