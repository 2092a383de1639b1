package bind

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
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
	// orthographic says that a metre covers as many at every depth.
	orthographic bool
}

func (b *Bindings) bindScreen() {
	cameraFields := api.CameraFields()
	b.inputFunction("input.aimYaw", func(call call) int {
		return b.aim(call, func(angles geom.Angles) float64 { return angles.Yaw }, lua.LNil)
	})
	b.inputFunction("input.aimPitch", func(call call) int {
		return b.aim(call, func(angles geom.Angles) float64 { return angles.Pitch }, lua.LNumber(0))
	})
	b.function("camera.screenSize", func(call call) int { return call.numberResults(b.screenSize()) })
	b.function("camera.screenToRay", func(call call) int {
		x, y := call.saneNumber(0), call.saneNumber(1)
		lens := b.activeLens(call, cameraFields)
		origin, direction := lens.ray(x, y)
		return call.numberResults(origin.X, origin.Y, origin.Z, direction.X, direction.Y, direction.Z)
	})
	b.function("camera.worldToScreen", func(call call) int {
		point, _ := call.spreadPoint(0)
		if !point.Sane() {
			vm.Raise(call.thread, "%s: the point (%g, %g, %g) is not accepted; it takes finite numbers within ±1e18", call.name, point.X, point.Y, point.Z)
		}
		lens := b.activeLens(call, cameraFields)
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

func (b *Bindings) activeLens(call call, declared []decl.Field) screenLens {
	camera := b.World.Viewpoint()
	if !b.World.Alive(camera) {
		vm.Raise(call.thread, "%s: the scene has no camera; give a node a Camera component", call.name)
	}
	given, _ := b.World.Record(camera).Component(protocol.CameraComponent)
	fields := decl.Read(declared, given)
	lens := screenLens{pose: b.World.World(camera), orthographic: fields.Get("projection").Text() == "orthographic"}
	lens.width, lens.height = b.screenSize()
	if lens.focal = lens.height / 2 / geom.Tan(fields.Get("fovY").Number()/2); lens.orthographic {
		lens.focal = lens.height / fields.Get("orthoHeight").Number()
	}
	return lens
}

// ray returns the ray through a pixel.
func (l *screenLens) ray(x, y float64) (origin, direction geom.Vec3) {
	right, up := x-l.width/2, l.height/2-y
	if l.orthographic {
		return l.pose.Position.Add(l.pose.Rotation.Rotate(geom.V(right/l.focal, up/l.focal, 0))), l.pose.Rotation.Rotate(geom.V(0, 0, -1))
	}
	return l.pose.Position, l.pose.Rotation.Rotate(geom.V(right, up, -l.focal).Normalized())
}

// project gives finite pixels for any point. One behind the camera lands on its own side of the centre.
func (l *screenLens) project(point geom.Vec3) (x, y, depth float64) {
	const leastDepth = 1e-6
	seen := l.pose.Rotation.Inverse().Rotate(point.Sub(l.pose.Position))
	scale := l.focal
	if !l.orthographic {
		scale /= max(math.Abs(seen.Z), leastDepth)
	}
	return l.width/2 + seen.X*scale, l.height/2 - seen.Y*scale, 0 - seen.Z
}
