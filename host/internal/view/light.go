package view

import "github.com/bulkhead-engine/bulkhead/sdk/geom"

// Light is the sun, the ambient light, the sky and the fog. Start from [DefaultLight].
type Light struct {
	// Direction points toward the sun, at any length. Zero is straight up.
	Direction geom.Vec3
	// Color times Intensity is the sunlight.
	Color     Color
	Intensity float64
	// Ambient is the light that reaches a surface in shade.
	Ambient Color

	Shadows bool
	// ShadowSoftness widens a shadow's edge, from 0 to 1.
	ShadowSoftness float64
	// ShadowStrength is the share of sunlight that a shadow takes away, from 0 to 1.
	ShadowStrength float64
	// ShadowDistance is how far from the camera shadows reach, in metres.
	ShadowDistance float64
	// ShadowSteps is the quality of the edge's filter, from 8 to 64.
	ShadowSteps int

	// Stars fades the sky from air, at 0, to starry space, at 1.
	Stars float64

	// Fog blends surfaces into FogColor between FogStart and FogEnd metres from the camera.
	Fog              bool
	FogColor         Color
	FogStart, FogEnd float64
}

// DefaultLight returns a clear day, which is how a scene without a Light looks.
func DefaultLight() Light {
	return Light{
		Direction:      geom.V(0.4, 0.9, 0.45),
		Color:          Color{1, 0.98, 0.92},
		Intensity:      1,
		Ambient:        Color{0.12, 0.12, 0.16},
		Shadows:        true,
		ShadowSoftness: 0.35,
		ShadowStrength: 1,
		ShadowDistance: 150,
		ShadowSteps:    64,
		FogColor:       Color{0.6, 0.65, 0.72},
		FogStart:       40,
		FogEnd:         200,
	}
}
