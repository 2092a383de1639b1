package adapter

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/water"
)

const (
	volumeName   = "WaterVolume"
	buoyancyName = "Buoyancy"
	// leastSize and mostSize are in metres.
	leastSize, mostSize = 1e-3, 1e8
	// steepest is the most height that waves have for their length. Real ones break at a seventh.
	steepest = 0.25
)

func declareComponents() []decl.Component {
	size, coefficient := decl.Number().Within(leastSize, mostSize).In("m"), decl.Number().Within(0, 1000)
	density := decl.Number().Within(1e-3, 1e6).In("kg/m³")
	return []decl.Component{{
		Name: volumeName,
		Doc:  "Water that floats and drags bodies. It moves, turns and scales with its node.",
		Fields: []decl.Field{
			{Name: "kind", Type: decl.Enum("pool", "sea"), Default: value.String("pool"), Doc: "A pool is a box whose top is its surface, and a sea is a ball."},
			{
				Name: "halfExtents", Type: decl.Vector().Within(leastSize, mostSize).In("m"), Default: value.Vector(geom.V(5, 2, 5)),
				Doc: "How far a pool reaches from its node along each axis.", Aliases: []decl.Alias{{Name: "half_extents"}},
			},
			{Name: "radius", Type: size, Default: value.Number(10), Doc: "A sea's radius, which grows with the largest axis of the node's scale."},
			{Name: "density", Type: density, Default: value.Number(1000), Doc: "What is less dense than this floats."},
			{Name: "drag", Type: coefficient, Default: value.Number(1), Doc: "How much it holds back what moves through it."},
			{
				Name: "angularDrag", Type: coefficient, Default: value.Number(1), Doc: "How much it holds back what turns in it.",
				Aliases: []decl.Alias{{Name: "angular_drag"}},
			},
			{Name: "frozen", Type: decl.Bool(), Default: value.Bool(false), Doc: "Whether it is ice, which neither floats nor drags. Give the node a RigidBody to walk on it."},
			{Name: "tint", Type: decl.Color(), Default: value.Vector(geom.V(0.10, 0.32, 0.38)), Doc: "The colour of its surface, and of the murk under it."},
			{Name: "visibility", Type: size, Default: value.Number(28), Doc: "How far one sees under the surface."},
			{Name: "waveHeight", Type: decl.Number().Within(0, 1000).In("m"), Default: value.Number(0), Doc: "The most from a trough to a crest; at most a quarter of `waveLength`."},
			{Name: "waveLength", Type: decl.Number().Within(0.1, 1e5).In("m"), Default: value.Number(12), Doc: "From crest to crest of the longest swell."},
			{Name: "waveHeading", Type: decl.Number().In("rad"), Default: value.Number(0), Doc: "The yaw, from the node's own, towards which the longest swell runs."},
		},
	}, {
		Name: buoyancyName,
		Doc:  "For a RigidBody whose shape is only its outline, as a character's is.",
		Fields: []decl.Field{
			{Name: "density", Type: density, Default: value.Number(750), Doc: "The density that it floats as. The default keeps a character's head above water."},
		},
	}}
}

// readVolume stops a size at its limit, since a node may be scaled to nothing as it grows into view.
func readVolume(node sdk.Node, fields decl.Values, scale geom.Vec3) (water.Volume, error) {
	volume := water.Volume{
		Water: item.Water{
			Node: node, Tint: item.PointOf(fields.Get("tint").Vector()), Visibility: fields.Get("visibility").Number(), Frozen: fields.Get("frozen").Bool(),
			Waves: item.Waves{Height: fields.Get("waveHeight").Number(), Length: fields.Get("waveLength").Number(), Heading: fields.Get("waveHeading").Number()},
		},
		Density: fields.Get("density").Number(), Drag: fields.Get("drag").Number(), AngularDrag: fields.Get("angularDrag").Number(),
	}
	limit := func(size float64) float64 { return min(max(size, leastSize), mostSize) }
	if scale = scale.Abs(); fields.Get("kind").Text() == "sea" {
		volume.Radius = limit(fields.Get("radius").Number() * max(scale.X, scale.Y, scale.Z))
	} else {
		half := fields.Get("halfExtents").Vector().Mul(scale)
		volume.HalfExtents = geom.V(limit(half.X), limit(half.Y), limit(half.Z))
	}
	if waves := volume.Waves; waves.Height > steepest*waves.Length {
		volume.Waves = item.Waves{}
		return volume, fmt.Errorf("its waveHeight of %v is more than a quarter of its waveLength of %v, so it lies calm", waves.Height, waves.Length)
	}
	return volume, nil
}
