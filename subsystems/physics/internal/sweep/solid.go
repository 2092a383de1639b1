// Package sweep measures the gap between two convex solids, and finds when a
// moving one first touches another. It knows nothing of bodies.
//
// The second solid of a pair always stands at the origin, and the first is placed
// in its space, so accuracy does not depend on where in the world they are.
package sweep

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
)

// Solid is a convex shape or a triangle, which may have been shrunk.
type Solid struct {
	convex shape.Convex
	// A shrunken core's points are multiplied by scale, and then moved by offset.
	shrunk        bool
	scale, offset geom.Vec3
}

// Of returns the solid of any shape but a mesh.
func Of(form *shape.Shape) Solid {
	return Solid{convex: form.Convex()}
}

// OfTriangle returns the solid of a triangle.
func OfTriangle(triangle *shape.Triangle) Solid {
	return Solid{convex: triangle.Convex()}
}

// Shrunk returns a shape with its surface moved in by depth, which must be less
// than its inner radius. A hull is scaled to that end, so its slanted faces move less.
func Shrunk(form *shape.Shape, depth float64) Solid {
	solid := Of(form)
	if solid.convex.Radius > 0 {
		solid.convex.Radius -= depth
		return solid
	}
	center := Center(form)
	var scale [3]float64
	for axis := range scale {
		along := linear.Axis(axis, 1)
		half := solid.convex.Support(along).Sub(solid.convex.Support(along.Neg())).Dot(along) / 2
		scale[axis] = 1 - depth/half
	}
	solid.shrunk, solid.scale = true, linear.Vector(scale)
	solid.offset = center.Sub(center.Mul(solid.scale))
	return solid
}

// Heart returns a ball in the middle of a shape.
func Heart(form *shape.Shape, radius float64) Solid {
	return Solid{convex: shape.Convex{Radius: radius}, shrunk: true, offset: Center(form)}
}

// Center returns the middle of a convex shape, in its own space.
func Center(form *shape.Shape) geom.Vec3 {
	if form.Kind == shape.Hull {
		return form.Solid().Center
	}
	return geom.Vec3{}
}

// support returns a point of the core that lies farthest in a direction.
func (s *Solid) support(direction geom.Vec3) geom.Vec3 {
	if !s.shrunk {
		return s.convex.Support(direction)
	}
	return s.convex.Support(direction.Mul(s.scale)).Mul(s.scale).Add(s.offset)
}

// placedSupport is support for a solid at a pose.
func (s *Solid) placedSupport(pose *linear.Pose, direction geom.Vec3) geom.Vec3 {
	return pose.Apply(s.support(pose.Basis.Unapply(direction)))
}
