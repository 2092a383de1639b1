package replica

import (
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// mirror keeps the server's nodes in a player's world. One that the player's own scripts have destroyed stays so, and keeps its track.
type mirror struct {
	world   *world.World
	catalog *component.Catalog
	// destroy removes nodes, of which some may be below others.
	destroy func(nodes []world.Node)

	tracks map[uint32]*track
	// moving lists the tracks that are to be shown in the next tick.
	moving []*track
	// early holds, by row, the moves that have overtaken their node's place.
	early map[uint32]*earlyMove
	// frames is how many the world had when the nodes were last shown.
	frames uint32
}

func newMirror(nodes *world.World, catalog *component.Catalog, destroy func([]world.Node)) *mirror {
	return &mirror{world: nodes, catalog: catalog, destroy: destroy, tracks: map[uint32]*track{}, early: map[uint32]*earlyMove{}}
}

func (m *mirror) find(node world.Node) *track {
	if known := m.tracks[node.Index]; known != nil && known.node == node {
		return known
	}
	return nil
}

// prune removes the nodes that are gone. Those that have another place are lifted
// to the top first, so that none goes with its old parent and no circle forms on the way.
func (m *mirror) prune(update *packet.Update) error {
	for _, told := range update.Nodes {
		if told.Place != nil && m.find(told.Node) != nil && m.world.Alive(told.Node) {
			_ = m.world.SetParent(told.Node, world.Node{}) // The top refuses nothing.
		}
	}
	for _, node := range update.Gone {
		known := m.find(node)
		if known == nil {
			return fmt.Errorf("the server destroyed node %d, which it had not made", node.Index)
		}
		// The row's count of places goes on, and tells stale moves from early ones.
		m.tracks[node.Index], known.ahead = &track{placing: known.placing}, nil
	}
	if len(update.Gone) > 0 {
		m.destroy(update.Gone)
	}
	return nil
}

// grow follows prune with the nodes that are new or have changed.
func (m *mirror) grow(update *packet.Update) error {
	for index := range update.Nodes {
		told := &update.Nodes[index]
		if err := m.take(told, update.Tick); err != nil {
			return fmt.Errorf("the server's node %s is refused: %w", m.name(told), err)
		}
	}
	m.world.ElectCamera()
	return nil
}

func (m *mirror) name(told *packet.Node) string {
	record := told.Record
	if known := m.find(told.Node); record == nil && known != nil {
		record = known.record
	}
	if record == nil {
		return fmt.Sprint(told.Node.Index)
	}
	return fmt.Sprintf("%.60q", record.Name)
}

func (m *mirror) take(told *packet.Node, tick uint64) error {
	if told.Record != nil {
		if err := checkRecord(told.Record, m.catalog); err != nil {
			return err
		}
	}
	if told.Place != nil && !told.Place.Parent.IsZero() && m.find(told.Place.Parent) == nil {
		return errors.New("its parent does not exist")
	}
	known := m.find(told.Node)
	var err error
	if known == nil {
		known, err = m.admit(told)
	} else if m.world.Alive(told.Node) {
		err = m.revise(known, told)
	}
	if err != nil {
		return err
	}
	m.setFlags(known, told.Flags)
	if told.Place != nil {
		m.place(known, told.Place, tick)
	}
	return nil
}

func (m *mirror) admit(told *packet.Node) (*track, error) {
	node, place := told.Node, told.Place
	if place == nil || told.Record == nil {
		return nil, errors.New("it has changed without having been made")
	}
	if other := m.tracks[node.Index]; other != nil && !other.node.IsZero() {
		return nil, fmt.Errorf("row %d is not free for it", node.Index)
	}
	record := merge(&table.Record{}, &table.Record{}, told.Record)
	known := &track{node: node, record: &record, flags: table.FlagEnabled | table.FlagVisible}
	known.presented = protocol.PlacementOf(node, &record) == protocol.PlacedPresentation
	m.tracks[node.Index] = known
	if m.orphaned(place) {
		return known, nil
	}
	err := m.world.Admit(node, place.Order, &world.Blueprint{Parent: place.Parent, Scale: place.Local.Scale, Record: record})
	if err == nil {
		m.world.SetRemote(node, !known.presented)
	}
	return known, err
}

// orphaned reports whether a place is under a node that the player's own scripts have destroyed.
func (m *mirror) orphaned(place *packet.Place) bool {
	return !place.Parent.IsZero() && !m.world.Alive(place.Parent)
}

func (m *mirror) revise(known *track, told *packet.Node) error {
	node := known.node
	if told.Record != nil {
		if err := m.world.SetRecord(node, merge(m.world.Record(node), known.record, told.Record)); err != nil {
			return err
		}
		known.record = told.Record
	}
	switch place := told.Place; {
	case place == nil:
	case m.orphaned(place):
		m.destroy([]world.Node{node})
	case place.Parent.IsZero():
		m.world.MoveBefore(node, world.Node{})
	default:
		return m.world.SetParent(node, place.Parent)
	}
	return nil
}

// setFlags sets only those that the server has changed.
func (m *mirror) setFlags(known *track, flags table.Flags) {
	for _, flag := range [...]table.Flags{table.FlagEnabled, table.FlagVisible, table.FlagPersistent} {
		if (flags^known.flags)&flag != 0 && m.world.Alive(known.node) {
			m.world.SetFlag(known.node, flag, flags&flag != 0)
		}
	}
	known.flags = flags
}

func (m *mirror) place(known *track, place *packet.Place, tick uint64) {
	known.begin(place, tick)
	if m.world.Alive(known.node) {
		if place.Angles != (geom.Angles{}) {
			// Scripts read the angles as they were written.
			m.world.SetAngles(known.node, place.Angles)
			known.shown.Local.Rotation = m.world.Table().Local[known.node.Index].Rotation
		}
		m.world.Show(known.node, &known.shown.Sighting, false)
	}
	if early := m.early[known.node.Index]; early != nil && early.Placing <= known.placing {
		delete(m.early, known.node.Index)
		m.follow(known, &early.Move, early.serial, early.tick)
	}
}
