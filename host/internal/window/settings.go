//go:build cgo

package window

import (
	"image"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

// settings is what has been applied to a window.
type settings struct {
	project.Window

	applied bool
	// place is where the window was before it went fullscreen.
	place image.Point
	// resized is the last size that it had as a window.
	resized   image.Point
	refreshHz float64
}

// Apply makes the window as wanted, and writes back the size that the player has
// given it. It returns the display's refresh rate, or 0. Unless something has
// changed it asks nothing of the display.
func (w *Window) Apply(wanted *project.Window) (refreshHz float64) {
	was := w.settings.Window
	first := !w.settings.applied
	if first {
		was.Width, was.Height = w.native.GetSize()
		w.native.SetSizeCallback(w.onResize)
		w.settings.resized = image.Pt(was.Width, was.Height)
	}
	if wanted.Title != was.Title {
		w.native.SetTitle(strings.ReplaceAll(wanted.Title, "\x00", ""))
	}
	switch {
	case wanted.Fullscreen != was.Fullscreen:
		w.setFullscreen(wanted)
		w.settings.resized = image.Pt(wanted.Width, wanted.Height)
	case wanted.Fullscreen:
	case wanted.Width != was.Width || wanted.Height != was.Height:
		w.native.SetSize(wanted.Width, wanted.Height)
		w.settings.resized = image.Pt(wanted.Width, wanted.Height)
	default:
		wanted.Width, wanted.Height = w.settings.resized.X, w.settings.resized.Y
	}
	if first || wanted.VSync != was.VSync || wanted.Fullscreen != was.Fullscreen {
		interval := 0
		if wanted.VSync {
			interval = 1
		}
		glfw.SwapInterval(interval)
		if _, mode := w.monitor(); mode != nil {
			w.settings.refreshHz = float64(mode.RefreshRate)
		}
	}
	w.settings.Window, w.settings.applied = *wanted, true
	return w.settings.refreshHz
}

func (w *Window) onResize(_ *glfw.Window, width, height int) {
	if w.native.GetMonitor() == nil && width > 0 && height > 0 {
		w.settings.resized = image.Pt(width, height)
	}
}

// setFullscreen keeps the monitor's own mode, so nothing else on the desktop moves.
func (w *Window) setFullscreen(wanted *project.Window) {
	place := &w.settings.place
	if !wanted.Fullscreen {
		w.native.SetMonitor(nil, place.X, place.Y, wanted.Width, wanted.Height, glfw.DontCare)
		return
	}
	monitor, mode := w.monitor()
	if wanted.Fullscreen = mode != nil; wanted.Fullscreen {
		place.X, place.Y = w.native.GetPos()
		w.native.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
}

// monitor returns the monitor that holds the window's centre, or else the first, with its mode. With none it returns nils.
func (w *Window) monitor() (found *glfw.Monitor, foundMode *glfw.VidMode) {
	centre := image.Pt(w.native.GetPos()).Add(image.Pt(w.native.GetSize()).Div(2))
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		if mode != nil && (found == nil || centre.In(image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos())))) {
			found, foundMode = monitor, mode
		}
	}
	return found, foundMode
}
