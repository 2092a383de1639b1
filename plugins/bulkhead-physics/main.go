// Bulkhead-physics is the plugin in the physics slot. The host starts it.
package main

import (
	"github.com/bulkhead-engine/bulkhead/plugins/bulkhead-physics/internal/adapter"
	"github.com/bulkhead-engine/bulkhead/sdk"
)

func main() {
	sdk.Serve(&adapter.Plugin{})
}
