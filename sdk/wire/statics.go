package wire

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// The most that one request for static bodies may ask, or be given.
const (
	MaxFootprints      = 1 << 16
	MaxStaticTriangles = 1 << 19
)

// StaticQuery asks for what static bodies have in a box of the world.
type StaticQuery struct {
	Box geom.AABB
	// Passes has a bit for each of the project's layers that is to be left out.
	Passes uint64
}

// Statics is the shapes of static bodies, in world space.
type Statics struct {
	// Solids are the convex ones. The Offset of each is from the world's origin.
	Solids []Solid
	// Triangles holds the hulls' surfaces.
	Triangles []Triangle
	// Sheets holds the triangles of meshes, which have no inside.
	Sheets []Triangle
}

// Footprint is where a node's static body is. The zero Footprint is that of a node with none.
type Footprint struct {
	Bounds geom.AABB
	// Stamp is never 0 for a body, and changes when that is moved or reshaped.
	Stamp uint64
}

// Clear empties the lists and keeps their memory.
func (s *Statics) Clear() {
	*s = Statics{Solids: s.Solids[:0], Triangles: s.Triangles[:0], Sheets: s.Sheets[:0]}
}

// Encode writes the shapes as a whole KindData.
func (s *Statics) Encode(e *Encoder) []byte {
	PutSlice(e.Begin(KindData), s.Solids)
	PutSlice(e, s.Triangles)
	PutSlice(e, s.Sheets)
	return e.Bytes()
}

// Decode reads what Encode wrote, reusing the lists' memory. Every span is then within its list.
func (s *Statics) Decode(d *Decoder) error {
	s.Solids = GetSlice(d, s.Solids)
	s.Triangles = GetSlice(d, s.Triangles)
	s.Sheets = GetSlice(d, s.Sheets)
	if slices.ContainsFunc(s.Solids, func(solid Solid) bool { return !solid.Triangles.within(len(s.Triangles)) }) {
		d.Fail()
	}
	return d.Finish()
}
