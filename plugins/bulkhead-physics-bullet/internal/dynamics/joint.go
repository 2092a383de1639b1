//go:build bullet

package dynamics

import (
	"cmp"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/bulkhead-physics-bullet/internal/bridge"
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// correction is the share of a joint's error that one step takes out. More makes a chain jitter.
const correction = 0.4

// A joint is rows in Bullet's solver. Its ready-made joints have no rod, rope or steered suspension.
type joint struct {
	world      *World
	bullet     bridge.Joint
	body, base *body // base is nil for the world
	definition physics.JointDefinition
}

// Join implements solver.World.
func (w *World) Join(held, base solver.Body, definition physics.JointDefinition) (solver.Joint, error) {
	if err := definition.Check(); err != nil {
		return nil, err
	}
	made := &joint{world: w, body: held.(*body), definition: physics.JointDefinition{Collide: true}}
	var anchor bridge.Body
	if made.base, _ = base.(*body); made.base != nil {
		anchor, made.base.joints = made.base.bullet, append(made.base.joints, made)
	}
	made.bullet, made.body.joints, w.joints = made.body.bullet.Join(anchor), append(made.body.joints, made), append(w.joints, made)
	made.define(definition)
	return made, nil
}

func (j *joint) Redefine(definition physics.JointDefinition) error {
	err := definition.Check()
	if err == nil && definition != j.definition {
		j.define(definition)
	}
	return err
}

func (j *joint) define(definition physics.JointDefinition) {
	if j.body.Wake(); j.base != nil {
		if j.base.Wake(); definition.Collide != j.definition.Collide {
			j.body.bullet.Ignore(j.base.bullet, !definition.Collide)
		}
	}
	j.definition = definition
}

func (j *joint) Remove() {
	if j.body == nil {
		return
	}
	j.define(physics.JointDefinition{Collide: true})
	j.bullet.Free()
	same := func(each *joint) bool { return each == j }
	if j.base != nil {
		j.base.joints = slices.DeleteFunc(j.base.joints, same)
	}
	j.body.joints, j.world.joints = slices.DeleteFunc(j.body.joints, same), slices.DeleteFunc(j.world.joints, same)
	j.body, j.base = nil, nil
}

func (j *joint) Bodies() (held, base solver.Body) {
	if j.body != nil {
		held = j.body
	}
	if j.base != nil {
		base = j.base
	}
	return held, base
}

func (j *joint) other(end *body) *body {
	if end == j.body {
		return j.base
	}
	return j.body
}

// A way is one manner of moving, and how far along it the joint has gone.
type way struct {
	bridge.Row
	position float64
}

// A posture is how a joint lies: its two frames in the world, and the arms from each body's pivot to the first.
type posture struct {
	own, base    physics.Pose
	arm, baseArm geom.Vec3
}

func (j *joint) posture() (p posture) {
	d := &j.definition
	p.own, p.base = compose(j.body.pose, d.Frame), physics.Pose{Position: d.BaseFrame.Position, Rotation: d.BaseFrame.Rotation.Normalized()}
	if p.arm = p.own.Position.Sub(j.body.pivot()); j.base != nil {
		p.base, p.baseArm = compose(j.base.pose, d.BaseFrame), p.own.Position.Sub(j.base.pivot())
	}
	if d.Kind == physics.WheelJoint {
		p.base.Rotation = p.base.Rotation.Mul(geom.AxisAngle(axes[1], d.Steer))
	}
	return p
}

func (p *posture) axis(index int) geom.Vec3 {
	return p.base.Rotation.Rotate(axes[index])
}

func (p *posture) along(direction geom.Vec3) way {
	row := bridge.Row{Linear: direction, Angular: p.arm.Cross(direction), BaseAngular: direction.Cross(p.baseArm)}
	return way{row, p.own.Position.Sub(p.base.Position).Dot(direction)}
}

func about(axis geom.Vec3, angle float64) way {
	return way{bridge.Row{Angular: axis, BaseAngular: axis.Neg()}, angle}
}

// lean returns the turn that takes the base's axis to the body's.
func (p *posture) lean() geom.Vec3 {
	return turnOf(geom.Between(p.axis(0), p.own.Rotation.Rotate(axes[0])))
}

func (p *posture) twist() way {
	relative := p.base.Rotation.Inverse().Mul(p.own.Rotation)
	return about(p.axis(0).Add(p.own.Rotation.Rotate(axes[0])).Normalized(), geom.WrapAngle(2*geom.Atan2(relative.X, relative.W)))
}

// travel returns the way in which a kind of joint slides, if it has one.
func (p *posture) travel(kind physics.JointKind) (_ way, slides bool) {
	switch kind {
	case physics.SliderJoint:
		return p.along(p.axis(0)), true
	case physics.WheelJoint:
		return p.along(p.axis(1)), true
	case physics.SpringJoint:
		return p.along(cmp.Or(p.own.Position.Sub(p.base.Position).Normalized(), p.axis(0))), true
	default:
		return way{}, false
	}
}

func turns(kind physics.JointKind) bool {
	return kind == physics.BallJoint || kind == physics.HingeJoint || kind == physics.WheelJoint
}

// prepare hands Bullet the rows for a step. Those of sleepers still hold.
func (j *joint) prepare(seconds float64) {
	if !j.body.awake && (j.base == nil || !j.base.awake) && j.body.placedStep != j.world.steps {
		return
	}
	d, p, rows := &j.definition, j.posture(), j.world.rows[:0]
	askew := turnOf(p.own.Rotation.Mul(p.base.Rotation.Inverse()))
	if turns(d.Kind) {
		askew, rows = p.lean(), p.twist().free(rows, &d.Angle, seconds)
	}
	if travel, slides := p.travel(d.Kind); slides {
		rows = travel.free(rows, &d.Travel, seconds)
	}
	if d.Kind == physics.BallJoint && d.Cone > 0 {
		rows = about(askew.Normalized(), askew.Length()).free(rows, &physics.Freedom{Limited: true, Lower: -math.Pi, Upper: d.Cone}, seconds)
	}
	for index := 0; index < len(axes) && d.Kind != physics.SpringJoint; index++ {
		if (d.Kind != physics.SliderJoint || index != 0) && (d.Kind != physics.WheelJoint || index != 1) {
			rows = append(rows, p.along(p.axis(index)).locked(seconds))
		}
		if d.Kind != physics.BallJoint && (!turns(d.Kind) || index != 0) {
			rows = append(rows, about(p.axis(index), askew.Dot(p.axis(index))).locked(seconds))
		}
	}
	j.bullet.SetRows(rows)
	j.world.rows = rows
}

func (w way) row(speed, softness, least, most float64) bridge.Row {
	w.Speed, w.Softness, w.Least, w.Most = speed, softness, least, most
	return w.Row
}

func (w way) locked(seconds float64) bridge.Row {
	return w.row(-correction*w.position/seconds, 0, -math.MaxFloat64, math.MaxFloat64)
}

// free appends the rows of a way's spring, motor and stops.
func (w way) free(rows []bridge.Row, freedom *physics.Freedom, seconds float64) []bridge.Row {
	// An implicit spring: its impulse is -seconds × (stiffness × the stretch at the step's end + damping × speed).
	if resistance := freedom.Damping + seconds*freedom.Stiffness; resistance > 0 {
		rows = append(rows, w.row(freedom.Stiffness*(freedom.Rest-w.position)/resistance, 1/(seconds*resistance), -math.MaxFloat64, math.MaxFloat64))
	}
	if most := freedom.MotorForce * seconds; most > 0 {
		rows = append(rows, w.row(freedom.MotorSpeed, 0, -most, most))
	}
	if freedom.Limited {
		// All of the room before a stop may be used in a step, and a share of any overshoot is undone.
		speed := func(room float64) float64 { return max(room, correction*room) / seconds }
		rows = append(rows, w.row(-speed(w.position-freedom.Lower), 0, 0, math.MaxFloat64), w.row(speed(freedom.Upper-w.position), 0, -math.MaxFloat64, 0))
	}
	return rows
}

func (j *joint) State() (state physics.JointState) {
	if j.body == nil {
		return state
	}
	p := j.posture()
	if twist := p.twist(); turns(j.definition.Kind) {
		state.Angle, state.Spin = twist.position, j.rate(&twist)
	}
	if travel, slides := p.travel(j.definition.Kind); slides {
		state.Travel, state.Speed = travel.position, j.rate(&travel)
	}
	state.Force, state.Torque = j.bullet.Load()
	state.Torque = state.Torque.Sub(p.arm.Cross(state.Force))
	return state
}

func (j *joint) rate(of *way) float64 {
	rate := of.Linear.Dot(j.body.motion.velocity) + of.Angular.Dot(j.body.motion.spin)
	if j.base != nil {
		rate += of.BaseAngular.Dot(j.base.motion.spin) - of.Linear.Dot(j.base.motion.velocity)
	}
	return rate
}
