package adapter

import (
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// A probe is a kind of shape that scripts can cast, or test for overlaps.
type probe struct {
	noun, cast, overlap string
	size                []decl.Field
	sample              string // arguments for size, in the examples
	options             []decl.Field
	shape               func(p *Plugin, call *sdk.Call) (physics.Shape, geom.Quat)
}

func probes() []probe {
	size := decl.Number().Within(physics.MinSize, physics.MaxSize).In("m")
	radius := decl.Field{Name: "radius", Type: size, Doc: "Its radius."}
	halfHeight := decl.Field{
		Name: "halfHeight", Type: size,
		Doc: "Half its height, with its caps. It stands along the up of the caller's body, or else along +Y.",
	}
	halfExtents := decl.Field{
		Name: "halfExtents", Type: decl.Vector().Within(physics.MinSize, physics.MaxSize).In("m"),
		Doc: "How far it reaches from its centre along each axis.",
	}
	turned := []decl.Field{declareRotation()}
	return []probe{
		{"ball", "spherecast", "overlapSphere", []decl.Field{radius}, "0.5", nil, (*Plugin).sphereProbe},
		{"capsule", "capsulecast", "overlapCapsule", []decl.Field{radius, halfHeight}, "0.4, 0.9", turned, (*Plugin).capsuleProbe},
		{"box", "boxcast", "overlapBox", []decl.Field{halfExtents}, "vec3(0.5, 0.5, 1)", turned, (*Plugin).boxProbe},
	}
}

func (p *Plugin) sphereProbe(call *sdk.Call) (physics.Shape, geom.Quat) {
	return physics.Sphere(call.Arguments.Get("radius").Number()), geom.NoRotation()
}

func (p *Plugin) capsuleProbe(call *sdk.Call) (physics.Shape, geom.Quat) {
	arguments, standing := call.Arguments, geom.NoRotation()
	if own := p.mirrors[call.Caller]; own != nil {
		standing = geom.Between(geom.Vec3{Y: 1}, own.body.Up())
	}
	capsule := physics.Capsule(arguments.Get("radius").Number(), 2*arguments.Get("halfHeight").Number())
	return capsule, givenRotation(arguments.Table("options"), standing)
}

func (p *Plugin) boxProbe(call *sdk.Call) (physics.Shape, geom.Quat) {
	return physics.Box(call.Arguments.Get("halfExtents").Vector()), givenRotation(call.Arguments.Table("options"), geom.NoRotation())
}

func castFunctions() (functions []function) {
	origin, direction, reach := declareCourse()
	ignoreStart := decl.Field{
		Name: "ignoreStart", Type: decl.Bool(), Default: value.Bool(false),
		Doc: "Whether to pass through what it touches at the start, which is otherwise hit at distance 0.",
	}
	for _, kind := range probes() {
		options := declareQueryOptions(append([]decl.Field{ignoreStart}, kind.options...)...)
		functions = append(functions, function{decl.Function{
			Name:     kind.cast,
			Doc:      fmt.Sprintf("Moves a %s along a line, and finds the first body that it touches. It skips the caller's own node.", kind.noun),
			Example:  fmt.Sprintf("local hit = %s(node.worldPos, vec3(0, -1, 0), %s, 10)", kind.cast, kind.sample),
			ReadOnly: true,
			Params:   slices.Concat([]decl.Field{origin, direction}, kind.size, []decl.Field{reach, options}),
			Results:  nearestHit(),
		}, kind.answerCast})
	}
	return functions
}

func (k probe) answerCast(p *Plugin, call *sdk.Call) ([]value.Value, error) {
	accept, err := p.filterOf(call)
	if err != nil {
		return nil, err
	}
	arguments := call.Arguments
	form, rotation := k.shape(p, call)
	hit, err := p.world.Sweep(physics.Cast{
		Shape:       form,
		Pose:        physics.Pose{Position: arguments.Get("origin").Vector(), Rotation: rotation},
		Direction:   arguments.Get("direction").Vector(),
		Reach:       arguments.Get("max").Number(),
		IgnoreStart: arguments.Table("options").Get("ignoreStart").Bool(),
	}, accept)
	return []value.Value{p.hitValue(&hit)}, err
}

func overlapFunctions() (functions []function) {
	center := decl.Field{Name: "center", Type: decl.Vector(), Doc: "Where its centre is, in world space."}
	depth := decl.Field{Name: "depth", Type: decl.Number().In("m"), Doc: "How far along the normal the shape must move to be clear."}
	for _, kind := range probes() {
		functions = append(functions, function{decl.Function{
			Name:     kind.overlap,
			Doc:      fmt.Sprintf("Finds the bodies that a %s touches. It skips the caller's own node, and raises if there are over %d.", kind.noun, maxHits),
			Example:  fmt.Sprintf("for _, hit in ipairs(%s(node.worldPos, %s)) do log(hit.node, hit.depth) end", kind.overlap, kind.sample),
			ReadOnly: true,
			Params:   slices.Concat([]decl.Field{center}, kind.size, []decl.Field{declareQueryOptions(kind.options...)}),
			Results:  []decl.Field{{Name: "hits", Type: decl.ListOf(hitType(depth)), Doc: "A hit for each, deepest first."}},
		}, kind.answerOverlap})
	}
	return functions
}

func (k probe) answerOverlap(p *Plugin, call *sdk.Call) ([]value.Value, error) {
	accept, err := p.filterOf(call)
	if err != nil {
		return nil, err
	}
	form, rotation := k.shape(p, call)
	center := call.Arguments.Get("center").Vector()
	overlaps, err := p.world.Overlaps(nil, form, physics.Pose{Position: center, Rotation: rotation}, accept)
	if len(overlaps) > maxHits {
		return nil, fmt.Errorf("the %s touches %d bodies, and the limit is %d; make it smaller, or give `layers`", k.noun, len(overlaps), maxHits)
	}
	hits := make([]value.Value, len(overlaps))
	for index, overlap := range overlaps {
		hit := solver.Hit{Collider: overlap.Collider, Point: overlap.Point, Normal: overlap.Normal, Distance: overlap.Point.Distance(center)}
		hits[index] = p.hitValue(&hit).With("depth", value.Number(overlap.Depth))
	}
	return []value.Value{value.List(hits...)}, err
}
