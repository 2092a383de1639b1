package debugger

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/monitor"
)

// chart is a bar for each frame, the newest on the right. ImPlot reads its numbers in place, so it must not be on a stack.
type chart struct {
	kit           *ui.Kit
	costs, wholes []float64
	bars          [monitor.HistoryFrames]float64
	budget        float64
}

// stylePlots gives plots the editor's look, until undo is called.
func stylePlots(kit *ui.Kit) (undo func()) {
	colors := map[implot.Col]ui.Color{
		implot.ColFrameBg: ui.Clear, implot.ColPlotBg: ui.Well, implot.ColPlotBorder: ui.Clear, implot.ColAxisText: ui.Dim, implot.ColAxisGrid: ui.Raised,
	}
	for use, color := range colors {
		implot.PushStyleColorVec4(use, color.Vec4())
	}
	implot.PushStyleVarVec2(implot.StyleVarPlotPadding, kit.Size(2, 2))
	implot.PushStyleVarVec2(implot.StyleVarPlotMinSize, kit.Size(60, 20))
	return func() {
		implot.PopStyleVarV(2)
		implot.PopStyleColorV(int32(len(colors)))
	}
}

func (c *chart) draw(name string, budget, worst float64) {
	defer stylePlots(c.kit)()
	if !implot.BeginPlotV("##"+name, imgui.Vec2{X: -1, Y: -c.kit.Px(3)}, implot.FlagsCanvasOnly|implot.FlagsNoInputs) {
		return
	}
	implot.SetupAxesV("", "", implot.AxisFlagsNoDecorations, implot.AxisFlagsNoTickMarks)
	implot.SetupAxesLimitsV(-0.5, monitor.HistoryFrames-0.5, 0, 1.15*max(budget, worst), implot.CondAlways)
	c.drawBars(c.wholes, ui.Hover, func(float64) bool { return true })
	for _, color := range []ui.Color{ui.Good, ui.Warning, ui.Bad} {
		c.drawBars(c.costs, color, func(cost float64) bool { return ui.BudgetColor(cost, budget) == color })
	}
	c.budget = budget
	implot.SetNextLineStyleV(ui.Ink.Alpha(0.6).Vec4(), 1)
	implot.PlotInfLinesdoublePtrV("##budget", &c.budget, 1, implot.InfLinesFlagsHorizontal, 0, stride)
	corner, size := implot.GetPlotPos(), implot.GetPlotSize()
	implot.EndPlot()
	c.kit.MarkRect(corner, corner.Add(size), "plot", name)
	age := int(math.Floor(float64((corner.X + size.X - imgui.MousePos().X) / size.X * monitor.HistoryFrames)))
	if imgui.IsWindowHovered() && imgui.IsMouseHoveringRect(corner, corner.Add(size)) && age >= 0 && age < len(c.costs) && imgui.BeginTooltip() {
		ui.Text(ui.Ink, fmt.Sprintf("%.2f ms, %d frames ago", c.costs[len(c.costs)-1-age], age))
		imgui.EndTooltip()
	}
}

// stride is the size of a float64.
const stride = 8

func (c *chart) drawBars(times []float64, color ui.Color, included func(float64) bool) {
	if len(times) == 0 {
		return
	}
	for index, time := range times {
		if c.bars[index] = time; !included(time) {
			c.bars[index] = 0
		}
	}
	implot.SetNextFillStyleV(color.Vec4(), 0.9)
	implot.SetNextLineStyleV(ui.Clear.Vec4(), 0)
	implot.PlotBarsdoublePtrIntV("##bars", &c.bars[0], int32(len(times)), 1, float64(monitor.HistoryFrames-len(times)), 0, 0, stride)
}
