// Package plugins is the Plugins panel: what fills each slot, with swap and restart.
package plugins

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/rack"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/monitor"
)

// errorBytes is how much of a failure is shown. The log has it all.
const errorBytes = 600

// Panel collects costs only while it is in sight.
type Panel struct {
	editor  *panel.Editor
	kit     *ui.Kit
	rack    *rack.Rack
	watcher monitor.Watcher
	rows    []rack.Row
	// changing has the rows read again at once.
	keep, changing bool
	// programs holds what was last found for each slot.
	programs map[string][]string
}

// New returns the panel.
func New(editor *panel.Editor) *Panel {
	p := &Panel{
		editor: editor, kit: editor.Kit, rack: rack.New(editor.Project, editor.Game.Plugins()),
		watcher: monitor.Watcher{Profiler: editor.Game.Perf()}, programs: map[string][]string{},
	}
	p.rack.Record = func(label string, deed action.Deed) { editor.Later(func() { editor.Document.Record(label, "", deed) }) }
	return p
}

// Info describes the panel.
func (p *Panel) Info() panel.Info {
	return panel.Info{ID: "plugins", Title: "Plugins", Area: panel.BottomRight}
}

// Update starts and stops collecting.
func (p *Panel) Update(inSight bool) {
	p.watcher.Follow(inSight)
}

// Draw fills the window.
func (p *Panel) Draw() {
	if !p.editor.Document.Busy() && (p.watcher.Due(time.Now()) || p.changing) {
		p.rows, p.changing = p.rack.Rows(p.watcher.Profiler.Processes()), false
	}
	for _, row := range p.rows {
		if err := p.rack.Job(row.Slot).Err; err != nil {
			if p.kit.IconButton("dismiss "+row.Slot, ui.IconCross, ui.Dim) {
				p.rack.Dismiss(row.Slot)
			}
			imgui.SameLine()
			ui.Wrapped(ui.Bad, logbook.Excerpt(strings.ReplaceAll(err.Error(), p.editor.Project.Dir+"/", "./"), errorBytes))
			p.kit.Fact("plugins/"+row.Slot+"/error", err)
		}
	}
	number := func(title string, width float32) ui.Column { return ui.Column{Title: title, Width: width, Right: true} }
	if !p.kit.Figures("slots", ui.Column{Title: "Slot", Width: 62}, ui.Column{Title: "Program"}, ui.Column{Title: "State", Width: 72}, ui.Column{Width: 116},
		number("Restarts", 52), number("CPU ms", 50), number("Wait ms", 50), number("MB", 34), number("PID", 52), number("Version", 50)) {
		return
	}
	for index := range p.rows {
		imgui.PushIDStr(p.rows[index].Slot)
		p.drawRow(&p.rows[index])
		imgui.PopID()
	}
	imgui.EndTable()
}

func (p *Panel) drawRow(row *rack.Row) {
	doing, color := p.rack.Job(row.Slot).Doing, ui.Good
	switch {
	case doing != "":
		color, p.changing = ui.Warning, true
		p.editor.Animate()
	case !row.Started:
		color = ui.Dim
	case row.PID == 0:
		color = ui.Bad
	}
	imgui.TableNextRow()
	ui.Cell(ui.Ink, row.Slot)
	ui.Cell(ui.Ink, logbook.Headline(row.Program()))
	ui.Tooltip(row.Describe())
	ui.Cell(color, cmp.Or(doing, row.State))
	p.kit.Fact("plugins/"+row.Slot, fmt.Sprintf("%s, %s, %d restarts", row.Program(), cmp.Or(doing, row.State), row.Restarts))
	if !row.Started {
		ui.Tooltip("Switch it on in Project Settings, and open the project again.")
		return
	}
	imgui.TableNextColumn()
	imgui.BeginDisabledV(doing != "")
	p.drawButtons(row.Slot)
	imgui.EndDisabled()
	ui.Right(ui.Ink, strconv.Itoa(row.Restarts))
	ui.Ms(ui.Ink, row.Cost.CPUMs)
	ui.Ms(ui.Ink, row.Cost.WaitMs)
	ui.Right(ui.Ink, fmt.Sprintf("%.0f", row.Cost.MemoryMB))
	ui.Right(ui.Dim, strconv.Itoa(row.PID))
	ui.Right(ui.Dim, logbook.Headline(row.Version))
}

func (p *Panel) drawButtons(slot string) {
	if imgui.SmallButton("Swap…") {
		imgui.OpenPopupStr("programs")
		go func() {
			found := p.rack.Programs(slot)
			p.editor.Later(func() { p.programs[slot] = found })
		}()
	}
	p.kit.Mark("plugins", slot, "swap")
	imgui.SameLine()
	if imgui.SmallButton("Restart") {
		p.changing = true
		p.editor.Later(func() { p.rack.Restart(slot) })
	}
	p.kit.Mark("plugins", slot, "restart")
	ui.Tooltip("Starts the same build again, with its state.")
	if imgui.BeginPopup("programs") {
		p.drawPrograms(slot)
		imgui.EndPopup()
	}
}
