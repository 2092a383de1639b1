package physics

import (
	"cmp"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// Teleport puts the body somewhere at once, and keeps its velocity. It wakes the
// body and what it touched.
func (b *Body) Teleport(pose Pose) error {
	if err := pose.check(); err != nil {
		return err
	}
	b.course.hasTarget = false
	if b.walker != nil && pose.Position != b.Pose().Position {
		b.walker.standing = false
	}
	b.teleport(pose)
	return nil
}

func (b *Body) teleport(pose Pose) {
	w := b.world
	center, rotation := b.center, b.rotation
	b.place(pose)
	if b.center == center && b.rotation == rotation {
		return
	}
	w.wake(b)
	for _, touched := range b.contacts {
		if other := touched.other(b); touched.touching > 0 && other.mode == Dynamic {
			w.wake(other)
		}
		touched.stale = true
		w.enlist(touched)
	}
	w.refit(b)
	b.refreshJoints()
}

// MoveTo sends a kinematic body to a pose over the next step, so that it pushes
// and carries what it touches. Any velocity that it was given adds to that travel.
// Other bodies are teleported.
func (b *Body) MoveTo(pose Pose) error {
	if b.mode != Kinematic {
		return b.Teleport(pose)
	}
	if err := pose.check(); err != nil {
		return err
	}
	pose.Rotation = b.allowedRotation(pose.Rotation)
	b.course.target, b.course.hasTarget = pose, pose != b.Pose()
	if b.course.hasTarget {
		b.world.wake(b)
		b.disturb()
	}
	return nil
}

// SetVelocity sets the velocity of the centre of mass, and the angular velocity.
// It wakes the body unless both are zero. A static body takes no notice.
func (b *Body) SetVelocity(velocity, spin geom.Vec3) error {
	if err := cmp.Or(sane("velocity", velocity), sane("angular velocity", spin)); err != nil {
		return err
	}
	b.setVelocities(velocity, spin)
	return nil
}

func (b *Body) setVelocities(velocity, spin geom.Vec3) {
	if b.mode == Static {
		return
	}
	if b.upright && b.mode == Dynamic {
		spin = geom.Vec3{}
	} else if b.upright {
		spin = b.up.Scale(spin.Dot(b.up))
	}
	velocity, spin = b.lockMove.drop(velocity), b.lockTurn.drop(spin)
	b.velocity, b.spin = limited(velocity, MaxSpeed), limited(spin, MaxSpeed)
	if b.walker != nil {
		b.velocity, b.walker.written = b.velocity.Add(b.walker.drift), true
	}
	b.course.velocity, b.course.spin = b.velocity, b.spin
	if velocity != (geom.Vec3{}) || spin != (geom.Vec3{}) {
		b.world.wake(b)
		b.disturb()
	}
}

func (b *Body) disturb() {
	if !b.disturbed {
		b.disturbed = true
		b.world.disturbed = append(b.world.disturbed, b)
	}
}

func (b *Body) announce() {
	b.announced = true
	b.disturb()
}

// absorbWrites acts on what could not be settled until the step's length and
// all of its forces were known.
func (w *World) absorbWrites() {
	clear(w.moved)
	w.moved = w.moved[:0]
	for _, body := range w.disturbed {
		body.disturbed = false
		if body.world == nil {
			continue
		}
		if body.course.hasTarget {
			body.aim(w.dt)
		}
		if !body.awake && body.mode == Dynamic && body.loadChanged() {
			w.wake(body)
		}
		if body.awake {
			w.refit(body)
		} else {
			body.load = load{}
		}
		if body.announced {
			body.announced = false
			w.moved = append(w.moved, body)
		}
	}
	clear(w.disturbed)
	w.disturbed = w.disturbed[:0]
}

// aim gives a kinematic body the velocities that reach its target in one step.
func (b *Body) aim(dt float64) {
	target := &b.course.target
	target.Position = target.Position.Add(b.course.velocity.Scale(dt))
	target.Rotation = linear.Turn(b.course.spin.Scale(dt)).Mul(target.Rotation)
	travel := target.Position.Add(target.Rotation.Rotate(b.mass.localCenter)).Sub(b.center)
	if travel.Length() > (maxCarrySpeed+b.course.velocity.Length())*dt {
		b.teleport(*target)
		travel = geom.Vec3{}
	}
	b.velocity = travel.Scale(1 / dt)
	b.spin = linear.TurnBetween(b.rotation, target.Rotation).Scale(1 / dt)
}

func (b *Body) loadChanged() bool {
	if b.load == (load{}) {
		return false
	}
	force := b.load.force.Sub(b.restingLoad.force).Length()
	torque := b.load.torque.Sub(b.restingLoad.torque).Length()
	return (force+torque/b.reach)*b.mass.inverse > restingAcceleration
}

// limited shortens v to a length, if it is longer.
func limited(v geom.Vec3, length float64) geom.Vec3 {
	if v.LengthSquared() <= length*length {
		return v
	}
	return v.Scale(length / v.Length())
}
