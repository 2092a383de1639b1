//go:build cgo

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// devices gathers GLFW's events into the span that the next Poll hands over.
type devices struct {
	span protocol.Input
	keys map[glfw.Key]protocol.Key
	// down is the physical keys that are held. Both shift keys, for one, share a name.
	down  map[glfw.Key]bool
	pad   padButtons
	seats padSeats

	focused, locked bool
	// cursorX and cursorY are what the next motion is measured from, if tracking.
	cursorX, cursorY float64
	tracking         bool
}

// Poll replaces input with what the player did since the last Poll. A key
// tapped in between is both pressed and released, and losing the focus
// releases everything. A hidden window reports only its size.
func (w *Window) Poll(input *protocol.Input) {
	glfw.PollEvents()
	if !w.hidden {
		w.devices.readGamepads()
	}
	width, height := w.Size()
	w.devices.span.Width = float64(width)
	w.devices.span.Height = float64(height)
	*input = w.devices.span
	w.devices.span.BeginSpan()
}

// SetMouseLocked hides the pointer and keeps it in the window, for mouse look.
// Its position then stands still, and its motion is unbounded and unaccelerated.
// Asking for the state that it already has costs nothing.
func (w *Window) SetMouseLocked(locked bool) {
	if w.hidden || locked == w.devices.locked {
		return
	}
	mode := glfw.CursorNormal
	if locked {
		mode = glfw.CursorDisabled
	}
	w.native.SetInputMode(glfw.CursorMode, mode)
	w.devices.locked = locked
	w.devices.cursorX, w.devices.cursorY = w.native.GetCursorPos()
	w.devices.tracking = true
}

func (d *devices) listen(native *glfw.Window) {
	d.keys = keyboard()
	d.down = map[glfw.Key]bool{}
	d.pad = newPadButtons()
	if glfw.RawMouseMotionSupported() {
		native.SetInputMode(glfw.RawMouseMotion, glfw.True)
	}
	native.SetKeyCallback(d.onKey)
	native.SetMouseButtonCallback(d.onButton)
	native.SetCursorPosCallback(d.onMotion)
	native.SetCursorEnterCallback(func(*glfw.Window, bool) {
		// A pointer that leaves at one edge and returns at another did not cross the window.
		d.tracking = d.locked
	})
	native.SetScrollCallback(func(_ *glfw.Window, _, notches float64) {
		d.span.Scroll += notches
	})
	native.SetCharCallback(func(_ *glfw.Window, character rune) {
		d.span.Typed += string(character)
	})
	// GLFW itself sends a release for every held key and button when the focus goes.
	native.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		d.focused = focused
	})
}

// set records a key's state, and an edge if that is a change.
func (d *devices) set(key protocol.Key, held bool) {
	if d.span.Held.Has(key) == held {
		return
	}
	d.span.Held.Set(key, held)
	if held {
		d.span.Pressed.Set(key, true)
	} else {
		d.span.Released.Set(key, true)
	}
}

func (d *devices) onKey(_ *glfw.Window, physical glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
	key, named := d.keys[physical]
	if !named {
		return
	}
	if action == glfw.Release {
		delete(d.down, physical)
	} else {
		d.down[physical] = true
	}
	held := false
	for other := range d.down {
		held = held || d.keys[other] == key
	}
	d.set(key, held)
}

func (d *devices) onButton(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
	switch button {
	case glfw.MouseButtonLeft:
		d.set(protocol.MouseLeft, action == glfw.Press)
	case glfw.MouseButtonRight:
		d.set(protocol.MouseRight, action == glfw.Press)
	case glfw.MouseButtonMiddle:
		d.set(protocol.MouseMiddle, action == glfw.Press)
	}
}

func (d *devices) onMotion(_ *glfw.Window, x, y float64) {
	if d.tracking {
		d.span.MouseDeltaX += x - d.cursorX
		d.span.MouseDeltaY += y - d.cursorY
	}
	d.cursorX, d.cursorY = x, y
	d.tracking = true
	if !d.locked {
		d.span.MouseX, d.span.MouseY = x, y
	}
}
