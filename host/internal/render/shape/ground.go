package shape

import "github.com/bulkhead-engine/bulkhead/sdk/item"

// GroundVertex is a corner of a chunk, laid out as the shaders read it.
type GroundVertex struct {
	Position [3]float32
	Normal   [3]int8
	_        uint8
	Paint    [4]uint8
	// Slots holds those of the triangle's three corners, and Corner says which of them this is.
	Slots  [3]uint8
	Corner uint8
}

// Ground is the triangles of a chunk.
type Ground struct {
	Vertices []GroundVertex
	Indices  []uint32
}

// Fill replaces the triangles with a surface's. A triangle whose corners differ in
// slot gets vertices of its own, so that each of its pixels knows all three.
func (g *Ground) Fill(surface *item.Surface) {
	g.Vertices = g.Vertices[:0]
	for _, vertex := range surface.Vertices {
		slots := [3]uint8{vertex.Slot, vertex.Slot, vertex.Slot}
		g.Vertices = append(g.Vertices, GroundVertex{Position: vertex.Position, Normal: vertex.Normal, Paint: vertex.Paint, Slots: slots})
	}
	g.Indices = append(g.Indices[:0], surface.Indices...)
	for rest := g.Indices; len(rest) > 0; rest = rest[3:] {
		slots := [3]uint8{surface.Vertices[rest[0]].Slot, surface.Vertices[rest[1]].Slot, surface.Vertices[rest[2]].Slot}
		if slots[0] == slots[1] && slots[1] == slots[2] {
			continue
		}
		for corner := range uint8(3) {
			own := g.Vertices[rest[corner]]
			own.Slots, own.Corner = slots, corner
			rest[corner] = uint32(len(g.Vertices))
			g.Vertices = append(g.Vertices, own)
		}
	}
}
