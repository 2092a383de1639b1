package game

import (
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
