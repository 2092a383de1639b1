package physics

import (
	"cmp"
	"fmt"
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver"
)

// JointKind says how a joint lets its bodies move.
type JointKind uint8

const (
	// FixedJoint holds the two frames together.
	FixedJoint = JointKind(solver.Fixed)
	// BallJoint holds the anchors together. Its angle is the twist about the axis.
	BallJoint = JointKind(solver.Ball)
	// HingeJoint lets a body turn about the axis.
	HingeJoint = JointKind(solver.Hinge)
	// SliderJoint lets a body travel along the axis, and not turn.
	SliderJoint = JointKind(solver.Slider)
	// SpringJoint acts only on the distance between the anchors, which is its travel.
	SpringJoint = JointKind(solver.Spring)
	// WheelJoint lets a body turn about the axis, and travel along the Y of the
	// base's frame, about which it is also steered.
	WheelJoint = JointKind(solver.Wheel)
)

// MaxJointStrength bounds a joint's stiffness, damping and motor force.
const MaxJointStrength = 1e15

// JointDefinition is what a joint is, apart from the bodies that it joins.
type JointDefinition struct {
	Kind JointKind
	// Frame is in the space of the joint's body, and BaseFrame in that of its base,
	// or of the world. A frame's origin is the anchor, and its X the axis. Angle and
	// travel are zero when the two coincide.
	Frame, BaseFrame Pose
	Collide          bool // whether the two bodies still collide with each other

	Angle  Freedom // of a ball, a hinge or a wheel: radians and N·m
	Travel Freedom // of a slider, a spring or a wheel: metres and N
	Cone   float64 // how far a ball's axis may lean, in radians; zero is any distance
	Steer  float64 // how far a wheel's axis is turned, in radians
}

// Freedom is what acts along a way of moving that a joint leaves open. The zero
// value leaves it free.
type Freedom struct {
	// If Limited, it stays from Lower to Upper.
	Limited      bool
	Lower, Upper float64
	// A spring pulls it towards Rest.
	Stiffness, Damping, Rest float64
	// A motor brings it to MotorSpeed with at most MotorForce. At a speed of zero it is a brake.
	MotorSpeed, MotorForce float64
}

func (k JointKind) turns() bool {
	return k == BallJoint || k == HingeJoint || k == WheelJoint
}

func (k JointKind) travels() bool {
	return k == SliderJoint || k == SpringJoint || k == WheelJoint
}

// Check returns the error with which a world would refuse the joint.
func (d *JointDefinition) Check() error {
	return cmp.Or(
		within("the joint's kind", float64(d.Kind), 0, float64(WheelJoint)),
		d.Frame.check(),
		d.BaseFrame.check(),
		within("the anchor's distance from the body's origin", d.Frame.Position.Length(), 0, MaxSize),
		d.Angle.check("angle", math.Pi),
		d.Travel.check("travel", MaxSize),
		within("the cone", d.Cone, 0, math.Pi),
		within("the steering angle", d.Steer, -math.Pi, math.Pi))
}

func (f *Freedom) check(name string, reach float64) error {
	err := cmp.Or(
		within("lower limit", f.Lower, -reach, reach),
		within("upper limit", f.Upper, f.Lower, reach),
		within("rest", f.Rest, -reach, reach),
		within("stiffness", f.Stiffness, 0, MaxJointStrength),
		within("damping", f.Damping, 0, MaxJointStrength),
		within("motor speed", f.MotorSpeed, -MaxSpeed, MaxSpeed),
		within("motor force", f.MotorForce, 0, MaxJointStrength))
	if err != nil {
		return fmt.Errorf("the %s's %w", name, err)
	}
	return nil
}

// configure gives the solver's joint those of the settings that its kind has.
func (d *JointDefinition) configure(solved *solver.Joint) {
	solved.Kind = solver.JointKind(d.Kind)
	solved.Angle, solved.Travel, solved.Swing = solver.Freedom{}, solver.Freedom{}, solver.Freedom{}
	if d.Kind.turns() {
		solved.Angle = solver.Freedom(d.Angle)
	}
	if d.Kind.travels() {
		solved.Travel = solver.Freedom(d.Travel)
	}
	if d.Kind == BallJoint && d.Cone > 0 {
		solved.Swing = solver.Freedom{Limited: true, Lower: -math.Pi, Upper: d.Cone}
	}
}

// steeredBase returns the rotation of the base's frame, with a wheel's steering.
func (d *JointDefinition) steeredBase() geom.Quat {
	rotation := d.BaseFrame.Rotation.Normalized()
	if d.Kind == WheelJoint && d.Steer != 0 {
		return rotation.Mul(geom.AxisAngle(geom.Vec3{Y: 1}, d.Steer))
	}
	return rotation
}
