package viewport

import (
	"path/filepath"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/lens"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// turnRate is radians for each point that the mouse moves.
	turnRate = 0.004
	// sprint multiplies the speed while Shift is held.
	sprint = 4
	// levelRate is the share of the camera's roll that goes in a second of steering.
	levelRate = 8
	// longestStride is the most seconds of flight in one frame, however late it is.
	longestStride = 0.25
)

// motion is the way that a held button moves the camera.
type motion int

const (
	resting motion = iota
	flying
	orbiting
	panning
)

// pilot is the editor's camera, and the gesture that moves it.
type pilot struct {
	camera lens.Camera
	// placed is false until the scene has a camera: a remembered one, or a copy of its own.
	placed bool
	// scene is the path that the camera belongs to. Witness is one of its nodes, which outlives a change of name but not of scene.
	scene   string
	witness world.Node

	motion motion
	button imgui.MouseButton
	cursor lens.Pixel
	moved  time.Time
}

// aim tells the game which camera its next picture is through.
func (p *Panel) aim() {
	if p.document.Mode() != document.Editing {
		p.pilot.witness = world.Node{}
		if p.editor.Game.LookThrough(nil); p.editor.Room.Open() && p.pilot.placed {
			p.editor.Game.LookThrough(new(p.pilot.camera.View()))
		}
		return
	}
	p.followScene()
	if !p.pilot.placed {
		p.editor.Game.LookThrough(nil)
		return
	}
	p.editor.Game.LookThrough(new(p.pilot.camera.View()))
	if p.settings.Cameras == nil {
		p.settings.Cameras = map[string]lens.Camera{}
	}
	if p.pilot.scene != "" {
		p.settings.Cameras[p.cameraKey()] = p.pilot.camera
	}
}

func (p *Panel) cameraKey() string {
	return filepath.Join(p.editor.Project.Dir, p.pilot.scene)
}

func (p *Panel) followScene() {
	own, nodes := &p.pilot, p.document.World()
	if path := p.document.Path(); path != own.scene {
		if own.scene = path; own.witness.IsZero() || !nodes.Alive(own.witness) {
			own.camera = p.settings.Cameras[p.cameraKey()]
			own.placed = own.camera.Sane()
		}
	}
	own.witness = nodes.Table().Node(nodes.Table().Identity[0].FirstChild)
}

// adoptCamera starts a scene that has no remembered camera from its own.
func (p *Panel) adoptCamera(frame *view.Frame) {
	if !p.pilot.placed {
		p.pilot.camera, p.pilot.placed = lens.At(frame.Camera), true
		if hit, found := p.editor.Window.Renderer().Pick(frame, p.pilot.camera.Forward(), 1e-3); found {
			p.pilot.camera.CentreOn(hit.Point)
		}
	}
}

func (p *Panel) up() geom.Vec3 {
	return lens.UpAt(p.picture.frame.Bodies, p.pilot.camera.Position)
}

// steer moves the camera, and reports whether that has the pointer.
func (p *Panel) steer() bool {
	own, wheel := &p.pilot, float64(imgui.CurrentIO().MouseWheel())
	if own.motion == resting && p.hovered && p.gizmo.drag == nil && p.sculptor.stroke == nil {
		p.beginMotion()
		if wheel != 0 && !p.wheelSizesBrush() {
			p.dolly(wheel)
		}
	}
	if own.motion == resting {
		return false
	}
	// ImGui hears nothing of a locked pointer.
	x, y := p.editor.Window.Native().GetCursorPos()
	across, down := x-own.cursor.X, y-own.cursor.Y
	seconds := min(time.Since(own.moved).Seconds(), longestStride)
	own.cursor, own.moved = lens.Pixel{X: x, Y: y}, time.Now()
	up, rate := p.up(), turnRate/p.editor.Window.Density()
	switch own.motion {
	case flying:
		p.editor.KeepKeys()
		own.camera.Hasten(wheel)
		own.camera.Look(across*rate, down*rate, up)
		own.camera.Level(up, min(levelRate*seconds, 1))
		if imgui.CurrentIO().KeyShift() {
			seconds *= sprint
		}
		own.camera.Fly(heading(), up, seconds)
	case orbiting:
		up = lens.UpAt(p.picture.frame.Bodies, own.camera.Centre())
		own.camera.Orbit(across*rate, down*rate, up)
		own.camera.Level(up, min(levelRate*seconds, 1))
	case panning:
		metres := own.camera.Distance * p.picture.sight.PixelAngle()
		own.camera.Pan(across*metres, down*metres)
	}
	p.editor.Animate()
	if !imgui.IsMouseDown(own.button) {
		p.endMotion()
	}
	return true
}

