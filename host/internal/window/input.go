//go:build cgo

package window

import "github.com/go-gl/glfw/v3.3/glfw"

type devices struct{}

func (d *devices) listen(*glfw.Window) {}
