package viewport

import (
	"math"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/lens"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// The bounds of a brush's radius in metres, and what a notch of the wheel multiplies it by.
	leastRadius, mostRadius = 0.25, 64
	radiusStep              = 1.15
	// A held brush touches again after dabGap, or sooner once it has moved by dabSpacing of its radius.
	dabGap     = 150 * time.Millisecond
	dabSpacing = 0.3
	// mostDabs bounds those that fill the way between two frames' places.
	mostDabs = 6
)

// sculptor is the terrain brush.
type sculptor struct {
	// chosen is whether it has the pointer, in place of the gizmo and picking.
	chosen bool
	// stroke is nil unless the button is held.
	stroke *document.Stroke
	// grounds are as they were when it began. A brush that rode on its own work would climb toward the camera.
	grounds []view.Ground
	// dabbed and spot are when and where it last touched the ground.
	dabbed time.Time
	spot   geom.Vec3
}

func defaultPaint() geom.Vec3 {
	return geom.V(0.76, 0.62, 0.4)
}

func (p *Panel) wheelSizesBrush() bool {
	return p.sculptor.chosen && imgui.CurrentIO().KeyCtrl()
}

// brush returns the chosen one. Shift swaps raising and lowering.
func (p *Panel) brush() document.Brush {
	brush := p.settings.Brush
	if imgui.CurrentIO().KeyShift() {
		switch brush.Tool {
		case document.Raise:
			brush.Tool = document.Lower
		case document.Lower:
			brush.Tool = document.Raise
		}
	}
	return brush
}

func (p *Panel) sculpt(steering bool) {
	defer p.editor.Time("viewport.brush")()
	if p.document.Busy() {
		return
	}
	own := &p.sculptor
	if own.stroke != nil && imgui.IsKeyPressedBool(imgui.KeyEscape) {
		p.endStroke((*document.Stroke).Cancel)
	}
	if own.stroke != nil && (!imgui.IsMouseDown(imgui.MouseButtonLeft) || !own.stroke.Active()) {
		p.endStroke((*document.Stroke).End)
	}
	if steering || !p.hovered {
		return
	}
	if radius := &p.settings.Brush.Radius; p.wheelSizesBrush() {
		*radius = min(max(*radius*math.Pow(radiusStep, float64(imgui.CurrentIO().MouseWheel())), leastRadius), mostRadius)
	}
	ground := &view.Frame{Camera: p.picture.frame.Camera, Grounds: p.picture.frame.Grounds}
	if own.stroke != nil {
		ground.Grounds = own.grounds
	}
	hit, found := p.surfaceAt(ground, p.pointer)
	if !found {
		return
	}
	p.drawCursor(hit.Point, p.normalAt(ground, hit.Point))
	if imgui.IsMouseClickedBool(imgui.MouseButtonLeft) && own.stroke == nil {
		own.stroke, own.dabbed, own.spot = p.document.BeginStroke(), time.Time{}, hit.Point
		own.grounds = slices.Clone(ground.Grounds)
		for index := range own.grounds {
			own.grounds[index].Chunks = slices.Clone(own.grounds[index].Chunks)
		}
	}
	if own.stroke != nil {
		p.editor.KeepKeys()
		p.editor.Animate()
		p.dab(hit.Point)
	}
}

// dab touches the ground along the way from the last spot, unless that is a leap to other ground.
func (p *Panel) dab(point geom.Vec3) {
	own, brush := &p.sculptor, p.brush()
	steps := int(point.Distance(own.spot) / (dabSpacing * brush.Radius))
	if steps == 0 && time.Since(own.dabbed) < dabGap {
		return
	}
	if steps == 0 || steps > mostDabs {
		steps = 1
	}
	for step := range steps {
		if p.editor.Report(own.stroke.Dab(own.spot.Lerp(point, float64(step+1)/float64(steps)), brush)) {
			p.endStroke((*document.Stroke).End)
			return
		}
	}
	own.dabbed, own.spot = time.Now(), point
}

func (p *Panel) endStroke(end func(*document.Stroke) *action.Record) {
	if stroke := p.sculptor.stroke; stroke != nil {
		p.sculptor.stroke, p.sculptor.grounds = nil, nil
		p.editor.Report(end(stroke).Err())
	}
}

// normalAt returns the slope of the ground under the pointer, from two more picks beside it.
func (p *Panel) normalAt(ground *view.Frame, point geom.Vec3) geom.Vec3 {
	const gap = 4 // pixels
	right, foundRight := p.surfaceAt(ground, lens.Pixel{X: p.pointer.X + gap, Y: p.pointer.Y})
	below, foundBelow := p.surfaceAt(ground, lens.Pixel{X: p.pointer.X, Y: p.pointer.Y + gap})
	if !foundRight || !foundBelow {
		return p.up()
	}
	return below.Point.Sub(point).Cross(right.Point.Sub(point)).Normalized()
}

// drawCursor draws the brush's reach, and within it a ring for its strength.
func (p *Panel) drawCursor(centre, normal geom.Vec3) {
	const sides = 48
	brush := p.settings.Brush
	ring := lens.Ring(centre, normal, brush.Radius, sides)
	p.drawPath(ring, ui.Void.Alpha(0.5), 4)
	p.drawPath(ring, ui.Accent, 2)
	p.drawPath(lens.Ring(centre, normal, brush.Radius*brush.Strength, sides), ui.Ink.Alpha(0.7), 1)
	p.drawPath([]geom.Vec3{centre, centre.Add(normal.Scale(brush.Radius / 3))}, ui.Accent, 2)
}
