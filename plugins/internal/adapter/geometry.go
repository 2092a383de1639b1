package adapter

import (
	"errors"
	"fmt"
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// geometry makes hulls and meshes, once for each model or primitive.
type geometry struct {
	load  func(path string) (*sdk.Mesh, error)
	forms map[source]*form
}

// A source names a model, or else a primitive, and which of its two shapes is meant.
type source struct {
	model, primitive string
	convex           bool
}

// A form is a source's shape, or why it has none, and the copy that was last asked for.
type form struct {
	shape, scaled physics.Shape
	scale         geom.Vec3
	err           error
}

func (g *geometry) start(engine *sdk.Engine) {
	g.load = engine.Mesh
}

var _ sdk.MeshWatcher = (*Plugin)(nil)

// MeshChanged implements sdk.MeshWatcher.
func (p *Plugin) MeshChanged(path string) {
	delete(p.geometry.forms, source{model: path})
	delete(p.geometry.forms, source{model: path, convex: true})
}

// modelledShape returns a node's hull or mesh. A dynamic body has a hull in either
// case, since a mesh has no inside and passes through other meshes.
func (p *Plugin) modelledShape(node sdk.Node, fields decl.Values, scale geom.Vec3) (physics.Shape, bool) {
	from := source{model: fields.Get("model").Text()}
	from.convex = fields.Get("shape").Text() == "hull" || fields.Get("mode").Text() == "dynamic"
	if drawn, visible := p.nodes.Component(node, "Mesh"); visible && from.model == "" {
		if from.model = drawn.Get("model").Text(); from.model == "" {
			from.primitive = drawn.Get("primitive").Text()
		}
	}
	known := p.geometry.forms[from]
	if known == nil {
		known = p.geometry.make(from)
		if known.err != nil {
			p.check(node, fmt.Errorf("%w; it collides as a box instead", known.err))
		}
	}
	if known.err != nil {
		return physics.Shape{}, false
	}
	scaled, err := known.at(scale, from.convex)
	p.check(node, err)
	return scaled, err == nil
}

func (g *geometry) make(from source) *form {
	made := &form{}
	if g.forms == nil {
		g.forms = map[source]*form{}
	}
	g.forms[from] = made
	var mesh *sdk.Mesh
	switch {
	case from.model != "":
		mesh, made.err = g.load(from.model)
	case from.primitive != "":
		mesh = primitiveMesh(from.primitive, from.convex)
	default:
		made.err = errors.New("a hull or a mesh needs a `model`, or a Mesh on the node")
	}
	if made.err != nil {
		return made
	}
	if from.convex {
		made.shape, made.err = physics.Hull(mesh.Positions)
	} else {
		materials := make([]physics.Material, len(mesh.Materials))
		for index, run := range mesh.Materials {
			materials[index] = physics.Material(run)
		}
		made.shape, made.err = physics.Mesh(mesh.Positions, mesh.Indices, materials...)
	}
	if made.err != nil {
		made.err = fmt.Errorf("%s: %w", from.model, made.err)
	}
	made.scaled, made.scale = made.shape, geom.V(1, 1, 1)
	return made
}

// at returns the shape at a scale, which stops where a size would pass its limit.
func (f *form) at(scale geom.Vec3, convex bool) (physics.Shape, error) {
	if scale == f.scale {
		return f.scaled, nil
	}
	bounds := f.shape.Bounds()
	size, reach := bounds.Size(), bounds.Min.Abs().Max(bounds.Max.Abs())
	limit := func(factor, size, reach float64) float64 {
		least := physics.MinSize
		if convex {
			least *= 2.001 / size
		}
		return math.Copysign(min(max(math.Abs(factor), least), physics.MaxSize/max(reach, 1)), factor)
	}
	scaled, err := f.shape.Scaled(geom.V(limit(scale.X, size.X, reach.X), limit(scale.Y, size.Y, reach.Y), limit(scale.Z, size.Z, reach.Z)))
	if err == nil {
		f.scaled, f.scale = scaled, scale
	}
	return scaled, err
}
