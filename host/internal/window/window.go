//go:build cgo

package window

import (
	"image"
	"runtime"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/bulkhead-engine/bulkhead/host/internal/display"
	"github.com/bulkhead-engine/bulkhead/host/internal/render"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// smoothSamples is the samples a pixel of a picture with smoothed edges.
const smoothSamples = 4

// Only init is sure to run on the main thread, where window systems want their calls.
func init() {
	runtime.LockOSThread()
}

// Window is an open window and its renderer.
type Window struct {
	hidden   bool
	samples  int
	server   *display.Server // nil on the user's own display
	native   *glfw.Window
	renderer *render.Renderer
	target   *render.Target
	devices  devices
	settings settings
}

// Open opens a window. With no display to open it on, a hidden window starts
// one of its own and a visible one fails.
func Open(options Options) (*Window, error) {
	runtime.LockOSThread()
	w := &Window{hidden: options.Hidden}
	if err := w.open(options); err != nil {
		w.release()
		return nil, err
	}
	return w, nil
}

func (w *Window) open(options Options) (err error) {
	if w.server, err = connect(options.Hidden); err != nil {
		return err
	}
	if options.Fit && !options.Hidden {
		options.Width, options.Height = fitted(options.Width, options.Height)
	}
	if w.native, err = createNative(options); err != nil {
		return err
	}
	if w.renderer, err = render.New(); err != nil {
		return err
	}
	w.samples = w.chooseSamples(options.Samples)
	if w.target, err = render.NewTarget(options.Width, options.Height, w.samples); err != nil {
		return err
	}
	if !w.hidden {
		w.native.SetSize(options.Width, options.Height)
		w.native.Show()
		w.native.SwapBuffers() // Mesa resizes the window's own buffers only after a swap.
		glfw.SwapInterval(1)
		w.devices.listen(w.native)
	}
	return nil
}

func (w *Window) chooseSamples(asked int) int {
	switch {
	case asked > 0:
		return asked
	case w.renderer.Software() && !w.hidden:
		return 1
	default:
		return smoothSamples
	}
}

// Closed reports whether the user has asked to close the window.
func (w *Window) Closed() bool {
	return w.native.ShouldClose()
}

// Size returns the size of the picture in pixels. It follows a resized window at the next Draw.
func (w *Window) Size() (width, height int) {
	return w.target.Size()
}

// Draw draws a frame off screen, for Present to show or Capture to read.
func (w *Window) Draw(frame *view.Frame) view.Counts {
	if !w.hidden {
		w.followSize()
	}
	return w.renderer.Draw(frame, w.target)
}

// followSize makes the picture as large as the window. When it cannot, because
// the window is minimised or beyond the driver's limit, the old picture is stretched.
func (w *Window) followSize() {
	w.Picture(w.native.GetFramebufferSize())
}

// AwaitGPU takes over the part of Present's wait that is for the GPU. A GPU may go on with the last frame drawn,
// but not with the one before. A software renderer, or a hidden window, finishes both, as Present would have it do.
func (w *Window) AwaitGPU() {
	w.renderer.Await(!w.hidden && !w.renderer.Software())
}

// Present shows the last frame drawn, and waits for the display's refresh where
// the driver offers that. A hidden window only waits for the drawing to finish.
func (w *Window) Present() {
	if w.hidden {
		gl.Finish()
		return
	}
	w.target.Show(w.native.GetFramebufferSize())
	w.native.SwapBuffers()
}

// Capture returns a copy of the last frame drawn, before or after Present.
func (w *Window) Capture() image.Image {
	return w.target.Image()
}

// Describe names the graphics vendor, the device and the OpenGL version.
func (w *Window) Describe() string {
	return render.Describe()
}

// Close closes the window, and ends the display if Open started one. Calling it again does nothing.
func (w *Window) Close() {
	if w.native != nil {
		w.release()
	}
}

func (w *Window) release() {
	if w.native != nil {
		w.native.Destroy()
		w.native = nil
	}
	glfw.Terminate()
	if w.server != nil {
		w.server.Close()
	}
	runtime.UnlockOSThread()
}
