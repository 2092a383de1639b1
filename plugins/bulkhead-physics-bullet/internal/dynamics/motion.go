//go:build bullet

package dynamics

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/plugins/bulkhead-physics-bullet/internal/bridge"
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

func (b *body) Asleep() bool    { return !b.awake }
func (b *body) Spin() geom.Vec3 { return b.motion.spin }

func (b *body) Velocity() geom.Vec3 {
	return b.motion.velocity.Sub(b.walker.drifting())
}

func (b *body) VelocityAt(point geom.Vec3) geom.Vec3 {
	return b.motion.velocity.Add(b.motion.spin.Cross(point.Sub(b.Center())))
}

// list has the next step look at the body.
func (b *body) list() {
	if !b.listed {
		b.listed, b.world.movers = true, append(b.world.movers, b)
	}
}

func (b *body) Wake() {
	if b.Mode() != physics.Static {
		b.awake = true
		b.bullet.SetAwake(true)
		b.list()
	}
}

func (b *body) Sleep() {
	if b.awake && b.Mode() == physics.Dynamic && !b.definition.NeverSleeps {
		b.bullet.SetAwake(false)
		b.halt()
		b.announced = true
	}
}

func (b *body) halt() {
	if b.awake, b.motion, b.travel = false, (motion{}), (motion{}); b.walker != nil {
		b.walker.carry, b.walker.drift = geom.Vec3{}, geom.Vec3{}
	}
}

func (b *body) wakeNeighbours() {
	b.world.wakeNear(b.bounds())
	b.wakeJoined()
}

func (b *body) wakeJoined() {
	for _, joined := range b.joints {
		if other := joined.other(b); other != nil && other.Mode() == physics.Dynamic {
			other.Wake()
		}
	}
}

// allowed returns the rotation that the body takes when it is given one: for an upright body, only its heading.
func (b *body) allowed(rotation geom.Quat) geom.Quat {
	if rotation = rotation.Normalized(); !b.Upright() {
		return rotation
	}
	return geom.Between(rotation.Rotate(axes[1]), b.up).Mul(rotation).Normalized()
}

func (b *body) place(pose physics.Pose) {
	b.pose = pose
	b.bullet.Place(pose)
}

func (b *body) teleport(pose physics.Pose) {
	if pose == b.pose {
		return
	}
	b.wakeNeighbours()
	if b.walker != nil && pose.Position != b.pose.Position {
		b.walker.standing = false
	}
	b.place(pose)
	b.placedStep = b.world.steps + 1
}

func (b *body) Enter(_ solver.Frame, pose physics.Pose) error {
	return b.send(pose, false)
}

func (b *body) MoveTo(pose physics.Pose) error {
	return b.send(pose, b.Mode() == physics.Kinematic)
}

func (b *body) send(pose physics.Pose, travels bool) error {
	if !pose.Position.Sane() {
		return fmt.Errorf("the position %v is out of the world's range", pose.Position)
	}
	pose.Rotation = b.allowed(pose.Rotation)
	if b.target, b.hasTarget = pose, travels && pose != b.pose; b.hasTarget {
		b.Wake()
	} else {
		b.teleport(pose)
	}
	return nil
}

func checkVectors(vectors ...geom.Vec3) error {
	for _, each := range vectors {
		if !each.Sane() {
			return fmt.Errorf("%v is not finite, or is past %v", each, geom.MaxMagnitude)
		}
	}
	return nil
}

func (b *body) SetVelocity(velocity, spin geom.Vec3) error {
	err := checkVectors(velocity, spin)
	if err == nil && b.Mode() != physics.Static {
		b.setMotion(velocity, spin)
	}
	return err
}

func (b *body) setMotion(velocity, spin geom.Vec3) {
	if b.Upright() {
		spin = b.up.Scale(spin.Dot(b.up))
	}
	b.motion = motion{capped(velocity.Mul(b.mayMove), physics.MaxSpeed), capped(spin.Mul(b.mayTurn), physics.MaxSpeed)}
	if b.motion != (motion{}) {
		b.Wake()
	}
	if b.walker != nil {
		b.motion.velocity, b.walker.written = b.motion.velocity.Add(b.walker.drift), true
	}
}

func (b *body) Push(force, torque geom.Vec3) error {
	err := checkVectors(force, torque)
	if err == nil && b.Mode() == physics.Dynamic {
		b.load = load{b.load.force.Add(force), b.load.torque.Add(torque)}
		b.list()
	}
	return err
}

func (b *body) PushAt(force, point geom.Vec3) error {
	return b.Push(force, capped(point.Sub(b.Center()).Cross(force), geom.MaxMagnitude/2))
}

