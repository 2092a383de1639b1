package view

import "image"

// Feed is a camera that draws to a texture.
type Feed struct {
	Camera Camera
	// Image gives the size. Wherever it is used as a texture, the camera's picture shows in place of its pixels.
	Image *image.NRGBA
	// Interval is the seconds between two pictures, or 0 for every frame.
	Interval float64
}

// Omission is a set of things that a camera leaves out.
type Omission uint8

// What a camera can leave out.
const (
	NoPost Omission = 1 << iota // post-processing and screen shaders
	NoShadows
	NoSky
	NoTerrain // ground and props
	NoFog
)
