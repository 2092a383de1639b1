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
	Count int
	Image *image.NRGBA
	// Path is the file that Image came from, if any.
	Path   string
	Effect *Effect
}

// Effect is a custom shader for quads. Those that have the same Effect can share a draw.
type Effect struct {
	// Shading is asked at each draw, so the shader and its parameters can change while the overlay does not.
	Shading func() Shading
}
