package adapter

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

const (
	jointName = "Joint"
	maxTravel = physics.MaxSize
)

// jointKinds is in the order of physics.JointKind.
func jointKinds() []string {
	return []string{"fixed", "ball", "hinge", "slider", "spring", "wheel"}
}

func declareJoint() decl.Component {
	base := decl.Field{
		Name: "base", Type: decl.OneOf(decl.Node(), decl.String()), Optional: true,
		Doc: `The other body: a node, the name of the nearest in the tree, or "" for the world. Left out, it is the next body above, or else the world.`,
	}
	return decl.Component{
		Name:   jointName,
		Doc:    "Ties the RigidBody on this node, or the nearest above it, to another body or to the world.",
		Fields: jointFields(base),
	}
}

func jointFields(base decl.Field) []decl.Field {
	zero := value.Number(0)
	angle := decl.Number().Within(-math.Pi, math.Pi).In("rad")
	travel := decl.Number().Within(-maxTravel, maxTravel).In("m")
	strength := decl.Number().Within(0, physics.MaxJointStrength)
	speed := decl.Number().Within(-physics.MaxSpeed, physics.MaxSpeed)
	return []decl.Field{
		{Name: "kind", Type: decl.Enum(jointKinds()...), Default: value.String("fixed"), Doc: "How the body may move against its base."},
		base,
		{Name: "anchor", Type: decl.Vector().Within(-maxTravel, maxTravel), Default: value.Vector(geom.Vec3{}), Doc: "Where the joint is, in the node's own space."},
		{Name: "axis", Type: decl.Vector(), Default: value.Vector(geom.Vec3{X: 1}), Doc: "What it turns about or slides along, in the node's own space."},
		{Name: "up", Type: decl.Vector(), Default: value.Vector(geom.Vec3{Y: 1}), Doc: "What a wheel travels along and is steered about, in the node's own space at rest."},
		{Name: "collide", Type: decl.Bool(), Default: value.Bool(false), Doc: "Whether the two bodies still collide with each other."},
		{Name: "baseAnchor", Type: decl.Vector(), Optional: true, Doc: "The other end, in the base's space. Left out, it is where the anchor starts, or for a spring the base's origin."},
		{Name: "baseRotation", Type: decl.Vector(), Optional: true, Doc: "The node's yaw, pitch and roll in the base's space at an angle of 0. Left out, they are those that it starts with."},

		{Name: "minAngle", Type: angle, Optional: true, Doc: "The lower stop of a hinge or a wheel, or of a ball's twist."},
		{Name: "maxAngle", Type: angle, Optional: true, Doc: "The upper stop."},
		{Name: "cone", Type: decl.Number().Within(0, math.Pi).In("rad"), Default: zero, Doc: "How far a ball's axis may lean; 0 is any distance."},
		{Name: "restAngle", Type: angle, Default: zero, Doc: "The angle that angularStiffness pulls towards."},
		{Name: "angularStiffness", Type: strength.In("N·m/rad"), Default: zero, Doc: "The spring about the axis."},
		{Name: "angularDamping", Type: strength.In("N·m·s/rad"), Default: zero, Doc: "The damper about the axis."},
		{Name: "motorSpin", Type: speed.In("rad/s"), Default: zero, Doc: "How fast the motor turns the body about the axis; at 0 it is a brake."},
		{Name: "motorTorque", Type: strength.In("N·m"), Default: zero, Doc: "The most that it uses to do so; 0 is no motor."},
		{Name: "steer", Type: angle, Default: zero, Doc: "How far a wheel is turned about its up; positive is to the left."},

		{Name: "minTravel", Type: travel, Optional: true, Doc: "The lower stop of a slider or a wheel, or a spring's least length."},
		{Name: "maxTravel", Type: travel, Optional: true, Doc: "The upper stop, or a spring's greatest length."},
		{Name: "restTravel", Type: travel, Optional: true, Doc: "The travel that stiffness pulls towards. Left out, it is 0, or the length that a spring starts with."},
		{Name: "stiffness", Type: strength.In("N/m"), Optional: true, Doc: "The spring along the travel. Left out, there is none; a spring with no stop and no motor is then a rod."},
		{Name: "damping", Type: strength.In("N·s/m"), Default: zero, Doc: "The damper along the travel."},
		{Name: "motorSpeed", Type: speed.In("m/s"), Default: zero, Doc: "How fast the motor drives the body along the travel; at 0 it is a brake."},
		{Name: "motorForce", Type: strength.In("N"), Default: zero, Doc: "The most that it uses to do so; 0 is no motor."},
	}
}

