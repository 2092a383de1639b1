package view

import "image"

// Overlay is a flat picture that is laid over the finished scene, in pixels from the top left.
// Its owner keeps it between frames, and the renderer uploads it again only when Version has changed.
type Overlay struct {
	Version uint64
	Quads   []Quad
	// Batches cover Quads in order. Each is one draw.
	Batches []QuadBatch
	// Glyphs holds the coverage of every glyph, and GlyphVersion rises when it changes.
	Glyphs       *image.Alpha
	GlyphVersion uint64
}

// Quad is one rectangle of an overlay. Its boxes are left, top, right and bottom.
type Quad struct {
	Box, Clip [4]float32
	// Source is in texels of the glyphs or of the batch's image.
	Source [4]float32
	// Color and BorderColor are sRGB and opacity, from 0 to 1.
	Color, BorderColor [4]float32
	Radius, Border     float32
	Fill               QuadFill
}

// QuadFill says what a quad's colour is multiplied by.
type QuadFill float32

// The fills. shaders/overlay.frag knows their numbers.
const (
	FillPlain QuadFill = iota
	FillGlyph
	FillImage
	FillPixelatedImage
)

// QuadBatch is a run of quads that need no more than one image and share an effect.
type QuadBatch struct {
	Count  int
	Image  *image.NRGBA
	Effect *Effect
}

// Effect is a custom shader for quads.
type Effect struct {
	// Shading, if set, gives a project's shader at each draw, in place of the other fields.
	Shading func() Shading
	// Source is GLSL that defines `vec4 shade(vec4 color, vec2 uv, vec2 size)`. It is given the quad's own
	// colour, not premultiplied, the place in the quad from 0 to 1, and the quad's size in pixels.
	Source string
	// Uniforms are set at each draw, so they can change while the overlay does not.
	Uniforms []EffectUniform
	// Failed, if set, is given the driver's log for a source that does not compile. Its quads are then magenta.
	Failed func(log string)
}

// EffectUniform is the value of a float, a vec2, a vec3 or a vec4.
type EffectUniform struct {
	Name  string
	Value []float32
}