func (b *body) KickAt(impulse, point geom.Vec3) error {
	err := checkVectors(impulse, point)
	if err == nil && b.Mode() == physics.Dynamic {
		b.setMotion(b.Velocity().Add(impulse.Scale(1/b.mass)), b.Spin().Add(b.spinFrom(point.Sub(b.Center()).Cross(impulse))))
	}
	return err
}

// feelLoad wakes a sleeper that is pulled or pushed otherwise than when it fell asleep.
func (b *body) feelLoad() {
	b.feelGravity(b.world.steps)
	change := b.load.force.Distance(b.restingLoad.force) + b.load.torque.Distance(b.restingLoad.torque)/b.reach
	if !b.awake && b.load != (load{}) && change/b.mass > restingAcceleration {
		b.Wake()
	}
}

// acceleration returns what gravity and pushes alone would do to the body.
func (b *body) acceleration() geom.Vec3 {
	pushed := b.load.force.Scale(1 / b.mass)
	if !b.Weightless() {
		pushed = pushed.Add(b.gravity)
	}
	return pushed.Mul(b.mayMove)
}

// aim sets a kinematic body's target, and the travel that reaches it in one step.
func (b *body) aim(seconds float64) {
	if !b.hasTarget {
		b.target = b.pose
	}
	if b.hasTarget = false; b.motion.spin != (geom.Vec3{}) {
		center := apply(b.target, b.center)
		b.target.Rotation = turnBy(b.motion.spin.Scale(seconds)).Mul(b.target.Rotation).Normalized()
		b.target.Position = center.Sub(b.target.Rotation.Rotate(b.center))
	}
	b.target = shifted(b.target, b.motion.velocity.Scale(seconds))
	if b.target.Position.Distance(b.pose.Position) > (maxCarrySpeed+b.motion.velocity.Length())*seconds {
		b.teleport(b.target)
	}
	if b.travel = (motion{}); b.target != b.pose {
		turn := turnOf(b.target.Rotation.Mul(b.pose.Rotation.Inverse()))
		b.travel = motion{b.target.Position.Sub(b.pose.Position).Scale(1 / seconds), turn.Scale(1 / seconds)}
		b.wakeJoined()
	}
}

// pivot returns the point about which Bullet turns the body.
func (b *body) pivot() geom.Vec3 {
	if b.Mode() == physics.Dynamic {
		return b.Center()
	}
	return b.pose.Position
}

// travelAt returns the velocity of a point of the body as the step began.
func (b *body) travelAt(point geom.Vec3) geom.Vec3 {
	return b.travel.velocity.Add(b.travel.spin.Cross(point.Sub(b.pivot())))
}

func (b *body) drive(seconds float64) bridge.Drive {
	if b.Mode() == physics.Kinematic {
		return bridge.Drive{Body: b.bullet, Velocity: b.travel.velocity, Spin: b.travel.spin}
	}
	b.unearth()
	acceleration := b.acceleration()
	if b.walker != nil {
		acceleration = b.steer(acceleration, seconds)
	}
	b.travel, b.restingLoad = b.motion, b.load
	gathering := !b.Held() && acceleration.Length()+b.spinFrom(b.load.torque).Length()*b.reach > restingAcceleration
	return bridge.Drive{
		Body: b.bullet, Velocity: b.motion.velocity, Spin: b.motion.spin,
		Force: acceleration.Scale(b.mass), Torque: b.load.torque, Restless: gathering || b.definition.NeverSleeps,
	}
}

// take copies what Bullet did to a dynamic body. One that it has lost to overflow stops where it was.
func (b *body) take(state *bridge.State) {
	b.list()
	b.awake, b.announced = true, true
	if checkVectors(state.Pose.Position, state.Velocity, state.Spin) != nil || !state.Pose.Rotation.Sane() {
		b.motion = motion{}
		parts := make([]physics.Part, len(b.colliders))
		for index, each := range b.colliders {
			parts[index] = each.part
		}
		b.assemble(parts)
		return
	}
	if !state.Awake {
		b.halt()
		return
	}
	b.pose.Position = state.Pose.Position
	if b.mayTurn != (geom.Vec3{}) {
		b.pose.Rotation = state.Pose.Rotation
	}
	b.motion = motion{capped(state.Velocity, physics.MaxSpeed), capped(state.Spin, physics.MaxSpeed)}
}

// finish ends the step for a listed body, and reports whether there is news of it.
func (b *body) finish(seconds float64) bool {
	news := b.announced
	b.load, b.announced = load{}, false
	switch {
	case b.walker != nil && news:
		b.settle(seconds)
	case b.Mode() != physics.Kinematic || !b.awake:
	case b.target == b.pose:
		b.bullet.SetAwake(false)
		b.awake, news = false, true
	default:
		b.place(b.target)
		news = true
	}
	return news
}
