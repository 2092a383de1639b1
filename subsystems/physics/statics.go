package physics

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
)

// StaticNear calls visit with each collider of a static body that may reach into a box of the world.
func (w *World) StaticNear(box geom.AABB, visit func(*Collider)) {
	for _, each := range w.regions {
		each.static.Overlapping(geom.AABB{Min: box.Min.Sub(each.origin), Max: box.Max.Sub(each.origin)}, func(collider *Collider) bool {
			visit(collider)
			return true
		})
	}
}

// Extent returns a box round the body's colliders, in its frame, and a number that
// is never 0 and changes when the body is moved or redefined.
func (b *Body) Extent() (bounds geom.AABB, stamp uint64) {
	const prime = 1099511628211
	for index, collider := range b.colliders {
		if index == 0 {
			bounds = collider.room
		}
		bounds, stamp = bounds.Union(collider.room), (stamp^collider.serial)*prime
	}
	pose := b.Pose()
	at, turn := pose.Position, pose.Rotation
	for _, number := range [...]float64{at.X, at.Y, at.Z, turn.X, turn.Y, turn.Z, turn.W} {
		stamp = (stamp ^ stamp>>29 ^ math.Float64bits(number)) * prime
	}
	return bounds, max(stamp, 1)
}

// IsMesh reports whether the shape is a surface of triangles.
func (s Shape) IsMesh() bool {
	return s.solid.Kind == shape.Mesh
}

// Triangles calls visit with each triangle of a mesh that may reach into a box in its own space.
func (s Shape) Triangles(box geom.AABB, visit func([3]geom.Vec3)) {
	s.solid.VisitTriangles(box, func(triangle shape.Triangle) bool {
		visit(triangle.Corners)
		return true
	})
}
