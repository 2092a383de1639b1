// Bulkhead-scatter is the plugin in the scatter slot. The host starts it.
package main

import (
	"github.com/bulkhead-engine/bulkhead/plugins/bulkhead-scatter/internal/adapter"
	"github.com/bulkhead-engine/bulkhead/sdk"
)

func main() {
	sdk.Serve(&adapter.Plugin{})
}
