package item

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// MaxLevels is how many levels of detail [Props] can have.
const MaxLevels = 8

// Props is a patch of copies of a model, which have no nodes. The renderer
// picks each copy's level by its distance from the eye, so a patch is published
// once however the camera moves. Patches with the same node and levels are drawn together.
type Props struct {
	Node value.Node
	// Origin is what the copies' positions are measured from.
	Origin geom.Vec3
	// Levels is in order of distance. Nothing is drawn past the last.
	Levels []Level
	// Fade is how many metres before its distance a level starts to dissolve into the next.
	Fade float64
	// Shadowless props cast no shadow.
	Shadowless bool
	Copies     []Prop
}

// Level is the model that is drawn up to a distance.
type Level struct {
	// Model is a glTF file's path in the project, or a white primitive: "box", "sphere",
	// "capsule", "cylinder" or "plane". If it is empty, nothing is drawn at this level.
	Model    string
	Distance float64
}

// Prop is one copy.
type Prop struct {
	Position Point
	// Scale must be positive for the copy to be drawn.
	Scale float32
	// Rotation is a unit quaternion: x, y, z, w.
	Rotation [4]float32
	// Tint multiplies the model's colours, in linear light, by 0 to 8. For none it must be 1, 1, 1.
	Tint Point
}

func (p *Props) kind() kind {
	return kindProps
}

func (p *Props) encode(e *wire.Encoder) {
	wire.PutPlain(e, &p.Node)
	wire.PutPlain(e, &p.Origin)
	e.Uint(uint64(len(p.Levels)))
	for _, level := range p.Levels {
		e.String(level.Model)
		e.Float(level.Distance)
	}
	e.Float(p.Fade)
	e.Bool(p.Shadowless)
	wire.PutSlice(e, p.Copies)
}

func (p *Props) decode(d *wire.Decoder) {
	const leastLevelBytes = 1 + 8
	wire.GetPlain(d, &p.Node)
	wire.GetPlain(d, &p.Origin)
	p.Levels = make([]Level, d.CountSized(leastLevelBytes, int(unsafe.Sizeof(Level{}))))
	for index := range p.Levels {
		p.Levels[index] = Level{Model: d.String(), Distance: d.Float()}
	}
	p.Fade = d.Float()
	p.Shadowless = d.Bool()
	p.Copies = wire.GetSlice(d, p.Copies)
}

func (p *Props) check() error {
	if !p.Origin.Sane() || p.Fade < 0 || !geom.Sane(p.Fade) {
		return errors.New("props need a finite origin and a fade that is not negative")
	}
	if len(p.Levels) == 0 || len(p.Levels) > MaxLevels {
		return fmt.Errorf("props have %d levels; they need 1 to %d", len(p.Levels), MaxLevels)
	}
	for index, level := range p.Levels {
		if !positive(level.Distance) || index > 0 && level.Distance < p.Levels[index-1].Distance {
			return fmt.Errorf("level %d has the distance %v; distances must be positive and in order", index, level.Distance)
		}
	}
	for index := range p.Copies {
		prop := &p.Copies[index]
		turn := prop.Rotation
		rest := Point{turn[0], turn[1], turn[2]}.Vec3().Sane() && geom.Sane(float64(turn[3])) && geom.Sane(float64(prop.Scale))
		if !rest || !prop.Position.Vec3().Sane() || !prop.Tint.Vec3().Sane() {
			return notFinite("prop", index)
		}
	}
	return nil
}
