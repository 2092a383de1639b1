package plan

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Lens is a camera's view, with the camera at the origin and the world's axes.
type Lens struct {
	Right, Up, Forward geom.Vec3
	// SlopeX and SlopeY are half the picture's width and height at a depth of one metre.
	SlopeX, SlopeY float64
	// PixelAngle is the angle across a pixel in the middle of the picture, in radians.
	PixelAngle float64
	Near, Far  float64
	// HalfHeight is half the picture's height in metres if the lens is orthographic, or else 0. The slopes then serve the sky.
	HalfHeight float64
}

func newLens(camera view.Camera, width, height int) Lens {
	const narrowest = 1e-5 // radians; keeps the projection finite
	slope := math.Tan(min(max(camera.FovY, narrowest), math.Pi-narrowest) / 2)
	lens := Lens{
		Right:      camera.Rotation.Rotate(geom.Vec3{X: 1}),
		Up:         camera.Rotation.Rotate(geom.Vec3{Y: 1}),
		Forward:    camera.Rotation.Rotate(geom.Vec3{Z: -1}),
		SlopeX:     slope * float64(width) / float64(height),
		PixelAngle: 2 * slope / float64(height),
		SlopeY:     slope,
		Near:       camera.Near,
		Far:        camera.Far,
		HalfHeight: camera.OrthoHeight / 2,
	}
	if lens.HalfHeight > 0 {
		// Orthographic depth is spread evenly, so a long range would leave none for what is near.
		const leastRange, heights = 2000, 100
		lens.Far = min(lens.Far, lens.Near+max(leastRange, heights*camera.OrthoHeight))
	}
	return lens
}

// Flatness is 1 for an orthographic lens, and 0 for one with perspective.
func (l Lens) Flatness() float64 {
	if l.HalfHeight > 0 {
		return 1
	}
	return 0
}

// pixelAt returns the width in metres of a pixel at a distance.
func (l Lens) pixelAt(distance float64) float64 {
	if l.HalfHeight > 0 {
		distance = l.HalfHeight / l.SlopeY
	}
	return l.PixelAngle * max(distance, l.Near)
}

// DepthScale gives reversed depth: a point at a distance ahead has DepthScale × (Far/distance - 1),
// or through an orthographic lens DepthScale × (Far - distance).
func (l Lens) DepthScale() float64 {
	if l.HalfHeight > 0 {
		return 1 / max(l.Far-l.Near, 1e-6)
	}
	return l.Near / max(l.Far-l.Near, l.Near*1e-6)
}

// Ahead returns the distance that has a given depth.
func (l Lens) Ahead(depth float64) float64 {
	if l.HalfHeight > 0 {
		return l.Far - depth/l.DepthScale()
	}
	return l.Far / (depth/l.DepthScale() + 1)
}

// ball bounds an instance, relative to the camera.
type ball struct {
	centre geom.Vec3
	radius float64
}

// wall is a side of the frustum. Its normal points inward.
type wall struct {
	normal geom.Vec3
	offset float64
}

type frustum [6]wall

func (l Lens) frustum() frustum {
	side := func(inward geom.Vec3, slope float64) wall {
		if l.HalfHeight > 0 {
			return wall{inward, l.HalfHeight * slope / l.SlopeY}
		}
		return wall{normal: inward.Add(l.Forward.Scale(slope)).Normalized()}
	}
	return frustum{
		{l.Forward, -l.Near},
		side(l.Right, l.SlopeX),
		side(l.Right.Neg(), l.SlopeX),
		side(l.Up, l.SlopeY),
		side(l.Up.Neg(), l.SlopeY),
		{l.Forward.Neg(), l.Far},
	}
}

// touches reports whether a ball may be in sight.
func (f *frustum) touches(bounds ball) bool {
	for index := range f {
		if f[index].normal.Dot(bounds.centre)+f[index].offset < -bounds.radius {
			return false
		}
	}
	return true
}

// shadedBy reports whether a ball's shadow may fall in sight. It cannot when
// the ball is outside a wall and sunlight carries its shadow further out.
func (f *frustum) shadedBy(bounds ball, towardSun geom.Vec3) bool {
	for index := range f {
		side := &f[index]
		if side.normal.Dot(towardSun) >= 0 && side.normal.Dot(bounds.centre)+side.offset < -bounds.radius {
			return false
		}
	}
	return true
}
