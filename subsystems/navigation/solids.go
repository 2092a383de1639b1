package navigation

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// A round solid gets enough sides to be within half a cell of true, between these counts.
	leastSides, mostSides = 12, 128
)

// Box adds a box.
func (r *Raster) Box(center geom.Vec3, rotation geom.Quat, halfExtents geom.Vec3) {
	var corners [8]geom.Vec3
	for index := range corners {
		signs := geom.V(float64(index&1*2-1), float64(index&2-1), float64(index&4/2-1))
		corners[index] = center.Add(rotation.Rotate(halfExtents.Mul(signs)))
	}
	r.skin = r.skin[:0]
	for _, face := range [6][4]int{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
		r.quad(corners[face[0]], corners[face[1]], corners[face[2]], corners[face[3]])
	}
	r.Convex(r.skin)
}

// Round adds all that is within a radius of a segment along the solid's own Y: a capsule, or a sphere.
func (r *Raster) Round(center geom.Vec3, rotation geom.Quat, radius, halfSegment float64) {
	// A chord of a circle with n sides lies about radius·(π/n)²/2 inside it.
	quarter := int(min(max(math.Ceil(math.Pi*math.Sqrt(radius/r.cell)), leastSides), mostSides)+3) / 4
	sides := 4 * quarter
	var rings [2][mostSides + 1]geom.Vec3
	r.skin = r.skin[:0]
	for ring := range 2 * (quarter + 1) {
		latitude, lift := ring-quarter, -halfSegment
		if ring > quarter {
			latitude, lift = latitude-1, halfSegment
		}
		rise, width := geom.Sincos(math.Pi / 2 * float64(latitude) / float64(quarter))
		below, here := &rings[1-ring&1], &rings[ring&1]
		for side := range sides + 1 {
			sin, cos := geom.Sincos(2 * math.Pi * float64(side%sides) / float64(sides))
			here[side] = center.Add(rotation.Rotate(geom.V(radius*width*sin, radius*rise+lift, radius*width*cos)))
			if ring > 0 && side > 0 {
				r.quad(below[side-1], below[side], here[side], here[side-1])
			}
		}
	}
	r.Convex(r.skin)
}

// Hull adds a convex solid by the triangles of its surface in its own space.
func Hull[Triangle ~[3]geom.Vec3](into *Raster, center geom.Vec3, rotation geom.Quat, skin []Triangle) {
	into.skin = into.skin[:0]
	for _, triangle := range skin {
		for index := range 3 {
			triangle[index] = center.Add(rotation.Rotate(triangle[index]))
		}
		into.skin = append(into.skin, triangle)
	}
	into.Convex(into.skin)
}

func (r *Raster) quad(a, b, c, d geom.Vec3) {
	r.skin = append(r.skin, [3]geom.Vec3{a, b, c}, [3]geom.Vec3{a, c, d})
}
