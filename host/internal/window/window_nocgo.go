//go:build !cgo

package window

import (
	"errors"
	"image"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// Window cannot be had in a build without cgo. Its methods exist so that
// callers compile unchanged.
type Window struct{}

// Open always fails in this build.
func Open(Options) (*Window, error) {
	return nil, errors.New("this bulkhead was built without cgo, so it cannot draw: " +
		"use `bulkhead run`, or build it with `make build`")
}

// Poll does nothing.
func (*Window) Poll(*protocol.Input) {}

// SetMouseLocked does nothing.
func (*Window) SetMouseLocked(bool) {}

// Apply does nothing.
func (*Window) Apply(*project.Window) (refreshHz float64) { return 0 }

// Closed reports true.
func (*Window) Closed() bool { return true }

// Size returns zeros.
func (*Window) Size() (width, height int) { return 0, 0 }

// Draw does nothing.
func (*Window) Draw(*view.Frame) view.Counts { return view.Counts{} }

// AwaitGPU does nothing.
func (*Window) AwaitGPU() {}

// Present does nothing.
func (*Window) Present() {}

// Capture returns an empty image.
func (*Window) Capture() image.Image { return &image.RGBA{} }

// Describe returns an empty string.
func (*Window) Describe() string { return "" }

// Close does nothing.
func (*Window) Close() {}
