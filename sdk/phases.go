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
	// Pull replaces the scene's gravity for one body for one tick.
	Pull = wire.Pull
	// Contact is a touch between two nodes, as one of them feels it.
	Contact = wire.Contact
	// ObstacleContact is a touch between a node and a published solid, which an [ObstacleName] names.
	ObstacleContact = wire.ObstacleContact
	// ObstacleName is an item's Source and the ID of one of its solids.
	ObstacleName = wire.ObstacleName
)

// The flags of a [Motion].
const (
	BodyGrounded = wire.BodyGrounded
	BodyAsleep   = wire.BodyAsleep
	// BodyKeepsRotation leaves the node's rotation to scripts.
	BodyKeepsRotation = wire.BodyKeepsRotation
)

// The flags of a [Contact].
const (
	// ContactTrigger marks an overlap in which nothing is pushed.
	ContactTrigger = wire.ContactTrigger
	// ContactEnded says that the two no longer touch. Either may have been destroyed.
	ContactEnded = wire.ContactEnded
	// ContactOld says that they already touched when the node began to listen.
	ContactOld = wire.ContactOld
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
// or, for Solve, there is a force or a pull.
func (t *Tick) Rest() {
	t.outcome.Resting = true
}

// RestUntilCalled is a deeper Rest, for a plugin that nothing is using. Changes to
// the world do not end it: only a call of one of its functions that is not
// read-only, news for a [Subscriber] or a [ScriptWatcher], or, for Solve, a force.
func (t *Tick) RestUntilCalled() {
	t.outcome.Dormant = true
}

// RestUntilNeeded is for a plugin that has no nodes to work on. It is RestUntilCalled,
// but also ends when a node with any plugin's component appears or has its record changed.
func (t *Tick) RestUntilNeeded() {
	t.outcome.Dormant, t.outcome.Vacant = true, true
}

// Spent adds time to one of the manifest's Parts, by its index.
func (t *Tick) Spent(part int, spent time.Duration) {
	for len(t.outcome.Parts) <= part {
		t.outcome.Parts = append(t.outcome.Parts, 0)
	}
	t.outcome.Parts[part] += spent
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

// Pull replaces the scene's gravity for a body for this tick, and with it the body's
// up. Of several for one body the last holds. A steady one lets the body sleep.
func (s *ForcesStep) Pull(pull Pull) {
	s.outcome.Pulls = append(s.outcome.Pulls, pull)
}

// SolveStep is one call of [SolvePhase].
type SolveStep struct {
	Tick
	// Forces holds the sum for each body that other plugins pushed this tick.
	Forces []Force
	// Pulls holds what they gave to [ForcesStep.Pull], in order.
	Pulls []Pull
	// TimeBodies says that a profiler wants [SolveStep.Charge] called.
	TimeBodies bool
}

// Report says where the tick left a body. One that has not changed need not be reported.
func (s *SolveStep) Report(body Body) {
	s.outcome.Bodies = append(s.outcome.Bodies, body)
}

// Touch tells of a contact of a node that listens; see [World.Listens]. The host takes
// it to go on until it is told with [ContactEnded], so one between sleepers is told once.
// When a node begins to listen, tell of all that it has.
func (s *SolveStep) Touch(contact Contact) {
	s.outcome.Contacts = append(s.outcome.Contacts, contact)
}

// TouchObstacle is Touch for a solid of an item whose Hooks is set.
func (s *SolveStep) TouchObstacle(contact ObstacleContact) {
	s.outcome.ObstacleContacts = append(s.outcome.ObstacleContacts, contact)
}

// Charge says how much of the tick's time went on one body.
func (s *SolveStep) Charge(node Node, spent time.Duration) {
	s.outcome.Costs = append(s.outcome.Costs, wire.Cost{Node: node, Time: spent})
}

// ViewStep is one call of [ViewPhase].
type ViewStep struct {
	// Seconds is the length of the frame.
	Seconds float64
	// Eye is where the camera is, in world space.
	Eye     geom.Vec3
	outcome *wire.Outcome
}

// RestUntilCalled is [Tick.RestUntilCalled] for View.
func (s *ViewStep) RestUntilCalled() {
	s.outcome.Dormant = true
}

// RestUntilNeeded is [Tick.RestUntilNeeded] for View.
func (s *ViewStep) RestUntilNeeded() {
	s.outcome.Dormant, s.outcome.Vacant = true, true
}

func (s *server) runPhase() {
	began := time.Now()
	s.catchUp()
	s.outcome.Clear()
	tick := Tick{Seconds: s.step.Seconds, Edits: &s.edits, outcome: &s.outcome}
	switch s.step.Phase {
	case wire.PhaseFields, wire.PhaseArrange:
		s.fields = FieldsStep{tick}
	case wire.PhaseForces:
		s.forces = ForcesStep{tick}
	case wire.PhaseSolve:
		s.solve = SolveStep{tick, s.step.Forces, s.step.Pulls, s.step.TimeBodies}
	case wire.PhaseView:
		s.view = ViewStep{Seconds: s.step.Seconds, Eye: s.step.Eye, outcome: &s.outcome}
	}
	if phasesOf(s.plugin)&(1<<s.step.Phase) != 0 {
		s.runOwnPhase()
	} else {
		s.outcome.Resting = true
	}
	s.runSystems()
	s.outcome.Edits, s.edits = s.edits.list, Edits{}
	s.outcome.Busy = time.Since(began)
}

func (s *server) runOwnPhase() {
	switch s.step.Phase {
	case wire.PhaseFields:
		s.plugin.(FieldsPhase).Fields(&s.fields)
	case wire.PhaseArrange:
		s.plugin.(ArrangePhase).Arrange(&s.fields)
	case wire.PhaseForces:
		s.plugin.(ForcesPhase).Forces(&s.forces)
	case wire.PhaseSolve:
		s.runSolve()
	case wire.PhaseView:
		s.plugin.(ViewPhase).View(&s.view)
	}
}
