package shape

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// Convex is any convex shape, or a triangle, as all that lies within Radius of a
// core. It is a plain value, so making one allocates nothing.
type Convex struct {
	Radius float64

	half     geom.Vec3   // of a core that is a box, a segment or a point
	vertices []geom.Vec3 // of a hull
	corners  [3]geom.Vec3
	flat     bool // the core is the triangle in corners
	// A shrunken core's points are multiplied by scale, and then moved by offset.
	shrunk        bool
	scale, offset geom.Vec3
}

// Convex returns the shape as a core and a radius. A Mesh is not convex: visit
// its triangles instead.
func (s *Shape) Convex() Convex {
	switch s.Kind {
	case Box:
		return Convex{half: s.HalfExtents}
	case Hull:
		return Convex{vertices: s.Hull.vertices}
	default:
		return Convex{Radius: s.Radius, half: geom.Vec3{Y: s.HalfSegment}}
	}
}

// Convex returns the triangle as a core without a radius.
func (t *Triangle) Convex() Convex {
	return Convex{corners: t.Corners, flat: true}
}

// Shrunk returns a convex shape with its surface moved in by depth, which must be less
// than its inner radius. A hull is scaled to that end, so its slanted faces move less.
func (s *Shape) Shrunk(depth float64) Convex {
	solid := s.Convex()
	if solid.Radius > 0 {
		solid.Radius -= depth
		return solid
	}
	half, center := s.HalfExtents, s.Center()
	if s.Kind == Hull {
		half = s.Hull.bounds.Size().Scale(0.5)
	}
	solid.shrunk, solid.scale = true, geom.V(1-depth/half.X, 1-depth/half.Y, 1-depth/half.Z)
	solid.offset = center.Sub(center.Mul(solid.scale))
	return solid
}

// Heart returns a ball in the middle of a convex shape.
func (s *Shape) Heart(radius float64) Convex {
	return Convex{Radius: radius, shrunk: true, offset: s.Center()}
}

// PlacedSupport is Support for a solid at a pose.
func (c *Convex) PlacedSupport(pose *linear.Pose, direction geom.Vec3) geom.Vec3 {
	return pose.Apply(c.Support(pose.Basis.Unapply(direction)))
}

// Support returns a point of the core that lies farthest in a direction, which
// may have any length. Both are in the shape's own space.
func (c *Convex) Support(direction geom.Vec3) geom.Vec3 {
	if c.shrunk {
		return c.wholeSupport(direction.Mul(c.scale)).Mul(c.scale).Add(c.offset)
	}
	return c.wholeSupport(direction)
}

func (c *Convex) wholeSupport(direction geom.Vec3) geom.Vec3 {
	switch {
	case c.flat:
		return farthest(c.corners[:], direction)
	case c.vertices != nil:
		return farthest(c.vertices, direction)
	default:
		return geom.V(math.Copysign(c.half.X, direction.X), math.Copysign(c.half.Y, direction.Y), math.Copysign(c.half.Z, direction.Z))
	}
}

func farthest(points []geom.Vec3, direction geom.Vec3) geom.Vec3 {
	best, most := 0, math.Inf(-1)
	for index := range points {
		if along := points[index].Dot(direction); along > most {
			best, most = index, along
		}
	}
	return points[best]
}
