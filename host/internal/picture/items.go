package picture

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/board"
	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

// items follows the board. An entry is measured once, and sorted into its group again whenever the board changes.
type items struct {
	board    *board.Board
	models   *model.Library
	revision uint64
	// known runs beside the board's Drawn.
	known   []prepared
	grounds groups[groundKey, groundGroup]
	props   groups[propsKey, propsGroup]
	waters  []*item.Water
	bodies  []*item.Celestial
	// primitives holds a model for each view.Mesh that props have named.
	primitives map[view.Mesh]*view.Model
}

// prepared is an entry that is ready to draw: a chunk, some patches, or for any other kind nothing.
type prepared struct {
	entry   *board.Entry
	ground  *groundGroup
	chunk   *view.Chunk
	props   *propsGroup
	patches []view.Patch
}

// groups keeps its members in the order that they came, so that pictures repeat.
type groups[Key comparable, Group any] struct {
	byKey map[Key]*Group
	list  []*Group
}

func (g *groups[Key, Group]) find(key Key, open func() *Group) *Group {
	if g.byKey[key] == nil {
		if g.byKey == nil {
			g.byKey = map[Key]*Group{}
		}
		g.byKey[key] = open()
		g.list = append(g.list, g.byKey[key])
	}
	return g.byKey[key]
}

func (g *groups[Key, Group]) drop(empty func(*Group) bool) {
	g.list = slices.DeleteFunc(g.list, empty)
	for key, group := range g.byKey {
		if empty(group) {
			delete(g.byKey, key)
		}
	}
}

// AddItems gives the latest frame what the plugins now publish, and returns it.
// Models that are new are requested, and show once they have been settled.
func (p *Painter) AddItems() *view.Frame {
	p.items.catchUp()
	clear(p.frame.Grounds)
	p.frame.Grounds = p.frame.Grounds[:0]
	for _, group := range p.items.grounds.list {
		if pose, shown := p.poseOf(group.node); shown {
			p.frame.Grounds = append(p.frame.Grounds, view.Ground{Pose: pose, Palette: group.palette(&p.items), Chunks: group.chunks})
		}
	}
	clear(p.frame.Props)
	p.frame.Props = p.frame.Props[:0]
	for _, group := range p.items.props.list {
		if pose, shown := p.poseOf(group.node); shown {
			p.frame.Props = append(p.frame.Props, group.placed(pose))
		}
	}
	p.addWatersAndBodies()
	return &p.frame
}

func (p *Painter) addWatersAndBodies() {
	shared := p.world.Table()
	p.frame.Ticks = float64(shared.Tick) - 1 + shared.Blend
	p.frame.Waters = p.frame.Waters[:0]
	for _, water := range p.items.waters {
		if pose, shown := p.poseOf(water.Node); shown {
			p.frame.Waters = append(p.frame.Waters, view.Water{Pose: pose, Water: water})
		}
	}
	p.frame.Bodies = p.frame.Bodies[:0]
	for _, body := range p.items.bodies {
		if pose, shown := p.poseOf(body.Node); shown {
			p.frame.Bodies = append(p.frame.Bodies, view.Body{Pose: pose, Celestial: body})
		}
	}
}

// poseOf returns where a node's items are drawn, if they are.
func (p *Painter) poseOf(node world.Node) (view.Pose, bool) {
	if node.IsZero() {
		return view.Pose{Rotation: geom.NoRotation()}, true
	}
	if !p.world.Alive(node) {
		return view.Pose{}, false
	}
	shared := p.world.Table()
	for row := node.Index; row != 0; row = shared.Identity[row].Parent {
		if shared.Identity[row].Flags&shownFlags != shownFlags {
			return view.Pose{}, false
		}
	}
	placed := shared.ShownWorld(node.Index)
	pose := view.Pose{Position: placed.Position, Rotation: placed.Rotation, Owner: node.Index}
	if int(node.Index) < len(p.looks) {
		pose.Layer = p.looks[node.Index].instance.Layer
	}
	return pose, true
}

func (s *items) catchUp() {
	if s.revision == s.board.Revision() {
		return
	}
	s.revision = s.board.Revision()
	s.match(s.board.Drawn())
	for _, group := range s.grounds.list {
		clear(group.chunks)
		group.chunks = group.chunks[:0]
	}
	for _, group := range s.props.list {
		clear(group.Patches)
		group.Patches = group.Patches[:0]
	}
	s.waters, s.bodies = s.waters[:0], s.bodies[:0]
	for index := range s.known {
		switch published := s.known[index].entry.Item.(type) {
		case *item.Water:
			s.waters = append(s.waters, published)
		case *item.Celestial:
			s.bodies = append(s.bodies, published)
		}
		switch known := &s.known[index]; {
		case known.ground != nil:
			known.ground.chunks = append(known.ground.chunks, known.chunk)
		case known.props != nil:
			known.props.Patches = append(known.props.Patches, known.patches...)
		}
	}
	s.grounds.drop(func(group *groundGroup) bool { return len(group.chunks) == 0 })
	s.props.drop(func(group *propsGroup) bool { return len(group.Patches) == 0 })
}

// match brings known into step with the board, where most entries keep their places.
func (s *items) match(drawn []*board.Entry) {
	moved := map[*board.Entry]prepared{}
	for index := range s.known {
		if known := &s.known[index]; index >= len(drawn) || known.entry != drawn[index] {
			moved[known.entry] = *known
			*known = prepared{}
		}
	}
	s.known = slices.Grow(s.known, max(len(drawn)-len(s.known), 0))[:len(drawn)]
	for index, entry := range drawn {
		if s.known[index].entry == entry {
			continue
		}
		known, found := moved[entry]
		if !found {
			known = s.prepare(entry)
		}
		s.known[index] = known
	}
}

func (s *items) prepare(entry *board.Entry) prepared {
	ready := prepared{entry: entry}
	switch published := entry.Item.(type) {
	case *item.Surface:
		if len(published.Indices) > 0 {
			ready.chunk = view.NewChunk(published)
			ready.ground = s.groundFor(entry.Slot, published)
		}
	case *item.Props:
		if ready.patches = view.NewPatches(published); len(ready.patches) > 0 {
			ready.props = s.propsFor(published)
		}
	}
	return ready
}
