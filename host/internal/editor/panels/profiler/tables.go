package profiler

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/monitor"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
)

func number(title string) ui.Column {
	return ui.Column{Title: title, Width: 58, Right: true}
}

// branch fills a row's first cell. If it returns true, draw what is beneath and call imgui.TreePop.
func (p *Panel) branch(name string, flags imgui.TreeNodeFlags, leaf bool) bool {
	if imgui.TableNextColumn(); leaf {
		flags |= imgui.TreeNodeFlagsLeaf
	}
	shown := logbook.Headline(name)
	open := imgui.TreeNodeExStrV(ui.Label(strings.TrimPrefix(shown, perf.EditorPart)), flags|imgui.TreeNodeFlagsSpanAvailWidth)
	p.kit.Mark("profiler", name)
	p.kit.Fact("profiler/"+name, "listed")
	if ui.Width(shown) > imgui.ItemRectSize().X-imgui.TreeNodeToLabelSpacing() {
		ui.Tooltip(shown)
	}
	return open
}

func (p *Panel) drawBuckets() {
	if p.kit.Figures("buckets", ui.Column{Title: "Bucket"}, number("Mean ms"), number("Worst ms"), ui.Column{Title: "Of the budget", Width: 110, Right: true}) {
		p.drawShares(p.buckets, p.budget())
		imgui.EndTable()
	}
}

func (p *Panel) drawShares(shares []monitor.Share, budget float64) {
	for _, share := range shares {
		open := p.branch(share.Name, 0, len(share.Parts) == 0)
		ui.Ms(ui.Ink, share.Ms)
		ui.Ms(ui.BudgetColor(share.WorstMs, budget), share.WorstMs)
		ui.Gauge(share.Ms, budget, fmt.Sprintf("%.0f%%", 100*share.Ms/budget))
		if open {
			p.drawShares(share.Parts, budget)
			imgui.TreePop()
		}
	}
}

func (p *Panel) drawProcesses() {
	if !p.kit.Figures("processes", ui.Column{Title: "Process"}, number("CPU ms"), ui.Column{Title: "Worst ms", Width: 84, Right: true},
		ui.Column{Title: "Memory MB", Width: 84, Right: true}, number("Restarts"), number("Overruns"), number("Wait ms"), number("PID"), number("Kind")) {
		return
	}
	defer imgui.EndTable()
	for index := range p.processes {
		process := &p.processes[index]
		imgui.TableNextRow()
		imgui.PushIDStr(string(process.Kind))
		open := p.branch(process.Name, imgui.TreeNodeFlagsDefaultOpen, len(process.Scripts) == 0)
		ui.Ms(ui.Ink, process.CPUMs)
		limited(process.WorstPassMs, process.BudgetMs)
		limited(process.MemoryMB, process.MemoryLimitMB)
		ui.Right(ui.Warning, unlessZero(process.Restarts))
		ui.Right(ui.Warning, unlessZero(process.Overruns))
		ui.Ms(ui.Ink, process.WaitMs)
		ui.Right(ui.Dim, unlessZero(process.PID))
		ui.Right(ui.Dim, string(process.Kind))
		if open {
			p.drawScripts(process.Scripts)
			imgui.TreePop()
		}
		imgui.PopID()
	}
}

func (p *Panel) drawScripts(scripts []perf.Script) {
	budget := p.budget()
	for _, script := range scripts {
		imgui.TableNextRow()
		imgui.Indent()
		p.source(script.Path, script.Path, 0)
		imgui.Unindent()
		ui.Ms(ui.Ink, script.Ms)
		ui.Ms(ui.BudgetColor(script.WorstMs, budget), script.WorstMs)
	}
}

// source fills a cell with text that opens a file when it is double-clicked.
func (p *Panel) source(text, path string, line int) {
	ui.Cell(ui.Note, logbook.Headline(text))
	p.kit.Mark("profiler", text)
	ui.Tooltip(logbook.Headline(text))
	if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
		p.editor.OpenFile(path, line)
	}
}

func unlessZero(count int) string {
	if count == 0 {
		return ""
	}
	return strconv.Itoa(count)
}

func limited(amount, limit float64) {
	switch {
	case limit > 0:
		ui.Gauge(amount, limit, fmt.Sprintf("%.1f / %.0f", amount, limit))
	case amount > 0:
		ui.Gauge(amount, 0, fmt.Sprintf("%.1f", amount))
	default:
		imgui.TableNextColumn()
	}
}

func (p *Panel) drawSpikes() {
	if p.spikes.Count == 0 {
		ui.Wrapped(ui.Dim, "No frame has been a spike while this panel was in sight.")
	} else if p.kit.Figures("spikes", number("Frame"), number("ms"), ui.Column{Title: "What took a fifth of it or more"}) {
		for _, spike := range p.spikes.Latest {
			ui.Right(ui.Dim, strconv.FormatUint(spike.Frame, 10))
			ui.Ms(ui.Bad, spike.Ms)
			ui.Cell(ui.Ink, spike.Cause)
			ui.Tooltip(spike.Cause)
		}
		p.kit.Fact("profiler/spike", p.spikes.Latest[0].Cause)
		imgui.EndTable()
	}
}

func (p *Panel) drawLines() {
	if len(p.lines) == 0 {
		ui.Wrapped(ui.Dim, "Play the game to see its hottest lines of Lua. Sampling slows scripts while this tab is in sight.")
	} else if p.kit.Figures("lines", ui.Column{Title: "Line"}, ui.Column{Title: "Function"}, number("Mean ms"), number("Samples")) {
		for _, line := range p.lines {
			p.source(fmt.Sprintf("%s:%d", line.Path, line.Line), line.Path, line.Line)
			ui.Cell(ui.Dim, logbook.Headline(line.Function))
			ui.Ms(ui.Ink, line.Ms)
			ui.Right(ui.Dim, strconv.Itoa(line.N))
		}
		imgui.EndTable()
	}
}

func (p *Panel) drawGPU() {
	if len(p.gpu) == 0 {
		ui.Wrapped(ui.Dim, "The GPU has timed no picture yet.")
	} else if p.kit.Figures("passes", ui.Column{Title: "Pass"}, number("ms"), ui.Column{Title: "Of the budget", Width: 110, Right: true}) {
		budget := p.budget()
		for _, pass := range p.gpu {
			ui.Cell(ui.Ink, pass.Name)
			ui.Ms(ui.Ink, pass.Ms)
			ui.Gauge(pass.Ms, budget, fmt.Sprintf("%.0f%%", 100*pass.Ms/budget))
		}
		imgui.EndTable()
	}
}
