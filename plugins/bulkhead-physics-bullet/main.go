//go:build bullet

// Bulkhead-physics-bullet is another plugin for the physics slot, on the Bullet library. `make bullet` builds it.
package main

import (
	"github.com/bulkhead-engine/bulkhead/plugins/bulkhead-physics-bullet/internal/dynamics"
	"github.com/bulkhead-engine/bulkhead/plugins/internal/adapter"
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

func main() {
	sdk.Serve(newPlugin())
}

func newPlugin() sdk.Plugin {
	return &adapter.Plugin{Backend: adapter.Backend{
		Name:  "bulkhead-physics-bullet",
		Lacks: []decl.Lack{{Name: "frames", Reason: "all of its bodies are in the world's own frame, so planets neither pull nor carry them"}},
		Open:  func(decl.Values) (solver.World, error) { return dynamics.NewWorld(), nil },
	}}
}
