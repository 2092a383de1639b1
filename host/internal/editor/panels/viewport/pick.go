package viewport

import (
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/imguizmo"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/lens"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// pick selects what a click lands on.
func (p *Panel) pick() {
	defer p.editor.Time("viewport.select")()
	if !p.hovered || p.document.Busy() {
		return
	}
	if !imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
		p.nameHovered()
		return
	}
	how := document.Replace
	if io := imgui.CurrentIO(); io.KeyCtrl() {
		how = document.Toggle
	} else if io.KeyShift() {
		how = document.Add
	}
	p.document.Click(how, p.nodeUnderPointer(how == document.Replace))
}

// nameHovered says what a click would select, unless that is a marker, which has its own tag, or the gizmo would take it.
func (p *Panel) nameHovered() {
	if _, marked := p.markerUnderPointer(); marked || imgui.IsAnyMouseDown() || p.document.Primary() != "" && imguizmo.IsOver() {
		return
	}
	node := p.hover.Rest(p.pointer, p.picture.count, time.Now(), func() world.Node { return p.nodeUnderPointer(true) })
	if listed, found := p.document.Node(p.document.IDOf(node)); found {
		name := logbook.Headline(listed.Name)
		p.drawTag(imgui.MousePos().Add(p.editor.Kit.Size(18, 18)), name)
		p.editor.Kit.Fact("hovered", name)
	}
}

// nodeUnderPointer returns the zero node for nothing. With wade, it looks through water that is selected already.
func (p *Panel) nodeUnderPointer(wade bool) world.Node {
	own := &p.picture
	if marker, found := p.markerUnderPointer(); found {
		return marker.Node
	}
	hit, _ := p.surfaceAt(own.frame, p.pointer)
	if wade && own.IsLit(hit.Owner) && slices.ContainsFunc(own.frame.Waters, func(water view.Water) bool { return water.Owner == hit.Owner }) {
		dry := *own.frame
		dry.Waters = nil
		if below, found := p.surfaceAt(&dry, p.pointer); found {
			hit = below
		}
	}
	if hit.Owner == 0 {
		return world.Node{}
	}
	return p.document.World().Table().Node(hit.Owner)
}

// landing returns where a node that is placed at a pixel goes.
func (p *Panel) landing(at lens.Pixel) geom.Vec3 {
	if hit, found := p.surfaceAt(p.picture.frame, at); found {
		return lens.Tidy(hit.Point)
	}
	return lens.Tidy(p.picture.sight.Landing(at, p.pilot.camera.Distance))
}

// spot is the landing in the middle of the picture.
func (p *Panel) spot() geom.Vec3 {
	if p.picture.frame == nil {
		return geom.Vec3{}
	}
	return p.landing(lens.Pixel{X: p.picture.sight.Width / 2, Y: p.picture.sight.Height / 2})
}

// acceptDrop places a prefab or a model that is let go on the picture, which must be the last widget.
func (p *Panel) acceptDrop() {
	asset, dropped := ui.Drop[panel.Asset](p.editor.Kit)
	switch {
	case !dropped:
	case asset.Kind == panel.Prefab || asset.Kind == panel.Model:
		spec := document.Spec{Position: new(p.landing(p.pointer))}
		p.editor.Later(func() { p.editor.Report(p.editor.Place(asset, spec)) })
	default:
		p.editor.Toast("Only a prefab or a model can be placed in the scene")
	}
}
