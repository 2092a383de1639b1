package plan

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/render/shape"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// sinkAllowance is how far a thing may sink into the floor, in metres, and
// still count as standing on it. Resting bodies overlap by a little.
const sinkAllowance = 0.05

// floor is the scene's widest flat caster. It fills every shadow map, which is
// most of a software renderer's work on them, yet it can shade only what lies
// beyond its sunlit face. While nothing in sight does, it is left out.
type floor struct {
	// index is the floor's place among the frame's instances, or -1.
	index int
	// up and height give the plane of the sunlit face, relative to the camera.
	up     geom.Vec3
	height float64
	// shades is whether anything in sight lies beyond that plane.
	shades bool
}

func findFloor(frame *view.Frame, towardSun geom.Vec3) floor {
	found := floor{index: -1}
	widest := 0.0
	for index := range frame.Instances {
		instance := &frame.Instances[index]
		area := math.Abs(instance.Transform.Scale.X * instance.Transform.Scale.Z)
		if area > widest && instance.Model == nil && instance.CastsShadow && (instance.Mesh == view.Box || instance.Mesh == view.Plane) {
			found.index = index
			widest = area
		}
	}
	if found.index < 0 {
		return found
	}
	instance := &frame.Instances[found.index]
	found.up = instance.Transform.Rotation.Rotate(geom.Vec3{Y: 1})
	if found.up.Dot(towardSun) < 0 {
		found.up = found.up.Neg()
	}
	found.height = instance.Transform.Position.Sub(frame.Camera.Position).Dot(found.up) + reach(instance, found.up)
	return found
}

// consider notes whether an instance in sight could lie in the floor's shadow.
func (f *floor) consider(instance *view.Instance, bounds ball) {
	clearance := bounds.centre.Dot(f.up) - f.height + sinkAllowance
	if f.index >= 0 && !f.shades && clearance < bounds.radius {
		f.shades = clearance < reach(instance, f.up)
	}
}

// considerBox is consider for a turned box about a ball's centre.
func (f *floor) considerBox(rotation geom.Quat, half geom.Vec3, bounds ball) {
	if f.index >= 0 && !f.shades {
		f.considerBall(ball{bounds.centre, rotation.Inverse().Rotate(f.up).Abs().Dot(half.Abs())})
	}
}

// considerBall is consider for something of any shape.
func (f *floor) considerBall(bounds ball) {
	f.shades = f.shades || bounds.centre.Dot(f.up)-f.height+sinkAllowance < bounds.radius
}

// reach returns how far an instance extends from its centre along a unit direction.
func reach(instance *view.Instance, direction geom.Vec3) float64 {
	return shape.Support(instance.Mesh, instance.Transform.Rotation.Inverse().Rotate(direction).Mul(instance.Transform.Scale))
}
