package game

import (
	"errors"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
)

// AddPlugin fills a new slot of a game that is being edited, as if --plugin had named the program, by its absolute path.
// So a game that is opened with this one's [Game.Options] has the slot too.
func (g *Game) AddPlugin(slot, program string) error {
	if g.scripts != nil || g.edited != nil {
		return errors.New("a slot cannot be added during play")
	}
	config := project.DefaultSlot(slot)
	if index := slices.IndexFunc(g.files.Config.Slots, func(known project.Slot) bool { return known.Name == slot }); index >= 0 {
		config = g.files.Config.Slots[index]
	}
	config.Use, config.Enabled = program, true
	if err := g.plugins.Add(slots.Choice{Config: config, Binary: program}); err != nil {
		return err
	}
	g.options.Plugins.Overrides = append(slices.Clip(g.options.Plugins.Overrides), slot+"="+program)
	return nil
}
