// Package berth is where a plugin runs: in a process of its own, or in a test's.
package berth

import (
	"io"
	"os"

	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// Berth stands in for what a host gives a process.
type Berth struct {
	// Files are the descriptors that a process would inherit, the desk last. They become the plugin's.
	Files []*os.File
	// Stderr takes the plugin's log, and the trace of its panic.
	Stderr io.Writer
	// Serve is given the plugin's control methods, and returns at once.
	Serve func(methods ...control.Method)
}
