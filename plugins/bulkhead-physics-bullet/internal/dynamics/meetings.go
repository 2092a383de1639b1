//go:build bullet

package dynamics

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// meetings follows the pairs of colliders that touch, where one of the bodies listens.
type meetings struct {
	open map[physics.MeetingID]*meeting
	// list holds the open ones, oldest first.
	list []*meeting
	news []solver.Meeting
}

type meeting struct {
	solver.Meeting
	// hardest is the point that presses most or lies deepest in the step at which it was last heard.
	hardest     contact
	heard, told uint64
}

// Meetings implements solver.World.
func (w *World) Meetings() []solver.Meeting {
	return w.meetings.news
}

func (b *body) Listen(on bool) {
	if on && !b.listens {
		for index := range b.contacts {
			if felt := &b.contacts[index]; felt.touches() && b.world.meetings.open[felt.id()] == nil {
				b.world.meetings.begin(felt).Old = true
			}
		}
	}
	b.listens = on
}

func (m *meetings) begin(felt *contact) *meeting {
	begun := &meeting{Meeting: solver.Meeting{ID: felt.id()}}
	m.open[begun.ID], m.list = begun, append(m.list, begun)
	return begun
}

// hear takes in one point. A solid meeting lasts while Bullet keeps any, so that a body at rest does not flicker.
func (m *meetings) hear(felt *contact, step uint64) {
	met := m.open[felt.id()]
	if !felt.touches() && (met == nil || felt.trigger()) {
		return
	}
	if met == nil {
		met = m.begin(felt)
	}
	if met.heard != step {
		met.heard, met.hardest, met.Impulse = step, *felt, 0
	} else if cmp.Or(cmp.Compare(felt.impulse, met.hardest.impulse), cmp.Compare(met.hardest.Distance, felt.Distance)) > 0 {
		met.hardest = *felt
	}
	met.Impulse += felt.impulse
}

func (m *meetings) report(step uint64) {
	clear(m.news)
	m.news = m.news[:0]
	m.list = slices.DeleteFunc(m.list, func(met *meeting) bool {
		if met.heard != step {
			if delete(m.open, met.ID); met.told != 0 {
				m.news = append(m.news, solver.Meeting{ID: met.ID, Ended: true})
			}
			return true
		}
		felt := &met.hardest
		if own, other := felt.own.body, felt.other.body; met.told == 0 || own.awake || other.awake {
			told := solver.Meeting{ID: met.ID, Old: met.Old && met.told == 0, Touch: felt.touch()}
			if told.Impulse = met.Impulse; !told.Trigger {
				told.Speed = max(other.travelAt(felt.Point).Sub(own.travelAt(felt.Point)).Dot(felt.Normal), 0)
			}
			m.news, met.told = append(m.news, told), step
		}
		return false
	})
}
