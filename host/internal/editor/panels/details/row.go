package details

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	// labelShare is the part of the panel's width that labels take, up to widestLabel points.
	labelShare, widestLabel = 0.37, 170
	// marginWidth is the room at the right for a row's button, and nesting the indent of a level, in points.
	marginWidth, nesting = 18, 10
	mixedText            = "—"
)

// label begins a row, and leaves the cursor at its value. It reports a click.
func (p *Panel) label(text, tooltip string, color ui.Color, indent float32) bool {
	column := min(imgui.WindowWidth()*labelShare, p.Kit.Px(widestLabel)) + p.Kit.Px(8)
	size := imgui.Vec2{X: max(column-imgui.CursorPosX()-p.Kit.Px(4), 1), Y: imgui.FrameHeight()}
	corner := imgui.CursorScreenPos()
	clicked := imgui.InvisibleButton("##label "+ui.Label(text), size)
	ui.Tooltip(tooltip)
	imgui.PushClipRect(corner, corner.Add(size), true)
	ui.Paint(corner.Add(imgui.Vec2{X: indent, Y: (size.Y - imgui.FontSize()) / 2}), color, text)
	imgui.PopClipRect()
	imgui.SameLineV(0, p.Kit.Px(4))
	return clicked
}

// room is the width of a row's value.
func (p *Panel) room() float32 {
	return max(imgui.ContentRegionAvail().X-p.Kit.Px(marginWidth), p.Kit.Px(30))
}

// fact is a row that cannot be edited.
func (p *Panel) fact(name, text string) {
	p.label(name, "", ui.Dim, 0)
	imgui.AlignTextToFramePadding()
	ui.Wrapped(ui.Ink, text)
	p.Kit.Fact("details/"+name, text)
}

// row draws a property, with the rows of whatever is inside it.
func (p *Panel) row(r *property) {
	imgui.PushIDStr(ui.Label(r.Name))
	defer imgui.PopID()
	p.Kit.Fact("field/"+r.key, r.shown())
	color := ui.Dim
	if r.overridden() {
		color = ui.Ink
	}
	open := p.rowLabel(r, color)
	imgui.BeginDisabledV(p.readOnly)
	imgui.BeginGroup()
	inside := p.widget(r, p.room())
	imgui.EndGroup()
	p.Kit.Mark("field", r.key)
	if !imgui.IsAnyItemActive() {
		ui.Tooltip(r.explanation())
	}
	p.rowButton(r)
	imgui.EndDisabled()
	if inside != nil && open {
		imgui.IndentV(p.Kit.Px(nesting))
		inside()
		imgui.UnindentV(p.Kit.Px(nesting))
	}
	p.refusal(r.key)
}

// rowLabel gives a list or a table an arrow that folds it, and reports whether it is open.
func (p *Panel) rowLabel(r *property, color ui.Color) bool {
	if r.Type.Kind != decl.KindList && r.Type.Kind != decl.KindTable || r.shown().IsNil() {
		p.label(caption(r.Name), r.explanation(), color, 0)
		return true
	}
	storage, id := imgui.StateStorage(), imgui.IDStr("open")
	open, arrow := storage.BoolV(id, true), ui.IconClosed
	if open {
		arrow = ui.IconOpen
	}
	arrow.Draw(imgui.CursorScreenPos().Add(imgui.Vec2{X: p.Kit.Px(3), Y: imgui.FrameHeight() / 2}), p.Kit.Px(4.5), ui.Dim)
	if p.label(caption(r.Name), r.explanation(), color, p.Kit.Px(nesting+1)) {
		storage.SetBool(id, !open)
	}
	return open
}

// rowButton removes an item from its list, or puts a value back to its default.
func (p *Panel) rowButton(r *property) {
	switch {
	case r.remove != nil:
		if p.marginButton(ui.IconCross, ui.Dim, "Remove", "remove", r.key) {
			r.remove()
		}
	case r.overridden():
		if p.marginButton(ui.IconDot, ui.Accent, "Reset to the default", "reset", r.key) {
			r.set(value.Value{})
		}
	}
}

// marginButton puts an icon at the right end of the last row.
func (p *Panel) marginButton(icon ui.Icon, color ui.Color, tooltip, verb, key string) bool {
	imgui.SameLineV(0, 0)
	size := imgui.Vec2{X: p.Kit.Px(marginWidth), Y: imgui.FrameHeight()}
	imgui.SetCursorPosX(imgui.CursorPosX() + imgui.ContentRegionAvail().X - size.X)
	pressed := imgui.InvisibleButton(verb, size)
	p.Kit.Mark(verb, key)
	ui.Tooltip(tooltip)
	if imgui.IsItemHovered() {
		color = ui.Ink
	}
	icon.Draw(imgui.ItemRectMin().Add(size.Mul(0.5)).Add(p.Kit.Size(2, 0)), p.Kit.Px(5), color)
	return pressed
}

func (p *Panel) refusal(key string) {
	if message := p.refusals[key]; message != "" {
		ui.Wrapped(ui.Bad, message)
		p.Kit.Fact("refusal/"+key, message)
	}
}

// section draws a heading that folds its body. With remove set it has a button that calls that.
func (p *Panel) section(title, tooltip string, remove, body func()) {
	imgui.PushIDStr(ui.Label(title))
	defer imgui.PopID()
	imgui.Spacing()
	open := p.Kit.Fold(ui.Label(title), nil, imgui.TreeNodeFlagsDefaultOpen|imgui.TreeNodeFlagsAllowOverlap)
	p.Kit.Mark("section", title)
	ui.Tooltip(tooltip)
	if remove != nil && !p.readOnly && p.marginButton(ui.IconCross, ui.Dim, "Remove "+title, "remove", title) {
		remove()
	}
	p.refusal(title)
	if open {
		body()
	}
}
