package solver

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// Body is a rigid body in a world.
type Body interface {
	physics.Mover
	Owner() uint64
	SetOwner(owner uint64)
	Redefine(definition physics.Definition) error
	Remove()
	Removed() bool

	Mode() physics.Mode
	Upright() bool
	Weightless() bool
	Parts() int
	Collider(part int) Collider
	Portion(chosen func(part int) bool) (mass float64, center geom.Vec3)
	Mobility() (inverseMass geom.Vec3, inverseInertia [3]geom.Vec3)
	Extent() (bounds geom.AABB, stamp uint64)
	IsGround() bool
	GroundChanged(box geom.AABB)

	Frame() Frame
	Enter(frame Frame, pose physics.Pose) error
	MoveTo(pose physics.Pose) error
	SetVelocity(velocity, spin geom.Vec3) error
	VelocityAt(point geom.Vec3) geom.Vec3
	Push(force, torque geom.Vec3) error
	PushAt(force, point geom.Vec3) error
	KickAt(impulse, point geom.Vec3) error
	Pull(gravity geom.Vec3) error
	Gravity() geom.Vec3
	Up() geom.Vec3

	Asleep() bool
	Sleep()
	Wake()

	Ignore(other Body, ignored bool)
	Listen(on bool)
	Held() bool
	Footing() physics.Footing
	Touches(list []Touch) []Touch
}

// Soloist is a body that can take a step while the rest of its world holds still.
type Soloist interface {
	Body
	Resume(pose physics.Pose, velocity, spin, ground geom.Vec3) error
	StepAlone(seconds float64) (physics.Footing, error)
}

// Collider is one part of a body. It lasts until that is redefined or removed.
type Collider interface {
	Body() Body
	Part() int
	Shape() physics.Shape
	Layer() uint8
	Trigger() bool
}

// Filter says whether a query may hit a collider.
type Filter func(Collider) bool

// Posed is a body, and a pose to suppose that it has.
type Posed struct {
	Body Body
	Pose physics.Pose
}

// Hit is a [physics.Hit] in any solver.
type Hit struct {
	Collider      Collider
	Point, Normal geom.Vec3
	Distance      float64
}

// Overlap is a [physics.Overlap] in any solver.
type Overlap struct {
	Collider      Collider
	Point, Normal geom.Vec3
	Depth         float64
}

// Touch is a [physics.Touch] in any solver.
type Touch struct {
	Own, Other    Collider
	Point, Normal geom.Vec3
	Impulse       float64
	Trigger       bool
}

// Meeting is a [physics.Meeting] in any solver.
type Meeting struct {
	ID         physics.MeetingID
	Ended, Old bool
	Speed      float64
	Touch
}
