package viewport

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/lens"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

const viewMenu = "view options"

// drawToolbar draws the rows above the picture, and leaves the cursor below them.
func (p *Panel) drawToolbar() {
	top := imgui.CursorPos()
	margin, rows := p.editor.Kit.Size(6, 4), float32(1)
	pitch := imgui.FrameHeight() + margin.Y
	imgui.SetCursorPos(top.Add(margin))
	if p.playing {
		p.drawPlayHint()
	} else {
		p.drawTools()
		imgui.NewLine()
		if p.sculptor.chosen {
			imgui.SetCursorPos(top.Add(margin).Add(imgui.Vec2{Y: pitch}))
			p.drawBrushBar()
			imgui.NewLine()
			rows++
		}
	}
	imgui.SetCursorPos(top.Add(imgui.Vec2{Y: rows*pitch + margin.Y}))
}

func (p *Panel) drawPlayHint() {
	hint := "Esc stops.   Shift+F1 captures the mouse."
	switch {
	case p.editor.Room.Open() && p.editor.Room.Focused() == nil:
		hint = "The room is empty. The Play menu adds a client."
	case p.playedPane().Captured():
		hint = "Esc stops.   Shift+F1 frees the mouse."
	case !imgui.IsWindowFocused() && !p.room.hasKeyboard:
		hint = "Click the picture to give the game the keyboard."
	}
	imgui.AlignTextToFramePadding()
	ui.Text(ui.Dim, hint)
}

// chip is one button of a row.
func (p *Panel) chip(label, tooltip string, on bool) bool {
	pressed := ui.Chip(label, ui.Accent, on)
	p.editor.Kit.Mark("tool", label)
	ui.Tooltip(tooltip)
	imgui.SameLineV(0, p.editor.Kit.Px(2))
	return pressed
}

func (p *Panel) gap() {
	imgui.SameLineV(0, p.editor.Kit.Px(14))
}

func (p *Panel) drawTools() {
	own := &p.settings
	for operation, tool := range [...]struct{ label, key string }{{"Move", "W"}, {"Rotate", "E"}, {"Scale", "R"}} {
		if p.chip(tool.label, tool.label+" the selection ("+tool.key+")", !p.sculptor.chosen && own.Operation == document.Operation(operation)) {
			p.chooseGizmo(document.Operation(operation))
		}
	}
	toggle := func(label, tooltip string, setting *bool) {
		if p.chip(label, tooltip, *setting) {
			*setting = !*setting
		}
	}
	toggle("Terrain", "Sculpt and paint the ground (T)", &p.sculptor.chosen)
	p.gap()
	toggle("Local", "Turn the gizmo with the node (X)", &own.Local)
	toggle("Snap", "Drag in steps. Ctrl reverses this while it is held", &own.Snap)
	p.gap()
	toggle("Grid", "Show the plane y = 0 (G)", &own.Grid)
	toggle("Colliders", "Outline every collider, and not only the selected (C)", &own.Colliders)
	if p.chip("More", "Snapping steps, speed, markers and the game's GUI", false) {
		imgui.OpenPopupStr(viewMenu)
	}
	if p.pilot.motion == flying {
		p.gap()
		ui.Text(ui.Dim, fmt.Sprintf("%.3g m/s", p.pilot.camera.Speed))
	}
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, p.editor.Kit.Size(10, 8))
	defer imgui.PopStyleVar()
	if imgui.BeginPopup(viewMenu) {
		p.drawOptions()
		imgui.EndPopup()
	}
}

func (p *Panel) drawOptions() {
	kit, own := p.editor.Kit, &p.settings
	number := func(label string, number *float64, least, most float64, format string) {
		imgui.SetNextItemWidth(kit.Px(110))
		kit.Number(label, number, float32(max(*number, least)/100), least, most, format)
		kit.Mark("option", label)
	}
	imgui.SeparatorText("Snapping")
	number("Move", &own.SnapMetres, 0.001, 1e6, "%.4g m")
	number("Rotate", &own.SnapDegrees, 0.1, 180, "%.4g°")
	number("Scale", &own.SnapFactor, 0.001, 10, "%.4g")
	imgui.SeparatorText("Camera")
	number("Speed", &p.pilot.camera.Speed, lens.Slowest, lens.Fastest, "%.4g m/s")
	imgui.SeparatorText("Show")
	imgui.Checkbox("Markers", &own.Markers)
	imgui.Checkbox("Game GUI", &own.GUI)
}

func (p *Panel) drawBrushBar() {
	kit, brush := p.editor.Kit, &p.settings.Brush
	tools := [...]struct {
		tool           document.Tool
		label, tooltip string
	}{
		{document.Raise, "Raise", "Add rock. Shift takes it away"}, {document.Lower, "Lower", "Dig. Shift adds rock"},
		{document.Smooth, "Smooth", "Round off edges"}, {document.Flatten, "Flatten", "Level the ground"},
		{document.Paint, "Paint", "Cover the ground with a colour"}, {document.Texture, "Slot", "Give the ground a slot of its palette"},
	}
	for _, each := range tools {
		if p.chip(each.label, each.tooltip, brush.Tool == each.tool) {
			brush.Tool = each.tool
		}
	}
	p.gap()
	imgui.SetNextItemWidth(kit.Px(64))
	kit.Number("##radius", &brush.Radius, 0.05, leastRadius, mostRadius, "%.3g m")
	ui.Tooltip("The radius. Ctrl and the wheel change it too")
	imgui.SameLine()
	imgui.SetNextItemWidth(kit.Px(72))
	kit.Slider("##strength", &brush.Strength, 0.02, 1, "%.2f")
	ui.Tooltip("The strength")
	imgui.SameLine()
	switch brush.Tool {
	case document.Paint:
		color := [3]float32{float32(brush.Color.X), float32(brush.Color.Y), float32(brush.Color.Z)}
		if imgui.ColorEdit3V("##paint", &color, imgui.ColorEditFlagsNoInputs) {
			brush.Color = item.Point(color).Vec3()
		}
	case document.Texture:
		p.drawSlot()
	}
	if p.picture.frame != nil && len(p.picture.frame.Grounds) == 0 {
		p.drawTag(imgui.WindowPos().Add(kit.Size(16, 96)), "This scene has no terrain")
	}
}

// drawSlot chooses one, beside its colour in the first ground's palette.
func (p *Panel) drawSlot() {
	brush := &p.settings.Brush
	slot := float64(brush.Slot)
	imgui.SetNextItemWidth(p.editor.Kit.Px(56))
	p.editor.Kit.Slider("##slot", &slot, 1, item.MaxSlots, "Slot %.0f")
	brush.Slot = min(max(int(slot+0.5), 1), item.MaxSlots)
	if frame := p.picture.frame; frame != nil && len(frame.Grounds) > 0 {
		color := frame.Grounds[0].Palette[brush.Slot].Color
		imgui.SameLine()
		imgui.ColorButtonV("##soil", imgui.Vec4{X: color.R, Y: color.G, Z: color.B, W: 1}, imgui.ColorEditFlagsNoTooltip, imgui.Vec2{})
	}
}
