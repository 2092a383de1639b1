package sdk

import "github.com/bulkhead-engine/bulkhead/sdk/wire"

// Rehearser is a solver that can take a few bodies through a tick while the rest stay as they are. A
// player's side of a room uses it to play its own last commands again, once the server has corrected it.
// A solver that is no Rehearser gets a Solve for each of those ticks instead, which moves every loose body on.
type Rehearser interface {
	SolvePhase
	// Rewind follows the host's putting nodes back in time. Their poses and velocities have been told as any
	// change is, and their [Motion] says what they stood on. They are to go on as if a tick had left them so.
	Rewind(nodes []Node)
	// Rehearse is Solve for those nodes' bodies alone. It applies what calls have queued for them.
	Rehearse(step *SolveStep, nodes []Node)
}

// runSolve runs a tick's Solve, or a part of a rehearsal.
func (s *server) runSolve() {
	rehearser, rehearses := s.plugin.(Rehearser)
	switch {
	case rehearses && s.step.Rehearsal == wire.RehearsalRewind:
		rehearser.Rewind(s.step.Rehearsed)
	case rehearses && s.step.Rehearsal == wire.RehearsalTick:
		rehearser.Rehearse(&s.solve, s.step.Rehearsed)
	default:
		s.plugin.(SolvePhase).Solve(&s.solve)
	}
}
