package wire

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Region is a box in which bodies are sought. It rides a node, as an item does.
type Region struct {
	Node value.Node
	Box  geom.AABB
	// Sleepers is 1 to find sleeping bodies too, and otherwise 0.
	Sleepers uint64
}

// SolidKind says which of a [Solid]'s sizes count.
type SolidKind uint64

// The kinds of solid.
const (
	SolidBox SolidKind = iota
	SolidSphere
	// SolidCapsule lies along its own Y.
	SolidCapsule
	SolidHull
)

// Span is the items of a list from From up to, and not including, To.
type Span struct {
	From, To uint32
}

func (s Span) within(count int) bool {
	return s.From <= s.To && int(s.To) <= count
}

// Triangle has its corners anticlockwise as seen from outside.
type Triangle [3]geom.Vec3

// Solid is one convex piece of a body.
type Solid struct {
	Kind SolidKind
	// Offset is from the body's centre of mass to the middle of the solid's bounds.
	// Like Rotation, it is along the world's axes.
	Offset   geom.Vec3
	Rotation geom.Quat
	// HalfExtents is the solid's bounds in its own space. For a sphere or a capsule, X is the radius.
	HalfExtents geom.Vec3
	// Triangles is a hull's closed surface, in its own space and about the middle of its bounds.
	Triangles Span
}

// Dynamic is a dynamic body as the next tick will find it, in world space.
type Dynamic struct {
	Node value.Node
	// Center is of its mass, and Velocity is that point's, in the frame that carries the body.
	Center, Velocity, AngularVelocity geom.Vec3
	// Gravity is zero for a body that gravity does not pull.
	Gravity geom.Vec3
	Mass    float64
	// InverseMass is along each axis, and InverseInertia is the rows of a symmetric
	// matrix. Both are zero for the ways in which the body cannot move.
	InverseMass    geom.Vec3
	InverseInertia [3]geom.Vec3
	// Flags may hold BodyAsleep and BodyHeld.
	Flags  BodyFlags
	Solids Span
}

// Census is the dynamic bodies of some regions, and their solids.
type Census struct {
	// Lead is how far a tick moves a body from rest, as a share of its acceleration times the
	// tick's length squared. It is 1 for the semi-implicit Euler method, and never under a half.
	Lead      float64
	Bodies    []Dynamic
	Solids    []Solid
	Triangles []Triangle
}

// Clear empties the census and keeps its memory.
func (c *Census) Clear() {
	*c = Census{Lead: 1, Bodies: c.Bodies[:0], Solids: c.Solids[:0], Triangles: c.Triangles[:0]}
}

// Encode writes the census as a whole KindData.
func (c *Census) Encode(e *Encoder) []byte {
	e.Begin(KindData).Float(c.Lead)
	PutSlice(e, c.Bodies)
	PutSlice(e, c.Solids)
	PutSlice(e, c.Triangles)
	return e.Bytes()
}

// Decode reads what Encode wrote, reusing the census's memory. Every span is then within its list.
func (c *Census) Decode(d *Decoder) error {
	c.Lead = d.Float()
	c.Bodies = GetSlice(d, c.Bodies)
	c.Solids = GetSlice(d, c.Solids)
	c.Triangles = GetSlice(d, c.Triangles)
	if !(c.Lead >= 0.5 && c.Lead <= 1) ||
		slices.ContainsFunc(c.Bodies, func(body Dynamic) bool { return !body.Solids.within(len(c.Solids)) }) ||
		slices.ContainsFunc(c.Solids, func(solid Solid) bool { return !solid.Triangles.within(len(c.Triangles)) }) {
		d.Fail()
	}
	return d.Finish()
}
