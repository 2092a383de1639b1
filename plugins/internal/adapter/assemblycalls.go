package adapter

import (
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

func rootParam() decl.Field {
	return decl.Field{Name: "root", Type: decl.Node(), Doc: "A node whose RigidBody is an assembly."}
}

// onAssembly returns an example that has a ship to work on.
func onAssembly(statement string) string {
	return `local ship = find("Ship")` + "\n" + statement
}

func assemblyFunctions() []function {
	return slices.Concat(assemblyReadings(), assemblyPushes(), assemblyEdits())
}

func assemblyReadings() []function {
	vector := decl.Vector()
	info := decl.TableOf(
		decl.Field{Name: "mass", Type: decl.Number().In("kg"), Doc: "The sum of the parts' masses."},
		decl.Field{Name: "com", Type: vector, Doc: "The centre of mass, in world space."},
		decl.Field{Name: "origin", Type: vector, Doc: "Where the root is, in world space."},
		decl.Field{Name: "vel", Type: vector.In("m/s"), Doc: "The velocity of the centre of mass."},
		decl.Field{Name: "angVel", Type: vector.In("rad/s"), Doc: "The spin about the world's axes."},
		decl.Field{Name: "inertia", Type: vector.In("kg·m²"), Doc: "The moments about the root's own axes, through the centre of mass."},
		decl.Field{Name: "grounded", Type: decl.Bool(), Doc: "Whether it rests on something."},
		decl.Field{Name: "anchored", Type: decl.Bool(), Doc: "Whether it is pinned."},
		decl.Field{Name: "asleep", Type: decl.Bool(), Doc: "Whether ticks pass it over."},
		decl.Field{Name: "parts", Type: decl.ListOf(decl.Integer()), Doc: "The ids of its parts, in the tree's order."},
	)
	return []function{
		{decl.Function{
			Name: "assembly.info", ReadOnly: true, Params: []decl.Field{rootParam()},
			Doc:     "Measures an assembly, as the last tick or pass left it.",
			Example: onAssembly("log(assembly.info(ship).mass)"),
			Results: []decl.Field{{Name: "info", Type: info, Optional: true, Doc: "Nil if the node is no assembly, or has no parts."}},
		}, (*Plugin).assemblyInfo},
		{decl.Function{
			Name: "assembly.impacts", ReadOnly: true, Params: []decl.Field{rootParam()},
			Doc:     "Lists the parts that something pressed on in the last tick.",
			Example: onAssembly("for _, impact in ipairs(assembly.impacts(ship)) do\n  if impact.speed > 12 then impact.node:destroy() end\nend"),
			Results: []decl.Field{{Name: "impacts", Type: decl.ListOf(impactType()), Doc: "One for each such part. It is empty while the assembly sleeps or is anchored."}},
		}, (*Plugin).assemblyImpacts},
	}
}

func assemblyPushes() []function {
	root := rootParam()
	root.Name = "node"
	at := decl.Field{Name: "at", Type: decl.Vector(), Optional: true, Doc: "Where it acts, in world space. Left out, it is the centre of mass."}
	push := func(name string, kind pushKind, units, doc, arguments string) function {
		params := []decl.Field{root, {Name: string(kind), Type: decl.Vector().In(units), Doc: "In world space."}}
		if kind != torquePush {
			params = append(params, at)
		}
		declared := decl.Function{Name: name, Doc: doc, Example: onAssembly(name + "(ship, " + arguments + ")"), Params: params}
		return function{declared, func(p *Plugin, call *sdk.Call) ([]value.Value, error) {
			if err := p.checkRoot(call.Arguments.Get("node").Node()); err != nil {
				return nil, err
			}
			return kind.queue(p, call)
		}}
	}
	const thrust = `vec3(0, 30, 0), ship:find("Booster").worldPos`
	return []function{
		push("assembly.force", forcePush, "N", "Pushes an assembly for the next tick.", "vec3(0, 30, 0)"),
		push("assembly.forceAt", forcePush, "N", "Pushes an assembly at a point for the next tick, which may also turn it.", thrust),
		push("assembly.torque", torquePush, "N·m", "Twists an assembly for the next tick.", "vec3(0, 2, 0)"),
		push("assembly.impulseAt", impulsePush, "N·s", "Strikes an assembly at a point, at the next tick.", thrust),
	}
}

func assemblyEdits() []function {
	root := rootParam()
	done := decl.Field{Name: "done", Type: decl.Callback(), Optional: true, Doc: "Receives the root once its body is up to date."}
	return []function{
		{decl.Function{
			Name:    "assembly.split",
			Part:    partSplit,
			Doc:     "Makes some parts a new assembly when the pass ends. Every part moves on as it did, so momentum is kept.",
			Example: onAssembly(`assembly.split(ship, { ship:find("Booster") }, function(spent) spent.name = "Spent booster" end)`),
			Params: []decl.Field{
				root,
				{Name: "parts", Type: decl.ListOf(decl.OneOf(decl.Node(), decl.Integer())), Doc: "Nodes, or parts' ids. Each takes its descendants with it."},
				{Name: "done", Type: decl.Callback(), Optional: true, Doc: "Receives the new root, which lies at the parts' centre of mass."},
				{Name: "prefab", Type: decl.String(), Optional: true, Doc: "A prefab to spawn as the new root. Left out, it is a bare node with the old root's RigidBody."},
			},
		}, (*Plugin).split},
		{decl.Function{
			Name:    "assembly.merge",
			Doc:     "Moves the children of another assembly into this one when the pass ends, keeping momentum.",
			Example: onAssembly(`assembly.merge(ship, find("Station"))`),
			Params:  []decl.Field{root, {Name: "other", Type: decl.Node(), Doc: "The other root, which is left empty."}},
		}, (*Plugin).merge},
		{decl.Function{
			Name: "assembly.rebuild", Params: []decl.Field{root, done}, Part: partRebuild,
			Doc:     "Waits for an assembly to take in what scripts did to its parts in this pass, which it does unasked.",
			Example: onAssembly("assembly.rebuild(ship, function() log(assembly.info(ship).com) end)"),
		}, (*Plugin).rebuild},
		{decl.Function{
			Name: "assembly.syncColliders", Params: []decl.Field{root, done}, Part: partRebuild,
			Doc:     "Is another name for assembly.rebuild.",
			Example: onAssembly("assembly.syncColliders(ship)"),
		}, (*Plugin).rebuild},
		{decl.Function{
			Name:    "assembly.setAnchored",
			Doc:     "Pins an assembly where it is, or lets it go from rest, when the pass ends.",
			Example: onAssembly("assembly.setAnchored(ship, true)"),
			Params:  []decl.Field{root, {Name: "anchored", Type: decl.Bool(), Doc: "Whether it is pinned."}},
		}, (*Plugin).setAnchored},
		{decl.Function{
			Name:    "assembly.teleport",
			Doc:     "Moves an assembly when the pass ends, and keeps its velocity.",
			Example: onAssembly("assembly.teleport(ship, vec3(0, 100, 50))"),
			Params:  []decl.Field{root, {Name: "position", Type: decl.Vector(), Doc: "Where the root goes, in world space."}},
		}, (*Plugin).teleportAssembly},
		{decl.Function{
			Name: "assembly.keepLive", ReadOnly: true,
			Doc:     "Asks that an assembly be simulated in full however far it is from the camera. Every assembly is, so this only checks its arguments.",
			Example: onAssembly("assembly.keepLive(ship, true)"),
			Params:  []decl.Field{root, {Name: "live", Type: decl.Bool(), Default: value.Bool(true), Doc: "Whether to ask, or to take that back."}},
		}, (*Plugin).keepLive},
	}
}

// rootIn returns the root that a call names, which may have no parts yet.
func (p *Plugin) rootIn(call *sdk.Call) (sdk.Node, error) {
	root := call.Arguments.Get("root").Node()
	return root, p.checkRoot(root)
}

func (p *Plugin) checkRoot(root sdk.Node) error {
	if fields, solid := p.nodes.Component(root, rigidBodyName); solid && fields.Get("assembly").Bool() {
		return nil
	}
	if known := p.assemblies.parts[root]; known != nil {
		return fmt.Errorf("%q is only a part: pass its root, %q", p.nodes.Name(root), p.nodes.Name(known.assembly.root))
	}
	return fmt.Errorf("%q is not an assembly: it needs a RigidBody with `assembly` set", p.nodes.Name(root))
}

// assemblyAt returns the mirror of a root that has parts.
func (p *Plugin) assemblyAt(root sdk.Node) (*mirror, error) {
	if err := p.checkRoot(root); err != nil {
		return nil, err
	}
	if p.mirrors[root] == nil {
		return nil, fmt.Errorf("the assembly %q is disabled or has no parts", p.nodes.Name(root))
	}
	return p.mirrors[root], nil
}

func (p *Plugin) assemblyInfo(call *sdk.Call) ([]value.Value, error) {
	root := call.Arguments.Get("root").Node()
	whole := p.mirrors[root]
	if whole == nil || p.assemblies.roots[root] == nil {
		return []value.Value{{}}, nil
	}
	var ids []value.Value
	for _, node := range slices.Compact(slices.Clone(whole.partNodes)) {
		ids = append(ids, value.Number(float64(node.Index)))
	}
	body := whole.body
	inertia := body.Inertia()
	grounded := body.Footing().Ground != geom.Vec3{}
	return []value.Value{value.Table(
		value.Named("mass", value.Number(body.Mass())),
		value.Named("com", value.Vector(worldPoint(body, body.Center()))),
		value.Named("origin", value.Vector(worldPoint(body, body.Pose().Position))),
		value.Named("vel", value.Vector(body.Velocity())),
		value.Named("angVel", value.Vector(body.Spin())),
		value.Named("inertia", value.Vector(geom.V(inertia[0].X, inertia[1].Y, inertia[2].Z))),
		value.Named("grounded", value.Bool(grounded)),
		value.Named("anchored", value.Bool(body.Mode() == physics.Static)),
		value.Named("asleep", value.Bool(body.Asleep())),
		value.Named("parts", value.List(ids...)),
	)}, nil
}

func (p *Plugin) rebuild(call *sdk.Call) ([]value.Value, error) {
	if !call.AfterPass {
		// The script may have made the node an assembly in this very pass.
		call.RepeatAfterPass()
		return nil, nil
	}
	root, err := p.rootIn(call)
	call.Edits.Fire(call.Callback(call.Arguments.Get("done")), value.NodeRef(root))
	return nil, err
}

func (p *Plugin) setAnchored(call *sdk.Call) ([]value.Value, error) {
	root, err := p.rootIn(call)
	call.Edits.SetComponent(root, rigidBodyName, value.Table(value.Named("anchored", call.Arguments.Get("anchored"))))
	return nil, err
}

func (p *Plugin) keepLive(call *sdk.Call) ([]value.Value, error) {
	_, err := p.rootIn(call)
	return nil, err
}

func (p *Plugin) teleportAssembly(call *sdk.Call) ([]value.Value, error) {
	root, err := p.rootIn(call)
	call.Edits.SetPosition(root, call.Arguments.Get("position").Vector())
	return nil, err
}
