package codeview

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/assist"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

// colors is how far the text has been read for highlighting.
type colors struct {
	// read is the lines from the top as they were at revision, and after is the state that each left.
	read     []string
	after    []assist.State
	revision uint64
	spans    []assist.Span
}

// State returns the highlighter's state at the start of a line. It reads on from the first line that has changed.
func (v *View) State(line int) (state assist.State) {
	lines := v.Buffer.Lines()
	if v.revision != v.Buffer.Revision() {
		same := 0
		for same < min(len(v.read), len(lines)) && v.read[same] == lines[same] {
			same++
		}
		v.read, v.after, v.revision = v.read[:same], v.after[:same], v.Buffer.Revision()
	}
	if known := min(line, len(v.read)); known > 0 {
		state = v.after[known-1]
	}
	for next := len(v.read); next < line; next++ {
		v.spans, state = assist.Highlight(v.spans[:0], lines[next], state)
		v.read, v.after = append(v.read, lines[next]), append(v.after, state)
	}
	return state
}

// inks returns the colour at each column of a line. The columns must be asked for in order.
func (v *View) inks(line int) func(column int) ui.Color {
	var spans []assist.Span
	if !v.Plain {
		state := v.State(line)
		v.spans, _ = assist.Highlight(v.spans[:0], v.Buffer.Lines()[line], state)
		spans = v.spans
	}
	return func(column int) ui.Color {
		for len(spans) > 0 && spans[0].End <= column {
			spans = spans[1:]
		}
		if len(spans) == 0 || spans[0].Start > column {
			return ui.Ink
		}
		return ColorOf(spans[0].Class)
	}
}

// ColorOf returns the colour of a class of Lua.
func ColorOf(class assist.Class) ui.Color {
	switch class {
	case assist.Keyword:
		return ui.Violet
	case assist.Number:
		return ui.Accent
	case assist.String:
		return ui.Good
	case assist.Comment:
		return ui.Dim
	case assist.Directive:
		return ui.Warning
	case assist.Call:
		return ui.Note
	case assist.Member:
		return 0x8fd3d8ff
	case assist.Symbol:
		return 0xaab3c2ff
	}
	return ui.Ink
}
