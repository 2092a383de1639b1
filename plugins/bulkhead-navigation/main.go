// Bulkhead-navigation is the plugin in the navigation slot. The host starts it.
package main

import (
	"github.com/bulkhead-engine/bulkhead/plugins/bulkhead-navigation/internal/adapter"
	"github.com/bulkhead-engine/bulkhead/sdk"
)

func main() {
	sdk.Serve(&adapter.Plugin{})
}
