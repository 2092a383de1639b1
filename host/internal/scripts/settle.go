package scripts

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// settleRounds bounds a chain of callbacks that spawn or destroy in turn. What
// is left then waits for the next pass, so an endless chain cannot hold a frame.
const settleRounds = 8

// settle delivers the events that a pass has caused, and removes the nodes that
// it destroyed once their scripts have been told.
func (d *Director) settle(inTick bool, moment Moment) {
	for _, group := range d.groups {
		group.brief()
	}
	for round := 0; round < settleRounds && d.unsettled(); round++ {
		doomed := d.doomed
		d.doomed = nil
		d.announce(doomed)
		for _, group := range d.groups {
			if len(group.events) > 0 {
				group.run(protocol.StageEvents, inTick, moment)
			}
		}
		for _, node := range doomed {
			if d.World.Alive(node) {
				d.remove(node)
			}
		}
	}
	d.World.ElectCamera()
}

// remove destroys a node and its descendants at once.
func (d *Director) remove(root world.Node) {
	for _, group := range d.groups {
		group.ledger.strike(d.World, root)
	}
	d.World.Destroy(root)
	d.variables.NodesChanged()
}

func (d *Director) unsettled() bool {
	return len(d.doomed) > 0 || slices.ContainsFunc(d.groups, func(g *group) bool { return len(g.events) > 0 })
}

// announce queues EventDestroying, once for each node and group.
func (d *Director) announce(doomed []world.Node) {
	told := make(map[world.Node]bool, len(doomed))
	for _, root := range doomed {
		if told[root] || !d.World.Alive(root) {
			continue
		}
		for node := range d.World.Subtree(root) {
			if !told[node] {
				told[node] = true
				d.announceOne(node)
			}
		}
	}
}

func (d *Director) announceOne(node world.Node) {
	event := protocol.Event{Kind: protocol.EventDestroying, Node: node}
	for _, script := range d.World.Record(node).Scripts {
		source := d.sources[script.Path]
		if source == nil || !source.group.alive() {
			continue
		}
		if events := source.group.events; len(events) == 0 || events[len(events)-1].Node != node || events[len(events)-1].Kind != event.Kind {
			source.group.events = append(events, event)
		}
	}
}
