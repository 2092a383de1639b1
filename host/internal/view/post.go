package view

import "github.com/bulkhead-engine/bulkhead/sdk/geom"

// MaxPointLights is how many point lights shine in one picture.
const MaxPointLights = 16

// PointLight shines in all directions, and casts no shadow.
type PointLight struct {
	Position geom.Vec3
	// Color is linear, and includes the intensity.
	Color Color
	// Range is the distance in metres at which it has faded out.
	Range float64
}

// Post turns the scene's light into the picture. Start from [DefaultPost], which changes nothing.
type Post struct {
	// Exposure is in stops.
	Exposure float64
	ToneMap  ToneMap
	// Bloom is the share of the light above BloomThreshold that spreads.
	Bloom, BloomThreshold float64
	Vignette              float64
	Saturation, Contrast  float64
	// Temperature runs from cool, at -1, to warm, at 1.
	Temperature float64
}

// DefaultPost returns the settings of a scene that has none.
func DefaultPost() Post {
	return Post{BloomThreshold: 1, Saturation: 1, Contrast: 1}
}

// ToneMap is a curve that brings bright light into the range of a screen.
type ToneMap uint8

// The curves.
const (
	ToneClip ToneMap = iota
	ToneNeutral
	ToneFilmic
	ToneReinhard
)

// ToneMapNames returns the name that scenes use for each curve, indexed by [ToneMap].
func ToneMapNames() []string {
	return []string{"none", "neutral", "filmic", "reinhard"}
}
