package slots

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// solverMail is what passes to and from the solver in a tick, beside forces and bodies.
type solverMail struct {
	pulls []wire.Pull
	// pulled says that the last tick had pulls, whose end a resting solver must notice.
	pulled   bool
	contacts []wire.ObstacleContact
	// rehearsed holds what was told of in rehearsals since the last tick.
	rehearsed []wire.ObstacleContact
	// restarted says that the solver's process has yet to solve a tick, and complete that this tick was its first.
	restarted, complete bool
}

// Contacts returns what the solver told of in the last tick. Each has an Other or else an Obstacle.
// If the list is complete, as it is from a new process, any contact that it lacks has ended.
func (s *Set) Contacts() (contacts []wire.ObstacleContact, complete bool) {
	return s.mail.contacts, s.mail.complete
}

func (s *Set) solve(seconds float64) {
	mail := &s.mail
	mail.contacts, mail.complete, mail.rehearsed = append(mail.contacts[:0], mail.rehearsed...), false, mail.rehearsed[:0]
	step := wire.Step{Phase: wire.PhaseSolve, Seconds: seconds, Forces: s.forces.totals, Pulls: mail.pulls, TimeBodies: s.Meter.TimesBodies()}
	s.runPhase(&step, func(outcome *wire.Outcome) {
		s.World.ApplyBodies(outcome.Bodies)
		mail.contacts, mail.complete, mail.restarted = appendContacts(mail.contacts, outcome), mail.restarted, false
		for _, cost := range outcome.Costs {
			s.Meter.ChargeBody(timing.Body{Node: cost.Node, Name: s.World.Record(cost.Node).Name}, min(cost.Time, outcome.Busy))
		}
	})
	s.forces.clear()
	mail.pulled, mail.pulls = len(mail.pulls) > 0, mail.pulls[:0]
}

func appendContacts(list []wire.ObstacleContact, outcome *wire.Outcome) []wire.ObstacleContact {
	for _, contact := range outcome.Contacts {
		list = append(list, wire.ObstacleContact{Contact: contact})
	}
	for _, contact := range outcome.ObstacleContacts {
		contact.Other = value.Node{} // The world has not checked it.
		list = append(list, contact)
	}
	return list
}

// urgent reports whether a step brings something that ends a rest.
func (s *Set) urgent(step *wire.Step) bool {
	return step.Phase == wire.PhaseSolve && (len(step.Forces) > 0 || len(step.Pulls) > 0 || s.mail.pulled)
}

// chargeParts believes the plugin's split of its time up to what it says that it worked.
func (s *Slot) chargeParts() {
	names, left := s.description.Manifest.Parts, max(s.outcome.Busy, 0)
	for index, spent := range s.outcome.Parts[:min(len(names), len(s.outcome.Parts))] {
		spent = min(max(spent, 0), left)
		left -= spent
		s.set.Meter.ChargePart(names[index], spent)
	}
}
