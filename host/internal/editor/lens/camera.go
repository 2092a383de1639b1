// Package lens is the geometry of the editor's viewport: the camera that a user moves, what it
// sees at each pixel, and the space that a gizmo works in. It uses no ImGui and no OpenGL.
package lens

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// steepest is how far the camera can look up or down, in radians.
	steepest = 89.5 * math.Pi / 180
	// farthest is the far plane in metres. Reversed depth loses nothing to it.
	farthest = 1e10
	// leastDistance keeps the orbit's centre ahead of the near plane.
	leastDistance = 0.2
	// Each notch of the wheel multiplies the speed by speedStep, or a distance by dollyStep.
	speedStep = 1.3
	dollyStep = 0.8
)

// The bounds of the speed of flight, in metres a second.
const (
	Slowest = 0.05
	Fastest = 1e7
)

// Camera is the editor's own. It is stored as JSON between runs.
type Camera struct {
	Position geom.Vec3
	Rotation geom.Quat
	// Distance is how far ahead the point is that it orbits.
	Distance float64
	// Speed is that of flight, in metres a second.
	Speed float64
}

// At returns a camera in the pose of a scene's.
func At(scene view.Camera) Camera {
	return Camera{Position: scene.Position, Rotation: scene.Rotation, Distance: 10, Speed: 10}
}

// Sane reports whether a camera that was read from a file can be used.
func (c *Camera) Sane() bool {
	return c.Position.Sane() && math.Abs(c.Rotation.Dot(c.Rotation)-1) < 1e-6 &&
		c.Distance >= leastDistance && c.Distance <= farthest && c.Speed >= Slowest && c.Speed <= Fastest
}

// View returns the camera as the renderer takes it.
func (c *Camera) View() view.Camera {
	camera := view.DefaultCamera()
	camera.Position, camera.Rotation, camera.Far = c.Position, c.Rotation, farthest
	return camera
}

// Forward returns the way that the camera looks.
func (c *Camera) Forward() geom.Vec3 {
	return c.Rotation.Rotate(geom.Vec3{Z: -1})
}

// Centre returns the point that the camera orbits.
func (c *Camera) Centre() geom.Vec3 {
	return c.Position.Add(c.Forward().Scale(c.Distance))
}

// Look turns the camera rightward and downward, in radians. It stops short of straight up and down.
func (c *Camera) Look(rightward, downward float64, up geom.Vec3) {
	pitch := math.Asin(min(max(c.Forward().Dot(up), -1), 1))
	rise := min(max(pitch-downward, min(pitch, -steepest)), max(pitch, steepest)) - pitch
	c.Rotation = geom.AxisAngle(up, -rightward).Mul(c.Rotation).Mul(geom.AxisAngle(geom.Vec3{X: 1}, rise)).Normalized()
}

// Orbit is Look about the centre.
func (c *Camera) Orbit(rightward, downward float64, up geom.Vec3) {
	centre := c.Centre()
	c.Look(rightward, downward, up)
	c.Position = centre.Sub(c.Forward().Scale(c.Distance))
}

// Level takes a share of the camera's roll away. Near the vertical, where roll has little meaning, it does nothing.
func (c *Camera) Level(up geom.Vec3, share float64) {
	own := c.Rotation.Inverse().Rotate(up)
	if math.Hypot(own.X, own.Y) > 0.1 {
		c.Rotation = c.Rotation.Mul(geom.AxisAngle(geom.Vec3{Z: -1}, share*math.Atan2(own.X, own.Y))).Normalized()
	}
}

// Fly moves for some seconds at the camera's speed. The heading's X is rightward, its Y along up, and its Z forward.
func (c *Camera) Fly(heading, up geom.Vec3, seconds float64) {
	way := c.Rotation.Rotate(geom.V(heading.X, 0, -heading.Z)).Add(up.Scale(heading.Y))
	c.Position = c.Position.Add(way.Normalized().Scale(c.Speed * seconds))
}

// Hasten changes the speed by notches of the wheel.
func (c *Camera) Hasten(notches float64) {
	c.Speed = min(max(c.Speed*math.Pow(speedStep, notches), Slowest), Fastest)
}

// Pan slides the scene rightward and downward, in metres.
func (c *Camera) Pan(rightward, downward float64) {
	c.Position = c.Position.Add(c.Rotation.Rotate(geom.V(-rightward, downward, 0)))
}

// Dolly moves toward a point by notches of the wheel, so that it keeps its place in the picture and is never passed.
func (c *Camera) Dolly(toward geom.Vec3, notches float64) {
	offset := toward.Sub(c.Position)
	left := min(max(offset.Length()*math.Pow(dollyStep, notches), leastDistance), farthest/10)
	c.Position = toward.Sub(offset.Normalized().Scale(left))
	c.CentreOn(toward)
}

// CentreOn puts the centre of orbit as far ahead as a point is.
func (c *Camera) CentreOn(point geom.Vec3) {
	c.Distance = min(max(point.Sub(c.Position).Dot(c.Forward()), leastDistance), farthest)
}

// Focus moves the camera until a box fills the picture, whose width over its height is the aspect.
// It keeps its direction, but for looking down on what stands on the ground.
func (c *Camera) Focus(bounds geom.AABB, aspect float64, up geom.Vec3) {
	const margin, leastRadius, leastDip = 1.25, 0.5, 0.35
	if pitch := math.Asin(min(max(c.Forward().Dot(up), -1), 1)); pitch > -leastDip {
		c.Level(up, 1)
		c.Look(0, pitch+leastDip, up)
	}
	c.Level(up, 1)
	half := math.Atan(math.Tan(c.View().FovY/2) * min(aspect, 1))
	c.Distance = min(margin*max(bounds.Size().Length()/2, leastRadius)/math.Sin(half), farthest/10)
	c.Position = bounds.Center().Sub(c.Forward().Scale(c.Distance))
}

// UpAt returns the way up at a point: away from a body that is near, and otherwise +Y. So is it deep inside one.
func UpAt(bodies []view.Body, point geom.Vec3) geom.Vec3 {
	const core, surroundings, beyond = 0.3, 1.5, 3.0 // radii
	up, nearest := geom.Vec3{Y: 1}, beyond
	for _, body := range bodies {
		offset := point.Sub(body.Position)
		if radii := offset.Length() / (body.Radius + body.AtmosphereHeight); radii > core && radii < nearest {
			share := min((beyond-radii)/(beyond-surroundings), 1)
			up, nearest = geom.NoRotation().Lerp(geom.Between(geom.Vec3{Y: 1}, offset.Normalized()), share).Rotate(geom.Vec3{Y: 1}), radii
		}
	}
	return up
}
