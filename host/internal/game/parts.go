package game

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/stage"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
)

// World returns the game's nodes.
func (g *Game) World() *world.World {
	return g.world
}

// Meter returns what times the game's frames, so that a tool can name its own work in them.
func (g *Game) Meter() *timing.Meter {
	return g.meter
}

// Scripts returns what runs the game's scripts, or nil before Begin.
func (g *Game) Scripts() *scripts.Director {
	return g.scripts
}

// Stage returns what builds the game's nodes. Call it after Begin.
func (g *Game) Stage() *stage.Stage {
	return g.scripts.Stage
}

// Files returns the project.
func (g *Game) Files() *project.Project {
	return g.files
}

// Book returns the game's log.
func (g *Game) Book() *logbook.Book {
	return g.book
}

// Seed returns what the game's randomness comes from.
func (g *Game) Seed() uint64 {
	return g.options.Seed
}

// Plugins returns the game's plugins: to swap one, to list them, or to observe the calls that change them.
func (g *Game) Plugins() *slots.Set {
	return g.plugins
}

// Catalog returns the components of the host and of the plugins.
func (g *Game) Catalog() *component.Catalog {
	return g.catalog
}
