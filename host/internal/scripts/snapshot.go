package scripts

import (
	"fmt"
	"maps"
	"slices"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/contacts"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/snapshot"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// Records returns what the host knows of who made which nodes. Call it between frames.
func (d *Director) Records() snapshot.Scripts {
	kept := snapshot.Scripts{Variables: d.savedVariables()}
	for _, name := range slices.Sorted(maps.Keys(d.scenes.added)) {
		kept.Added = append(kept.Added, snapshot.AddedScene{Name: name, Roots: slices.Clone(d.scenes.added[name])})
	}
	for _, group := range d.groups {
		kept.Epoch = max(kept.Epoch, group.callers.epoch)
		entry := snapshot.Group{Name: group.config.Name, Made: group.inSceneOrder(slices.Collect(maps.Keys(group.ledger.made)))}
		for _, root := range group.inSceneOrder(slices.Collect(maps.Keys(group.ledger.setup))) {
			if by := group.ledger.setup[root]; group.source(by.script) != nil {
				entry.Setup = append(entry.Setup, snapshot.Setup{Root: root, Owner: by.node, Script: group.source(by.script).Path})
			}
		}
		kept.Groups = append(kept.Groups, entry)
	}
	return kept
}

// Resume follows a restored world. No hook runs: every process is stopped, and the scripts start
// again in the next frame, as after a restart if the world had been played.
func (d *Director) Resume(kept *snapshot.Scripts, played bool) {
	d.contacts, d.doomed, d.mouseLocked = contacts.New(d.World), nil, false
	d.resumeVariables(kept.Variables)
	d.scenes = sceneQueue{added: map[string][]world.Node{}}
	for _, added := range kept.Added {
		d.scenes.added[added.Name] = slices.Clone(added.Roots)
	}
	for index := range d.Services {
		d.Services[index].effort = effort{}
	}
	for _, group := range d.groups {
		group.dismiss()
		// The plugins may remember scripts of the saved game, which no new one must be taken for.
		group.callers = callers{epoch: max(group.callers.epoch, kept.Epoch) + 1}
		group.ledger = ledger{made: map[world.Node]bool{}, setup: map[world.Node]maker{}}
		group.forgive(0)
		for _, w := range group.workers {
			w.unplayed = !played
		}
	}
	d.discover()
	for _, entry := range kept.Groups {
		if index := slices.IndexFunc(d.groups, func(g *group) bool { return g.config.Name == entry.Name }); index >= 0 {
			d.groups[index].resumeLedger(&entry)
		}
	}
}

func (g *group) resumeLedger(kept *snapshot.Group) {
	d := g.director
	for _, node := range kept.Made {
		if d.World.Alive(node) && protocol.Contained(g.config.Allow, g.config.MaxNodes) {
			g.ledger.made[node] = true
		}
	}
	for _, setup := range kept.Setup {
		if source := d.sources[setup.Script]; source != nil && source.group == g && d.World.Alive(setup.Root) {
			g.ledger.setup[setup.Root] = maker{source.ID, setup.Owner}
		}
	}
}

// dismiss stops the group's processes, through no fault of theirs.
func (g *group) dismiss() {
	for _, w := range g.workers {
		if w.child != nil {
			w.child.Stop()
		}
		w.child = nil
	}
	g.events, g.sequels = nil, nil
}

// Redeclared implements slots.Audience. A process learns the declarations only as it starts.
func (d *Director) Redeclared(slot string) {
	message := fmt.Sprintf("the slot %s now declares other functions or components, so every script starts again", slot)
	d.Book.Add(logbook.Entry{Level: zerolog.InfoLevel, Message: message, Process: slot})
	for _, group := range d.groups {
		group.dismiss()
		group.endCalls()
		group.deafen(protocol.Share{})
	}
}
