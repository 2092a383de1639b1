package adapter

import (
	"math"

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
		Fields: append([]decl.Field{
			{
				Name: "mode", Type: decl.Enum("dynamic", "kinematic", "static"), Default: value.String("dynamic"),
				Doc:     "A dynamic body falls and is pushed, a kinematic one goes where scripts send it, and a static one stays put.",
				Aliases: []decl.Alias{{Name: "kinematic", On: "kinematic", Off: "dynamic"}},
			},
			{
				Name: "shape", Type: decl.Enum("box", "sphere", "capsule", "hull", "mesh"), Default: value.String("box"), Doc: "The form that collides.",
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
			{Name: "trigger", Type: decl.Bool(), Default: value.Bool(false), Doc: "Whether it only notices what enters it, and blocks neither bodies nor rays."},
			{Name: "assembly", Type: decl.Bool(), Default: value.Bool(false), Doc: "Whether it is one body made of its descendants' RigidBodies; its own shape and mass are then unused."},
			{Name: "anchored", Type: decl.Bool(), Default: value.Bool(false), Doc: "Whether an assembly is pinned where it is."},
			{Name: "model", Type: decl.Path(), Optional: true, Doc: "The glTF file of a hull or a mesh. Left out, it is the model of the node's Mesh."},
			{Name: "gravity", Type: decl.Bool(), Default: value.Bool(true), Doc: "Whether gravity pulls the body."},
			{Name: "canSleep", Type: decl.Bool(), Default: value.Bool(true), Doc: "Whether the body may sleep after half a second at rest."},
			{
				Name: "rotates", Type: decl.Bool(), Optional: true,
				Doc: "Whether the body can tip over; if not, it stands along its up. Left out, it is false for a capsule and true otherwise.",
			},
			{Name: "alignUp", Type: decl.Bool(), Default: value.Bool(false), Doc: "Whether the node of a body that does not rotate is tipped to stand along its up."},
			{Name: "slopeLimit", Type: decl.Number().Within(1, 89).In("°"), Default: value.Number(60), Doc: "The steepest slope that counts as ground, and that a character climbs."},
			{Name: "two_d", Type: decl.Bool(), Default: value.Bool(false), Doc: "Whether it keeps to its XY plane, as with `lock_z`, `lock_rot_x` and `lock_rot_y`."},
		}, declareLocks()...),
	}
}

var axisNames = [...]string{"x", "y", "z"}

func declareLocks() (fields []decl.Field) {
	for _, kind := range [...]struct{ prefix, verb string }{{"lock_", "moving along"}, {"lock_rot_", "turning about"}} {
		for _, axis := range axisNames {
			fields = append(fields, decl.Field{
				Name: kind.prefix + axis, Type: decl.Bool(), Default: value.Bool(false),
				Doc: "Whether a dynamic body is kept from " + kind.verb + " the world's " + axis + " axis.",
			})
		}
	}
	return fields
}

func lockedAxes(fields decl.Values, prefix string, planar physics.Axes) (locked physics.Axes) {
	for bit, axis := range axisNames {
		if fields.Get(prefix + axis).Bool() {
			locked |= 1 << bit
		}
	}
	if fields.Get("two_d").Bool() {
		locked |= planar
	}
	return locked
}

// define turns a RigidBody's fields into a body's definition, without its parts.
func define(fields decl.Values) physics.Definition {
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
		Mode:           mode,
		LinearDamping:  fields.Get("linearDamping").Number(),
		AngularDamping: fields.Get("angularDamping").Number(),
		Weightless:     !fields.Get("gravity").Bool(),
		NeverSleeps:    !fields.Get("canSleep").Bool(),
		Upright:        upright,
		SlopeLimit:     min(fields.Get("slopeLimit").Number()*math.Pi/180, physics.MaxSlopeLimit),
		LockMove:       lockedAxes(fields, "lock_", physics.AxisZ),
		LockTurn:       lockedAxes(fields, "lock_rot_", physics.AxisX|physics.AxisY),
	}
}
