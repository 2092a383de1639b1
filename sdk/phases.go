package sdk

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

type (
	// Force pushes one body for one tick.
	Force = wire.Force
	// Placement is a node's pose in world space.
	Placement = wire.Placement
	// Motion is a body's velocities, its up, what it stands on and its flags.
	Motion = wire.Motion
	// Body is a Placement and a Motion: where a tick left one body.
	Body = wire.Body
)

// The flags of a [Motion].
const (
	BodyGrounded = wire.BodyGrounded
	BodyAsleep   = wire.BodyAsleep
	// BodyKeepsRotation leaves the node's rotation to scripts.
	BodyKeepsRotation = wire.BodyKeepsRotation
)

// FieldsPhase is a plugin that shapes the surroundings at the start of each
// tick, after fixedUpdate.
type FieldsPhase interface {
	Fields(step *FieldsStep)
}

// ForcesPhase is a plugin that pushes bodies each tick. Such plugins run side
// by side, and their forces are summed in the order of project.toml.
type ForcesPhase interface {
	Forces(step *ForcesStep)
}

// SolvePhase is the plugin that moves bodies, last in each tick.
type SolvePhase interface {
	Solve(step *SolveStep)
}

// ViewPhase is a plugin that works once for each frame that is drawn. Without
// a window it is never called, so gameplay must not depend on it.
type ViewPhase interface {
	View(step *ViewStep)
}

// Tick is what the phases of a tick have in common. A step is valid only
// during the call that it is passed to.
type Tick struct {
	// Seconds is the length of the tick.
	Seconds float64
	// Edits are applied after the rest of what the phase proposes.
	Edits   *Edits
	outcome *wire.Outcome
}

// Rest tells the host that this phase has nothing more to do. The plugin is
// then not woken for it until a node with any plugin's component changes or is
// moved, gravity changes, one of its functions that is not read-only is called,
// or, for Solve, there is a force.
func (t *Tick) Rest() {
	t.outcome.Resting = true
}

// FieldsStep is one call of [FieldsPhase].
type FieldsStep struct {
	Tick
}

// Place moves a node. It is drawn moving smoothly over the tick, and watchers
// hear of it before the next phase.
func (s *FieldsStep) Place(placement Placement) {
	s.outcome.Placements = append(s.outcome.Placements, placement)
}

// ForcesStep is one call of [ForcesPhase].
type ForcesStep struct {
	Tick
}

// Push adds a force and a torque to a body for this tick.
func (s *ForcesStep) Push(force Force) {
	s.outcome.Forces = append(s.outcome.Forces, force)
}

// SolveStep is one call of [SolvePhase].
type SolveStep struct {
	Tick
	// Forces holds the sum for each body that other plugins pushed this tick.
	Forces []Force
}

// Report says where the tick left a body. One that has not changed need not be reported.
func (s *SolveStep) Report(body Body) {
	s.outcome.Bodies = append(s.outcome.Bodies, body)
}

// ViewStep is one call of [ViewPhase].
type ViewStep struct {
	// Seconds is the length of the frame.
	Seconds float64
	// Eye is where the camera is, in world space.
	Eye     geom.Vec3
	outcome *wire.Outcome
}

func (s *server) runPhase() {
	began := time.Now()
	s.catchUp()
	s.outcome.Clear()
	tick := Tick{Seconds: s.step.Seconds, Edits: &s.edits, outcome: &s.outcome}
	switch s.step.Phase {
	case wire.PhaseFields:
		s.fields = FieldsStep{tick}
		s.plugin.(FieldsPhase).Fields(&s.fields)
	case wire.PhaseForces:
		s.forces = ForcesStep{tick}
		s.plugin.(ForcesPhase).Forces(&s.forces)
	case wire.PhaseSolve:
		s.solve = SolveStep{tick, s.step.Forces}
		s.plugin.(SolvePhase).Solve(&s.solve)
	case wire.PhaseView:
		s.view = ViewStep{Seconds: s.step.Seconds, Eye: s.step.Eye, outcome: &s.outcome}
		s.plugin.(ViewPhase).View(&s.view)
	}
	s.outcome.Edits, s.edits = s.edits.list, Edits{}
	s.outcome.Busy = time.Since(began)
}
