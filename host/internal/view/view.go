// Package view describes one picture: a camera, the light and the things to
// draw. The host fills a [Frame] from the world and the renderer reads it, so
// neither knows the other. The package is plain data and needs no cgo.
package view

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Frame is everything in one picture. Keep one and refill it from
// Instances[:0]: the renderer holds no reference to it after a draw.
type Frame struct {
	Camera    Camera
	Light     Light
	Instances []Instance
	Grounds   []Ground
	Props     []Props
	Lines     []Line
	Waters    []Water
	Bodies    []Body
	// Overlays are laid over the finished picture, in order.
	Overlays []*Overlay
	// Ticks is the time that the picture shows, for waves.
	Ticks float64
}

// Line is an unlit segment in the world, of one width on the screen at any distance.
type Line struct {
	From, To geom.Vec3
	// Color is sRGB and opacity, from 0 to 1.
	Color [4]float32
}

// Camera is a perspective camera that looks along its own -Z.
type Camera struct {
	Position geom.Vec3
	Rotation geom.Quat
	// FovY is the vertical field of view in radians, between 0 and π.
	FovY float64
	// Near and Far bound the depth that is drawn, in metres.
	Near, Far float64
}

// DefaultCamera returns a camera at the origin with the engine's default lens.
func DefaultCamera() Camera {
	return Camera{Rotation: geom.NoRotation(), FovY: math.Pi / 3, Near: 0.05, Far: 300e3}
}

// Color is red, green and blue. The colour of a surface or of fog is sRGB from
// 0 to 1, as a colour picker gives it. The colour of a light is a linear factor.
type Color struct {
	R, G, B float32
}

// Instance is one thing to draw.
type Instance struct {
	// Transform places the unit mesh in the world.
	Transform geom.Transform
	// Model, if there is one, is drawn in place of Mesh and Material, and Color multiplies its own.
	Model       *Model
	Color       Color
	Mesh        Mesh
	Material    Material
	CastsShadow bool
}

// Mesh names a shape. The primitives are centred on the origin, with their axis along Y.
type Mesh uint32

// The primitives.
const (
	Box      Mesh = iota // side 1
	Sphere               // radius 0.5
	Capsule              // radius 0.5, height 2 with its caps
	Cylinder             // radius 0.5, height 1
	Plane                // side 1, across X and Z, seen from both sides
)

// PrimitiveNames returns the name that scenes use for each primitive, indexed by [Mesh].
func PrimitiveNames() []string {
	return []string{"box", "sphere", "capsule", "cylinder", "plane"}
}

// Material names a way of shading a surface.
type Material uint32

// The built-in materials.
const (
	Plain Material = iota // the instance's colour
	Grid                  // the same, ruled in metres, so that a floor shows distance and motion
)

// MaterialNames returns the name that scenes use for each built-in material, indexed by [Material].
func MaterialNames() []string {
	return []string{"plain", "grid"}
}

// Counts says what one picture cost.
type Counts struct {
	// Instances were drawn. Culled ones were out of the camera's sight.
	Instances, Culled int
	// Chunks of ground and Props were drawn.
	Chunks, Props int
	// Draws and Triangles are those of all that was drawn, without the sky's.
	Draws, Triangles int
	// These are summed over the sun's shadow maps. An instance here is any copy of any part.
	ShadowInstances, ShadowDraws, ShadowTriangles int
}
