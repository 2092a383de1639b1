package item

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// MaxSlots is how many materials a [Palette] can hold.
const MaxSlots = 32

// Surface is a piece of ground to draw. It is opaque, casts and takes shadows,
// and has its textures projected along the node's three axes.
type Surface struct {
	Node value.Node
	// Origin is what the vertices are measured from.
	Origin geom.Vec3
	// Palette is the key under which the same plugin publishes the slots' materials.
	Palette  string
	Vertices []Vertex
	// Indices holds three places in Vertices for each triangle, anticlockwise as seen from the air.
	Indices []uint32
}

// Vertex is a corner of a [Surface].
type Vertex struct {
	Position Point
	// Normal points into the air, with a length of 127.
	Normal [3]int8
	// Slot counts the palette's materials from 1. With 0 the palette's Bare material shows.
	Slot uint8
	// Paint is an sRGB colour that covers the material as far as its fourth number says.
	Paint [4]uint8
}

func (s *Surface) kind() kind {
	return kindSurface
}

func (s *Surface) encode(e *wire.Encoder) {
	wire.PutPlain(e, &s.Node)
	wire.PutPlain(e, &s.Origin)
	e.String(s.Palette)
	wire.PutSlice(e, s.Vertices)
	wire.PutSlice(e, s.Indices)
}

func (s *Surface) decode(d *wire.Decoder) {
	wire.GetPlain(d, &s.Node)
	wire.GetPlain(d, &s.Origin)
	s.Palette = d.String()
	s.Vertices = wire.GetSlice(d, s.Vertices)
	s.Indices = wire.GetSlice(d, s.Indices)
}

func (s *Surface) check() error {
	if !s.Origin.Sane() {
		return errors.New("a surface's origin is not finite")
	}
	for index := range s.Vertices {
		vertex := &s.Vertices[index]
		if !vertex.Position.Vec3().Sane() {
			return notFinite("vertex", index)
		}
		if vertex.Slot > MaxSlots {
			return fmt.Errorf("vertex %d has the slot %d; the last is %d", index, vertex.Slot, MaxSlots)
		}
	}
	if len(s.Indices)%3 != 0 {
		return fmt.Errorf("a surface has %d indices, which is not three for each triangle", len(s.Indices))
	}
	for _, index := range s.Indices {
		if int(index) >= len(s.Vertices) {
			return fmt.Errorf("a surface with %d vertices has the index %d", len(s.Vertices), index)
		}
	}
	return nil
}

// Palette says what the slots of a [Surface] look like.
type Palette struct {
	// Bare is for slot 0, and for any that Slots lacks.
	Bare Material
	// Slots begins with slot 1.
	Slots []Material
}

// Material is a colour, times a texture if there is one.
type Material struct {
	// Color is sRGB, from 0 to 1.
	Color Point
	// Texture is an image's path in the project, or empty.
	Texture string
	// Tile is how many metres one repeat of the texture covers.
	Tile float64
}

func (p *Palette) kind() kind {
	return kindPalette
}

func (p *Palette) encode(e *wire.Encoder) {
	p.Bare.encode(e)
	e.Uint(uint64(len(p.Slots)))
	for index := range p.Slots {
		p.Slots[index].encode(e)
	}
}

func (p *Palette) decode(d *wire.Decoder) {
	p.Bare.decode(d)
	p.Slots = make([]Material, d.CountSized(leastMaterialBytes, int(unsafe.Sizeof(Material{}))))
	for index := range p.Slots {
		p.Slots[index].decode(d)
	}
}

func (p *Palette) check() error {
	if len(p.Slots) > MaxSlots {
		return fmt.Errorf("a palette has %d slots; the most is %d", len(p.Slots), MaxSlots)
	}
	for slot, material := range append([]Material{p.Bare}, p.Slots...) {
		if !material.Color.Vec3().Sane() {
			return notFinite("slot", slot)
		}
		if material.Texture != "" && !positive(material.Tile) {
			return fmt.Errorf("slot %d has a texture and a tile of %v, which must be positive", slot, material.Tile)
		}
	}
	return nil
}

const leastMaterialBytes = 12 + 1 + 8

func (m *Material) encode(e *wire.Encoder) {
	wire.PutPlain(e, &m.Color)
	e.String(m.Texture)
	e.Float(m.Tile)
}

func (m *Material) decode(d *wire.Decoder) {
	wire.GetPlain(d, &m.Color)
	m.Texture = d.String()
	m.Tile = d.Float()
}
