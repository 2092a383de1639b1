package shape

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// Polyhedron is a convex solid with flat faces. It never changes once built.
type Polyhedron struct {
	vertices []geom.Vec3
	faces    []face
	edges    []edge

	bounds                   geom.AABB
	solid                    Solid
	innerRadius, outerRadius float64
}

type face struct {
	normal  geom.Vec3
	corners []uint8 // places in vertices, anticlockwise from outside
}

// An edge runs between two vertices. Its wings are a further vertex of each face that meets there.
type edge struct {
	from, to uint8
	wings    [2]uint8
}

// Scaled returns the solid stretched along each axis. A negative factor mirrors
// it, and none may be zero.
func (p *Polyhedron) Scaled(scale geom.Vec3) *Polyhedron {
	scaled := p.stretched(scale, geom.Vec3{})
	scaled.measure()
	return scaled
}

// stretched returns the solid scaled and then moved, without its measures.
func (p *Polyhedron) stretched(scale, offset geom.Vec3) *Polyhedron {
	next := &Polyhedron{vertices: slices.Clone(p.vertices), faces: slices.Clone(p.faces), edges: p.edges}
	for index, point := range p.vertices {
		next.vertices[index] = point.Mul(scale).Add(offset)
	}
	for index := range next.faces {
		side := &next.faces[index]
		side.normal = side.normal.Mul(reciprocal(scale)).Normalized()
		if mirrors(scale) {
			side.corners = slices.Clone(side.corners)
			slices.Reverse(side.corners)
		}
	}
	next.solid = p.solid.stretched(scale, offset)
	return next
}

// stretched maps the second moments, which scale as lengths do, and reads the inertia from them.
func (s Solid) stretched(scale, offset geom.Vec3) Solid {
	moments := complement(&s.Inertia, 0.5)
	factors := linear.Diagonal(scale)
	moments = moments.Turned(&factors)
	return Solid{s.Volume * math.Abs(scale.X*scale.Y*scale.Z), s.Center.Mul(scale).Add(offset), complement(&moments, 1)}
}

// complement returns share·trace(m)·I − m. It takes second moments to an inertia
// with a share of 1, and back with a share of a half.
func complement(m *linear.Matrix, share float64) linear.Matrix {
	trace := share * (m[0].X + m[1].Y + m[2].Z)
	whole := linear.Diagonal(geom.V(trace, trace, trace))
	return whole.AddScaled(m, -1)
}

func (p *Polyhedron) measure() {
	p.bounds, p.innerRadius = boundsOf(p.vertices), math.Inf(1)
	for _, point := range p.vertices {
		p.outerRadius = max(p.outerRadius, point.Length())
	}
	for _, side := range p.faces {
		p.innerRadius = min(p.innerRadius, p.vertices[side.corners[0]].Sub(p.solid.Center).Dot(side.normal))
	}
}

func (p *Polyhedron) boundsAt(pose *linear.Pose) geom.AABB {
	box := emptyBounds()
	for _, point := range p.vertices {
		include(&box, pose.Basis.Apply(point))
	}
	return geom.AABB{Min: box.Min.Add(pose.Position), Max: box.Max.Add(pose.Position)}
}

// raycast cuts the ray's whole line down by the plane of each face.
func (p *Polyhedron) raycast(origin, direction geom.Vec3) (Hit, bool) {
	hit, leave := Hit{Distance: math.Inf(-1)}, math.Inf(1)
	for _, side := range p.faces {
		height, closing := origin.Sub(p.vertices[side.corners[0]]).Dot(side.normal), -direction.Dot(side.normal)
		switch {
		case closing < 0:
			leave = min(leave, height/closing)
		case closing == 0 && height > 0:
			return Hit{}, false
		case closing > 0 && height/closing > hit.Distance:
			hit = Hit{height / closing, side.normal}
		}
	}
	return hit, hit.Distance <= leave
}

func emptyBounds() geom.AABB {
	far := geom.V(math.MaxFloat64, math.MaxFloat64, math.MaxFloat64)
	return geom.AABB{Min: far, Max: far.Neg()}
}

func include(box *geom.AABB, point geom.Vec3) {
	box.Min, box.Max = box.Min.Min(point), box.Max.Max(point)
}

func boundsOf(points []geom.Vec3) geom.AABB {
	box := emptyBounds()
	for _, point := range points {
		include(&box, point)
	}
	return box
}

func reciprocal(v geom.Vec3) geom.Vec3 {
	return geom.V(1/v.X, 1/v.Y, 1/v.Z)
}

func mirrors(scale geom.Vec3) bool {
	return scale.X*scale.Y*scale.Z < 0
}

// tangents returns two unit vectors that make a right-handed frame with a unit normal.
func tangents(normal geom.Vec3) (u, v geom.Vec3) {
	// An odd direction, so that the frame lines up with nothing that is built square.
	u = normal.Cross(geom.V(0.83, 0.31, 0.47))
	if u.LengthSquared() < 0.01 {
		u = normal.Cross(geom.V(-0.31, 0.83, 0.11))
	}
	u = u.Normalized()
	return u, normal.Cross(u)
}
