package wire

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// The most that one request for ground may ask.
const (
	MaxRays    = 1 << 16
	MaxBricks  = 1 << 16
	MaxSamples = 1 << 20
	// MaxLattice bounds a brick's coordinates, so that sums of them cannot overflow.
	MaxLattice = 1 << 29
)

// Ray is a stretch of a line in world space.
type Ray struct {
	// Direction has a length of 1.
	Origin, Direction geom.Vec3
	Reach             float64
}

// Sane reports whether the ray can be cast.
func (r *Ray) Sane() bool {
	length := r.Direction.Length()
	return r.Origin.Sane() && length > 0.999 && length < 1.001 && r.Reach >= 0 && geom.Sane(r.Reach)
}

// Hit is where a [Ray] first meets a solid. The zero Hit is a miss, and a ray
// that starts inside a solid hits it at a distance of 0.
type Hit struct {
	Node     value.Node
	Distance float64
	Normal   geom.Vec3
}

// Brick is a box of a field's lattice points: Size of them along x, y and z, from Low.
type Brick struct {
	// Field is the node that the field rides.
	Field     value.Node
	Low, Size [3]int32
}

// Sane reports whether the brick has points, all within [MaxLattice].
func (b *Brick) Sane() bool {
	for axis, low := range b.Low {
		if low < -MaxLattice || low > MaxLattice || b.Size[axis] < 1 || b.Size[axis] > MaxLattice-low {
			return false
		}
	}
	return true
}

// Points returns how many lattice points a sane brick has, or anything above
// [MaxSamples] if it has more than that.
func (b *Brick) Points() int {
	return min(int(b.Size[0])*int(b.Size[1]), MaxSamples+1) * int(b.Size[2])
}

// Filling is what a [Brick] holds.
type Filling uint8

// The fillings. Mixed is always a safe answer.
const (
	// Mixed says that the surface may pass between the brick's points.
	Mixed Filling = iota
	// Air says that no distance is negative.
	Air
	// Rock says that every distance is negative.
	Rock
)
