package scripting

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

func (p *Panel) drawTabs() {
	var paths []string
	for _, each := range p.tabs {
		paths = append(paths, each.Path)
	}
	p.bar.Draw("scripts", func() {
		if p.bar.Page("Docs", p.current == nil) {
			p.current = nil
		}
		p.Kit.Mark("script", "Docs")
		for _, each := range slices.Clone(p.tabs) {
			chosen, closed := p.bar.File(ui.FileTab{Path: each.Path, Serial: each.serial, Dirty: each.Dirty(), Front: each == p.current}, paths)
			p.Kit.Mark("script", each.Path)
			ui.Tooltip(each.Path)
			if chosen {
				p.current = each
			}
			if closed {
				p.askToClose(each)
			}
		}
	})
}

func (p *Panel) drawToolbar() {
	for index, button := range [][3]string{
		{"New", "script.new", "Make a script."},
		{"Open", "script.open", "Open a script. A double click in the Content Browser does too."},
		{"Save all", "script.saveAll", "Ctrl+Shift+S. Ctrl+S saves this script alone."},
		{"Find", "script.find", "Ctrl+F, or Ctrl+H to replace."},
		{"Format", "script.format", "Alt+Shift+F. Indents by block depth, and tidies whitespace."},
	} {
		if index > 0 {
			ui.Flow(p.Kit.Px(64))
		}
		imgui.BeginDisabledV(!p.Document.Enabled(button[1]))
		if p.Kit.Button(button[0]) {
			p.Run(button[1])
		}
		imgui.EndDisabled()
		ui.Tooltip(button[2])
	}
	ui.Flow(p.Kit.Px(80))
	p.Kit.Tick("on save", &p.kept.FormatOnSave)
	ui.Tooltip("Format each script as it is saved.")
}

func (p *Panel) askLine(script *tab) {
	typed := strconv.Itoa(script.Buffer.Cursor().Line + 1)
	p.Ask(panel.Question{
		Title: "Go to line", Text: fmt.Sprintf("%s has %d lines.", script.Path, len(script.Buffer.Lines())), Field: &typed,
		Answers: []panel.Answer{{Label: "Go", Then: func() {
			if line, err := strconv.Atoi(strings.TrimSpace(typed)); err == nil && line > 0 {
				script.goToLine(line)
			} else {
				p.Toast(fmt.Sprintf("%q is not a line number.", typed))
			}
		}}},
	})
}

// row is a line of a list that can be clicked: where something is, and what.
func (p *Panel) row(id int, where string, color ui.Color, what string, indent float32) (clicked bool) {
	corner := imgui.CursorScreenPos()
	clicked = imgui.SelectableBool("##" + strconv.Itoa(id))
	ui.Paint(corner, ui.Dim, where)
	ui.Paint(corner.Add(imgui.Vec2{X: max(indent, ui.Width(where)+p.Kit.Px(10))}), color, what)
	return clicked
}

// listHeight is the room that a list takes under the code, of which it leaves most.
func listHeight(rows int) float32 {
	const mostShare = 0.25
	return min(float32(rows)*imgui.TextLineHeightWithSpacing(), imgui.WindowHeight()*mostShare)
}
