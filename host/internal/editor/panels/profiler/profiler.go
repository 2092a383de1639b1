// Package profiler is the Profiler panel: where frames go, by bucket, process, script and line.
package profiler

import (
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/monitor"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
)

// shownLines is how many of the hottest lines are listed.
const shownLines = 40

// Panel collects only while it is in sight, and samples Lua only while the lines are.
type Panel struct {
	editor           *panel.Editor
	kit              *ui.Kit
	watcher, sampler monitor.Watcher
	frozen, sampling bool

	buckets   []monitor.Share
	processes []perf.Process
	gpu       []timing.Cost
	spikes    monitor.Spikes
	// tally is of the frames that have been sampled, and lines its hottest.
	tally   perf.Tally
	sampled int
	lines   []perf.Line
}

// New returns the panel.
func New(editor *panel.Editor) *Panel {
	p, profiler := &Panel{editor: editor, kit: editor.Kit}, editor.Game.Perf()
	p.watcher = monitor.Watcher{Profiler: profiler, Wanted: perf.Watch{GPU: true, OnFrame: func(frame *perf.Frame) {
		if profiler.IsHitch(frame) {
			p.spikes.Add(frame)
		}
	}}}
	p.sampler = monitor.Watcher{Profiler: profiler, Wanted: perf.Watch{SampleEvery: perf.DefaultSampleEvery, OnSample: p.tally.Add, OnFrame: func(frame *perf.Frame) {
		if len(frame.Scripts) > 0 {
			p.sampled++
		}
	}}}
	return p
}

// Info describes the panel.
func (p *Panel) Info() panel.Info {
	return panel.Info{ID: "profiler", Title: "Profiler", Area: panel.BottomRight}
}

// Update starts and stops collecting.
func (p *Panel) Update(inSight bool) {
	p.watcher.Follow(inSight && !p.frozen)
	p.sampler.Follow(inSight && !p.frozen && p.sampling)
}

func (p *Panel) read() {
	profiler, slotOf := p.watcher.Profiler, map[string]string{}
	for _, slot := range p.editor.Game.Plugins().Slots() {
		for _, part := range slot.Manifest().Parts {
			slotOf[part] = slot.Name()
		}
	}
	buckets := monitor.Breakdown(profiler, slotOf)
	// Rows do not change places under the pointer.
	if imgui.IsWindowHoveredV(imgui.HoveredFlagsChildWindows | imgui.HoveredFlagsAllowWhenBlockedByActiveItem) {
		monitor.KeepOrder(buckets, p.buckets)
	}
	p.buckets, p.processes = buckets, profiler.Processes()
	p.gpu, _ = profiler.GPU()
	p.lines = p.tally.Hottest(p.lines, shownLines)
	for index := range p.lines {
		p.lines[index].Ms /= float64(max(p.sampled, 1))
	}
}

// Draw fills the window.
func (p *Panel) Draw() {
	if !p.frozen && p.watcher.Due(time.Now()) {
		p.read()
	}
	p.drawBar()
	if !imgui.BeginTabBar("tabs") {
		return
	}
	defer imgui.EndTabBar()
	page := func(title string, draw func()) bool {
		shown := p.kit.Page(title)
		if shown {
			draw()
			imgui.EndTabItem()
		}
		return shown
	}
	page("Buckets", p.drawBuckets)
	page("Processes", p.drawProcesses)
	page("Spikes", p.drawSpikes)
	p.sampling = page("Lines", p.drawLines)
	page("GPU", p.drawGPU)
}

// drawBar goes at the right end of the row of tabs, and leaves the cursor where it was.
func (p *Panel) drawBar() {
	accounted := 0.0
	for _, bucket := range p.buckets {
		accounted += bucket.Ms
	}
	summary, start := fmt.Sprintf("%.2f ms a frame, %d spikes", accounted, p.spikes.Count), imgui.CursorPos()
	indent := imgui.ContentRegionAvail().X - ui.Width(summary) - p.kit.Px(150)
	beside := indent > p.kit.Px(300)
	if beside {
		imgui.SetCursorPosX(start.X + indent)
	}
	imgui.AlignTextToFramePadding()
	ui.Text(ui.Dim, summary)
	imgui.SameLine()
	p.kit.Tick("Freeze", &p.frozen)
	imgui.SameLine()
	if p.kit.Button("Reset") {
		p.spikes, p.sampled, p.lines = monitor.Spikes{}, 0, nil
		p.tally.Empty()
	}
	ui.Tooltip("Forgets the spikes and the lines.")
	if beside {
		imgui.SetCursorPos(start)
	}
}

func (p *Panel) budget() float64 {
	return monitor.FrameBudget(p.editor.Game.App().Pacing())
}
