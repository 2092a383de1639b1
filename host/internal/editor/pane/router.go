//go:build cgo

package pane

import (
	"image"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// Place is where a pane is in its window, and what it may hear there.
type Place struct {
	// Bounds is in the window's pixels. It is empty for a pane that is out of sight.
	Bounds image.Rectangle
	// Keyboard gives it the keys and the gamepad, and Pointer the mouse while that is within Bounds.
	Keyboard, Pointer bool
}

// router gathers a game's share of a window's input. The game hears a release for every press that it heard, and for no other.
type router struct {
	place Place
	// still keeps the mouse's motion from a game that would steer by it.
	still   bool
	pending protocol.Input
}

func (r *router) offer(polled *protocol.Input, captured bool) {
	bounds, held := r.place.Bounds, r.pending.Held
	var buttons, heard protocol.Keys
	for _, button := range []protocol.Key{protocol.MouseLeft, protocol.MouseRight, protocol.MouseMiddle} {
		buttons.Set(button, true)
	}
	over := captured || r.place.Pointer && image.Pt(int(polled.MouseX), int(polled.MouseY)).In(bounds)
	dragging := held[0]&buttons[0] != 0

	share := protocol.Input{Controls: protocol.Controls{MouseX: r.pending.MouseX, MouseY: r.pending.MouseY, Bus: polled.Bus}}
	if r.place.Keyboard {
		share.Typed, share.Gamepad, share.OtherGamepads = polled.Typed, polled.Gamepad, polled.OtherGamepads
		for word := range heard {
			heard[word] = ^buttons[word]
		}
	}
	if over || dragging {
		heard[0] |= buttons[0]
		share.MouseX, share.MouseY = polled.MouseX-float64(bounds.Min.X), polled.MouseY-float64(bounds.Min.Y)
		share.Scroll = polled.Scroll
		if !r.still {
			share.MouseDeltaX, share.MouseDeltaY = polled.MouseDeltaX, polled.MouseDeltaY
		}
	}
	for word := range heard {
		share.Pressed[word] = polled.Pressed[word] & heard[word]
		known := held[word] | share.Pressed[word]
		share.Held[word] = polled.Held[word] & heard[word] & known
		share.Released[word] = known & (polled.Released[word] | ^share.Held[word])
	}
	r.pending.Extend(&share)
}

func (r *router) take(input *protocol.Input) {
	*input = r.pending
	r.pending.BeginSpan()
}
