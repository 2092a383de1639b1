package wire

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Phase is a stage of the frame that plugins take part in.
type Phase uint8

// The phases, in the order they run. The first three run once a tick and
// PhaseView once a drawn frame.
const (
	PhaseFields Phase = iota
	PhaseForces
	PhaseSolve
	PhaseView
	// PhaseArrange is outside the frame: it runs when a scene has loaded.
	PhaseArrange
	PhaseCount
)

// Force pushes one body for one tick. Both parts are in world space; Force
// acts at the centre of mass.
type Force struct {
	Node          value.Node
	Force, Torque geom.Vec3
}

// Pull replaces the scene's gravity for one body for one tick.
type Pull struct {
	Node value.Node
	// Gravity is in m/s², in world space.
	Gravity geom.Vec3
}

// Cost is the time that one body took in a tick.
type Cost struct {
	Node value.Node
	Time time.Duration
}

// Placement moves one node to a pose in world space.
type Placement struct {
	Node     value.Node
	Position geom.Vec3
	Rotation geom.Quat
}

// BodyFlags are the yes-or-no facts about a body.
type BodyFlags uint64

// The flags of a body.
const (
	BodyGrounded BodyFlags = 1 << iota
	BodyAsleep
	// BodyKeepsRotation leaves the node's rotation to scripts.
	BodyKeepsRotation
	// BodyHeld marks a Dynamic that touches another body or has a joint.
	BodyHeld
	// BodyKeepsFrame keeps the body in its [Frame] wherever it goes.
	BodyKeepsFrame
)

// Motion is the state of a body apart from its pose, along the world's axes. Its velocity leaves out that of its [Frame].
type Motion struct {
	Velocity, AngularVelocity    geom.Vec3
	Up, GroundNormal, WallNormal geom.Vec3
	Flags                        BodyFlags
}

// Sane reports whether every vector is sane.
func (m *Motion) Sane() bool {
	return m.Velocity.Sane() && m.AngularVelocity.Sane() && m.Up.Sane() && m.GroundNormal.Sane() && m.WallNormal.Sane()
}

// Body is where a tick left one body.
type Body struct {
	Placement
	Motion
}

// Step asks a plugin to run one phase.
type Step struct {
	Phase Phase
	// Seconds is the length of the tick, or in PhaseView of the frame.
	Seconds float64
	// Eye is the camera's place in the world, in PhaseView.
	Eye geom.Vec3
	// Forces are the sums of PhaseForces, one for each body, in PhaseSolve.
	Forces []Force
	// Pulls are those of PhaseForces, in order, in PhaseSolve.
	Pulls []Pull
	// TimeBodies asks for Outcome.Costs.
	TimeBodies bool
	// Rehearsal, unless it is 0, makes a PhaseSolve one for the bodies of Rehearsed alone.
	Rehearsal Rehearsal
	Rehearsed []value.Node
}

// Rehearsal is a part of playing ticks again.
type Rehearsal uint8

// The parts of a rehearsal. One rewind comes before its ticks.
const (
	RehearsalRewind Rehearsal = iota + 1
	RehearsalTick
)

// Encode writes the step as a whole message.
func (s *Step) Encode(e *Encoder) []byte {
	e.Begin(KindStep).Uint(uint64(s.Phase))
	e.Float(s.Seconds)
	PutPlain(e, &s.Eye)
	PutSlice(e, s.Forces)
	PutSlice(e, s.Pulls)
	e.Bool(s.TimeBodies)
	e.Uint(uint64(s.Rehearsal))
	PutSlice(e, s.Rehearsed)
	return e.Bytes()
}

// Decode reads the body of a KindStep, reusing the step's memory.
func (s *Step) Decode(d *Decoder) error {
	s.Phase = Phase(d.Uint())
	s.Seconds = d.Float()
	GetPlain(d, &s.Eye)
	s.Forces = GetSlice(d, s.Forces)
	s.Pulls = GetSlice(d, s.Pulls)
	s.TimeBodies = d.Bool()
	// An earlier host sends no more.
	if s.Rehearsal = 0; d.More() {
		s.Rehearsal, s.Rehearsed = Rehearsal(d.Uint()), GetSlice(d, s.Rehearsed)
	}
	return d.FinishKnown()
}

// Outcome is what a plugin proposes at the end of a phase.
type Outcome struct {
	// Busy is how long the plugin worked. The rest of the host's wait was the crossing.
	Busy time.Duration
	// Resting asks not to be woken for this phase until something changes.
	Resting bool
	// Dormant asks not to be woken for this phase by changes to the world either.
	Dormant bool
	// Vacant asks for that to end when a node is added or its record changes.
	Vacant bool
	// Unfinished says that a View left something to show for later.
	Unfinished bool
	Placements []Placement
	Forces     []Force
	Bodies     []Body
	Pulls      []Pull
	Contacts   []Contact
	// Parts splits Busy by the manifest's Parts. It may be shorter than they are.
	Parts []time.Duration
	Costs []Cost
	Edits []Edit
	// Frames replace the world's, if SetsFrames.
	Frames           []Frame
	SetsFrames       bool
	ObstacleContacts []ObstacleContact
}

// Clear empties the outcome and keeps its memory.
func (o *Outcome) Clear() {
	*o = Outcome{
		Placements: o.Placements[:0], Forces: o.Forces[:0], Bodies: o.Bodies[:0],
		Pulls: o.Pulls[:0], Contacts: o.Contacts[:0], Parts: o.Parts[:0], Costs: o.Costs[:0], Frames: o.Frames[:0],
		ObstacleContacts: o.ObstacleContacts[:0],
	}
}

// Encode writes the outcome as a whole message.
func (o *Outcome) Encode(e *Encoder) []byte {
	e.Begin(KindOutcome).Uint(uint64(o.Busy))
	e.Bool(o.Resting)
	e.Bool(o.Dormant)
	e.Bool(o.Vacant)
	e.Bool(o.Unfinished)
	PutSlice(e, o.Placements)
	PutSlice(e, o.Forces)
	PutSlice(e, o.Bodies)
	PutSlice(e, o.Pulls)
	PutSlice(e, o.Contacts)
	PutSlice(e, o.Parts)
	PutSlice(e, o.Costs)
	e.Edits(o.Edits)
	PutSlice(e, o.Frames)
	e.Bool(o.SetsFrames)
	PutSlice(e, o.ObstacleContacts)
	return e.Bytes()
}

// Decode reads the body of a KindOutcome, reusing the outcome's memory.
func (o *Outcome) Decode(d *Decoder) error {
	o.Busy = time.Duration(d.Uint())
	o.Resting = d.Bool()
	o.Dormant = d.Bool()
	o.Vacant = d.Bool()
	o.Unfinished = d.Bool()
	o.Placements = GetSlice(d, o.Placements)
	o.Forces = GetSlice(d, o.Forces)
	o.Bodies = GetSlice(d, o.Bodies)
	o.Pulls = GetSlice(d, o.Pulls)
	o.Contacts = GetSlice(d, o.Contacts)
	o.Parts = GetSlice(d, o.Parts)
	o.Costs = GetSlice(d, o.Costs)
	o.Edits = d.Edits()
	o.Frames = GetSlice(d, o.Frames)
	o.SetsFrames = d.Bool()
	if o.ObstacleContacts = o.ObstacleContacts[:0]; d.More() {
		o.ObstacleContacts = GetSlice(d, o.ObstacleContacts)
	}
	return d.FinishKnown()
}
