//go:build cgo

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/bulkhead-engine/bulkhead/host/internal/render"
)

// Native returns GLFW's window, for a program that draws an interface of its own
// about the game's picture. A callback that it sets must call the one that it replaces.
func (w *Window) Native() *glfw.Window {
	return w.native
}

// Renderer returns the renderer of the window's context.
func (w *Window) Renderer() *render.Renderer {
	return w.renderer
}

// Picture returns the window's target at a size that need not be the window's.
// If the driver refuses that size, it keeps the one that it had.
func (w *Window) Picture(width, height int) *render.Target {
	if oldWidth, oldHeight := w.target.Size(); width != oldWidth || height != oldHeight {
		if resized, err := render.NewTarget(width, height, w.samples); err == nil {
			w.target.Close()
			w.target = resized
		}
	}
	return w.target
}
