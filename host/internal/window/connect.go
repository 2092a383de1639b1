//go:build cgo

package window

import (
	"errors"
	"fmt"
	"os"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/bulkhead-engine/bulkhead/host/internal/display"
)

const (
	displayVariable = "DISPLAY"
	// placeholderSide is the size in pixels of a native window that is not shown,
	// and of a private display's screen. Pictures are drawn off screen at any size.
	placeholderSide = 64
)

// connect starts GLFW on the user's display. Failing that, for a hidden window,
// it starts GLFW on a private one, which it returns for the caller to close.
func connect(hidden bool) (*display.Server, error) {
	name, named := os.LookupEnv(displayVariable)
	if name != "" && startGLFW() {
		return nil, nil
	}
	if !hidden {
		cause := "DISPLAY is not set"
		if name != "" {
			cause = fmt.Sprintf("the display %q does not answer", name)
		}
		return nil, fmt.Errorf("cannot open a window: %s. Run from a desktop with X11 or XWayland, "+
			"or use `bulkhead shot` for a picture or `bulkhead run` to play without one", cause)
	}

	server, err := display.Start(placeholderSide, placeholderSide)
	if err != nil {
		return nil, err
	}
	// GLFW takes its display from the environment, and reads it only here.
	err = os.Setenv(displayVariable, server.Name())
	if err == nil && !startGLFW() {
		err = fmt.Errorf("the private display %s does not answer", server.Name())
	}
	if named {
		return server, errors.Join(err, os.Setenv(displayVariable, name))
	}
	return server, errors.Join(err, os.Unsetenv(displayVariable))
}

// startGLFW reports whether GLFW reached a display. The binding's Init returns
// nil when it did not, and the next call panics instead.
func startGLFW() (started bool) {
	defer func() {
		if recover() != nil {
			started = false
		}
	}()
	if glfw.Init() != nil {
		return false
	}
	glfw.DefaultWindowHints()
	return true
}

// createNative makes a window that is not yet shown, and makes its context
// current. G3N's own window is not used: it opens once in a process's life, and
// forces eight samples a pixel on a framebuffer that is only copied to.
func createNative(options Options) (*glfw.Window, error) {
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHintString(glfw.X11ClassName, "Bulkhead")
	glfw.WindowHintString(glfw.X11InstanceName, "bulkhead")
	native, err := glfw.CreateWindow(placeholderSide, placeholderSide, options.Title, nil, nil)
	if native == nil {
		if err == nil {
			err = errors.New("the display refused")
		}
		return nil, fmt.Errorf("cannot open an OpenGL 3.3 window: %w. "+
			"Install a graphics driver (Debian and Ubuntu: apt install libgl1-mesa-dri)", err)
	}
	native.MakeContextCurrent()
	return native, nil
}
