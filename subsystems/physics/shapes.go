package physics

import (
	"cmp"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
)

// Shape is the form of a part. Make one with [Box], [Sphere] or [Capsule].
type Shape struct {
	solid shape.Shape
}

// Box returns a box that reaches halfExtents each way from its centre.
func Box(halfExtents geom.Vec3) Shape {
	return Shape{shape.Shape{Kind: shape.Box, HalfExtents: halfExtents}}
}

// Sphere returns a ball.
func Sphere(radius float64) Shape {
	return Shape{shape.Shape{Kind: shape.Sphere, Radius: radius}}
}

// Capsule returns a capsule along Y. Its height includes the caps, and is never
// less than they need.
func Capsule(radius, height float64) Shape {
	return Shape{shape.Shape{Kind: shape.Capsule, Radius: radius, HalfSegment: max(height/2-radius, 0)}}
}

func (s Shape) check() error {
	if half := s.solid.HalfExtents; s.solid.Kind == shape.Box {
		return cmp.Or(
			within("the half extent along x", half.X, MinSize, MaxSize),
			within("the half extent along y", half.Y, MinSize, MaxSize),
			within("the half extent along z", half.Z, MinSize, MaxSize))
	}
	return cmp.Or(
		within("radius", s.solid.Radius, MinSize, MaxSize),
		within("height", 2*(s.solid.HalfSegment+s.solid.Radius), 2*MinSize, 2*MaxSize))
}
