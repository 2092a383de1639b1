package sdk

import (
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

type (
	// StaticQuery asks for what static bodies have in a box of the world.
	StaticQuery = wire.StaticQuery
	// Statics is the shapes of static bodies, in world space.
	Statics = wire.Statics
	// Footprint is where a node's static body is. The zero Footprint is that of a node with none.
	Footprint = wire.Footprint
)

// StaticSource is a plugin that tells others the shapes of its nodes' static bodies,
// so that they can find ways among them. It leaves out triggers, and what others publish.
type StaticSource interface {
	// Statics adds each solid, and each triangle of a mesh, that may reach into the query's box.
	Statics(query StaticQuery, statics *Statics)
	// Footprints fills in that of each node which has a static body or is part of one. They start as zero.
	Footprints(nodes []Node, footprints []Footprint)
}

// staticBuffers is kept between requests, so that they allocate nothing.
type staticBuffers struct {
	statics    Statics
	nodes      []Node
	footprints []Footprint
}

var errNoStatics = errors.New("its plugin is not a source of static bodies")

// Statics asks the [StaticSource] in a slot for the shapes in a box, which may hold
// at most 524,288 solids and triangles. After an error the lists are empty.
func (e *Engine) Statics(slot string, query StaticQuery, statics *Statics) error {
	wire.PutPlain(e.encoder.Begin(wire.KindStatics), &query)
	body, err := e.askForData(slot)
	if err == nil {
		err = statics.Decode(&body)
	}
	if err != nil {
		statics.Clear()
		return fmt.Errorf("the slot %s: %w", slot, err)
	}
	return nil
}

// Footprints asks the [StaticSource] in a slot for one footprint for each node.
func (e *Engine) Footprints(slot string, nodes []Node, footprints []Footprint) error {
	for len(nodes) > wire.MaxFootprints {
		if err := e.Footprints(slot, nodes[:wire.MaxFootprints], footprints); err != nil {
			return err
		}
		nodes, footprints = nodes[wire.MaxFootprints:], footprints[wire.MaxFootprints:]
	}
	wire.PutSlice(e.encoder.Begin(wire.KindFootprints), nodes)
	return exchange(e, slot, footprints[:len(nodes)])
}

func (s *server) listStatics(body *wire.Decoder) error {
	source, answers := s.plugin.(StaticSource)
	if !answers {
		return errNoStatics
	}
	var query StaticQuery
	wire.GetPlain(body, &query)
	if body.Finish() != nil || !query.Box.Min.Sane() || !query.Box.Max.Sane() {
		return errors.New("static bodies are sought in a finite box")
	}
	s.catchUp()
	statics := &s.ground.statics
	statics.Clear()
	source.Statics(query, statics)
	if count := len(statics.Solids) + len(statics.Triangles) + len(statics.Sheets); count > wire.MaxStaticTriangles {
		return fmt.Errorf("the box holds %d solids and triangles, and the most is %d", count, wire.MaxStaticTriangles)
	}
	statics.Encode(&s.encoder)
	return nil
}

func (s *server) listFootprints(body *wire.Decoder) error {
	source, answers := s.plugin.(StaticSource)
	if !answers {
		return errNoStatics
	}
	buffers := &s.ground.staticBuffers
	buffers.nodes = wire.GetSlice(body, buffers.nodes)
	if body.Finish() != nil || len(buffers.nodes) > wire.MaxFootprints {
		return wire.ErrMalformed
	}
	s.catchUp()
	buffers.footprints = zeroed(buffers.footprints, len(buffers.nodes))
	source.Footprints(buffers.nodes, buffers.footprints)
	wire.PutSlice(s.encoder.Begin(wire.KindData), buffers.footprints)
	return nil
}
