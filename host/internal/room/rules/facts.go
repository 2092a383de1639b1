package rules

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// kind says what a fact is about. Those of the states are what scripts know as a scope.
type kind string

const (
	kindGame        kind = "game"
	kindParticipant kind = "participant"
	kindPrivate     kind = "private"
	kindAvatar      kind = "avatar"
	kindRevision    kind = "revision"
	// kindSlot is a player's slot, and kindControlled the ids of what the player controls, primary first.
	kindSlot       kind = "slot"
	kindControlled kind = "controlled"
	// kindTemplate is what a copy was made from.
	kindTemplate kind = "template"
	// kindHeld is a list of the id of a prop's holder, and the offset.
	kindHeld kind = "held"
)

func kinds() []kind {
	return []kind{kindRevision, kindSlot, kindControlled, kindTemplate, kindHeld, kindGame, kindParticipant, kindPrivate, kindAvatar}
}

func (k kind) isState() bool {
	return k == kindGame || k == kindParticipant || k == kindPrivate || k == kindAvatar
}

// factOverhead is what a fact counts for, beside its value.
const factOverhead = 64

// subject names one fact. It has a player, a node or neither.
type subject struct {
	kind   kind
	player string
	node   world.Node
}

// facts is all that scripts can read of a room. The server has the true set, and each player a copy of all but others' private states.
type facts struct {
	held map[kind]map[subject]value.Value
	// bytes is what they take on the wire, with their overhead.
	bytes int
}

func (f *facts) get(about subject) value.Value {
	return f.held[about.kind][about]
}

func cost(about subject, data value.Value) int {
	if data.IsNil() {
		return 0
	}
	var encoder wire.Encoder
	encoder.Value(data)
	return factOverhead + len(about.player) + len(encoder.Bytes())
}

// set reports whether the fact has changed. Nil removes it.
func (f *facts) set(about subject, to value.Value) bool {
	old := f.get(about)
	if old.Equal(to) {
		return false
	}
	f.bytes += cost(about, to) - cost(about, old)
	if f.held == nil {
		f.held = map[kind]map[subject]value.Value{}
	}
	if f.held[about.kind] == nil {
		f.held[about.kind] = map[subject]value.Value{}
	}
	if f.held[about.kind][about] = to; to.IsNil() {
		delete(f.held[about.kind], about)
	}
	return true
}

// subjects lists the facts of a kind in a fixed order.
func (f *facts) subjects(of kind) []subject {
	return slices.SortedFunc(maps.Keys(f.held[of]), func(a, b subject) int {
		return cmp.Or(cmp.Compare(a.player, b.player), cmp.Compare(idOf(a.node).Number(), idOf(b.node).Number()))
	})
}

func (f *facts) message(about subject) *packet.Message {
	return &packet.Message{Topic: packet.TopicFact, Name: string(about.kind), Player: about.player, Node: about.node, Data: f.get(about)}
}

// controllerOf returns who controls a node, if anyone does, and whether as the primary.
func (f *facts) controllerOf(node world.Node) (player string, primary bool) {
	for about, ids := range f.held[kindControlled] {
		if place := slices.IndexFunc(ids.Items(), idOf(node).Equal); place >= 0 {
			return about.player, place == 0
		}
	}
	return "", false
}

// idOf returns the id by which scripts know a node, or nil for the zero Node.
func idOf(node world.Node) value.Value {
	if node.IsZero() {
		return value.Value{}
	}
	return value.Number(protocol.ObjectID(node))
}
