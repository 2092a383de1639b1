package gui

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

const (
	// A held key repeats after repeatDelay, every repeatInterval. Both are in seconds.
	repeatDelay    = 0.4
	repeatInterval = 0.05
	// stickPush is how far a stick must lean to move the focus.
	stickPush = 0.6
	// sidewaysCost is how much worse a point off to the side is than one straight ahead, when the focus moves.
	sidewaysCost = 4
)

var (
	keyShift, keyControl, keySuper, keyAlt = key("shift"), key("ctrl"), key("super"), key("alt")
	keyTab, keyEnter, keySpace, keyEscape  = key("tab"), key("enter"), key("space"), key("escape")
	keyLeft, keyRight, keyHome, keyEnd     = key("left"), key("right"), key("home"), key("end")
	keyBackspace, keyDelete                = key("backspace"), key("delete")
	keyA, keyC, keyV, keyX                 = key("a"), key("c"), key("v"), key("x")
	padAccept, padCancel                   = key("pad_a"), key("pad_b")
	keyF1, keyF12                          = key("f1"), key("f12")

	directions = [...]struct {
		key, pad protocol.Key
		way      pair
	}{
		{keyLeft, key("pad_left"), pair{-1, 0}},
		{keyRight, key("pad_right"), pair{1, 0}},
		{key("up"), key("pad_up"), pair{0, -1}},
		{key("down"), key("pad_down"), pair{0, 1}},
	}
)

func key(name string) protocol.Key {
	named, found := protocol.KeyNamed(name)
	if !found {
		panic("gui: the protocol has no key named " + name)
	}
	return named
}

// focus is the widget that has the keyboard and the gamepad.
type focus struct {
	widget *widget
	editor editor
	// home is the widget with autofocus that a key goes back to when none has the focus.
	home *widget
	// wanted is a node that a script has given the focus in this frame, perhaps before it was shown.
	wanted world.Node
	// pushed says that the key which pressed a button is still down.
	pushed bool
	// repeating is the last key that repeats, and wait the seconds until it does.
	repeating protocol.Key
	wait      float64
	lean      pair
}

// typing returns the field that has the focus, or nil.
func (s *System) typing() *widget {
	if focused := s.focus.widget; focused != nil && focused.kind == fieldKind {
		return focused
	}
	return nil
}

func (s *System) setFocus(to *widget) {
	if to == s.focus.widget {
		return
	}
	s.focus.widget, s.focus.editor, s.focus.pushed = to, editor{}, false
	if s.typing() != nil {
		s.focus.editor.follow(to.text)
		s.focus.editor.selectAll()
	}
	s.spoil(stalePaint)
}

// refocus lets go of widgets that have left the screen, and gives the focus to one that asks for it.
func (s *System) refocus() {
	gone := func(w *widget) bool { return w != nil && (s.widgetOf(w.node) != w || !w.live) }
	if gone(s.pointer.held) {
		s.pointer.held = nil
	}
	if gone(s.pointer.over) {
		s.pointer.over = nil
	}
	var arrived *widget
	s.focus.home = nil
	for _, each := range s.shown {
		if each.autofocus && each.focusable() {
			if s.focus.home = each; !each.wasLive {
				arrived = each
			}
		}
	}
	if focused := s.focus.widget; arrived != nil {
		s.setFocus(arrived)
	} else if gone(focused) || focused != nil && !focused.focusable() {
		s.setFocus(s.focus.home)
	}
}

// struck is take for a key that repeats while it is held.
func (s *System) struck(input *protocol.Input, key protocol.Key) bool {
	f := &s.focus
	if s.take(input, key) {
		f.repeating, f.wait = key, repeatDelay
		return true
	}
	if key == f.repeating && f.wait <= 0 && input.Held.Has(key) && s.taken.Has(key) {
		f.wait = repeatInterval
		return true
	}
	return false
}

func (s *System) takeKeys(input *protocol.Input, seconds float64) {
	f := &s.focus
	if f.widget == nil && f.home == nil {
		return
	}
	f.wait -= seconds
	if s.typing() != nil {
		s.takeTyping(input, seconds)
	} else if f.widget != nil {
		enter, space, accept := s.take(input, keyEnter), s.take(input, keySpace), s.take(input, padAccept)
		if enter || space || accept {
			s.Hook(f.widget.node, protocol.HookClick)
		}
		held := input.Held.Has(keyEnter) || input.Held.Has(keySpace) || input.Held.Has(padAccept)
		if pushed := held && (f.pushed || enter || space || accept); pushed != f.pushed {
			f.pushed = pushed
			s.spoil(stalePaint)
		}
	}
	if s.struck(input, keyTab) {
		s.tab(input.Held.Has(keyShift) || input.Released.Has(keyShift))
	}
	lean := leanOf(&input.Gamepad)
	for _, direction := range directions {
		movesCaret := s.typing() != nil && direction.way[across] != 0
		if !movesCaret && s.struck(input, direction.key) || s.struck(input, direction.pad) || lean == direction.way && lean != f.lean {
			s.step(direction.way)
		}
	}
	if f.lean = lean; f.widget != nil {
		input.Gamepad.LeftX, input.Gamepad.LeftY = 0, 0
	}
}

func leanOf(pad *protocol.Gamepad) pair {
	switch x, y := math.Abs(pad.LeftX), math.Abs(pad.LeftY); {
	case max(x, y) < stickPush:
		return pair{}
	case x > y:
		return pair{math.Copysign(1, pad.LeftX), 0}
	default:
		return pair{0, -math.Copysign(1, pad.LeftY)}
	}
}

// reachable reports whether a widget can have the focus and is not behind another, as it is under a dialogue.
func (s *System) reachable(w *widget) bool {
	if !w.focusable() || w.faded == 0 {
		return false
	}
	top := s.hit(w.rect().Centre())
	return top == w || !w.solid && top == nil
}

// tab moves the focus in the order of painting, and around at the end.
func (s *System) tab(backward bool) {
	from, count := slices.Index(s.shown, s.focus.widget), len(s.shown)
	if from < 0 {
		s.setFocus(s.focus.home)
		return
	}
	for steps := 1; steps < count; steps++ {
		place := from + steps
		if backward {
			place = from + count - steps
		}
		if next := s.shown[place%count]; s.reachable(next) {
			s.setFocus(next)
			return
		}
	}
}

// step moves the focus to the nearest widget that lies one way.
func (s *System) step(way pair) {
	from := s.focus.widget
	if from == nil {
		s.setFocus(s.focus.home)
		return
	}
	ahead, aside := across, down
	if way[across] == 0 {
		ahead, aside = down, across
	}
	best, least := from, math.Inf(1)
	for _, each := range s.shown {
		apart := func(axis int) float64 {
			return each.corner[axis] - from.corner[axis] + (each.extent[axis]-from.extent[axis])/2
		}
		gap := func(axis int) float64 { return math.Abs(apart(axis)) - (each.extent[axis]+from.extent[axis])/2 }
		// Widgets that overlap along the way by more than half are beside each other.
		beyond := apart(ahead)*way[ahead] > 0 && gap(ahead) > -min(each.extent[ahead], from.extent[ahead])/2
		if cost := gap(ahead) + sidewaysCost*max(gap(aside), 0); beyond && cost < least && s.reachable(each) {
			best, least = each, cost
		}
	}
	s.setFocus(best)
}
