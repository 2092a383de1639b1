package noise

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// MaxOctaves is the most octaves that [FBM] sums.
const MaxOctaves = 10

const (
	// gain is each octave's share of the height of the one before.
	gain = 0.5
	// lacunarity is how much finer each octave is. It is off 2, so that lattices do not line up.
	lacunarity = 2.03
)

// Value returns smooth noise from -1 to 1, at float32 precision: random heights
// at whole coordinates, blended by smoothstep. It is 0 at a point that is not sane.
func Value(point geom.Vec3, seed uint32) float64 {
	if !point.Sane() {
		return 0
	}
	return float64(float32(sample(point, seed)))
}

// FBM sums octaves of [Value], each half as high, about twice as fine, and
// turned, and scales the sum to run from -1 to 1. Octaves are clamped to 1 to [MaxOctaves].
func FBM(point geom.Vec3, octaves int, seed uint32) float64 {
	if !point.Sane() {
		return 0
	}
	sum, total, height := 0.0, 0.0, 1.0
	for octave := range min(max(octaves, 1), MaxOctaves) {
		sum += float64(height * sample(point, seed+uint32(octave)*golden))
		total += height
		height *= gain
		point = refine(point)
	}
	return float64(float32(sum / total))
}

// refine scales by the lacunarity, and turns by 60° about (1, 1, 1).
func refine(point geom.Vec3) geom.Vec3 {
	return geom.V(refined(point.X, point.Z, point.Y), refined(point.Y, point.X, point.Z), refined(point.Z, point.Y, point.X))
}

func refined(first, second, opposed float64) float64 {
	return float64((float64(2*(first+second)) - opposed) * (lacunarity / 3))
}

func sample(point geom.Vec3, seed uint32) float64 {
	x, alongX := cell(point.X)
	y, alongY := cell(point.Y)
	z, alongZ := cell(point.Z)
	salt := scramble(seed + golden)
	var planes [2]float64
	for layer := range uint32(2) {
		plane := scramble(salt + z + layer)
		near, far := scramble(plane+y), scramble(plane+y+1)
		planes[layer] = lerp(lerp(corner(near+x), corner(near+x+1), alongX), lerp(corner(far+x), corner(far+x+1), alongX), alongY)
	}
	return lerp(planes[0], planes[1], alongZ)
}

// cell returns the lattice line below a coordinate, and the smoothed way to the next.
func cell(coordinate float64) (below uint32, along float64) {
	floor := math.Floor(coordinate)
	return line(floor), ease(coordinate - floor)
}

// line numbers a whole coordinate. The numbers repeat every 2³².
func line(whole float64) uint32 {
	if math.Abs(whole) >= 1<<62 {
		whole = math.Mod(whole, 1<<32)
	}
	return uint32(int64(whole))
}

func ease(rest float64) float64 {
	return rest * rest * (3 - float64(2*rest))
}

func corner(place uint32) float64 {
	return float64(int32(scramble(place))>>8) / (1 << 23)
}
