package cli

import (
	"runtime"

	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// version is the engine's version.
const version = "0.1.0"

type versionCommand struct{}

// Run prints the engine's version and the plugin protocol's.
func (versionCommand) Run(c *console) error {
	c.printf("bulkhead %s (plugin protocol %d, %s, %s/%s)\n", version, control.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return nil
}
