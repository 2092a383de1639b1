// Package shape owns the geometry of colliders: their bounds and inertia, rays
// against them, and the contact between any two. It knows nothing of bodies.
package shape

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// Kind says which fields of a Shape count. Collide orders each pair by it.
type Kind uint8

// The kinds of shape.
const (
	Box Kind = iota
	Capsule
	Sphere
	Hull
	Mesh
)

// Shape is a solid about the origin of its own space.
type Shape struct {
	Kind        Kind
	HalfExtents geom.Vec3 // of a box
	Radius      float64   // of a sphere or a capsule
	HalfSegment float64   // from a capsule's centre to the centre of either cap, along Y
	Hull        *Polyhedron
	Surface     Surface // of a mesh
}

// Bounds returns a box around the shape at a pose: the smallest, unless it is a mesh.
func (s *Shape) Bounds(pose *linear.Pose) geom.AABB {
	basis := &pose.Basis
	var half geom.Vec3
	switch s.Kind {
	case Box:
		spread := linear.Matrix{basis[0].Abs(), basis[1].Abs(), basis[2].Abs()}
		half = spread.Apply(s.HalfExtents)
	case Capsule, Sphere:
		half = basis[1].Abs().Scale(s.HalfSegment).Add(geom.V(s.Radius, s.Radius, s.Radius))
	case Hull:
		return s.Hull.boundsAt(pose)
	case Mesh:
		own := s.Surface.Bounds()
		around := Shape{Kind: Box, HalfExtents: own.Size().Scale(0.5)}
		return around.Bounds(&linear.Pose{Position: pose.Apply(own.Center()), Basis: *basis})
	}
	return geom.AABB{Min: pose.Position.Sub(half), Max: pose.Position.Add(half)}
}

// Center returns the middle of a convex shape, in its own space.
func (s *Shape) Center() geom.Vec3 {
	if s.Kind == Hull {
		return s.Hull.solid.Center
	}
	return geom.Vec3{}
}

// InnerRadius returns the radius of the largest ball about Center that fits inside.
// All that lies behind a mesh counts as inside it, so its radius is endless.
func (s *Shape) InnerRadius() float64 {
	switch s.Kind {
	case Box:
		return min(s.HalfExtents.X, s.HalfExtents.Y, s.HalfExtents.Z)
	case Hull:
		return s.Hull.innerRadius
	case Mesh:
		return math.Inf(1)
	default:
		return s.Radius
	}
}

// OuterRadius returns the distance from the origin to the farthest point.
func (s *Shape) OuterRadius() float64 {
	switch s.Kind {
	case Box:
		return s.HalfExtents.Length()
	case Hull:
		return s.Hull.outerRadius
	case Mesh:
		own := s.Surface.Bounds()
		return own.Min.Abs().Max(own.Max.Abs()).Length()
	default:
		return s.Radius + s.HalfSegment
	}
}

// Solid describes a shape filled evenly with a mass of 1.
type Solid struct {
	Volume  float64
	Center  geom.Vec3
	Inertia linear.Matrix // about Center
}

// Solid returns how the shape's mass is spread. A mesh, which need not enclose
// anything, counts as the box around it.
func (s *Shape) Solid() Solid {
	switch s.Kind {
	case Box:
		return solidBox(geom.Vec3{}, s.HalfExtents)
	case Hull:
		return s.Hull.solid
	case Mesh:
		own := s.Surface.Bounds().Expand(slop)
		return solidBox(own.Center(), own.Size().Scale(0.5))
	default:
		return solidCapsule(s.Radius, s.HalfSegment)
	}
}

func solidBox(center, half geom.Vec3) Solid {
	third := half.Mul(half).Scale(1.0 / 3)
	inertia := geom.V(third.Y+third.Z, third.X+third.Z, third.X+third.Y)
	return Solid{8 * half.X * half.Y * half.Z, center, linear.Diagonal(inertia)}
}

func solidCapsule(radius, half float64) Solid {
	// A cylinder, and two half balls whose centres of mass lie 3r/8 beyond its ends.
	squared := radius * radius
	cylinder, ball := 2*math.Pi*squared*half, 4*math.Pi*squared*radius/3
	volume := cylinder + ball
	along := (cylinder*squared/2 + ball*squared*2/5) / volume
	across := (cylinder*(squared/4+half*half/3) + ball*(squared*2/5+half*half+half*radius*3/4)) / volume
	return Solid{Volume: volume, Inertia: linear.Diagonal(geom.V(across, along, across))}
}

func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}
