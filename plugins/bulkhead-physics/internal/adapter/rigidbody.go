package adapter

import (
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

const rigidBodyName = "RigidBody"

func declareRigidBody() decl.Component {
	size := decl.Number().Within(physics.MinSize, physics.MaxSize).In("m")
	coefficient := decl.Number().Within(0, physics.MaxCoefficient)
	return decl.Component{
		Name: rigidBodyName,
		Doc:  "Makes the node solid. Its shape scales with the node.",
		Fields: []decl.Field{
			{
				Name: "mode", Type: decl.Enum("dynamic", "kinematic", "static"), Default: value.String("dynamic"),
				Doc:     "A dynamic body falls and is pushed, a kinematic one goes where scripts send it, and a static one stays put.",
				Aliases: []decl.Alias{{Name: "kinematic", On: "kinematic", Off: "dynamic"}},
			},
			{
				Name: "shape", Type: decl.Enum("box", "sphere", "capsule"), Default: value.String("box"), Doc: "The form that collides.",
				Codes: []string{"sphere", "capsule", "box"},
			},
			{
				Name: "halfExtents", Type: decl.Vector().Within(physics.MinSize, physics.MaxSize).In("m"),
				Default: value.Vector(geom.V(0.5, 0.5, 0.5)), Doc: "How far a box reaches from its centre along each axis.",
				Aliases: []decl.Alias{{Name: "half_x", Axis: "x"}, {Name: "half_y", Axis: "y"}, {Name: "half_z", Axis: "z"}},
			},
			{Name: "radius", Type: size, Default: value.Number(0.5), Doc: "The radius of a sphere or a capsule."},
			{Name: "height", Type: size, Default: value.Number(2), Doc: "The height of a capsule, with its caps."},
			{
				Name: "mass", Type: decl.Number().Within(physics.MinMass, physics.MaxMass).In("kg"), Default: value.Number(1),
				Doc: "The mass, whatever the node's scale.",
			},
			{
				Name: "friction", Type: coefficient, Default: value.Number(0.3),
				Doc: "The steepest gradient on which the body holds; two bodies use the geometric mean of theirs.",
			},
			{
				Name: "restitution", Type: decl.Number().Within(0, 1), Default: value.Number(0),
				Doc: "The share of its speed that the body keeps in a bounce; two bodies use the larger of theirs.",
			},
			{Name: "linearDamping", Type: coefficient.In("1/s"), Default: value.Number(0), Doc: "The rate at which velocity dies away."},
			{Name: "angularDamping", Type: coefficient.In("1/s"), Default: value.Number(0.05), Doc: "The rate at which spin dies away."},
			{Name: "gravity", Type: decl.Bool(), Default: value.Bool(true), Doc: "Whether gravity pulls the body."},
			{Name: "canSleep", Type: decl.Bool(), Default: value.Bool(true), Doc: "Whether the body may sleep after half a second at rest."},
			{
				Name: "rotates", Type: decl.Bool(), Optional: true,
				Doc: "Whether the body can tip over; if not, it stands along its up. Left out, it is false for a capsule and true otherwise.",
			},
		},
	}
}

// define turns a RigidBody's fields, at a scale, into a body's definition.
func define(fields decl.Values, scale geom.Vec3) physics.Definition {
	mode := physics.Dynamic
	switch fields.Get("mode").Text() {
	case "kinematic":
		mode = physics.Kinematic
	case "static":
		mode = physics.Static
	}
	upright := fields.Get("shape").Text() == "capsule"
	if fields.Has("rotates") {
		upright = !fields.Get("rotates").Bool()
	}
	return physics.Definition{
		Mode: mode,
		Parts: []physics.Part{{
			Shape:       scaledShape(fields, scale.Abs()),
			Mass:        fields.Get("mass").Number(),
			Friction:    fields.Get("friction").Number(),
			Restitution: fields.Get("restitution").Number(),
		}},
		LinearDamping:  fields.Get("linearDamping").Number(),
		AngularDamping: fields.Get("angularDamping").Number(),
		Weightless:     !fields.Get("gravity").Bool(),
		NeverSleeps:    !fields.Get("canSleep").Bool(),
		Upright:        upright,
	}
}

// scaledShape keeps a round shape round, by taking the largest scale across it.
// A node may be scaled to nothing, as when it grows into view, so a size that the
// scale takes out of range stops at the limit.
func scaledShape(fields decl.Values, scale geom.Vec3) physics.Shape {
	limit := func(size float64) float64 { return min(max(size, physics.MinSize), physics.MaxSize) }
	radius := fields.Get("radius").Number()
	switch fields.Get("shape").Text() {
	case "sphere":
		return physics.Sphere(limit(radius * max(scale.X, scale.Y, scale.Z)))
	case "capsule":
		return physics.Capsule(limit(radius*max(scale.X, scale.Z)), limit(fields.Get("height").Number()*scale.Y))
	default:
		half := fields.Get("halfExtents").Vector().Mul(scale)
		return physics.Box(geom.V(limit(half.X), limit(half.Y), limit(half.Z)))
	}
}
