// Package window owns the game's window: its OpenGL context, the pictures drawn
// into it, and the keyboard, mouse and gamepad.
//
// A process has one window at a time. Open it from the main goroutine, which
// this package keeps on the main thread, and make every call from there. In a
// build without cgo, [Open] returns an error.
package window

// Options says what window to open.
type Options struct {
	Title string
	// Width and Height are the size of the picture, in pixels.
	Width, Height int
	// Fit takes a visible window's size as points, and shrinks it to the room that the desktop has.
	Fit bool
	// Hidden draws off screen at exactly that size. It needs no display.
	Hidden bool
	// Samples is the samples a pixel, to smooth edges. Zero picks 4, or 1 for a
	// visible window on a software renderer, where smoothing is slow.
	Samples int
}
