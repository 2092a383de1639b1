package slots

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Rewind tells the solver that nodes have been put back to where an earlier tick left them.
func (s *Set) Rewind(nodes []world.Node) {
	if slices.ContainsFunc(s.slots, func(slot *Slot) bool { return slot.description.Rehearses }) {
		s.runPhase(&wire.Step{Phase: wire.PhaseSolve, Rehearsal: wire.RehearsalRewind, Rehearsed: nodes}, func(*wire.Outcome) {})
	}
}

// Rehearse takes nodes' bodies through one more tick, with the forces that they would meet in it.
// A solver that cannot rehearse moves every body that is not the server's.
func (s *Set) Rehearse(nodes []world.Node, seconds float64) {
	s.gatherForces(seconds)
	step := wire.Step{Phase: wire.PhaseSolve, Seconds: seconds, Forces: s.forces.totals, Pulls: s.mail.pulls, Rehearsal: wire.RehearsalTick, Rehearsed: nodes}
	s.runPhase(&step, func(outcome *wire.Outcome) {
		s.World.ApplyBodies(outcome.Bodies)
		s.mail.rehearsed = appendContacts(s.mail.rehearsed, outcome)
	})
	s.forces.clear()
	s.mail.pulls = s.mail.pulls[:0]
}