func (p *Panel) beginMotion() {
	own := &p.pilot
	switch {
	case imgui.IsMouseClickedBool(imgui.MouseButtonRight):
		own.motion, own.button = flying, imgui.MouseButtonRight
		p.editor.Window.SetMouseLocked(true)
	case imgui.IsMouseClickedBool(imgui.MouseButtonMiddle):
		own.motion, own.button = panning, imgui.MouseButtonMiddle
	case !imgui.IsMouseClickedBool(imgui.MouseButtonLeft) || !imgui.CurrentIO().KeyAlt():
		return
	case imgui.CurrentIO().KeyShift():
		own.motion, own.button = panning, imgui.MouseButtonLeft
	default:
		own.motion, own.button = orbiting, imgui.MouseButtonLeft
	}
	if own.motion == panning {
		if hit, found := p.surfaceAt(p.picture.frame, p.pointer); found {
			own.camera.CentreOn(hit.Point)
		}
	}
	own.cursor.X, own.cursor.Y = p.editor.Window.Native().GetCursorPos()
	own.moved = time.Now()
}

func (p *Panel) endMotion() {
	if p.pilot.motion == flying {
		p.editor.Window.SetMouseLocked(false)
	}
	p.pilot.motion = resting
}

// dolly closes in on the surface under the pointer. It backs away at the pace of the centre of orbit, however far the scenery is.
func (p *Panel) dolly(notches float64) {
	// The wheel must not stall in empty space, as it does before a surface.
	const leastReach = 5
	camera := &p.pilot.camera
	toward := camera.Position.Add(p.picture.sight.Ray(p.pointer).Scale(max(camera.Distance, leastReach)))
	if hit, found := p.surfaceAt(p.picture.frame, p.pointer); found && (notches > 0 || hit.Point.Distance(camera.Position) < camera.Distance) {
		toward = hit.Point
	}
	camera.Dolly(toward, notches)
}

func heading() geom.Vec3 {
	axis := func(more, less imgui.Key) (sum float64) {
		if imgui.IsKeyDown(more) {
			sum++
		}
		if imgui.IsKeyDown(less) {
			sum--
		}
		return sum
	}
	return geom.V(axis(imgui.KeyD, imgui.KeyA), axis(imgui.KeyE, imgui.KeyQ), axis(imgui.KeyW, imgui.KeyS))
}

// focus fills the picture with the selection, or with none the whole scene.
func (p *Panel) focus() {
	own, selected := &p.picture, p.document.Selected()
	own.Light()
	own.drawn = stamp{}
	wanted := func(row uint32) bool { return len(selected) == 0 || own.IsLit(row) }
	var bounds lens.Bounds
	var sifted view.Frame
	sifted.Sift(own.frame, wanted)
	bounds.AddSurfaces(&sifted)
	for _, body := range own.frame.Bodies {
		if wanted(body.Owner) {
			bounds.AddBall(body.Position, body.Radius)
		}
	}
	for _, id := range selected {
		if pose, found := p.document.WorldPose(id); found {
			bounds.AddBall(pose.Position, 0)
		}
	}
	if bounds.Filled {
		p.pilot.camera.Focus(bounds.AABB, own.sight.Width/own.sight.Height, lens.UpAt(own.frame.Bodies, bounds.Center()))
	}
}
