//go:build cgo

package window

import "github.com/go-gl/glfw/v3.3/glfw"

// fitted turns a size in points into one in pixels, no larger than the largest monitor has room for.
func fitted(width, height int) (fittedWidth, fittedHeight int) {
	var roomWidth, roomHeight int
	var density float32
	for _, monitor := range glfw.GetMonitors() {
		if _, _, across, down := monitor.GetWorkarea(); across*down > roomWidth*roomHeight {
			roomWidth, roomHeight = across, down
			density, _ = monitor.GetContentScale()
		}
	}
	if roomWidth == 0 {
		return width, height
	}
	pixels := func(points int) int { return int(float32(points) * max(density, 1)) }
	return min(pixels(width), roomWidth), min(pixels(height), roomHeight)
}

// Density returns how many pixels the desktop gives a point: 1 on an ordinary
// screen, and 2 on a HiDPI one. A hidden window says 1, so that its pictures are the same everywhere.
func (w *Window) Density() float64 {
	if w.hidden {
		return 1
	}
	density, _ := w.native.GetContentScale()
	return max(float64(density), 1)
}

// Clipboard returns the text on the desktop's clipboard, or "".
func (w *Window) Clipboard() string {
	return w.native.GetClipboardString()
}

// SetClipboard puts text on the desktop's clipboard.
func (w *Window) SetClipboard(text string) {
	w.native.SetClipboardString(text)
}
