// Package solver is what the physics adapter asks of a rigid-body engine.
//
// Shapes, definitions and limits are those of package physics, and each method keeps
// the promise of its namesake there. Values of the interfaces can be compared.
package solver

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// World is a set of bodies that collide with each other. It may also be [Framed] and [Timed].
type World interface {
	Frame() Frame
	SetGravity(gravity geom.Vec3) error
	SetLayersCollide(a, b uint8, collide bool) error
	Join(body, base Body, definition physics.JointDefinition) (Joint, error)

	Step(seconds float64) error
	Idle() bool
	Built() []Body
	Moved() []Body
	// Footings has one for each of Moved.
	Footings() []physics.Footing
	Meetings() []Meeting
	// Lead is how far a step moves a body from rest, as a share of its acceleration times the step's length squared.
	Lead() float64

	Raycast(ray physics.Ray, posed []Posed, accept Filter) (Hit, error)
	Sweep(cast physics.Cast, accept Filter) (Hit, error)
	Overlaps(list []Overlap, form physics.Shape, pose physics.Pose, accept Filter) ([]Overlap, error)
	DynamicNear(box geom.AABB, visit func(Body))
	StaticNear(box geom.AABB, visit func(Collider))
}

// Framed is a world that can have frames beside its own.
type Framed interface {
	AddFrame(apart bool) AddedFrame
	// Machine returns the dynamic bodies that are joined to one, and whether any is joined to something else.
	Machine(body Body) (members []Body, pinned bool)
	Jointed(body Body) bool
}

// Timed is a world that measures the stages of its steps, and what each body costs.
type Timed interface {
	TimeBodies(on bool)
	Times() [physics.StageCount]time.Duration
	Costs(charge func(Body, time.Duration))
}

// Frame is a system of coordinates that holds bodies and gravity volumes.
type Frame interface {
	Add(definition physics.Definition, pose physics.Pose) (Body, error)
	AddVolume(definition physics.VolumeDefinition) (Volume, error)
	Origin() geom.Vec3
	Shares(other Frame) bool
}

// AddedFrame is a frame other than the world's own.
type AddedFrame interface {
	Frame() Frame
	SetOrigin(origin geom.Vec3) error
	SetWell(well physics.Well) error
	Remove()
}

// Volume is a region with gravity of its own.
type Volume interface {
	Redefine(frame Frame, definition physics.VolumeDefinition) error
	Remove()
}

// Joint ties a body to another, or to the world.
type Joint interface {
	Bodies() (body, base Body)
	Redefine(definition physics.JointDefinition) error
	State() physics.JointState
	Remove()
}
