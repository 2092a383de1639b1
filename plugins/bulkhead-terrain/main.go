// Bulkhead-terrain is the plugin in the terrain slot. The host starts it.
package main

import (
	"github.com/bulkhead-engine/bulkhead/plugins/bulkhead-terrain/internal/adapter"
	"github.com/bulkhead-engine/bulkhead/sdk"
)

func main() {
	sdk.Serve(&adapter.Plugin{})
}
