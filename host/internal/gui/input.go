package gui

import (
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// doubleClickSeconds is the most between two presses that select a word.
const doubleClickSeconds = 0.4

// pointer is what the mouse is doing to the widgets.
type pointer struct {
	over, held *widget
	// x and y are in points. They and layouts are what over was found for.
	x, y    float64
	layouts int
	locked  bool
	// sincePress and pressX tell a double click.
	sincePress, pressX float64
}

// Take acts on a frame's input, and removes from it what was meant for the GUI: a key or a
// button that it takes stays hidden until it is let go. A locked pointer touches no widget.
func (s *System) Take(input *protocol.Input, seconds float64, locked bool) {
	s.CatchUp()
	if len(s.shown) > 0 {
		s.takePointer(input, seconds, locked)
		s.takeKeys(input, seconds)
	}
	for word, taken := range s.taken {
		s.taken[word] &= input.Held[word]
		input.Held[word] &^= taken
		input.Pressed[word] &^= taken
		input.Released[word] &^= taken
	}
}

func (s *System) takePointer(input *protocol.Input, seconds float64, locked bool) {
	p := &s.pointer
	before := *p
	p.x, p.y, p.layouts, p.locked = input.MouseX/s.scale(), input.MouseY/s.scale(), s.counts.Layouts, locked
	if *p != before {
		if p.over = nil; !locked {
			p.over = s.hit(p.x, p.y)
		}
	}
	p.sincePress += seconds
	if p.over != nil {
		input.Scroll = 0
		for button := protocol.MouseLeft; button <= protocol.MouseMiddle; button++ {
			s.take(input, button)
		}
	}
	if p.held != nil && p.held == s.typing() && p.x != before.x {
		s.moveCaret(s.caretAtPointer(), true)
	}
	// A slow frame can hold the end of one click and the start of the next.
	if input.Released.Has(protocol.MouseLeft) {
		s.release()
	}
	if input.Pressed.Has(protocol.MouseLeft) {
		s.press(input.Held.Has(keyShift))
	}
	if !input.Held.Has(protocol.MouseLeft) {
		s.release()
	}
	if p.over != before.over || p.held != before.held {
		s.spoil(stalePaint)
	}
}

// take reports whether a key has been pressed, and keeps that from the game.
func (s *System) take(input *protocol.Input, key protocol.Key) bool {
	pressed := input.Pressed.Has(key)
	if pressed {
		s.taken.Set(key, true)
	}
	return pressed
}

func (s *System) press(extending bool) {
	p := &s.pointer
	if p.held = nil; p.over != nil && p.over.live {
		p.held = p.over
	}
	switch {
	case p.held != nil && p.held.kind == fieldKind:
		again := p.held == s.focus.widget
		s.setFocus(p.held)
		s.moveCaret(s.caretAtPointer(), extending && again)
		if again && p.sincePress < doubleClickSeconds && p.pressX == p.x {
			s.focus.editor.selectWord()
		}
	case s.typing() != nil:
		s.setFocus(nil)
	case s.focus.widget != nil && p.held != nil && p.held.focusable():
		// The mouse moves a menu's focus, but gives none to a button of a HUD, which would then take the game's keys.
		s.setFocus(p.held)
	}
	p.sincePress, p.pressX = 0, p.x
}

func (s *System) release() {
	p := &s.pointer
	if p.held != nil && p.held == p.over && p.held.live {
		s.Hook(p.held.node, protocol.HookClick)
	}
	p.held = nil
}

func (s *System) caretAtPointer() int {
	field := s.focus.widget
	return min(field.paragraph.CaretNear(s.pointer.x-s.textLeft(field)), len(s.focus.editor.characters))
}
