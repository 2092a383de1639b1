package debugger

import (
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/monitor"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
)

// frames plots the latest frames against their budgets.
type frames struct {
	editor  *panel.Editor
	watcher monitor.Watcher
	history monitor.History
	rates   monitor.Rates
	frozen  bool
	chart   *chart
}

func newFrames(editor *panel.Editor) *frames {
	f := &frames{editor: editor, chart: &chart{kit: editor.Kit}}
	f.watcher = monitor.Watcher{Profiler: editor.Game.Perf(), Wanted: perf.Watch{OnFrame: func(frame *perf.Frame) { f.history.Add(frame, time.Now()) }}}
	return f
}

func (f *frames) title() string {
	return "Frame times"
}

func (f *frames) follow(inSight bool) {
	f.watcher.Follow(inSight && !f.frozen)
}

func (f *frames) draw() {
	if f.watcher.Due(time.Now()) {
		f.rates = f.history.Rates()
	}
	tickRate := f.editor.Project.Config.TickRate
	frameBudget, tickBudget := monitor.FrameBudget(f.editor.Game.App().Pacing()), 1000/float64(tickRate)
	f.editor.Kit.Tick("Freeze", &f.frozen)
	imgui.SameLineV(0, f.editor.Kit.Px(16))
	ui.Text(ui.Dim, fmt.Sprintf("Budgets: %.2f ms a frame, %.2f ms a step at %d Hz", frameBudget, tickBudget, tickRate))
	ui.Tooltip("Yellow is from 80% of a budget, and red is over it. Grey is the wait for the display.")
	if !imgui.BeginTableV("plots", 3, imgui.TableFlagsSizingStretchSame, imgui.Vec2{}, 0) {
		return
	}
	defer imgui.EndTable()
	f.plot("Frame", f.rates.Work.Ms, frameBudget, func(moment *monitor.Moment) (float64, float64) { return moment.Work, moment.Whole })
	f.plot("Logic", f.rates.Logic.Ms, frameBudget, func(moment *monitor.Moment) (float64, float64) { return moment.Logic, 0 })
	f.plot("Fixed step", f.rates.Fixed.Ms, tickBudget, func(moment *monitor.Moment) (float64, float64) { return moment.Tick, 0 })
}

// plot draws the time that is held to a budget, in front of that time with its waits.
func (f *frames) plot(name string, mean, budget float64, times func(*monitor.Moment) (cost, whole float64)) {
	f.chart.costs, f.chart.wholes = f.chart.costs[:0], f.chart.wholes[:0]
	worst := 0.0
	for index := range f.history.Moments {
		cost, whole := times(&f.history.Moments[index])
		f.chart.costs, f.chart.wholes, worst = append(f.chart.costs, cost), append(f.chart.wholes, whole), max(worst, cost)
	}
	ui.Cell(ui.Ink, name)
	imgui.SameLine()
	ui.Text(ui.BudgetColor(mean, budget), fmt.Sprintf("%.2f ms", mean))
	peak := fmt.Sprintf("worst %.2f", worst)
	if imgui.SameLine(); imgui.ContentRegionAvail().X > ui.Width(peak) {
		ui.Text(ui.BudgetColor(worst, budget), peak)
	} else {
		imgui.NewLine()
	}
	f.editor.Kit.Fact("debugger/"+name+" over budget", monitor.GradeOf(worst, budget) == monitor.Over)
	f.chart.draw(name, budget, worst)
}
