// Bulkhead-space is the plugin in the space slot. The host starts it.
package main

import (
	"github.com/bulkhead-engine/bulkhead/plugins/bulkhead-space/internal/adapter"
	"github.com/bulkhead-engine/bulkhead/sdk"
)

func main() {
	sdk.Serve(&adapter.Plugin{})
}
