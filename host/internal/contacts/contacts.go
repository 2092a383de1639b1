// Package contacts owns the record of what each listening node touches. The solver
// tells only what is awake or has changed; this turns that into the enter, stay and
// exit of a tick, in scene order, and so outlasts a restart of the solver.
package contacts

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Book is the contacts of one world.
type Book struct {
	world *world.World
	// listeners is by row, so that it cannot outgrow the world; stayers are those that hear all.
	listeners, stayers map[uint32]*listener
	calls              []call
	tick               uint64
}

type listener struct {
	node world.Node
	// hearing is by script group.
	hearing []protocol.Hearing
	touches map[partner]*touch
}

type partner struct {
	node     world.Node
	obstacle wire.ObstacleName
	trigger  wire.ContactFlags
}

type touch struct {
	wire.ObstacleContact
	// The places of both nodes in the scene, kept since either may be destroyed. Obstacles come after all nodes.
	order, otherOrder uint64
	// The ticks in which it began and in which it was last told of.
	began, told uint64
}

type call struct {
	*touch
	to    *listener
	phase protocol.ContactPhase
}

// New returns a book in which nobody listens.
func New(nodes *world.World) *Book {
	return &Book{world: nodes, listeners: map[uint32]*listener{}, stayers: map[uint32]*listener{}}
}

// Listen sets how much one script group hears of a node, which need not be alive.
func (b *Book) Listen(group int, node world.Node, hearing protocol.Hearing) {
	known := b.listeners[node.Index]
	if known == nil || known.node != node {
		if hearing == protocol.HearNothing || !b.world.Alive(node) {
			return
		}
		known = &listener{node: node, touches: map[partner]*touch{}}
		b.listeners[node.Index] = known
		b.world.SetListens(node, true)
	}
	for len(known.hearing) <= group {
		known.hearing = append(known.hearing, protocol.HearNothing)
	}
	known.hearing[group] = hearing
	delete(b.stayers, node.Index)
	switch most := slices.Max(known.hearing); {
	case most >= protocol.HearAll:
		b.stayers[node.Index] = known
	case most == protocol.HearNothing:
		delete(b.listeners, node.Index)
		if b.world.Alive(node) {
			b.world.SetListens(node, false)
		}
	}
}

// Deafen ends all that a script group listens to in one share of its nodes. The zero Share is all of them.
func (b *Book) Deafen(group int, share protocol.Share) {
	for _, row := range slices.Sorted(maps.Keys(b.listeners)) {
		if share.Holds(row) {
			b.Listen(group, b.listeners[row].node, protocol.HearNothing)
		}
	}
}

// Tick takes the solver's news, which must have passed the world's Check, and
// returns whether any hook is due. If the news is complete, what it lacks has ended.
func (b *Book) Tick(news []wire.ObstacleContact, complete bool) (due bool) {
	b.tick++
	clear(b.calls)
	b.calls = b.calls[:0]
	for index := range news {
		b.take(&news[index])
	}
	if complete {
		for _, known := range b.listeners {
			for key, open := range known.touches {
				if open.told != b.tick {
					b.end(known, key)
				}
			}
		}
	}
	for _, known := range b.stayers {
		for _, open := range known.touches {
			if open.told != b.tick {
				open.Impulse, open.Speed = 0, 0
			}
			if open.began != b.tick {
				b.calls = append(b.calls, call{open, known, protocol.ContactStay})
			}
		}
	}
	slices.SortFunc(b.calls, func(x, y call) int {
		return cmp.Or(cmp.Compare(x.phase, y.phase), cmp.Compare(x.order, y.order), cmp.Compare(x.otherOrder, y.otherOrder),
			cmp.Compare(x.Obstacle.Source, y.Obstacle.Source), cmp.Compare(x.Obstacle.ID, y.Obstacle.ID),
			cmp.Compare(x.Flags&wire.ContactTrigger, y.Flags&wire.ContactTrigger))
	})
	return len(b.calls) > 0
}

func (b *Book) take(contact *wire.ObstacleContact) {
	known := b.listeners[contact.Node.Index]
	if known == nil || known.node != contact.Node {
		return
	}
	key := partner{contact.Other, contact.Obstacle, contact.Flags & wire.ContactTrigger}
	switch open := known.touches[key]; {
	case contact.Flags&wire.ContactEnded != 0:
		b.end(known, key)
	case open == nil:
		rows := &b.world.Table().Identity
		open = &touch{*contact, rows[contact.Node.Index].Order, math.MaxUint64, b.tick, b.tick}
		if !contact.Other.IsZero() {
			open.otherOrder = rows[contact.Other.Index].Order
		}
		known.touches[key] = open
		b.calls = append(b.calls, call{open, known, protocol.ContactEnter})
	case open.told == b.tick:
		// Two nodes may meet in several places. The hardest speaks for all.
		total := min(open.Impulse+contact.Impulse, geom.MaxMagnitude)
		if contact.Impulse > open.Impulse {
			open.ObstacleContact = *contact
		}
		open.Impulse = total
	default:
		open.ObstacleContact, open.told = *contact, b.tick
	}
}

func (b *Book) end(known *listener, key partner) {
	if open := known.touches[key]; open != nil {
		delete(known.touches, key)
		b.calls = append(b.calls, call{open, known, protocol.ContactExit})
	}
}

// For appends the tick's calls for one script group.
func (b *Book) For(group int, calls []protocol.Contact) []protocol.Contact {
	for _, due := range b.calls {
		needed := protocol.HearChanges
		if due.phase == protocol.ContactStay {
			needed = protocol.HearAll
		}
		if group < len(due.to.hearing) && due.to.hearing[group] >= needed && b.world.Alive(due.Node) {
			calls = append(calls, protocol.Contact{ObstacleContact: due.ObstacleContact, Phase: due.phase})
		}
	}
	return calls
}
