package component

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Light returns the declaration of the component that lights a whole scene.
func Light() decl.Component {
	day := view.DefaultLight()
	share := decl.Number().Within(0, 1)
	factor := decl.Number().Within(0, 1000)
	distance := decl.Number().Within(0, 1e9).In("m")
	return decl.Component{
		Name: LightName,
		Doc:  "The sun, the ambient light, the shadows and the fog of the scene.",
		Fields: slices.Concat(
			[]decl.Field{
				number("directionX", decl.Number(), day.Direction.X, "X of the direction toward the sun."),
				number("directionY", decl.Number(), day.Direction.Y, "Y of the direction toward the sun."),
				number("directionZ", decl.Number(), day.Direction.Z, "Z of the direction toward the sun."),
				number("intensity", factor, day.Intensity, "The brightness of the sun."),
			},
			channels("color", factor, day.Color, "sunlight"),
			channels("ambient", factor, day.Ambient, "the light in shade"),
			[]decl.Field{
				{Name: "shadows", Type: decl.Bool(), Default: value.Bool(day.Shadows), Doc: "Whether the sun casts shadows."},
				number("shadowSoftness", share, day.ShadowSoftness, "How wide a shadow's edge is."),
				number("shadowStrength", share, day.ShadowStrength, "The share of sunlight that a shadow takes away."),
				number("shadowDistance", distance, day.ShadowDistance, "How far from the camera shadows reach."),
				number("shadowSteps", decl.Integer().Within(8, 64), float64(day.ShadowSteps), "The quality of the filter on a shadow's edge."),
				number("stars", share, day.Stars, "Fades the sky from air, at 0, to starry space, at 1."),
				{Name: "fog", Type: decl.Bool(), Default: value.Bool(day.Fog), Doc: "Whether distant surfaces fade into the fog's colour."},
				number("fogStart", distance, day.FogStart, "The distance at which fog begins."),
				number("fogEnd", distance, day.FogEnd, "The distance at which fog hides everything."),
			},
			channels("fogColor", share, day.FogColor, "the fog, in sRGB"),
		),
	}
}

// channels declares a colour as three numbers, NAME + R, G and B.
func channels(name string, accepted decl.Type, preset view.Color, of string) []decl.Field {
	// Rounding undoes float32's error, so that a script reads 0.98 as 0.98.
	rounded := func(channel float32) float64 { return math.Round(float64(channel)*1e6) / 1e6 }
	return []decl.Field{
		number(name+"R", accepted, rounded(preset.R), "The red of "+of+"."),
		number(name+"G", accepted, rounded(preset.G), "The green of "+of+"."),
		number(name+"B", accepted, rounded(preset.B), "The blue of "+of+"."),
	}
}

// ViewLight returns the light that a Light describes.
func ViewLight(light decl.Values) view.Light {
	vector := func(x, y, z string) geom.Vec3 {
		return geom.V(light.Get(x).Number(), light.Get(y).Number(), light.Get(z).Number())
	}
	return view.Light{
		Direction:      vector("directionX", "directionY", "directionZ"),
		Color:          viewColor(vector("colorR", "colorG", "colorB")),
		Intensity:      light.Get("intensity").Number(),
		Ambient:        viewColor(vector("ambientR", "ambientG", "ambientB")),
		Shadows:        light.Get("shadows").Bool(),
		ShadowSoftness: light.Get("shadowSoftness").Number(),
		ShadowStrength: light.Get("shadowStrength").Number(),
		ShadowDistance: light.Get("shadowDistance").Number(),
		ShadowSteps:    light.Get("shadowSteps").Int(),
		Stars:          light.Get("stars").Number(),
		Fog:            light.Get("fog").Bool(),
		FogColor:       viewColor(vector("fogColorR", "fogColorG", "fogColorB")),
		FogStart:       light.Get("fogStart").Number(),
		FogEnd:         light.Get("fogEnd").Number(),
	}
}

func checkLight(light decl.Values) error {
	if !light.Get("fog").Bool() {
		return nil
	}
	return checkOrder(light, "fogStart", "fogEnd")
}
