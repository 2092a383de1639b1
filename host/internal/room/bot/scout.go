package bot

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// figure is a node that a player can control. Its place is in its parent's space.
type figure struct {
	node, parent value.Node
	placing      uint32
	place        geom.Transform
	enabled      bool
}

// scout follows the figures in a room from its packets, and keeps nothing else of the world.
type scout struct {
	figures []figure
	// own is what the bot controls, primary first, as of tick.
	own  []packet.Own
	tick uint64
}

func (s *scout) inRow(row uint32) *figure {
	if place := slices.IndexFunc(s.figures, func(known figure) bool { return known.node.Index == row }); place >= 0 {
		return &s.figures[place]
	}
	return nil
}

func (s *scout) update(update *packet.Update) {
	s.figures = slices.DeleteFunc(s.figures, func(known figure) bool { return slices.Contains(update.Gone, known.node) })
	for _, told := range update.Nodes {
		known := s.inRow(told.Node.Index)
		if known == nil && told.Place != nil && told.Record != nil && protocol.PlacementOf(told.Node, told.Record) == protocol.PlacedControl {
			s.figures = append(s.figures, figure{})
			known = &s.figures[len(s.figures)-1]
		}
		if known == nil {
			continue
		}
		known.node, known.enabled = told.Node, told.Flags&table.FlagEnabled != 0
		if told.Place != nil {
			known.parent, known.placing, known.place = told.Place.Parent, told.Place.Placing, told.Place.Local
		}
	}
}

func (s *scout) snapshot(snapshot *packet.Snapshot) {
	if snapshot.Tick < s.tick {
		return
	}
	s.own, s.tick = snapshot.Own, snapshot.Tick
	var unused wire.Motion
	for index := range snapshot.Moves {
		move := &snapshot.Moves[index]
		if known := s.inRow(move.Row); known != nil && known.placing == move.Placing {
			move.Pose.Fill(move.Parts&packet.PartPosition, &known.place, &unused)
		}
	}
}

// nearest returns the way from the bot's primary to the nearest of the others' figures under the same parent.
func (s *scout) nearest() (way geom.Vec3, found bool) {
	self := s.inRow(s.own[0].Node.Index)
	for index := range s.figures {
		other := &s.figures[index]
		if self == nil || !other.enabled || other.parent != self.parent || slices.ContainsFunc(s.own, func(own packet.Own) bool { return own.Node == other.node }) {
			continue
		}
		if to := other.place.Position.Sub(s.own[0].Position); !found || to.Length() < way.Length() {
			way, found = to, true
		}
	}
	return way, found
}
