package view

import (
	"image"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Model is triangles with the finishes that they are drawn in. The renderer
// knows it and all that it points to by address, so none of it may change once
// it has been drawn: make a new one, and the old one's memory is freed.
type Model struct {
	Parts []Part
}

// Part is one draw call, however many instances its model has.
type Part struct {
	Geometry *Geometry
	Finish   *Finish
}

// Geometry is indexed triangles. Front faces wind anticlockwise.
type Geometry struct {
	Vertices []Vertex
	Indices  []uint32
	// Bounds holds every vertex.
	Bounds geom.AABB
	// Rigging is nil unless a pose places the vertices. Bounds then holds them as they lie at rest.
	Rigging *Rigging
}

// Vertex is one corner of a triangle, laid out as the shaders read it.
type Vertex struct {
	// Position is in the model's space, and Normal has length 1.
	Position, Normal [3]float32
	// Color is linear, with alpha.
	Color [4]float32
	// UV and SecondUV are places on the finish's textures. 0, 0 is the top left.
	UV, SecondUV [2]float32
}

// Finish is how a part is shaded. Its colours are linear.
type Finish struct {
	// Path is the file that it came from, if any, and Name what a model calls it.
	Path, Name string
	// Color multiplies Texture, the vertex's colour and the instance's.
	Color   [4]float32
	Texture Texture
	// Glow multiplies GlowTexture, and is added whatever the light.
	Glow        [3]float32
	GlowTexture Texture
	// Gloss is 1 less the roughness. MetalTexture multiplies the roughness by its green and Metallic by its blue.
	Gloss, Metallic float32
	MetalTexture    Texture
	// NormalTexture leans the normal, and NormalScale multiplies the lean.
	NormalTexture Texture
	NormalScale   float32
	// OcclusionTexture's red dims indirect light, by as much as OcclusionStrength.
	OcclusionTexture  Texture
	OcclusionStrength float32
	// Tiling, unless it is zero, scales UV. Offset is then added.
	Tiling, Offset [2]float32
	Shading        Shading
	// Personal says that one node wears it, with shader parameters of its own.
	Personal bool
	Alpha    Alpha
	// Cutoff is the alpha below which a Masked surface has a hole, and a Blended one casts no shadow.
	Cutoff      float32
	DoubleSided bool
	Unlit       bool
}

// Textures returns every texture of the finish but its shader's.
func (f *Finish) Textures() [5]*Texture {
	return [...]*Texture{&f.Texture, &f.GlowTexture, &f.MetalTexture, &f.NormalTexture, &f.OcclusionTexture}
}

// BrokenFinish returns what stands in for a material, a model or a shader that did not load.
func BrokenFinish() *Finish {
	return &Finish{Color: [4]float32{3: 1}, Glow: [3]float32{1, 0, 1}, Unlit: true, DoubleSided: true}
}

// Alpha says what a colour's fourth number means.
type Alpha uint8

// The meanings of alpha.
const (
	Opaque  Alpha = iota // nothing
	Masked               // whether the surface is there
	Blended              // how much of what is behind it the surface hides
)

// Texture is an image and how to read it. Without an image it is white.
type Texture struct {
	Image   *image.NRGBA
	Sampler Sampler
	// Path is the file that it came from, if any.
	Path string
	// Data says that the image holds plain numbers, and not sRGB.
	Data bool
	// Second has it read at a vertex's SecondUV.
	Second bool
}

// Sampler says how a texture is read. The zero value repeats, and is smooth at any size.
type Sampler struct {
	WrapU, WrapV Wrap
	// Magnify and Minify serve texels that are larger and smaller than a pixel.
	Magnify, Minify Filter
	// Mipmaps chooses between the image's reduced copies. NoMipmaps turns them off.
	Mipmaps   Filter
	NoMipmaps bool
}

// Wrap is what lies beyond a texture's edge.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Filter is what lies between two samples.
type Filter uint8

// The filters.
const (
	Linear Filter = iota
	Nearest
)
