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
	Swarms    []Swarm
	// PointLights may be more than can shine at once.
	PointLights []PointLight
	// Sky is the scene's sky shader, if it has one.
	Sky Shading
	// Post is nil for no post-processing. Screens are run after it, in order.
	Post    *Post
	Screens []Shading
	// Feeds are drawn before the picture. Stack is drawn over it, each camera in front of all before it.
	Feeds []Feed
	Stack []Camera
	// Seconds is the game's time, for shaders and feeds.
	Seconds float64
	// Warmup and Gauge may be nil. The renderer changes both.
	Warmup *Warmup
	Gauge  *Gauge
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

// Camera looks along its own -Z.
type Camera struct {
	Position geom.Vec3
	Rotation geom.Quat
	// FovY is the vertical field of view in radians, between 0 and π.
	FovY float64
	// Near and Far bound the depth that is drawn, in metres.
	Near, Far float64
	// OrthoHeight, unless it is 0, makes the camera orthographic. It is the picture's height in metres.
	OrthoHeight float64
	// HiddenLayers has a bit set for each layer that the camera does not see.
	HiddenLayers uint32
	Omits        Omission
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

// DecodeSRGB turns one channel of an sRGB colour into linear light.
func DecodeSRGB(encoded float64) float64 {
	if encoded > 0.04045 {
		return math.Pow((encoded+0.055)/1.055, 2.4)
	}
	return encoded / 12.92
}

// Instance is one thing to draw.
type Instance struct {
	// Transform places the unit mesh in the world.
	Transform geom.Transform
	// Model, if there is one, is drawn in place of Mesh and Material, and Color multiplies its own.
	Model *Model
	// Stance is set if Model has rigging.
	Stance *Stance
	// Finish, if there is one, replaces that of every part of Model.
	Finish      *Finish
	Color       Color
	Mesh        Mesh
	Material    Material
	CastsShadow bool
	Layer       uint8
	// Owner is the row of its node, which a pick reports.
	Owner uint32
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
	// Animators were posed, and AnimatorsCulled were not, since neither they nor their shadows were in sight. Particles were drawn.
	Animators, AnimatorsCulled, Particles int
	// Chunks of ground and Props were drawn.
	Chunks, Props int
	// Draws and Triangles are those of all that was drawn, without the sky's.
	Draws, Triangles int
	// These are summed over the sun's shadow maps. An instance here is any copy of any part.
	ShadowInstances, ShadowDraws, ShadowTriangles int
	// Lights is the point lights that shone, and LightsDropped those in sight past [MaxPointLights].
	Lights, LightsDropped int
	Unbatched             Unbatched
}
