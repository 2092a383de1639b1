package scripting

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/codeview"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/text"
)

type field int

const (
	noField field = iota
	findField
	replaceField
)

// finder is the bar that finds and replaces.
type finder struct {
	shown, replacing bool
	query            text.Query
	replacement      string
	// focus is the field to give the keyboard to.
	focus field

	matches []text.Range
	found   finding
}

// finding is what a list of matches depends on.
type finding struct {
	buffer   *text.Buffer
	revision uint64
	query    text.Query
}

func (f *finder) matchesIn(buffer *text.Buffer) []text.Range {
	if !f.shown {
		return nil
	}
	if now := (finding{buffer, buffer.Revision(), f.query}); now != f.found {
		f.matches, f.found = buffer.Find(f.query), now
	}
	return f.matches
}

func (f *finder) open(script *tab, replacing bool) {
	if selected := script.Buffer.Selection(); !selected.Empty() && selected.From.Line == selected.To.Line {
		f.query.Text = script.Buffer.Slice(selected)
	}
	f.shown, f.replacing, f.focus = true, replacing, findField
}

func (f *finder) step(script *tab, backward bool) {
	if f.query.Text == "" {
		f.open(script, f.replacing)
	}
	f.shown = true
	script.Buffer.SelectMatch(f.matchesIn(script.Buffer), backward)
	script.view.Reveal()
}

// replace replaces the match that is selected, if one is, and goes on to the next.
func (f *finder) replace(script *tab) {
	if selected := script.Buffer.Selection(); slices.Contains(f.matchesIn(script.Buffer), selected) {
		script.Buffer.Replace(selected, f.replacement)
	}
	f.step(script, false)
}

func (p *Panel) closeFinder(script *tab) {
	p.finder.shown = false
	p.results.stop()
	script.view.Focus()
}

func (p *Panel) drawFinder(script *tab) {
	f := &p.finder
	if !f.shown {
		return
	}
	if f.focus != noField {
		imgui.SetNextWindowFocus()
	}
	rows := float32(1)
	if f.replacing {
		rows++
	}
	height := rows*imgui.FrameHeightWithSpacing() - imgui.CurrentStyle().ItemSpacing().Y
	defer imgui.EndChild()
	if !imgui.BeginChildStrV("find", imgui.Vec2{Y: height}, 0, imgui.WindowFlagsNoScrollbar) {
		return
	}
	// A field would take Escape to mean that its text is to be put back.
	if imgui.IsWindowFocused() && codeview.Take(imgui.KeyEscape) {
		imgui.InternalClearActiveID()
		p.closeFinder(script)
		return
	}
	width := min(max(imgui.ContentRegionAvail().X-p.Kit.Px(300), p.Kit.Px(80)), p.Kit.Px(320))
	p.drawFindRow(script, width)
	if f.replacing {
		p.drawReplaceRow(script, width)
	}
}

// drawField draws a field that keeps the keyboard after Enter.
func (p *Panel) drawField(which field, hint string, content *string, width float32) (changed, entered bool) {
	if imgui.InternalActiveID() == imgui.IDStr("##"+hint) {
		entered = imgui.IsKeyPressedBool(imgui.KeyEnter) || imgui.IsKeyPressedBool(imgui.KeyKeypadEnter)
	}
	if p.finder.focus == which {
		// A field that is active would keep its own copy of the text.
		imgui.InternalClearActiveID()
		imgui.SetKeyboardFocusHere()
		p.finder.focus = noField
	}
	imgui.CurrentIO().SetConfigInputTextEnterKeepActive(true)
	defer imgui.CurrentIO().SetConfigInputTextEnterKeepActive(false)
	imgui.SetNextItemWidth(width)
	changed = imgui.InputTextWithHint("##"+hint, hint, content, imgui.InputTextFlagsAutoSelectAll, nil)
	p.Kit.Mark("field", hint)
	return changed, entered
}

func (p *Panel) drawFindRow(script *tab, width float32) {
	f := &p.finder
	changed, entered := p.drawField(findField, "Find", &f.query.Text, width)
	imgui.SameLine()
	if ui.Chip("Aa", ui.Accent, f.query.MatchCase) {
		f.query.MatchCase, changed = !f.query.MatchCase, true
	}
	p.Kit.Mark("button", "Aa")
	ui.Tooltip("Match case")
	if changed {
		script.Buffer.MoveTo(script.Buffer.Selection().From, false)
		script.Buffer.SelectMatch(f.matchesIn(script.Buffer), false)
		script.view.Reveal()
	}
	if imgui.SameLine(); imgui.ArrowButton("previous", imgui.DirUp) || entered && imgui.CurrentIO().KeyShift() {
		f.step(script, true)
	}
	ui.Tooltip("Previous: Shift+Enter or Shift+F3")
	if imgui.SameLine(); imgui.ArrowButton("next", imgui.DirDown) || entered && !imgui.CurrentIO().KeyShift() {
		f.step(script, false)
	}
	ui.Tooltip("Next: Enter or F3")
	imgui.SameLine()
	toggled := ui.Chip("All scripts", ui.Accent, p.results.searching)
	p.Kit.Mark("button", "All scripts")
	ui.Tooltip("List every line of the project that matches.")
	if toggled && p.results.searching {
		p.results.stop()
	} else if toggled || changed && p.results.searching {
		p.searchAll(script)
	}
	if imgui.SameLine(); p.Kit.IconButton("close find", ui.IconCross, ui.Dim) {
		p.closeFinder(script)
	}
	imgui.SameLine()
	count := f.count(script.Buffer)
	ui.Text(ui.Dim, count)
	p.Kit.Fact("scripting/matches", count)
}

func (f *finder) count(buffer *text.Buffer) string {
	matches, selected := f.matchesIn(buffer), buffer.Selection()
	if index := text.FirstFrom(matches, selected.From); index < len(matches) && matches[index] == selected {
		return fmt.Sprintf("%d of %d", index+1, len(matches))
	}
	if f.query.Text == "" {
		return ""
	}
	return fmt.Sprintf("%d found", len(matches))
}

func (p *Panel) drawReplaceRow(script *tab, width float32) {
	f := &p.finder
	_, entered := p.drawField(replaceField, "Replace with", &f.replacement, width)
	if imgui.SameLine(); p.Kit.Button("Replace") || entered {
		f.replace(script)
	}
	if imgui.SameLine(); p.Kit.Button("Replace all") {
		p.Toast("Replaced " + ui.Counted(script.Buffer.ReplaceAll(f.query, f.replacement), "place"))
	}
}
