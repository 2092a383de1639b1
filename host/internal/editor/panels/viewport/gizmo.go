package viewport

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/imguizmo"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/lens"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// The length of a gizmo's arms, and how near a press must be to one, in points.
const (
	armLength   = 84
	handleReach = 10
)

// gizmo is ImGuizmo on the selection. ImGuizmo says only what the pointer asks for: the document snaps and moves.
type gizmo struct {
	// drag is nil unless a handle is held. Options, space and pressed are then those of the press.
	drag    *document.Drag
	options document.DragOptions
	space   lens.Space
	pressed lens.Pixel
	// matrices is the view, the projection and the model, which ImGuizmo reads and writes.
	matrices *[3]lens.Matrix
	// asked is the latest move, which is not made again, and readout what came of it.
	asked   request
	readout string
}

type request struct {
	pointer lens.Pixel
	snap    float64
}

func axisColors() [3]ui.Color {
	return [...]ui.Color{0xf2555aff, 0x74d457ff, 0x4f8ff7ff}
}

func styleGizmo() {
	style := imguizmo.GetStyle()
	colors := style.Colors()
	for axis, color := range axisColors() {
		colors[int(imguizmo.DIRECTIONX)+axis], colors[int(imguizmo.PLANEX)+axis] = color.Vec4(), color.Alpha(0.45).Vec4()
	}
	colors[imguizmo.SELECTION] = ui.Color(0xffe066e0).Vec4()
	// Its own readout would be in the units of the gizmo's space.
	colors[imguizmo.TEXT], colors[imguizmo.TEXTSHADOW] = imgui.Vec4{}, imgui.Vec4{}
	style.SetColors(&colors)
	imguizmo.AllowAxisFlip(false)
}

// dragOptions returns the chosen ones. Ctrl reverses whether they snap.
func (p *Panel) dragOptions() document.DragOptions {
	options := document.DragOptions{Operation: min(max(p.settings.Operation, document.Translate), document.Scale), Local: p.settings.Local}
	if p.gizmo.drag != nil {
		options = p.gizmo.options
	}
	options.Snap = 0
	if p.settings.Snap != imgui.CurrentIO().KeyCtrl() {
		options.Snap = [...]float64{p.settings.SnapMetres, p.settings.SnapDegrees * math.Pi / 180, p.settings.SnapFactor}[options.Operation]
	}
	return options
}

// workGizmo draws the gizmo and drags by it. It reports whether the pointer's press is the gizmo's.
func (p *Panel) workGizmo(steering bool) bool {
	defer p.editor.Time("gizmo.tick")()
	if p.document.Busy() {
		return true
	}
	own, options := &p.gizmo, p.dragOptions()
	if own.drag != nil && (imgui.IsKeyPressedBool(imgui.KeyEscape) || !own.drag.Active()) {
		p.endDrag((*document.Drag).Cancel)
	}
	pivot, found := p.document.Pivot(options)
	if own.drag == nil && found {
		own.space, found = lens.SpaceOf(&p.picture.sight, pivot)
	}
	if !found {
		p.endDrag((*document.Drag).End)
		return false
	}
	pressed := imgui.IsMouseClickedBool(imgui.MouseButtonLeft)
	p.manipulate(options.Operation, pivot.Position, own.drag != nil || !steering && (p.hovered || !pressed))
	if own.drag != nil {
		p.holdDrag(options)
		return true
	}
	handles := own.space.Handles(&p.picture.sight, float64(p.editor.Kit.Px(armLength)), options.Operation == document.Rotate)
	p.markHandles(handles)
	switch {
	case !pressed || steering:
		return false
	case imguizmo.IsUsing():
		own.pressed, own.asked = p.pointer, request{snap: -1}
		if own.drag, own.options = p.document.BeginDrag(options), options; own.drag == nil {
			imguizmo.Enable(false)
		}
	case p.hovered && imguizmo.IsOver(),
		!p.hovered && p.picture.sight.Holds(p.pointer) && lens.Touches(handles, p.pointer, float64(p.editor.Kit.Px(handleReach))):
		p.document.BlockedGrab()
	default:
		return false
	}
	return true
}

