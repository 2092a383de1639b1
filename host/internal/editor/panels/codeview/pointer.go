package codeview

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/text"
)

const menuName = "menu"

// pointer is what the mouse is doing.
type pointer struct {
	// clicks is 1, 2 or 3 for a drag that selects by characters, words or lines, and held is what its press selected.
	clicks int
	held   text.Range
	// resting says that the pointer has stopped on the character at pointed.
	resting bool
	pointed text.Position
	// typedAt is where the pointer lay at the last edit. It points at nothing until it moves.
	typedAt imgui.Vec2
}

// Pointed returns the start of the character on which the pointer has come to rest.
func (v *View) Pointed() (at text.Position, resting bool) {
	return v.pointed, v.resting
}

// under returns the line at the pointer, which may not exist, and how many cells along it the pointer is.
func (v *View) under() (line int, cells float32) {
	offset := imgui.MousePos().Sub(v.spot(0, 0))
	return int(math.Floor(float64(offset.Y / v.cell.Y))), offset.X / v.cell.X
}

func (v *View) heedPointer() {
	imgui.SetCursorScreenPos(v.corner)
	imgui.InvisibleButtonV("text", imgui.Vec2{X: max(v.size.X, 1), Y: max(v.size.Y, 1)}, imgui.ButtonFlagsMouseButtonLeft)
	if v.resting = false; !imgui.IsMousePosValid() || !imgui.IsItemHovered() && !imgui.IsItemActive() {
		return
	}
	lines, at := v.Buffer.Lines(), v.Buffer.End()
	line, cells := v.under()
	if line < 0 {
		at = text.Position{}
	} else if line < len(lines) {
		at = text.Position{Line: line, Column: text.ColumnAt(lines[line], cells)}
	}
	inGutter := !v.NoGutter && imgui.MousePos().X < v.corner.X+v.gutter-v.cell.X
	if !inGutter {
		imgui.SetMouseCursor(imgui.MouseCursorTextInput)
	}
	switch selected := v.Buffer.Selection(); {
	case imgui.IsItemActivated():
		v.press(at, inGutter)
	case imgui.IsItemActive():
		v.drag(at)
	case imgui.IsMouseClickedBool(imgui.MouseButtonRight):
		if at.Compare(selected.From) < 0 || at.Compare(selected.To) > 0 {
			v.Buffer.MoveTo(at, false)
		}
	case imgui.IsMouseReleased(imgui.MouseButtonRight):
		imgui.OpenPopupStr(menuName)
	case line != at.Line || imgui.MousePos() == v.typedAt:
	case inGutter:
		v.explainMarkers(line)
	default:
		v.pointed = text.Position{Line: line, Column: text.ColumnAt(lines[line], cells-0.5)}
		v.resting = v.pointed.Column < len(lines[line]) && imgui.IsItemHoveredV(imgui.HoveredFlagsStationary|imgui.HoveredFlagsDelayNormal)
	}
}

func (v *View) unitAt(at text.Position) text.Range {
	switch v.clicks {
	case 2:
		return v.Buffer.WordAt(at)
	case 3:
		return v.Buffer.LineAt(at)
	}
	return text.Range{From: at, To: at}
}

func (v *View) press(at text.Position, inGutter bool) {
	if v.clicks = min(int(imgui.MouseClickedCount(imgui.MouseButtonLeft)), 3); inGutter {
		v.clicks = 3
	}
	if v.held = v.unitAt(at); imgui.CurrentIO().KeyShift() {
		v.held = text.Range{From: v.Buffer.Anchor(), To: v.Buffer.Anchor()}
	}
	v.selectTo(at)
}

func (v *View) drag(at text.Position) {
	if imgui.IsMouseDraggingV(imgui.MouseButtonLeft, 1) {
		v.selectTo(at)
		v.reveal = nearest
	}
}

func (v *View) selectTo(at text.Position) {
	if unit := v.unitAt(at); unit.From.Compare(v.held.From) < 0 {
		v.Buffer.Select(v.held.To, unit.From)
	} else {
		v.Buffer.Select(v.held.From, unit.To)
	}
}

func (v *View) drawMenu() {
	if !imgui.BeginPopup(menuName) {
		return
	}
	defer imgui.EndPopup()
	imgui.PushFont(v.kit.Fonts.Regular, 0)
	defer imgui.PopFont()
	if v.Menu != nil {
		v.Menu()
		imgui.Separator()
	}
	for _, item := range []struct {
		label, shortcut string
		edits           bool
		run             func()
	}{
		{"Undo", "Ctrl+Z", true, v.Buffer.Undo}, {"Redo", "Ctrl+Y", true, v.Buffer.Redo},
		{"Cut", "Ctrl+X", true, v.cut}, {"Copy", "Ctrl+C", false, v.copy}, {"Paste", "Ctrl+V", true, v.paste},
		{"Select All", "Ctrl+A", false, v.selectAll},
	} {
		if (!item.edits || !v.ReadOnly) && v.kit.MenuItem("code/"+item.label, item.label, item.shortcut, false, true) {
			item.run()
		}
	}
}
