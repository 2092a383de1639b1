//go:build cgo

// Package pane shows a game in a rectangle of a window that holds other things too. A [Pane]
// is the game's window: it has a picture of its own, and hears only the input that is meant for it.
// Any number of panes share one window and its renderer.
package pane

import (
	"image"

	"github.com/bulkhead-engine/bulkhead/host/internal/render"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/window"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// Pane is a game.Window. It belongs to the main goroutine.
type Pane struct {
	// Presented, unless it is nil, is called after each of the game's pictures, also those drawn while a child is late.
	Presented func()
	// Paint, unless it is nil, draws in place of the renderer. It may leave the last picture as it is.
	Paint func(frame *view.Frame, target *render.Target) view.Counts

	window *window.Window
	// target is nil until the first picture.
	target *render.Target
	size   image.Point
	router router
	// wanted is the game's wish to lock the mouse, and overruled whether the user has reversed it.
	wanted, overruled bool
	locked            bool
}

// New returns a pane that is out of sight until it is placed.
func New(shown *window.Window) *Pane {
	width, height := shown.Size()
	return &Pane{window: shown, size: image.Pt(width, height)}
}

// Place says where the pane is and what it may hear, until the next call.
func (p *Pane) Place(place Place) {
	p.router.place = place
	if !place.Bounds.Empty() {
		p.size = place.Bounds.Size()
	}
	p.settleMouse()
}

// Offer gives the pane what the window has polled. Call it once for each poll.
func (p *Pane) Offer(polled *protocol.Input) {
	p.router.offer(polled, p.locked)
}

// Poll replaces input with the game's share of what was offered since the last Poll.
func (p *Pane) Poll(input *protocol.Input) {
	p.router.take(input)
	input.Width, input.Height = float64(p.size.X), float64(p.size.Y)
}

// SetMouseLocked takes the game's wish, which is granted while the pane has the keyboard.
func (p *Pane) SetMouseLocked(locked bool) {
	p.wanted, p.overruled = locked, false
	p.settleMouse()
}

// ToggleCapture frees a mouse that the game has locked, or locks a free one, until the game's wish changes.
func (p *Pane) ToggleCapture() {
	p.overruled = !p.overruled
	p.settleMouse()
}

// Captured reports whether the mouse is locked to this pane.
func (p *Pane) Captured() bool {
	return p.locked
}

// ForgetCapture undoes ToggleCapture.
func (p *Pane) ForgetCapture() {
	p.SetMouseLocked(p.wanted)
}

func (p *Pane) settleMouse() {
	// It asks again while it has the mouse, since the pane that had it before may let go later.
	if locked := p.router.place.Keyboard && p.wanted != p.overruled; locked || p.locked {
		p.locked = locked
		p.window.SetMouseLocked(locked)
	}
	p.router.still = p.wanted && !p.locked
}

// Draw draws a frame at the pane's size, unless the pane is out of sight.
func (p *Pane) Draw(frame *view.Frame) view.Counts {
	if p.router.place.Bounds.Empty() || !p.fit() {
		return view.Counts{}
	}
	if p.Paint != nil {
		return p.Paint(frame, p.target)
	}
	return p.window.Renderer().Draw(frame, p.target)
}

// fit reports whether there is a target. At a size that the driver refuses, the old one stays.
func (p *Pane) fit() bool {
	if p.target != nil && image.Pt(p.target.Size()) == p.size {
		return true
	}
	const smoothSamples = 4
	samples := smoothSamples
	if p.window.Renderer().Software() {
		samples = 1
	}
	if resized, err := render.NewTarget(p.size.X, p.size.Y, samples); err == nil {
		p.Close()
		p.target = resized
	}
	return p.target != nil
}

// Texture returns the OpenGL texture of the latest picture, bottom row first, or 0 before there is one.
func (p *Pane) Texture() uint32 {
	if p.target == nil {
		return 0
	}
	return p.target.Texture()
}

// Present calls Presented.
func (p *Pane) Present() {
	if p.Presented != nil {
		p.Presented()
	}
}

// Closed is always false: closing the window is its owner's business.
func (p *Pane) Closed() bool {
	return false
}

// Size returns the size in pixels that the pane last had in sight.
func (p *Pane) Size() (width, height int) {
	return p.size.X, p.size.Y
}

// Density returns the window's pixels to a point.
func (p *Pane) Density() float64 {
	return p.window.Density()
}

// Clipboard returns the text on the desktop's clipboard.
func (p *Pane) Clipboard() string {
	return p.window.Clipboard()
}

// SetClipboard puts text on the desktop's clipboard.
func (p *Pane) SetClipboard(text string) {
	p.window.SetClipboard(text)
}

// Close frees the picture.
func (p *Pane) Close() {
	if p.target != nil {
		p.target.Close()
		p.target = nil
	}
}
