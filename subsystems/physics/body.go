package physics

import (
	"cmp"
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// Body is a rigid body in a world. It must not be used once it is removed.
// A setter that returns an error has changed nothing.
type Body struct {
	// What the narrowphase reads of every pair comes first, to share cache lines.
	center   geom.Vec3 // of mass
	rotation geom.Quat
	reach    float64 // from center to the farthest point
	velocity geom.Vec3
	awake    bool
	mode     Mode

	weightless, neverSleeps, upright bool
	lockMove, lockTurn               Axes

	spin                          geom.Vec3
	basis                         linear.Matrix // rotation as a matrix
	mass                          massProperties
	linearDamping, angularDamping float64
	gravity, up                   geom.Vec3
	load, restingLoad             load // for the next step; when it fell asleep
	course                        course
	restTime                      float64
	levelCos                      float64 // of the slope limit
	walker                        *walker // nil unless it is a character
	pull                          pull

	world       *World
	frame       *Frame
	colliders   []*Collider
	contacts    []*contact
	joints      []*Joint
	constraints int32 // how many contacts touch; with none, the solver is not needed
	row         uint32
	index       int32 // in World.bodies
	awakeIndex  int32
	disturbed   bool
	announced   bool   // Moved will list it after the next step, even if it sleeps
	visit       uint64 // the last island search to reach it
	jointVisit  uint64 // the last search for joints to reach it
	cost        time.Duration
	hearing

	// Owner is for the caller, to find its own record of the body by.
	Owner uint64
}

// A load is a force through the centre of mass, and a torque.
type load struct {
	force, torque geom.Vec3
}

// A course is what a kinematic body has been told to do.
type course struct {
	velocity, spin geom.Vec3
	target         Pose
	hasTarget      bool
	went           passage
}

// A passage is how a kinematic body travelled to its target, and in which step.
type passage struct {
	velocity, spin geom.Vec3
	step           uint64
}

// Add puts a body in the world, at rest. A dynamic one starts awake.
func (w *World) Add(definition Definition, pose Pose) (*Body, error) {
	return w.frame.Add(definition, pose)
}

// Add is [World.Add] for any frame.
func (f *Frame) Add(definition Definition, pose Pose) (*Body, error) {
	w := f.world
	if err := cmp.Or(definition.check(), pose.check()); err != nil {
		return nil, err
	}
	body := &Body{world: w, frame: f, row: w.solver.AddBody(), index: int32(len(w.bodies))}
	w.bodies = append(w.bodies, body)
	body.setGravity(body.gravityAt(pose.Position))
	body.build(&definition, pose)
	return body, nil
}

// Redefine makes the body something else, in the same pose and, unless it becomes
// static, at the same velocity. It wakes what it touched.
func (b *Body) Redefine(definition Definition) error {
	if err := definition.check(); err != nil {
		return err
	}
	pose, velocity, spin := b.Pose(), b.Velocity(), b.Spin()
	if b.mode != Static {
		b.announce()
	}
	before := b.stance()
	b.dismantle()
	b.build(&definition, pose)
	b.resume(before)
	b.setVelocities(velocity, spin)
	b.refreshJoints()
	return nil
}

// Remove takes the body out of its world, and wakes what it touched.
func (b *Body) Remove() {
	w := b.world
	b.dropJoints()
	b.dismantle()
	b.Listen(false)
	w.filter.forget(b)
	w.solver.RemoveBody(b.row)
	removeAt(&w.bodies, b.index).index = b.index
	b.world = nil
}

func (b *Body) build(definition *Definition, pose Pose) {
	b.mode, b.upright = definition.Mode, definition.Upright
	b.weightless, b.neverSleeps = definition.Weightless, definition.NeverSleeps
	b.linearDamping, b.angularDamping = definition.LinearDamping, definition.AngularDamping
	b.lockMove, b.lockTurn, b.levelCos = 0, 0, groundCos
	if b.mode == Dynamic {
		b.lockMove, b.lockTurn = definition.LockMove, definition.LockTurn
	}
	if definition.SlopeLimit != 0 {
		_, b.levelCos = geom.Sincos(definition.SlopeLimit)
	}
	for index := range definition.Parts {
		b.colliders = append(b.colliders, newCollider(b, index, &definition.Parts[index]))
	}
	b.walker = newWalker(b)
	b.world.audience.noteBuilt(b)
	b.world.noteGround(b)
	b.weigh()
	b.place(pose)
	for _, collider := range b.colliders {
		b.world.broadphase.insert(collider)
	}
	if b.mode == Dynamic {
		b.world.wake(b)
	}
	if b.mode != Static {
		b.announce()
	}
}

// dropContacts wakes what the body touched.
func (b *Body) dropContacts() {
	w := b.world
	for len(b.contacts) > 0 {
		last := b.contacts[len(b.contacts)-1]
		other, touched := last.other(b), last.touching > 0
		w.destroyContact(last)
		if touched && other.mode == Dynamic {
			w.wake(other)
		}
	}
}

// dismantle leaves the body at rest, asleep, and with no colliders.
func (b *Body) dismantle() {
	w := b.world
	b.dropContacts()
	for _, collider := range b.colliders {
		w.broadphase.remove(collider)
	}
	b.colliders, b.course = nil, course{}
	if b.awake {
		w.putToSleep(b)
	}
}

// Mode returns what moves the body.
func (b *Body) Mode() Mode {
	return b.mode
}

// Upright reports whether the body was defined to stand along its Up.
func (b *Body) Upright() bool {
	return b.upright
}

// Pose returns where the body's origin is, and how it is turned.
func (b *Body) Pose() Pose {
	return Pose{b.center.Sub(b.basis.Apply(b.mass.localCenter)), b.rotation}
}

// Velocity returns the velocity of the centre of mass. A kinematic body's is the
// one that it was given, and leaves out any travel to a target. A character's
// leaves out what its ground adds: the velocity of what it stands on, and its rise or fall along a slope.
func (b *Body) Velocity() geom.Vec3 {
	if b.mode == Kinematic {
		return b.course.velocity
	}
	return b.velocity.Sub(b.drift())
}

// Spin returns the angular velocity about the world's axes, in rad/s. A kinematic
// body's is the one that it was given.
func (b *Body) Spin() geom.Vec3 {
	if b.mode == Kinematic {
		return b.course.spin
	}
	return b.spin
}

// Up returns the unit vector against the gravity where the body is, or +Y if
// there is none.
func (b *Body) Up() geom.Vec3 {
	return b.up
}

// place sets the pose of the body and of its colliders, and nothing else.
func (b *Body) place(pose Pose) {
	b.rotation = b.allowedRotation(pose.Rotation)
	b.basis = linear.Rotation(b.rotation)
	b.center = pose.Position.Add(b.basis.Apply(b.mass.localCenter))
	b.placeColliders()
}

func (b *Body) placeColliders() {
	frame := linear.Pose{Position: b.Pose().Position, Basis: b.basis}
	for _, collider := range b.colliders {
		collider.place(&frame)
	}
}

// allowedRotation returns the rotation that the body takes when it is given one.
func (b *Body) allowedRotation(rotation geom.Quat) geom.Quat {
	rotation = rotation.Normalized()
	if !b.upright {
		return rotation
	}
	stand := geom.Between(geom.Vec3{Y: 1}, b.up)
	relative := stand.Inverse().Mul(rotation)
	return stand.Mul(geom.Quat{Y: relative.Y, W: relative.W}.Normalized())
}
