package outliner

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/outline"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/selection"
)

// In points: the step of one level, and the widths of a row's arrow and icon.
const (
	indent     = 14
	arrowWidth = 16
	iconWidth  = 20
)

// drawRow draws one row, and appends what the user asked of it.
func (o *Outliner) drawRow(index int, row outline.Row, asked []func()) []func() {
	at, width, height := imgui.CursorScreenPos(), imgui.ContentRegionAvail().X, o.rowHeight()
	// A deep tree stops stepping in before its names are pushed out of sight.
	left := at.X + min(o.kit.Px(indent)*float32(row.Depth), width/2)
	if row.ID != "" && row.ID == o.renaming.id {
		o.drawRenaming(left+o.kit.Px(arrowWidth), height)
		return asked
	}
	if row.ID == "" {
		imgui.PushIDInt(int32(index))
	} else {
		imgui.PushIDStr(ui.Label(row.ID))
	}
	defer imgui.PopID()
	selected := o.isSelected(row)
	imgui.PushStyleColorVec4(imgui.ColHeaderHovered, hoverColor(selected).Vec4())
	clicked := imgui.SelectableBoolV("##row", selected, 0, imgui.Vec2{Y: height})
	imgui.PopStyleColor()
	o.kit.Mark("node", row.Name)
	arrowEnd := imgui.Vec2{X: left + o.kit.Px(arrowWidth), Y: at.Y + height}
	o.kit.MarkRect(imgui.Vec2{X: left, Y: at.Y}, arrowEnd, "arrow", row.Name)
	onArrow := row.Expandable && imgui.MousePos().X < arrowEnd.X
	switch {
	case clicked && onArrow:
		asked = append(asked, func() { o.rows.SetOpen(row, !row.Open) })
	case row.ID == "":
		if clicked {
			asked = append(asked, func() { o.clickHeading(row) })
		}
	case clicked:
		asked = append(asked, func() { o.click(index, row.ID) })
	case imgui.IsItemClickedV(imgui.MouseButtonRight):
		asked = append(asked, func() { o.askMenu(row.ID) })
	case imgui.IsItemHovered() && !onArrow && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) && o.document.Enabled("focus"):
		o.editor.Run("focus")
	}
	if row.ID != "" {
		o.offerDrag(row, selected)
		if drop := o.takeDrop(func() place { return o.placeAt(row) }, arrowEnd.X); drop != nil {
			asked = append(asked, drop)
		}
	}
	o.paintRow(row, imgui.Vec2{X: left, Y: at.Y}, at.X+width)
	return asked
}

func hoverColor(selected bool) ui.Color {
	if selected {
		return ui.Selected
	}
	return ui.Raised
}

func (o *Outliner) paintRow(row outline.Row, at imgui.Vec2, right float32) {
	middle := at.Y + o.rowHeight()/2
	textTop := float32(int(middle - imgui.TextLineHeight()/2))
	if row.Expandable {
		arrow := ui.IconClosed
		if row.Open {
			arrow = ui.IconOpen
		}
		arrow.Draw(imgui.Vec2{X: at.X + o.kit.Px(arrowWidth)/2, Y: middle}, o.kit.Px(5), ui.Dim)
	}
	at.X += o.kit.Px(arrowWidth)
	if row.ID == "" {
		count := strconv.Itoa(row.Count)
		o.kit.Fact("archetype/"+row.Name, count)
		countLeft := right - ui.Width(count) - o.kit.Px(4)
		ui.Paint(imgui.Vec2{X: countLeft, Y: textTop}, ui.Accent, count)
		imgui.PushClipRect(at, imgui.Vec2{X: countLeft - o.kit.Px(6), Y: at.Y + o.rowHeight()}, true)
		ui.Paint(imgui.Vec2{X: at.X, Y: textTop}, ui.Ink, row.Name)
		imgui.PopClipRect()
		ui.Tooltip(row.Name)
		return
	}
	icon, tint := iconOf(row.Archetype)
	ink := ui.Ink
	if !row.Active || !row.Match {
		ink, tint = ui.Dim.Alpha(0.75), tint.Alpha(0.4)
	}
	icon.Draw(imgui.Vec2{X: at.X + o.kit.Px(7), Y: middle}, o.kit.Px(5.5), tint)
	name, _, _ := strings.Cut(row.Name, "\n")
	ui.Paint(imgui.Vec2{X: at.X + o.kit.Px(iconWidth), Y: textTop}, ink, name)
	// The mesh gives way to a name that needs the room.
	mesh := path.Base(row.Mesh)
	if left := right - ui.Width(mesh) - o.kit.Px(4); row.Mesh != "" && left > at.X+o.kit.Px(iconWidth+12)+ui.Width(name) {
		ui.Paint(imgui.Vec2{X: left, Y: textTop}, ui.Dim.Alpha(0.75), mesh)
	}
}

