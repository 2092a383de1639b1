package adapter

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

const gravityVolumeName = "GravityVolume"

type volumes map[sdk.Node]solver.Volume

func declareGravityVolume() decl.Component {
	return decl.Component{
		Name: gravityVolumeName,
		Doc:  "Replaces gravity for the bodies whose centres are inside it. It moves, turns and scales with its node.",
		Fields: []decl.Field{
			{
				Name: "mode", Type: decl.Enum("down", "radial"), Default: value.String("down"),
				Doc: "Whether it pulls along the node's -Y or toward its centre.",
			},
			{
				Name: "strength", Type: decl.Number().Within(-physics.MaxCoefficient, physics.MaxCoefficient).In("m/s²"), Default: value.Number(9.81),
				Doc: "The acceleration, which is the same throughout. A negative one pushes.",
			},
			{Name: "radius", Type: decl.Number().Within(physics.MinSize, physics.MaxSize).In("m"), Default: value.Number(20), Doc: "How far it reaches, as a sphere."},
			{
				Name: "halfExtents", Type: decl.Vector().Within(physics.MinSize, physics.MaxSize).In("m"), Optional: true,
				Doc: "If given, it is a box that reaches this far along each axis.",
			},
			{
				Name: "priority", Type: decl.Integer().Within(-1000, 1000), Default: value.Number(0),
				Doc: "Where volumes overlap the highest holds, and among equals the smallest.",
			},
		},
	}
}

func (p *Plugin) volumeChanged(node sdk.Node, change sdk.Change) {
	known := p.volumes[node]
	if change&(sdk.Added|sdk.RecordChanged) == 0 && (known == nil || change&(sdk.Moved|sdk.Turned|sdk.Scaled|sdk.Reparented|sdk.Boarded) == 0) {
		return
	}
	fields, found := p.nodes.Component(node, gravityVolumeName)
	if !found {
		p.volumeRemoved(node)
		return
	}
	var err error
	ridden, pose := p.locate(node)
	definition := defineVolume(fields, pose)
	if known != nil {
		err = known.Redefine(ridden, definition)
	} else if known, err = ridden.AddVolume(definition); err == nil {
		p.volumes[node] = known
	}
	if err != nil {
		p.log.Error(fmt.Sprintf("the %s of %q: %v", gravityVolumeName, p.nodes.Name(node), err))
	}
}

func (p *Plugin) volumeRemoved(node sdk.Node) {
	if known := p.volumes[node]; known != nil {
		known.Remove()
		delete(p.volumes, node)
	}
}

func defineVolume(fields decl.Values, transform geom.Transform) physics.VolumeDefinition {
	scale := transform.Scale.Abs()
	form := physics.Sphere(limitedSize(fields.Get("radius").Number() * max(scale.X, scale.Y, scale.Z)))
	if fields.Has("halfExtents") {
		half := fields.Get("halfExtents").Vector().Mul(scale)
		form = limitedBox(half)
	}
	return physics.VolumeDefinition{
		Shape: form, Pose: physics.Pose{Position: transform.Position, Rotation: transform.Rotation},
		Radial: fields.Get("mode").Text() == "radial", Strength: fields.Get("strength").Number(), Priority: fields.Get("priority").Int(),
	}
}
