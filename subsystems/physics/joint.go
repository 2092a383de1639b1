package physics

import (
	"errors"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver"
)

// Joint ties a body to a base, which is another body or the world. It lasts until
// it or either body is removed.
type Joint struct {
	body, base           *Body // base is nil for the world
	bodyIndex, baseIndex int32 // in their lists of joints
	definition           JointDefinition
	solved               solver.Joint
	visit                uint64 // the last search to reach it
}

// JointState is how a joint lies, and what it bears.
type JointState struct {
	// Angle is the body's turn about the axis, and Spin its rate.
	Angle, Spin float64
	// Travel is how far it has slid, or a spring's length, and Speed its rate.
	Travel, Speed float64
	// Force and Torque, about the anchor, are what the joint did to its body in the
	// last step in which it was awake, along the world's axes.
	Force, Torque geom.Vec3
}

// Join ties a body to a base, or to the world if that is nil, and wakes both.
func (w *World) Join(body, base *Body, definition JointDefinition) (*Joint, error) {
	if body == nil || body.world != w || base != nil && base.world != w {
		return nil, errors.New("a joint's bodies must be in its world")
	}
	if body == base {
		return nil, errors.New("a joint needs two different bodies")
	}
	if err := definition.Check(); err != nil {
		return nil, err
	}
	joint := &Joint{body: body, base: base, definition: definition}
	definition.configure(&joint.solved)
	joint.bodyIndex = body.attach(joint)
	if base != nil {
		joint.baseIndex = base.attach(joint)
	}
	w.joints.count++
	joint.refilter()
	joint.wake()
	return joint, nil
}

// Bodies returns the joint's body and its base. Both are nil once it is removed.
func (j *Joint) Bodies() (body, base *Body) {
	return j.body, j.base
}

// Definition returns what the joint was last defined as.
func (j *Joint) Definition() JointDefinition {
	return j.definition
}

// Redefine changes the joint, and wakes its bodies unless nothing differs. It is
// cheap enough to work a motor with at every step.
func (j *Joint) Redefine(definition JointDefinition) error {
	if j.body == nil {
		return errors.New("the joint has been removed")
	}
	if err := definition.Check(); err != nil || definition == j.definition {
		return err
	}
	before := j.definition
	j.definition = definition
	definition.configure(&j.solved)
	if definition.Kind != before.Kind {
		j.solved.Forget()
	}
	if definition.Collide != before.Collide {
		j.refilter()
	}
	j.wake()
	return nil
}

// Remove parts the bodies and wakes them. It does nothing to a joint that is gone.
func (j *Joint) Remove() {
	if j.body == nil {
		return
	}
	j.wake()
	j.body.detach(j.bodyIndex)
	if j.base != nil {
		j.base.detach(j.baseIndex)
	}
	j.body.world.joints.count--
	j.refilter()
	j.body, j.base = nil, nil
}

// State measures the joint. What its kind does not have is zero.
func (j *Joint) State() JointState {
	var state JointState
	if j.body == nil {
		return state
	}
	a, b, gap := j.ends()
	axes := linear.Rotation(a.Frame)
	var baseVelocity, baseSpin geom.Vec3
	if j.base != nil {
		baseVelocity, baseSpin = j.base.velocity, j.base.spin
	}
	if j.definition.Kind.turns() {
		state.Angle = solver.Twist(a.Frame, b.Frame)
		state.Spin = j.body.spin.Sub(baseSpin).Dot(axes[0])
	}
	if j.definition.Kind.travels() {
		direction := solver.TravelDirection(j.solved.Kind, &axes, gap)
		parting := j.body.velocity.Add(j.body.spin.Cross(b.Arm)).Sub(baseVelocity).Sub(baseSpin.Cross(a.Arm.Add(gap)))
		state.Travel, state.Speed = gap.Dot(direction), parting.Dot(direction)
	}
	state.Force, state.Torque = j.solved.Load()
	return state
}

// ends returns the base and the body as the solver needs them, and the gap between
// their anchors. The positions cancel here, in float64.
func (j *Joint) ends() (base, body solver.JointEnd, gap geom.Vec3) {
	definition := &j.definition
	body = j.body.jointEnd(definition.Frame.Position, definition.Frame.Rotation.Normalized())
	base, center := solver.JointEnd{Frame: definition.steeredBase()}, definition.BaseFrame.Position
	if j.base != nil {
		base, center = j.base.jointEnd(definition.BaseFrame.Position, base.Frame), j.base.center
	}
	return base, body, j.body.center.Sub(center).Add(body.Arm).Sub(base.Arm)
}

func (b *Body) jointEnd(anchor geom.Vec3, frame geom.Quat) solver.JointEnd {
	return solver.JointEnd{Body: b.row, Arm: b.basis.Apply(anchor.Sub(b.mass.localCenter)), Frame: b.rotation.Mul(frame)}
}

// other returns the body at the joint's far end, or nil for the world.
func (j *Joint) other(body *Body) *Body {
	if j.body == body {
		return j.base
	}
	return j.body
}

func (j *Joint) wake() {
	for _, body := range [2]*Body{j.body, j.base} {
		if body != nil && body.mode == Dynamic {
			body.world.wake(body)
		}
	}
}

// refilter drops the contacts between the joint's bodies, or has them found again.
func (j *Joint) refilter() {
	if j.base == nil {
		return
	}
	w, seeker, other := j.body.world, j.body, j.base
	if len(other.contacts) < len(seeker.contacts) {
		seeker, other = other, seeker
	}
	if !joined(seeker, other) {
		for _, collider := range seeker.colliders {
			w.broadphase.noteMoved(collider)
		}
		return
	}
	for index := len(seeker.contacts) - 1; index >= 0; index-- {
		if touched := seeker.contacts[index]; touched.other(seeker) == other {
			w.destroyContact(touched)
		}
	}
}

func (b *Body) attach(joint *Joint) int32 {
	b.joints = append(b.joints, joint)
	b.constraints++
	return int32(len(b.joints) - 1)
}

func (b *Body) detach(index int32) {
	b.constraints--
	if filler := removeAt(&b.joints, index); filler.body == b {
		filler.bodyIndex = index
	} else {
		filler.baseIndex = index
	}
}

func (b *Body) dropJoints() {
	for len(b.joints) > 0 {
		b.joints[len(b.joints)-1].Remove()
	}
}

// refreshJoints is for a body whose mass or pose has jumped. What its joints bore
// no longer holds, and what hangs from it must follow.
func (b *Body) refreshJoints() {
	for _, joint := range b.joints {
		joint.solved.Forget()
		joint.wake()
	}
}

// joined reports whether a joint keeps two bodies from colliding.
func joined(a, b *Body) bool {
	if len(b.joints) < len(a.joints) {
		a, b = b, a
	}
	return slices.ContainsFunc(a.joints, func(joint *Joint) bool { return joint.other(a) == b && !joint.definition.Collide })
}
