package ui

import (
	"cmp"
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/monitor"
)

// leastShare is the width in points below which a table scrolls sideways, sooner than shrink a column that has none of its own.
const leastShare = 116

// Column is one column of [Kit.Figures]. A width is in points, and 0 shares what is left.
type Column struct {
	Title string
	Width float32
	// Right aligns the title as [Right] aligns a cell.
	Right bool
}

// Figures begins a table that fills the room and scrolls under its titles. If it returns true, end it with imgui.EndTable.
func (k *Kit) Figures(id string, columns ...Column) bool {
	flags := imgui.TableFlagsRowBg | imgui.TableFlagsScrollY | imgui.TableFlagsPadOuterX | imgui.TableFlagsNoSavedSettings
	var needed float32
	for _, column := range columns {
		needed += k.Px(cmp.Or(column.Width, leastShare)) + 2*imgui.CurrentStyle().CellPadding().X
	}
	if needed > imgui.ContentRegionAvail().X {
		flags |= imgui.TableFlagsScrollX
	}
	if !imgui.BeginTableV(id, int32(len(columns)), flags, imgui.Vec2{}, needed) {
		return false
	}
	for _, column := range columns {
		sizing := imgui.TableColumnFlagsWidthFixed
		if column.Width == 0 {
			sizing = imgui.TableColumnFlagsWidthStretch
		}
		imgui.TableSetupColumnV(column.Title, sizing, k.Px(column.Width), 0)
	}
	imgui.TableSetupScrollFreeze(1, 1)
	imgui.TableNextRowV(imgui.TableRowFlagsHeaders, 0)
	for _, column := range columns {
		if column.Right {
			Right(Dim, column.Title)
		} else {
			Cell(Dim, column.Title)
		}
	}
	return true
}

// Cell shows text in a table's next cell.
func Cell(color Color, text string) {
	imgui.TableNextColumn()
	Text(color, text)
}

// Right is [Cell] against the right edge, so that numbers line up.
func Right(color Color, text string) {
	imgui.TableNextColumn()
	imgui.SetCursorPosX(imgui.CursorPosX() + max(imgui.ContentRegionAvail().X-Width(text), 0))
	Text(color, text)
}

// Ms is [Right] for a time in milliseconds.
func Ms(color Color, milliseconds float64) {
	Right(color, fmt.Sprintf("%.2f", milliseconds))
}

// BudgetColor is green, yellow from 80% of a budget, and red over it.
func BudgetColor(cost, budget float64) Color {
	return [...]Color{monitor.Within: Good, monitor.Near: Warning, monitor.Over: Bad}[monitor.GradeOf(cost, budget)]
}

// Gauge fills a table's next cell with a bar of how much of a budget is used, under some text. With no budget there is no bar.
func Gauge(cost, budget float64, text string) {
	imgui.TableNextColumn()
	corner, width, height := imgui.CursorScreenPos(), imgui.ContentRegionAvail().X, imgui.TextLineHeight()
	if budget > 0 {
		used := width * float32(min(cost/budget, 1))
		imgui.WindowDrawList().AddRectFilled(corner, corner.Add(imgui.Vec2{X: width, Y: height}), Well.Packed())
		imgui.WindowDrawList().AddRectFilled(corner, corner.Add(imgui.Vec2{X: used, Y: height}), BudgetColor(cost, budget).Alpha(0.5).Packed())
	}
	Paint(corner.Add(imgui.Vec2{X: width - Width(text+" ")}), Ink, text)
	imgui.Dummy(imgui.Vec2{X: width, Y: height})
}

// Tick is a checkbox that a test finds as "tick/LABEL". It reports a change.
func (k *Kit) Tick(label string, on *bool) bool {
	defer k.Mark("tick", label)
	return imgui.Checkbox(Label(label), on)
}

// Page begins a tab that a test finds as "page/TITLE". If it returns true, end it with imgui.EndTabItem.
func (k *Kit) Page(title string) bool {
	imgui.PushStyleColorVec4(imgui.ColTab, Clear.Vec4())
	imgui.PushStyleColorVec4(imgui.ColTabSelected, Raised.Vec4())
	defer imgui.PopStyleColorV(2)
	defer k.Mark("page", title)
	return imgui.BeginTabItem(title)
}

// Fold is a heading that hides what follows when it is clicked, and reports whether that is shown.
// If kept is not nil, the heading has a cross that clears it.
func (k *Kit) Fold(label string, kept *bool, flags imgui.TreeNodeFlags) bool {
	imgui.PushStyleColorVec4(imgui.ColHeader, Raised.Vec4())
	imgui.PushStyleColorVec4(imgui.ColHeaderActive, Hover.Vec4())
	imgui.PushFont(k.Fonts.Bold, 0)
	defer imgui.PopStyleColorV(2)
	defer imgui.PopFont()
	if kept == nil {
		return imgui.CollapsingHeaderTreeNodeFlagsV(label, flags)
	}
	return imgui.CollapsingHeaderBoolPtrV(label, kept, flags)
}

// Flow puts the next widget, of a width, beside the last if it fits there.
func Flow(width float32) {
	if imgui.SameLine(); imgui.ContentRegionAvail().X < width {
		imgui.NewLine()
	}
}

// Counted spells a number of things: "1 node", "3 nodes".
func Counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}
