package component

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/material"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// The names of the components that change how a scene looks.
const (
	PointLightName   = "PointLight"
	PostProcessName  = "PostProcess"
	SkyName          = "Sky"
	ScreenShaderName = "ScreenShader"
)

func (c *Catalog) putLooks() {
	c.put(&entry{declaration: PointLight(), owner: Host})
	c.put(&entry{declaration: PostProcess(), owner: Host})
	c.put(&entry{declaration: shaded(SkyName, "sky", "Paints the sky with a shader. The first in the scene is used."), owner: Host, agree: checkParams})
	c.put(&entry{declaration: shaded(ScreenShaderName, "screen", "Passes the picture through a shader. The first 8 run, in scene order."), owner: Host, agree: checkParams})
}

// PointLight returns the declaration of the component that shines from a node.
func PointLight() decl.Component {
	factor := decl.Number().Within(0, 1000)
	return decl.Component{
		Name: PointLightName,
		Doc:  "Shines in all directions, and casts no shadow. The nearest 16 in sight shine at once.",
		Fields: []decl.Field{
			number("intensity", factor, 1, "The brightness close up, where 1 is the default sun's."),
			number("range", decl.Number().Within(0, 1e6).In("m"), 10, "The distance at which the light has faded out."),
			number("r", factor, 1, "The red of the light."),
			number("g", factor, 1, "The green of the light."),
			number("b", factor, 1, "The blue of the light."),
		},
	}
}

// ViewPointLight returns what a PointLight describes, at the origin.
func ViewPointLight(light decl.Values) view.PointLight {
	color := geom.V(light.Get("r").Number(), light.Get("g").Number(), light.Get("b").Number())
	return view.PointLight{Color: viewColor(color.Scale(light.Get("intensity").Number())), Range: light.Get("range").Number()}
}

// PostProcess returns the declaration of the component that develops the picture.
func PostProcess() decl.Component {
	plain := view.DefaultPost()
	return decl.Component{
		Name: PostProcessName,
		Doc:  "Turns the scene's light into the picture. The first in the scene is used.",
		Fields: []decl.Field{
			number("exposure", decl.Number().Within(-10, 10).In("stops"), plain.Exposure, "Each stop doubles the light."),
			{Name: "toneMap", Type: decl.Enum(view.ToneMapNames()...), Default: value.String("none"), Doc: "The curve that brings bright light into range."},
			number("bloom", decl.Number().Within(0, 10), plain.Bloom, "How strongly bright light glows."),
			number("bloomThreshold", decl.Number().Within(0, 100), plain.BloomThreshold, "The exposed light above which things glow, where 1 is white."),
			number("vignette", decl.Number().Within(0, 1), plain.Vignette, "The share of light that the corners lose."),
			number("saturation", decl.Number().Within(0, 4), plain.Saturation, "0 is grey."),
			number("contrast", decl.Number().Within(0, 4), plain.Contrast, "Spreads tones away from middle grey."),
			number("temperature", decl.Number().Within(-1, 1), plain.Temperature, "From cool to warm."),
		},
	}
}

// ViewPost returns what a PostProcess describes.
func ViewPost(post decl.Values) view.Post {
	read := func(name string) float64 { return post.Get(name).Number() }
	return view.Post{
		Exposure: read("exposure"), ToneMap: view.ToneMap(slices.Index(view.ToneMapNames(), post.Get("toneMap").Text())),
		Bloom: read("bloom"), BloomThreshold: read("bloomThreshold"), Vignette: read("vignette"),
		Saturation: read("saturation"), Contrast: read("contrast"), Temperature: read("temperature"),
	}
}

func shaded(name, function, doc string) decl.Component {
	return decl.Component{Name: name, Doc: doc, Fields: []decl.Field{
		{Name: "shader", Type: decl.Path(), Optional: true, Doc: "A .glsl file that defines `" + function + "`."},
		{Name: "params", Type: decl.Data(), Optional: true, Doc: "Values for the shader's uniforms, by name."},
	}}
}

func checkParams(fields decl.Values) error {
	return material.CheckParams(fields.Get("params"))
}
