// Package stats is the Engine Stats panel: rates, counts and the configuration in force.
package stats

import (
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/telemetry"
	"github.com/bulkhead-engine/bulkhead/host/internal/monitor"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
)

// Panel collects only while it is in sight.
type Panel struct {
	editor  *panel.Editor
	watcher monitor.Watcher
	history monitor.History
	census  telemetry.Census

	rates          monitor.Rates
	scene, picture []telemetry.Figure
	configuration  []telemetry.Figure
}

// New returns the panel.
func New(editor *panel.Editor) *Panel {
	p := &Panel{editor: editor, configuration: telemetry.Configuration(&editor.Project.Config)}
	p.watcher = monitor.Watcher{Profiler: editor.Game.Perf(), Wanted: perf.Watch{OnFrame: func(frame *perf.Frame) { p.history.Add(frame, time.Now()) }}}
	return p
}

// Info describes the panel.
func (p *Panel) Info() panel.Info {
	return panel.Info{ID: "stats", Title: "Engine Stats", Area: panel.BottomRight}
}

// Update starts and stops collecting.
func (p *Panel) Update(inSight bool) {
	p.watcher.Follow(inSight)
}

// Draw fills the window.
func (p *Panel) Draw() {
	if now := time.Now(); p.watcher.Due(now) || p.rates.Frame.Hz == 0 {
		p.rates = p.history.Rates()
		p.scene = telemetry.Scene(&p.history, p.census.Archetypes(p.editor.Game.World(), now))
		p.picture = telemetry.Picture(&p.history.Counts)
	}
	p.drawRates()
	p.drawFigures("Scene", imgui.TreeNodeFlagsDefaultOpen, p.scene)
	p.drawFigures("Drawing", imgui.TreeNodeFlagsDefaultOpen, p.picture)
	p.drawFigures("Configuration", 0, p.configuration)
}

func (p *Panel) drawRates() {
	if !imgui.BeginTableV("rates", 3, imgui.TableFlagsSizingStretchSame|imgui.TableFlagsPadOuterX, imgui.Vec2{}, 0) {
		return
	}
	defer imgui.EndTable()
	row := func(name string, rate monitor.Rate, explanation string) {
		color := ui.Ink
		if rate.Hz == 0 {
			color = ui.Dim
		}
		ui.Cell(ui.Dim, name)
		ui.Tooltip(explanation)
		ui.Right(color, fmt.Sprintf("%.1f /s", rate.Hz))
		ui.Right(color, fmt.Sprintf("%.2f ms", rate.Ms))
		p.editor.Kit.Fact("stats/"+name+" runs", rate.Hz > 0)
	}
	row("Frame", p.rates.Frame, "Whole frames. An idle editor draws only a few a second.")
	row("Render", p.rates.Render, "The processor's side of drawing.")
	row("Logic", p.rates.Logic, "Scripts, plugins and all else that moves the game on, fixed steps included.")
	row("Fixed step", p.rates.Fixed, "One tick: fixedUpdate, physics and contacts.")
}

func (p *Panel) drawFigures(title string, flags imgui.TreeNodeFlags, figures []telemetry.Figure) {
	open := p.editor.Kit.Fold(title, nil, flags)
	p.editor.Kit.Mark("stats", title)
	if !open || !imgui.BeginTableV(title, 2, imgui.TableFlagsRowBg|imgui.TableFlagsSizingStretchProp|imgui.TableFlagsPadOuterX, imgui.Vec2{}, 0) {
		return
	}
	defer imgui.EndTable()
	imgui.TableSetupColumnV("name", imgui.TableColumnFlagsWidthStretch, 3, 0)
	imgui.TableSetupColumnV("value", imgui.TableColumnFlagsWidthStretch, 2, 0)
	for _, figure := range figures {
		ui.Cell(ui.Dim, figure.Name)
		ui.Right(ui.Ink, figure.Text)
		ui.Tooltip(figure.Name + ": " + figure.Text)
		p.editor.Kit.Fact("stats/"+figure.Name, figure.Text)
	}
}