// defineJoint turns a Joint's fields into a definition, without its frames.
func defineJoint(fields decl.Values, restTravel float64) (physics.JointDefinition, error) {
	number := func(name string) float64 { return fields.Get(name).Number() }
	definition := physics.JointDefinition{
		Kind:    physics.JointKind(slices.Index(jointKinds(), fields.Get("kind").Text())),
		Collide: fields.Get("collide").Bool(), Cone: number("cone"), Steer: number("steer"),
		Angle: physics.Freedom{
			Stiffness: number("angularStiffness"), Damping: number("angularDamping"), Rest: number("restAngle"),
			MotorSpeed: number("motorSpin"), MotorForce: number("motorTorque"),
		},
		Travel: physics.Freedom{
			Stiffness: number("stiffness"), Damping: number("damping"), Rest: restTravel,
			MotorSpeed: number("motorSpeed"), MotorForce: number("motorForce"),
		},
	}
	travel := &definition.Travel
	err := errors.Join(
		setStops(&definition.Angle, fields, "minAngle", "maxAngle", math.Pi),
		setStops(travel, fields, "minTravel", "maxTravel", maxTravel))
	if definition.Kind == physics.SpringJoint && !fields.Has("stiffness") && !travel.Limited && travel.MotorForce == 0 {
		travel.Limited, travel.Lower, travel.Upper = true, restTravel, restTravel
	}
	axis := fields.Get("axis").Vector().Normalized()
	switch {
	case axis == geom.Vec3{}:
		err = errors.New("the axis is zero: it must be a direction")
	case definition.Kind == physics.WheelJoint && axis.Cross(fields.Get("up").Vector().Normalized()).Length() < 1e-3:
		err = errors.New("a wheel's up is zero or lies along its axis: it must point across it")
	}
	return definition, err
}

func setStops(freedom *physics.Freedom, fields decl.Values, lower, upper string, reach float64) error {
	freedom.Limited, freedom.Lower, freedom.Upper = fields.Has(lower) || fields.Has(upper), -reach, reach
	if fields.Has(lower) {
		freedom.Lower = fields.Get(lower).Number()
	}
	if fields.Has(upper) {
		freedom.Upper = fields.Get(upper).Number()
	}
	if freedom.Lower > freedom.Upper {
		return fmt.Errorf("%s is %v, which is above the %s of %v", lower, freedom.Lower, upper, freedom.Upper)
	}
	return nil
}

// jointAxes returns the rotation that takes X to the axis and, for a wheel, Y as near to the up as it can.
func jointAxes(fields decl.Values) geom.Quat {
	along := geom.Between(geom.Vec3{X: 1}, fields.Get("axis").Vector().Normalized())
	if fields.Get("kind").Text() != "wheel" {
		return along
	}
	up := along.Inverse().Rotate(fields.Get("up").Vector())
	return along.Mul(geom.AxisAngle(geom.Vec3{X: 1}, geom.Atan2(up.Z, up.Y)))
}

func jointFunctions() []function {
	base := decl.Field{Name: "base", Type: decl.Node(), Optional: true, Doc: "The other body. Left out, it is the world."}
	state := decl.TableOf(
		decl.Field{Name: "angle", Type: decl.Number().In("rad"), Doc: "The turn about the axis, within ±π."},
		decl.Field{Name: "spin", Type: decl.Number().In("rad/s"), Doc: "Its rate."},
		decl.Field{Name: "travel", Type: decl.Number().In("m"), Doc: "How far it has slid, or a spring's length."},
		decl.Field{Name: "speed", Type: decl.Number().In("m/s"), Doc: "Its rate."},
		decl.Field{Name: "force", Type: decl.Vector().In("N"), Doc: "The force on the body in its last waking tick, in world space."},
		decl.Field{Name: "torque", Type: decl.Vector().In("N·m"), Doc: "The torque on it about the anchor."},
	)
	return []function{
		{decl.Function{
			Name:    "joint.create",
			Doc:     "Gives a body a child node with a Joint, when the pass ends. Destroy that node to part the bodies.",
			Example: `joint.create(node, { kind = "hinge", anchor = vec3(0.5, 0, 0), axis = vec3(0, 1, 0) }, function(hinge) log(hinge.name) end)`,
			Params: []decl.Field{
				{Name: "body", Type: decl.Node(), Doc: "A node with a RigidBody."},
				{Name: "options", Type: decl.TableOf(jointFields(base)...), Optional: true, Doc: "The fields of the Joint, in the body's space."},
				{Name: "done", Type: decl.Callback(), Optional: true, Doc: "Receives the new node."},
			},
		}, (*Plugin).createJoint},
		{decl.Function{
			Name: "joint.state", ReadOnly: true,
			Doc:     "Measures a joint. What its kind does not have is 0.",
			Example: "local state = joint.state(node)\nif state and state.force:length() > 5000 then node:destroy() end",
			Params:  []decl.Field{{Name: "node", Type: decl.Node(), Doc: "The node with the Joint."}},
			Results: []decl.Field{{Name: "state", Type: state, Optional: true, Doc: "Nil unless it joins two bodies, or a body and the world."}},
		}, (*Plugin).jointState},
	}
}
