package replica

import (
	"bytes"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/checkpoint"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// recordSeconds is how often a plugin that shares its records has them sent, if they have changed.
const recordSeconds = 0.25

// courier gathers what the players' plugins must be told.
type courier struct {
	plugins     *slots.Set
	tickSeconds float64
	told        map[*slots.Slot]*report
	deeds       []packet.Deed
	// landmarks are the nodes that have had a component of a plugin which shares its calls.
	landmarks []landmark
}

// report is what players have of one slot.
type report struct {
	lives uint64
	// The rest is for a plugin that shares its records: those sent, when they were last compared, and whether it was called since.
	records []wire.Record
	tick    uint64
	called  bool
}

type landmark struct {
	node world.Node
	slot string
}

func newCourier(plugins *slots.Set, tickSeconds float64) *courier {
	made := &courier{plugins: plugins, tickSeconds: tickSeconds, told: map[*slots.Slot]*report{}}
	for _, slot := range plugins.Slots() {
		made.told[slot] = &report{lives: slot.Lives()}
	}
	return made
}

func (c *courier) slot(name string) *slots.Slot {
	all := c.plugins.Slots()
	if index := slices.IndexFunc(all, func(slot *slots.Slot) bool { return slot.Name() == name }); index >= 0 {
		return all[index]
	}
	return nil
}

func (c *courier) note(deed *slots.Deed) {
	switch slot := c.slot(deed.Slot); {
	case !c.plugins.Shared(deed):
	case slot.Shares() == decl.SharesRecords:
		c.told[slot].called = true
	default:
		c.deeds = append(c.deeds, packet.Deed{Slot: deed.Slot, Call: deed.Call, Stances: c.stances(slot, &deed.Call)})
	}
}

// stances returns where the nodes are that a call may be measured from: those that it names, and the
// landmarks of its plugin and of those that it uses. A player sees them some ticks back, and a planet moves far in that time.
func (c *courier) stances(slot *slots.Slot, call *wire.Call) (stances []world.Stance) {
	nodes := c.plugins.World
	add := func(node world.Node) {
		if !nodes.Alive(node) || len(stances) == packet.MaxStances {
			return
		}
		if pose := nodes.Table().ShownWorld(node.Index); pose.Sane() {
			stances = append(stances, world.Stance{Node: node, Pose: pose})
		}
	}
	value.List(call.Arguments...).Map(func(leaf value.Value) value.Value {
		add(leaf.Node())
		return leaf
	})
	for _, mark := range c.landmarks {
		if call.Function != "" && (mark.slot == slot.Name() || slices.Contains(slot.Manifest().Uses, mark.slot)) {
			add(mark.node)
		}
	}
	return stances
}

// take adds the plugins' news to an update, which has the nodes'.
func (c *courier) take(update *packet.Update) {
	c.survey(update)
	for _, slot := range c.plugins.Slots() {
		told := c.told[slot]
		switch {
		case slot.Shares() == decl.SharesCalls && told.lives != slot.Lives():
			// Another process may have had calls dropped, or a saved world loaded.
			update.States = append(update.States, slot.State())
			c.deeds = slices.DeleteFunc(c.deeds, func(deed packet.Deed) bool { return deed.Slot == slot.Name() })
		case slot.Shares() == decl.SharesRecords && (told.called || float64(update.Tick-told.tick)*c.tickSeconds >= recordSeconds):
			state := slot.State()
			if !slices.EqualFunc(state.Records, told.records, sameRecord) {
				update.States = append(update.States, state)
			}
			told.records, told.tick, told.called = state.Records, update.Tick, false
		}
		told.lives = slot.Lives()
	}
	update.Deeds, c.deeds = c.deeds, nil
}

func sameRecord(a, b wire.Record) bool {
	return a.Key == b.Key && bytes.Equal(a.Data, b.Data)
}

func (c *courier) survey(update *packet.Update) {
	if len(update.Gone) > 0 {
		c.landmarks = slices.DeleteFunc(c.landmarks, func(mark landmark) bool { return !c.plugins.World.Alive(mark.node) })
	}
	for _, told := range update.Nodes {
		if told.Record == nil {
			continue
		}
		for _, held := range told.Record.Components {
			mark := landmark{told.Node, c.plugins.Catalog.Owner(held.Name)}
			if slot := c.slot(mark.slot); slot != nil && slot.Shares() == decl.SharesCalls && !slices.Contains(c.landmarks, mark) {
				c.landmarks = append(c.landmarks, mark)
			}
		}
	}
}

// whole returns the state of every plugin that shares.
func (c *courier) whole() (states []checkpoint.State) {
	for _, slot := range c.plugins.Slots() {
		if slot.Shares() == "" {
			continue
		}
		if state := slot.State(); len(state.Records) > 0 {
			states = append(states, state)
		}
	}
	return states
}
