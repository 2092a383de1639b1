package bind

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// The screen's size in pixels where there is no window, which is that of a shot.
const (
	headlessWidth  = 960
	headlessHeight = 540
)

// screenLens is how the active camera maps the world onto the screen.
type screenLens struct {
	pose          geom.Transform
	width, height float64
	// focal is how many pixels a metre covers at a depth of one metre.
	focal float64
}

func (b *Bindings) bindScreen() {
	b.inputFunction("input.aimYaw", func(call call) int {
		return b.aim(call, func(angles geom.Angles) float64 { return angles.Yaw }, lua.LNil)
	})
	b.inputFunction("input.aimPitch", func(call call) int {
		return b.aim(call, func(angles geom.Angles) float64 { return angles.Pitch }, lua.LNumber(0))
	})
	b.function("camera.screenSize", func(call call) int { return call.numberResults(b.screenSize()) })
	b.function("camera.screenToRay", func(call call) int {
		x, y := call.saneNumber(0), call.saneNumber(1)
		lens := b.activeLens(call)
		origin := lens.pose.Position
		direction := lens.pose.Rotation.Rotate(geom.V(x-lens.width/2, lens.height/2-y, -lens.focal).Normalized())
		return call.numberResults(origin.X, origin.Y, origin.Z, direction.X, direction.Y, direction.Z)
	})
	b.function("camera.worldToScreen", func(call call) int {
		point, _ := call.spreadPoint(0)
		if !point.Sane() {
			vm.Raise(call.thread, "%s: the point (%g, %g, %g) is not accepted; it takes finite numbers within ±1e18", call.name, point.X, point.Y, point.Z)
		}
		lens := b.activeLens(call)
		x, y, depth := lens.project(point)
		onScreen := depth > 0 && x >= 0 && x <= lens.width && y >= 0 && y <= lens.height
		return call.numberResults(x, y, depth) + call.result(lua.LBool(onScreen))
	})
}

func (b *Bindings) aim(call call, part func(geom.Angles) float64, without lua.LValue) int {
	if steer := b.Scheduler.Steer(); steer != nil && steer.Flags&protocol.SteerCommanded != 0 {
		// A command's yaw is from +Z, and a node's from -Z.
		return call.numberResults(part(geom.Angles{Yaw: geom.WrapAngle(steer.AimYaw + math.Pi), Pitch: steer.AimPitch}))
	} else if call.steered() {
		return call.result(without)
	}
	camera := b.World.Viewpoint()
	if !b.World.Alive(camera) {
		return call.result(without)
	}
	return call.numberResults(part(b.World.PoseBeforePass(camera).Rotation.Angles()))
}

func (b *Bindings) screenSize() (width, height float64) {
	if input := &b.Pass.Input; input.Width > 0 && input.Height > 0 {
		return input.Width, input.Height
	}
	return headlessWidth, headlessHeight
}

func (b *Bindings) activeLens(call call) screenLens {
	camera := b.World.Viewpoint()
	if !b.World.Alive(camera) {
		vm.Raise(call.thread, "%s: the scene has no camera; give a node a Camera component", call.name)
	}
	fovY := math.Pi / 3
	if fields, _ := b.World.Record(camera).Component("Camera"); !fields.Get("fovY").IsNil() {
		fovY = fields.Get("fovY").Number()
	}
	lens := screenLens{pose: b.World.World(camera)}
	lens.width, lens.height = b.screenSize()
	lens.focal = lens.height / 2 / geom.Tan(fovY/2)
	return lens
}

// project gives finite pixels for any point. One behind the camera lands on its own side of the centre.
func (l *screenLens) project(point geom.Vec3) (x, y, depth float64) {
	const leastDepth = 1e-6
	seen := l.pose.Rotation.Inverse().Rotate(point.Sub(l.pose.Position))
	scale := l.focal / max(math.Abs(seen.Z), leastDepth)
	return l.width/2 + seen.X*scale, l.height/2 - seen.Y*scale, 0 - seen.Z
}