func (p *Panel) manipulate(operation document.Operation, pivot geom.Vec3, enabled bool) {
	own, sight := &p.gizmo, &p.picture.sight
	if own.matrices == nil {
		own.matrices = new([3]lens.Matrix)
	}
	seen, projection, model := &own.matrices[0], &own.matrices[1], &own.matrices[2]
	*seen, *projection = own.space.Camera(sight)
	// ImGuizmo adds each frame's turn to the model, and works out a move or a scale afresh.
	if own.drag == nil || operation != document.Rotate {
		*model = own.space.Model(pivot)
	}
	imguizmo.BeginFrame()
	imguizmo.SetDrawlist()
	imguizmo.Enable(enabled)
	imguizmo.SetRect(p.corner.X, p.corner.Y, float32(sight.Width), float32(sight.Height))
	imguizmo.SetGizmoSizeClipSpace(2 * p.editor.Kit.Px(armLength) / float32(max(sight.Width, sight.Height)))
	handles := [...]imguizmo.OPERATION{imguizmo.TRANSLATE, imguizmo.ROTATE, imguizmo.SCALE}[operation]
	imguizmo.Manipulate(&seen[0], &projection[0], handles, imguizmo.LOCAL, &model[0])
}

func (p *Panel) holdDrag(options document.DragOptions) {
	own := &p.gizmo
	p.editor.KeepKeys()
	if asked := (request{p.pointer, options.Snap}); asked != own.asked {
		own.asked, own.readout = asked, p.moveDrag(options)
	}
	p.drawTag(imgui.MousePos().Add(p.editor.Kit.Size(18, 18)), own.readout)
	// ImGuizmo does not see a release that ends a turn or a scale over another window.
	if !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		p.endDrag((*document.Drag).End)
	}
}

func (p *Panel) moveDrag(options document.DragOptions) (readout string) {
	own, model := &p.gizmo, &p.gizmo.matrices[2]
	own.drag.SetSnap(options.Snap)
	snapped := func(number float64) float64 {
		if options.Snap > 0 {
			return math.Round(number/options.Snap) * options.Snap
		}
		return number
	}
	switch options.Operation {
	case document.Translate:
		own.drag.Translate(own.space.Offset(model))
		pivot, _ := p.document.Pivot(options)
		readout = fmt.Sprintf("%.2f   %.2f   %.2f", pivot.Position.X, pivot.Position.Y, pivot.Position.Z)
	case document.Rotate:
		axis, radians := own.space.Turn(model)
		own.drag.Rotate(axis, radians)
		readout = fmt.Sprintf("%.1f°", snapped(radians)*180/math.Pi)
	case document.Scale:
		factor := own.space.Factor(model, &p.picture.sight, own.pressed, p.pointer)
		own.drag.Scale(factor)
		readout = fmt.Sprintf("× %.2f   %.2f   %.2f", 1+snapped(factor.X-1), 1+snapped(factor.Y-1), 1+snapped(factor.Z-1))
	}
	return readout
}

func (p *Panel) endDrag(end func(*document.Drag) *action.Record) {
	if drag := p.gizmo.drag; drag != nil {
		p.gizmo.drag = nil
		imguizmo.Enable(false)
		p.editor.Report(end(drag).Err())
	}
}

// markHandles names a point on each handle for tests.
func (p *Panel) markHandles(handles [3][]lens.Pixel) {
	for axis, line := range handles {
		if len(line) >= 2 {
			from, to := line[len(line)/3], line[len(line)/3+1]
			at := p.onScreen(from).Mul(0.2).Add(p.onScreen(to).Mul(0.8))
			p.editor.Kit.MarkRect(at, at, "gizmo", "xyz"[axis:axis+1])
		}
	}
}
