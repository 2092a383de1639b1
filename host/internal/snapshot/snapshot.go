// Package snapshot is a whole game at one moment, and the file that holds one:
// the world, and what each plugin keeps beside it. Lua's variables are no part of it.
package snapshot

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/checkpoint"
	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/stage"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Snapshot never changes once it is made, so any goroutine may read it, and it can be restored many times.
type Snapshot struct {
	// Played is false before the first frame.
	Played bool
	// Time is the game time in seconds, and Owed how many ticks the simulation is behind it, from -1 to 0.
	Time, Owed float64
	Scene      stage.Current
	World      world.Image
	Plugins    []checkpoint.State
	Scripts    Scripts
}

// Scripts is what the host knows of the nodes that scripts have made.
type Scripts struct {
	// Epoch is the most processes that any group had been through.
	Epoch  uint32
	Groups []Group
	Added  []AddedScene
	// Variables is a dump of protocol.Variables.
	Variables value.Value
}

// Group is one script group's nodes.
type Group struct {
	Name  string
	Made  []world.Node
	Setup []Setup
}

// Setup is a subtree that a script's top-level code or start made, and will make again.
type Setup struct {
	Root, Owner world.Node
	Script      string
}

// AddedScene is a scene that was loaded beside the running one.
type AddedScene struct {
	Name  string
	Roots []world.Node
}

// Fit returns the snapshot's world as a game with this catalog can hold it, or says why it cannot.
func (s *Snapshot) Fit(catalog *component.Catalog) (*world.Image, error) {
	image := s.World
	image.Nodes = slices.Clone(image.Nodes)
	for index := range image.Nodes {
		record := &image.Nodes[index].Record
		if err := fitRecord(record, catalog); err != nil {
			return nil, fmt.Errorf("the node %s: %w", value.String(record.Name), err)
		}
	}
	if err := image.Check(); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return &image, nil
}

func fitRecord(record *table.Record, catalog *component.Catalog) error {
	record.Components = slices.Clone(record.Components)
	for index, held := range record.Components {
		checked, err := catalog.Check(held.Name, held.Fields)
		if err != nil {
			return err
		}
		record.Components[index].Fields = checked.Given()
	}
	slices.SortStableFunc(record.Components, func(a, b table.Component) int { return strings.Compare(a.Name, b.Name) })
	for _, script := range record.Scripts {
		if clean, err := project.CleanPath(script.Path); err != nil || clean != script.Path || script.Params.Kind() != value.KindTable && !script.Params.IsNil() {
			return fmt.Errorf("its script %s has a path or params that no scene could give it", value.String(script.Path))
		}
	}
	return nil
}

// orderly reports whether records could have come from a checkpoint.Store.
func orderly(records []wire.Record) bool {
	for index, record := range records {
		if record.Version < 1 || len(record.Data) > checkpoint.MaxRecordBytes || index > 0 && records[index-1].Key >= record.Key {
			return false
		}
	}
	return true
}
