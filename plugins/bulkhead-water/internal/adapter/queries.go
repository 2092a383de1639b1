package adapter

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/water"
)

func declareFunctions() []decl.Function {
	point := []decl.Field{{Name: "point", Type: decl.Vector(), Doc: "In world space."}}
	return []decl.Function{{
		Name: "water.depthAt", Doc: "Says how far a point is under the surface.", Example: "local swimming = water.depthAt(node) > 0",
		ReadOnly: true, Params: point,
		Results: []decl.Field{{Name: "depth", Type: decl.Number().In("m"), Doc: "It is 0 in air or ice."}},
	}, {
		Name: "water.at", Doc: "Describes the innermost water or ice at a point.", ReadOnly: true, Params: point,
		Example: "local wet = water.at(node)\nif wet then node.vel += wet.up * 0.1 end",
		Results: []decl.Field{{Name: "wet", Optional: true, Doc: "It is nil in air.", Type: decl.TableOf(
			decl.Field{Name: "depth", Type: decl.Number().In("m"), Doc: "How far under the surface."},
			decl.Field{Name: "density", Type: decl.Number().In("kg/m³"), Doc: "The water's."},
			decl.Field{Name: "frozen", Type: decl.Bool(), Doc: "Whether it is ice."},
			decl.Field{Name: "node", Type: decl.Node(), Doc: "The node with the WaterVolume."},
			decl.Field{Name: "up", Type: decl.Vector(), Doc: "The way out: away from a sea's centre, or through a pool's top."},
			decl.Field{Name: "normal", Type: decl.Vector(), Doc: "`up`, tipped by the waves overhead."},
		)}},
	}, {
		Name: "water.isUnderwater", Doc: "Says whether a point is in water that is not frozen.", Example: "log(water.isUnderwater(0, -1, 0))",
		ReadOnly: true, Params: point,
		Results: []decl.Field{{Name: "under", Type: decl.Bool(), Doc: "Whether `water.depthAt` is above 0."}},
	}, {
		Name: "water.setFrozen", Doc: "Freezes or thaws a water, by setting its `frozen` when the script's pass ends.", Confined: true,
		Example: "for _, pond in ipairs(water.volumes()) do water.setFrozen(pond, true) end",
		Params: []decl.Field{
			{Name: "node", Type: decl.Node(), Doc: "A node with a WaterVolume."},
			{Name: "frozen", Type: decl.Bool(), Default: value.Bool(true), Doc: "Whether it is to be ice."},
		},
	}, {
		Name: "water.volumes", Doc: "Lists the enabled nodes that have a WaterVolume.", Example: "log(#water.volumes())", ReadOnly: true,
		Results: []decl.Field{{Name: "nodes", Type: decl.ListOf(decl.Node()), Doc: "From the smallest water to the largest."}},
	}}
}

// Answer implements sdk.Answerer.
func (p *Plugin) Answer(call *sdk.Call) ([]value.Value, error) {
	switch call.Function {
	case "water.setFrozen":
		return nil, p.setFrozen(call)
	case "water.volumes":
		var nodes []value.Value
		for _, volume := range p.volumes() {
			nodes = append(nodes, value.NodeRef(volume.Node))
		}
		return []value.Value{value.List(nodes...)}, nil
	}
	point := call.Arguments.Get("point").Vector()
	volume, depth := p.innermost(point)
	if call.Function == "water.at" {
		return []value.Value{describe(volume, point, depth)}, nil
	}
	if volume != nil && volume.Frozen {
		depth = 0
	}
	if call.Function == "water.isUnderwater" {
		return []value.Value{value.Bool(depth > 0)}, nil
	}
	return []value.Value{value.Number(depth)}, nil
}

// innermost returns the smallest volume that holds a point as it is shown, or nil.
func (p *Plugin) innermost(point geom.Vec3) (*water.Volume, float64) {
	world := p.engine.World()
	for _, volume := range p.volumes() {
		pose := world.ShownTransform(volume.Node)
		volume.Place(pose.Position, pose.Rotation, float64(world.Tick())-1+world.Blend())
		if depth, inside := volume.DepthAt(point); inside {
			return volume, depth
		}
	}
	return nil, 0
}

func describe(volume *water.Volume, point geom.Vec3, depth float64) value.Value {
	if volume == nil {
		return value.Value{}
	}
	up, normal := volume.SurfaceAt(point)
	return value.Table(
		value.Named("depth", value.Number(depth)), value.Named("density", value.Number(volume.Density)),
		value.Named("frozen", value.Bool(volume.Frozen)), value.Named("node", value.NodeRef(volume.Node)),
		value.Named("up", value.Vector(up)), value.Named("normal", value.Vector(normal)),
	)
}

func (p *Plugin) setFrozen(call *sdk.Call) error {
	world, node := p.engine.World(), call.Arguments.Get("node").Node()
	if _, has := world.Component(node, volumeName); !has {
		return fmt.Errorf("the node %q has no WaterVolume", world.Name(node))
	}
	call.Edits.SetComponent(node, volumeName, value.Table(value.Named("frozen", call.Arguments.Get("frozen"))))
	return nil
}
