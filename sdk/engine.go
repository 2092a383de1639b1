package sdk

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// Engine is a plugin's view of the engine. It lasts as long as the plugin.
type Engine struct {
	world   World
	options decl.Values
	seed    uint64
	layers  []Layer
	log     *slog.Logger
	uses    []string
	child   *control.Child
	meshes  meshes
	// notices is what has been published since the host was last told.
	notices []wire.Notice
	encoder wire.Encoder
}

// World returns the world.
func (e *Engine) World() *World {
	return &e.world
}

// Options returns the plugin's options from project.toml.
func (e *Engine) Options() decl.Values {
	return e.options
}

// Seed returns the run's seed. A plugin that draws all its randomness from it
// behaves the same on every run.
func (e *Engine) Seed() uint64 {
	return e.seed
}

// Layer is one of the project's layers, and its row of the collision matrix.
type Layer = control.Layer

// Layers returns the project's layers, of which there are at most 32. The first is "Default".
func (e *Engine) Layers() []Layer {
	return e.layers
}

// Log returns a logger whose lines appear in the host's log under the plugin's
// slot. A line at the error level makes the run fail. Any goroutine may use it.
func (e *Engine) Log() *slog.Logger {
	return e.log
}

// Query calls a read-only function of the plugin in another slot, which the
// manifest must list under Uses. It works in phases and answers, not in Start.
// If that plugin has died or hung, the call waits while the host restarts it.
func (e *Engine) Query(slot, function string, arguments ...value.Value) ([]value.Value, error) {
	if !slices.Contains(e.uses, slot) {
		return nil, fmt.Errorf("%s: the manifest does not list the slot %q under Uses", function, slot)
	}
	results, err := e.child.Query(slot, &wire.Call{Function: function, Arguments: arguments})
	if errors.Is(err, control.ErrNoLink) {
		return nil, fmt.Errorf("%s: the slot %s: %w", function, slot, ErrNoPlugin)
	}
	return results, err
}

// relink waits while the host restarts the plugin in a slot, and returns a new link to it.
func (e *Engine) relink(slot string) (*shm.Link, error) {
	e.meshes.mutex.Lock()
	defer e.meshes.mutex.Unlock()
	return e.meshes.desk.Link(slot)
}