func iconOf(archetype string) (ui.Icon, ui.Color) {
	components := strings.Split(archetype, " + ")
	switch {
	case slices.Contains(components, "Camera"):
		return ui.IconCamera, ui.Violet
	case slices.Contains(components, "Light"):
		return ui.IconLight, ui.Warning
	case slices.Contains(components, "Mesh"):
		return ui.IconCube, ui.Note
	case archetype == "Empty":
		return ui.IconDot, ui.Dim
	}
	return ui.IconDot, ui.Good
}

func archetypeRef(heading outline.Row) selection.Ref {
	return selection.Ref{Kind: selection.Archetype, ID: heading.Archetype}
}

func (o *Outliner) isSelected(row outline.Row) bool {
	if row.ID != "" {
		return o.document.IsSelected(row.ID)
	}
	scopes := o.document.Selection()
	return scopes.Focused() == selection.Archetype && scopes.Scope(selection.Archetype).Contains(archetypeRef(row))
}

// clickHeading selects an archetype in place of any nodes. A second click opens or closes it.
func (o *Outliner) clickHeading(heading outline.Row) {
	if o.isSelected(heading) {
		o.rows.SetOpen(heading, !heading.Open)
		return
	}
	o.document.Select(document.Replace)
	o.document.Selection().Scope(selection.Archetype).Set(archetypeRef(heading))
}

// click selects a row: alone, with Ctrl as well as the rest, or with Shift as one end of a range.
func (o *Outliner) click(index int, id string) {
	keys, ids, how := imgui.CurrentIO(), []string{id}, document.Replace
	if keys.KeyCtrl() {
		how = document.Toggle
	}
	if from := o.rows.Find(o.anchor); keys.KeyShift() && from >= 0 && index < o.rows.Len() {
		if ids = o.rows.Between(from, index); keys.KeyCtrl() {
			how = document.Add
		}
	} else {
		o.anchor = id
	}
	o.document.Select(how, ids...)
	o.revealed = o.document.Primary()
}

// followSelection brings into sight a node that was chosen elsewhere.
func (o *Outliner) followSelection() {
	if primary := o.document.Primary(); primary != o.revealed {
		o.revealed, o.anchor = primary, primary
		o.scrollTo(o.rows.Reveal(primary))
	}
}

func (o *Outliner) scrollTo(index int) {
	if index < 0 {
		return
	}
	top := float32(index) * o.rowHeight()
	imgui.SetScrollYFloat(min(max(imgui.ScrollY(), top+o.rowHeight()-imgui.WindowHeight()), top))
	o.editor.Animate()
}

// takeKeys walks the rows with the arrows.
func (o *Outliner) takeKeys() {
	if !imgui.IsWindowFocusedV(imgui.FocusedFlagsRootAndChildWindows|imgui.FocusedFlagsNoPopupHierarchy) || imgui.IsAnyItemActive() {
		return
	}
	step, opens, closes := ui.ArrowStep(), imgui.IsKeyPressedBool(imgui.KeyRightArrow), imgui.IsKeyPressedBool(imgui.KeyLeftArrow)
	if step == 0 && !opens && !closes {
		return
	}
	index := o.rows.Find(o.document.Primary())
	if step != 0 {
		for index += step; index >= 0 && index < o.rows.Len(); index += step {
			if id := o.rows.Row(index).ID; id != "" {
				o.click(index, id)
				o.scrollTo(index)
				break
			}
		}
	} else if index >= 0 {
		row := o.rows.Row(index)
		if node, _ := o.document.Node(row.ID); closes && !row.Open && node.Parent != "" {
			o.document.Select(document.Replace, node.Parent)
		}
		o.rows.SetOpen(row, opens)
	}
}
