// Bulkhead-physics is the plugin in the physics slot. The host starts it.
package main

import (
	"github.com/bulkhead-engine/bulkhead/plugins/internal/adapter"
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver/native"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

func main() {
	sdk.Serve(newPlugin())
}

func newPlugin() *adapter.Plugin {
	return &adapter.Plugin{Backend: adapter.Backend{
		Name: "bulkhead-physics",
		Options: []decl.Field{{
			Name: "threads", Type: decl.Integer().Within(0, physics.MaxThreads), Default: value.Number(0),
			Doc: "How many threads share a tick; 0 is every core. The result is the same for any number.",
		}},
		Open: func(options decl.Values) (solver.World, error) {
			return native.Open(physics.Options{Threads: options.Get("threads").Int()})
		},
	}}
}
