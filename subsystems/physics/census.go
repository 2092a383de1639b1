package physics

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver"
)

// Lead is how far a step moves a body from rest, as a share of its acceleration times the step's length squared.
const Lead = (solver.Substeps + 1.0) / (2 * solver.Substeps)

// DynamicNear calls visit with each dynamic body that is in a box of the world or about to be, once for each such part.
func (w *World) DynamicNear(box geom.AABB, visit func(*Body)) {
	for _, each := range w.regions {
		each.mobile.Overlapping(geom.AABB{Min: box.Min.Sub(each.origin), Max: box.Max.Sub(each.origin)}, func(collider *Collider) bool {
			if collider.body.mode == Dynamic {
				visit(collider.body)
			}
			return true
		})
	}
}

// Mobility returns the inverse mass along each of the world's axes, and the inverse
// inertia about them. Both are zero for the ways in which the body cannot move.
func (b *Body) Mobility() (inverseMass geom.Vec3, inverseInertia [3]geom.Vec3) {
	return b.lockMove.drop(geom.V(1, 1, 1).Scale(b.mass.inverse)), b.inverseInertia()
}

// Weightless reports whether the body was defined to ignore gravity.
func (b *Body) Weightless() bool {
	return b.weightless
}

// Held reports whether the body touched another in the last step, or has a joint.
func (b *Body) Held() bool {
	return b.constraints > 0
}

// Shape returns the collider's shape as it is now, which for a character may be lower than it was defined.
func (c *Collider) Shape() Shape {
	return Shape{c.shape, c.materials}
}

// Round reports whether the shape is a sphere or a capsule.
func (s Shape) Round() bool {
	return s.solid.Kind == shape.Sphere || s.solid.Kind == shape.Capsule
}

// IsHull reports whether the shape was made by [Hull].
func (s Shape) IsHull() bool {
	return s.solid.Kind == shape.Hull
}

// Skin yields a hull's faces as triangles, anticlockwise from outside. Other shapes have none.
func (s Shape) Skin(yield func([3]geom.Vec3) bool) {
	if s.IsHull() {
		s.solid.Hull.Skin(yield)
	}
}
