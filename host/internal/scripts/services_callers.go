package scripts

import (
	"fmt"
	"maps"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// maxWatchedRuns bounds what a process can make the host remember.
const maxWatchedRuns = world.MaxNodes

// callers is the runs of scripts, in a group's present process, whose end some plugin waits for.
type callers struct {
	// epoch counts the processes that the group has lost.
	epoch    uint32
	watchers map[uint32][]*slots.Slot
}

// scriptOf returns the name by which plugins know a run: 12 bits of the group,
// 20 of its process, and the 32 that the process chose.
func (g *group) scriptOf(run uint32) wire.Script {
	place := wire.Script(slices.Index(g.director.groups, g) + 1)
	return place<<52 | wire.Script(g.callers.epoch%(1<<20))<<32 | wire.Script(run)
}

func (c *callers) watch(run uint32, slot *slots.Slot) error {
	if slices.Contains(c.watchers[run], slot) {
		return nil
	}
	if len(c.watchers) >= maxWatchedRuns {
		return fmt.Errorf("plugins already keep things for %d of this group's scripts, which is the limit", maxWatchedRuns)
	}
	if c.watchers == nil {
		c.watchers = map[uint32][]*slots.Slot{}
	}
	c.watchers[run] = append(c.watchers[run], slot)
	return nil
}

func (g *group) scriptEnded(command *protocol.Command) {
	g.endRun(command.Ticket)
}

func (g *group) endRun(run uint32) {
	for _, slot := range g.callers.watchers[run] {
		slot.ScriptEnded(g.scriptOf(run))
	}
	delete(g.callers.watchers, run)
}

// endCalls winds up the calls of a process that has been lost.
func (g *group) endCalls() {
	g.sequels = nil
	for _, run := range slices.Sorted(maps.Keys(g.callers.watchers)) {
		g.endRun(run)
	}
	g.callers.epoch++
}
