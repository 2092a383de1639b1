package adapter

import (
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain"
)

func editFunctions() []function {
	center := decl.Field{Name: "center", Type: decl.Vector(), Doc: "The middle of the brush, in world space."}
	radius := decl.Field{Name: "radius", Type: metres(0, geom.MaxMagnitude), Doc: "The brush's radius. More than 64 m or 128 voxels is cut to that, with a warning."}
	strength := func(doc string) decl.Field {
		return decl.Field{Name: "strength", Type: decl.Number().Within(0, 1), Default: value.Number(1), Doc: doc}
	}
	id := []decl.Field{{Name: "id", Type: decl.Integer(), Doc: "What the edit's report in `terrain.yields` will carry."}}
	return []function{
		{decl.Function{
			Name: "terrain.sculpt", Doc: "Reshapes the nearest terrain at the start of the next tick.",
			Example: `terrain.sculpt(node.worldPos, 3, 0.5, "smooth")`,
			Params: []decl.Field{center, radius, strength("The share of the radius that is raised or lowered, or how far the ground moves toward smooth or flat."), {
				Name: "mode", Type: decl.Enum("raise", "lower", "dig", "smooth", "flatten"), Default: value.String("raise"),
				Doc: "`dig` is `lower`. `flatten` levels the ground at the height of the centre.",
			}},
			Results: id,
		}, (*Plugin).sculpt},
		{decl.Function{
			Name: "terrain.dig", Doc: "Takes a ball out of the nearest terrain at the start of the next tick.",
			Example: "local id = terrain.dig(node.x, node.y - 1, node.z, 2)",
			Params:  []decl.Field{center, radius, strength("The share of the radius that is dug.")},
			Results: id,
		}, (*Plugin).dig},
		{decl.Function{
			Name: "terrain.paint", Doc: "Colours the nearest terrain's surface, fading toward the rim.",
			Example: "terrain.paint(node.x, node.y, node.z, 2, 0.1, 0.1, 0.1, 0.8)",
			Params: []decl.Field{
				center, radius, {Name: "color", Type: decl.Vector().Within(0, 1), Doc: "Red, green and blue."},
				strength("How far the colour covers what was there."),
			},
			Results: id,
		}, (*Plugin).paint},
		{decl.Function{
			Name: "terrain.paintTexture", Doc: "Gives a slot to all the rock in a ball, which it then shows and yields.",
			Example: "terrain.paintTexture(node.x, node.y, node.z, 2, 1)",
			Params:  []decl.Field{center, radius, {Name: "slot", Type: decl.Integer().Within(0, terrain.MaxSlot), Doc: "0 makes the rock untextured."}},
			Results: id,
		}, (*Plugin).paintTexture},
		{declareYields(), (*Plugin).yields},
	}
}

func (p *Plugin) sculpt(call *sdk.Call) ([]value.Value, error) {
	brush := terrain.Brush{Mode: terrain.Lower, Strength: call.Arguments.Get("strength").Number()}
	switch call.Arguments.Get("mode").Text() {
	case "raise":
		brush.Mode = terrain.Raise
	case "smooth":
		brush.Mode = terrain.Smooth
	case "flatten":
		brush.Mode = terrain.Flatten
	}
	return p.enqueue(call, brush), nil
}

func (p *Plugin) dig(call *sdk.Call) ([]value.Value, error) {
	return p.enqueue(call, terrain.Brush{Mode: terrain.Lower, Strength: call.Arguments.Get("strength").Number()}), nil
}

func (p *Plugin) paint(call *sdk.Call) ([]value.Value, error) {
	color, strength := call.Arguments.Get("color").Vector(), call.Arguments.Get("strength").Number()
	return p.enqueue(call, terrain.Brush{Mode: terrain.Paint, Strength: strength, Color: color}), nil
}

func (p *Plugin) paintTexture(call *sdk.Call) ([]value.Value, error) {
	return p.enqueue(call, terrain.Brush{Mode: terrain.Texture, Strength: 1, Slot: uint8(call.Arguments.Get("slot").Int())}), nil
}
