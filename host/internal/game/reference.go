package game

import "github.com/bulkhead-engine/bulkhead/host/internal/reference"

// Reference returns all that is declared by the engine and by the game's plugins.
func (g *Game) Reference() *reference.Reference {
	declared := reference.New(g.catalog.Declarations())
	for _, offered := range g.services.tables() {
		if !offered.Internal {
			declared.Add(offered.Name, offered.Doc, offered.Declarations())
		}
	}
	for _, slot := range g.plugins.Slots() {
		declared.Add(slot.Name(), "The functions of the plugin in the slot `"+slot.Name()+"`.", slot.Manifest().Functions)
	}
	return declared
}
