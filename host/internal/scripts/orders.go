package scripts

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// Doom destroys a node after the next pass or before the next frame's, as a script's `destroy` would.
func (d *Director) Doom(node world.Node) {
	d.doomed = append(d.doomed, node)
}

// Announce tells every group of an event, which replaces any of its kind that the group has yet to hear.
func (d *Director) Announce(event protocol.Event) {
	for _, group := range d.groups {
		group.events = slices.DeleteFunc(group.events, func(earlier protocol.Event) bool { return earlier.Kind == event.Kind })
		group.tell(event)
	}
}
