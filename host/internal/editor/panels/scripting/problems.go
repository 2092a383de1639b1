package scripting

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/assist"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/codeview"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/text"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
)

// failures is the last error that each script raised in the game, until it is reloaded or played afresh.
type failures struct {
	log    *logbook.View
	latest map[string]logbook.Entry
	// serial and count are those of the last line that was read.
	serial uint64
	count  int
}

func newFailures(book *logbook.Book) failures {
	return failures{log: book.Tail().View(), latest: map[string]logbook.Entry{}}
}

func (f *failures) follow() {
	f.log.Refresh(logbook.Filter{})
	fresh := f.log.Len()
	for fresh > 0 && f.log.Line(fresh-1).Serial >= f.serial {
		fresh--
	}
	for index := fresh; index < f.log.Len(); index++ {
		line := f.log.Line(index)
		switch {
		case line.Script == "" || line.Serial == f.serial && line.Count == f.count:
		case line.Level >= zerolog.ErrorLevel:
			f.latest[line.Script] = line.Entry
		case line.Line == 0 && line.Message == "reloaded":
			f.forget(line.Script)
		}
		f.serial, f.count = line.Serial, line.Count
	}
}

func (f *failures) forget(script string) {
	delete(f.latest, script)
}

// failure returns what stops a script: an error of syntax, or else the game's.
func (p *Panel) failure(script *tab) (problem assist.Problem, failed bool) {
	if len(script.problems) > 0 && script.problems[0].IsError {
		return script.problems[0], true
	}
	entry, failed := p.failures.latest[script.Path]
	return assist.Problem{Position: assist.Position{Line: max(entry.Line-1, 0)}, Message: entry.Message}, failed
}

func (t *tab) warnings() []assist.Problem {
	if slices.ContainsFunc(t.problems, func(problem assist.Problem) bool { return problem.IsError }) {
		return nil
	}
	return t.problems
}

func (p *Panel) markers(script *tab) []codeview.Marker {
	markers := script.view.Markers[:0]
	for _, warning := range script.warnings() {
		markers = append(markers, codeview.Marker{At: text.Position(warning.Position), Color: ui.Warning, Note: warning.Message})
	}
	if problem, failed := p.failure(script); failed {
		markers = append(markers, codeview.Marker{At: text.Position(problem.Position), Color: ui.Bad, Note: logbook.Headline(problem.Message)})
	}
	return markers
}

// drawBanners always takes a row for the error, so that the code does not jump as one comes and goes with typing.
func (p *Panel) drawBanners(script *tab) {
	if script.Conflict {
		imgui.AlignTextToFramePadding()
		ui.Text(ui.Warning, "This file has changed on disk.")
		if imgui.SameLine(); p.Kit.Button("Reload it") {
			p.Report(p.files.Reload(script.File))
		}
		if imgui.SameLine(); p.Kit.Button("Keep mine") {
			p.files.KeepEdits(script.File)
		}
	}
	if script.Missing {
		ui.Text(ui.Warning, "This file is no longer on disk. Ctrl+S writes it again.")
	}
	problem, failed := p.failure(script)
	if !failed {
		ui.Text(ui.Dim, script.Path)
		return
	}
	message := fmt.Sprintf("Line %d: %s", problem.Line+1, logbook.Headline(problem.Message))
	imgui.PushStyleColorVec4(imgui.ColHeader, ui.Bad.Alpha(0.16).Vec4())
	corner := imgui.CursorScreenPos()
	if imgui.SelectableBoolV("##error", true, 0, imgui.Vec2{}) {
		script.show(text.Position(problem.Position), text.Position(problem.Position))
	}
	imgui.PopStyleColor()
	ui.Tooltip(message)
	ui.Paint(corner, ui.Bad, message)
	p.Kit.Mark("scripting", "error")
	p.Kit.Fact("scripting/error", message)
}

func (p *Panel) stripHeight(script *tab) float32 {
	height := imgui.FrameHeightWithSpacing()
	if count := len(script.warnings()); count > 0 && p.kept.ShowWarnings {
		height += listHeight(count) + imgui.CurrentStyle().ItemSpacing().Y
	}
	return height
}

// drawStrip shows how many warnings there are and where the cursor is, and on a click the warnings themselves.
func (p *Panel) drawStrip(script *tab) {
	warnings, listed := script.warnings(), p.kept.ShowWarnings
	if ui.Chip(ui.Counted(len(warnings), "warning")+"###warnings", ui.Warning, len(warnings) > 0) {
		p.kept.ShowWarnings = !listed
	}
	p.Kit.Mark("scripting", "warnings")
	if script.checked == script.Buffer.Revision() {
		p.Kit.Fact("scripting/warnings", len(warnings))
	}
	cursor := script.Buffer.Cursor()
	status := fmt.Sprintf("Line %d, column %d    %s", cursor.Line+1, text.CellOf(script.Buffer.Lines()[cursor.Line], cursor.Column)+1, script.Spelling())
	imgui.SameLine()
	imgui.SetCursorPosX(imgui.CursorPosX() + max(imgui.ContentRegionAvail().X-ui.Width(status), 0))
	ui.Text(ui.Dim, status)
	if len(warnings) == 0 || !listed {
		return
	}
	if imgui.BeginChildStrV("warning list", imgui.Vec2{Y: listHeight(len(warnings))}, 0, 0) {
		for index := range p.Kit.Rows(len(warnings), imgui.TextLineHeightWithSpacing()) {
			at := text.Position(warnings[index].Position)
			if p.row(index, fmt.Sprint("Line ", at.Line+1), ui.Warning, warnings[index].Message, p.Kit.Px(64)) {
				script.show(at, at)
			}
			ui.Tooltip(warnings[index].Message)
			p.Kit.Mark("warning", warnings[index].Rule)
		}
	}
	imgui.EndChild()
}
