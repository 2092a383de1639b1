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

// plotPoints is the least width at which each plot has a column of its own.
const plotPoints = 260

// frames plots the latest frames against their budgets.
type frames struct {
	editor  *panel.Editor
	watcher monitor.Watcher
	history monitor.History
	rates   monitor.Rates
	frozen  bool
	// chosen is the one series that is plotted where there is no room for them all.
	chosen int
	chart  *chart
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

// series is one time of each frame. Its cost is held to the budget, and drawn in front of its whole, which has the waits.
type series struct {
	name         string
	mean, budget float64
	times        func(*monitor.Moment) (cost, whole float64)
}

func (f *frames) series() []series {
	frame, tick := monitor.FrameBudget(f.editor.Game.App().Pacing()), 1000/float64(f.editor.Project.Config.TickRate)
	return []series{
		{"Frame", f.rates.Work.Ms, frame, func(moment *monitor.Moment) (float64, float64) { return moment.Work, moment.Whole }},
		{"Logic", f.rates.Logic.Ms, frame, func(moment *monitor.Moment) (float64, float64) { return moment.Logic, 0 }},
		{"Fixed step", f.rates.Fixed.Ms, tick, func(moment *monitor.Moment) (float64, float64) { return moment.Tick, 0 }},
	}
}

func (f *frames) draw() {
	if f.watcher.Due(time.Now()) || f.rates.Frame.Hz == 0 {
		f.rates = f.history.Rates()
	}
	kit, all := f.editor.Kit, f.series()
	roomy := imgui.ContentRegionAvail().X >= kit.Px(plotPoints)*float32(len(all))
	for index, each := range all {
		label := fmt.Sprintf("%s %.2f###%s", each.name, each.mean, each.name)
		if ui.Chip(label, ui.BudgetColor(each.mean, each.budget), roomy || index == f.chosen) {
			f.chosen = index
		}
		kit.Mark("debugger", each.name)
		ui.Tooltip("The mean in milliseconds. Yellow is from 80% of the budget, and red is over it.")
		ui.Flow(kit.Px(70))
	}
	kit.Tick("Freeze", &f.frozen)
	if !roomy {
		all = all[f.chosen:][:1]
	}
	if imgui.BeginTableV("plots", int32(len(all)), imgui.TableFlagsSizingStretchSame, imgui.Vec2{}, 0) {
		for _, each := range all {
			imgui.TableNextColumn()
			f.plot(each)
		}
		imgui.EndTable()
	}
}

func (f *frames) plot(plotted series) {
	f.chart.costs, f.chart.wholes = f.chart.costs[:0], f.chart.wholes[:0]
	worst := 0.0
	for index := range f.history.Moments {
		cost, whole := plotted.times(&f.history.Moments[index])
		f.chart.costs, f.chart.wholes, worst = append(f.chart.costs, cost), append(f.chart.wholes, whole), max(worst, cost)
	}
	ui.Text(ui.Dim, fmt.Sprintf("%s: budget %.2f ms, worst", plotted.name, plotted.budget))
	imgui.SameLine()
	ui.Text(ui.BudgetColor(worst, plotted.budget), fmt.Sprintf("%.2f", worst))
	f.editor.Kit.Fact("debugger/"+plotted.name+" over budget", monitor.GradeOf(worst, plotted.budget) == monitor.Over)
	f.chart.draw(plotted.name, plotted.budget, worst)
}
