package prompt

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/assist"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/codeview"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/repl"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/text"
)

const (
	suggestionRows = 8
	// These widths are in points.
	namesWidth, docWidth = 170, 380
)

// suggestions is the list of names over the cursor. It is open while it has any.
type suggestions struct {
	found  []repl.Completion
	chosen int
	// browsed says that an arrow was pressed, after which Enter takes a name and does not run the entry.
	browsed bool
	// typed is what a name replaces, and ends at the cursor.
	typed text.Range
}

func (p *Panel) findSuggestions() {
	buffer := p.input.Buffer
	cursor := buffer.Cursor()
	p.suggestions = suggestions{}
	spans, _ := assist.Highlight(nil, buffer.Lines()[cursor.Line][:cursor.Column], p.input.State(cursor.Line))
	if last := len(spans) - 1; last >= 0 && spans[last].End == cursor.Column && (spans[last].Class == assist.String || spans[last].Class == assist.Comment) {
		return
	}
	typed, found := p.session.Complete(buffer.Slice(text.Range{To: cursor}))
	p.suggestions = suggestions{found: found, typed: text.Range{From: text.Position{Line: cursor.Line, Column: cursor.Column - len(typed)}, To: cursor}}
}

func (p *Panel) accept() {
	p.input.Buffer.Replace(p.suggestions.typed, p.suggestions.found[p.suggestions.chosen].Name)
	p.suggestions = suggestions{}
}

func (p *Panel) takeSuggestionKeys() (taken bool) {
	open, buffer := &p.suggestions, p.input.Buffer
	cursor := buffer.Cursor()
	indents := !buffer.Selection().Empty() || strings.TrimSpace(buffer.Lines()[cursor.Line][:cursor.Column]) == ""
	switch count := len(open.found); {
	case codeview.Take(imgui.ModCtrl | imgui.KeySpace):
		p.findSuggestions()
	case count == 0 && !indents && codeview.Take(imgui.KeyTab):
		if p.findSuggestions(); len(open.found) == 1 {
			p.accept()
		}
	case count == 0:
		return false
	case codeview.Take(imgui.KeyTab), open.browsed && codeview.TakeEnter(0):
		p.accept()
	case codeview.Take(imgui.KeyDownArrow):
		open.chosen, open.browsed = (open.chosen+1)%count, true
	case codeview.Take(imgui.KeyUpArrow):
		open.chosen, open.browsed = (open.chosen+count-1)%count, true
	case codeview.Take(imgui.KeyEscape):
		*open = suggestions{}
	default:
		return false
	}
	return true
}

// suggest opens the list after a dot, narrows it as the user types, and draws it.
func (p *Panel) suggest() {
	open, cursor := &p.suggestions, p.input.Buffer.Cursor()
	if p.input.Typed() && (len(open.found) > 0 || strings.HasSuffix(p.input.Buffer.Slice(text.Range{To: p.input.Buffer.WordStart()}), ".")) {
		p.findSuggestions()
	}
	if !p.input.Focused() || cursor != open.typed.To {
		*open = suggestions{}
	}
	p.kit.Fact("repl/suggestions", len(open.found))
	if len(open.found) == 0 {
		return
	}
	top, _ := p.input.Place(open.typed.From)
	top.X = max(min(top.X, imgui.MainViewport().Size().X-p.kit.Px(namesWidth+docWidth+20)), 0)
	imgui.SetNextWindowPosV(top.Sub(p.kit.Size(8, 4)), imgui.CondAlways, imgui.Vec2{Y: 1})
	if imgui.BeginTooltip() {
		open.draw(p.kit)
		imgui.EndTooltip()
	}
}

func (s *suggestions) draw(kit *ui.Kit) {
	imgui.PushFont(kit.Fonts.Mono, 0)
	imgui.BeginGroup()
	first := max(min(s.chosen-suggestionRows/2, len(s.found)-suggestionRows), 0)
	for index := first; index < min(first+suggestionRows, len(s.found)); index++ {
		name := s.found[index].Name
		imgui.SelectableBoolV(name, index == s.chosen, 0, imgui.Vec2{X: max(kit.Px(namesWidth), ui.Width(name))})
	}
	imgui.EndGroup()
	imgui.PopFont()
	chosen := s.found[s.chosen]
	kit.Fact("repl/suggested", chosen.Name)
	if chosen.Signature == "" {
		return
	}
	imgui.SameLineV(0, kit.Px(12))
	imgui.BeginGroup()
	codeview.Describe(kit, kit.Px(docWidth), chosen.Signature, chosen.Doc, chosen.Example)
	imgui.EndGroup()
}
