package details

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func (p *Panel) playingNotice() string {
	if back, _ := p.Document.TicksBack(); back > 0 {
		return "Looking back: an earlier tick's values"
	}
	return "Playing: values are live, and read-only"
}

// toThousandths drops the specks that a solver leaves, whose exponents would not fit in a field.
func toThousandths(number float64) float64 {
	if rounded := math.Round(number*1000) / 1000; rounded != 0 {
		return rounded
	}
	return 0
}

// drawMotion is there only during play, when nothing can be edited, and only if all the nodes are bodies.
func (p *Panel) drawMotion(nodes *chosen) {
	if slices.ContainsFunc(nodes.sample, func(node document.Node) bool {
		_, moves := p.Document.Motion(node.ID)
		return !moves
	}) {
		return
	}
	row := func(name, doc string, get func(wire.Motion) geom.Vec3) {
		field := decl.Field{Name: name, Type: decl.Vector(), Default: value.Vector(geom.Vec3{}), Doc: doc}
		read := func(node *document.Node) value.Value {
			motion, _ := p.Document.Motion(node.ID)
			exact := get(motion)
			return value.Vector(geom.V(toThousandths(exact.X), toThousandths(exact.Y), toThousandths(exact.Z)))
		}
		p.row(p.nodeProperty(nodes, field, read, func(change) error { return nil }))
	}
	p.section("Motion", "How the body is moving, along the world's axes.", nil, func() {
		row("velocity", "In metres a second.", func(motion wire.Motion) geom.Vec3 { return motion.Velocity })
		row("spin", "Degrees a second about each axis.", func(motion wire.Motion) geom.Vec3 { return motion.AngularVelocity.Scale(180 / math.Pi) })
	})
}
