package gui

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// blinkSeconds is how long the caret shows, and how long it hides.
const blinkSeconds = 0.53

func (e *editor) caretShows() bool {
	return int(e.idle/blinkSeconds)%2 == 0
}

func (s *System) moveCaret(to int, extending bool) {
	s.focus.editor.move(to, extending)
	s.spoil(stalePaint)
}

// takeTyping gives the focused field the whole keyboard but its function keys.
// Input does not keep the order within a frame, so shortcuts go first, then text, and then editing keys.
func (s *System) takeTyping(input *protocol.Input, seconds float64) {
	field, line := s.focus.widget, &s.focus.editor
	caret, anchor, showed := line.caret, line.anchor, line.caretShows()
	line.idle += seconds
	held := func(key protocol.Key) bool { return input.Held.Has(key) || input.Released.Has(key) }
	// AltGr, which types characters, is reported on some systems as Ctrl and Alt.
	command, extending := held(keyControl) && !held(keyAlt) || held(keySuper), held(keyShift)
	edited := input.Typed != ""
	if command {
		edited = s.takeShortcuts(input) || edited
	}
	if input.Typed != "" {
		line.insert(input.Typed, field.maxLength)
	}
	for side, keys := range [2][3]protocol.Key{{keyBackspace, keyLeft, keyHome}, {keyDelete, keyRight, keyEnd}} {
		direction := 2*side - 1
		if s.struck(input, keys[0]) {
			line.erase(direction, command)
			edited = true
		}
		if s.struck(input, keys[1]) {
			line.arrow(direction, command, extending)
		}
		if s.take(input, keys[2]) {
			line.move(side*len(line.characters), extending)
		}
	}
	if line.caret != caret || line.anchor != anchor || line.caretShows() != showed {
		s.spoil(stalePaint)
	}
	if edited && line.text() != field.text {
		s.store(field, line.text())
	}
	input.Typed = ""
	for each := keyA; each < padAccept; each++ {
		if each < keyF1 || each > keyF12 {
			s.take(input, each)
		}
	}
	if s.take(input, keyEnter) || s.take(input, padAccept) {
		s.Hook(field.node, protocol.HookSubmit, value.String(line.text()))
	}
	if s.take(input, keyEscape) || s.take(input, padCancel) {
		s.setFocus(nil)
	}
}

// takeShortcuts reports whether the text may have changed.
func (s *System) takeShortcuts(input *protocol.Input) (edited bool) {
	field, line := s.focus.widget, &s.focus.editor
	if s.take(input, keyA) {
		line.selectAll()
	}
	if cut := s.take(input, keyX); (cut || s.take(input, keyC)) && !field.secret && line.caret != line.anchor {
		if s.Clipboard.SetClipboard(line.selected()); cut {
			line.insert("", 0)
			edited = true
		}
	}
	if s.struck(input, keyV) {
		if pasted := s.Clipboard.Clipboard(); pasted != "" {
			line.insert(pasted, field.maxLength)
			edited = true
		}
	}
	return edited
}

// store writes what has been typed to the field's component, and tells its scripts.
func (s *System) store(field *widget, text string) {
	given, _ := s.World.Record(field.node).Component(protocol.WidgetComponent)
	if err := s.World.SetComponent(field.node, protocol.WidgetComponent, given.With("text", value.String(text))); err != nil {
		s.Fail(fmt.Sprintf("what was typed in %q was not kept: %v", s.World.Record(field.node).Name, err))
		s.focus.editor.follow(field.text)
		return
	}
	s.Hook(field.node, protocol.HookChange, value.String(text))
}

// textLeft returns where a field's line begins. A line too long for the focused field scrolls to show its caret.
func (s *System) textLeft(field *widget) float64 {
	inner, line := field.inner(), &s.focus.editor
	spare := inner.Width - field.paragraph.CaretX(longestText)
	if spare >= 0 || field != s.focus.widget {
		return inner.X + max(spare, 0)*field.align[across]
	}
	caret := field.paragraph.CaretX(line.caret)
	line.scroll = min(max(line.scroll, caret-inner.Width), caret, -spare)
	return inner.X - line.scroll
}
