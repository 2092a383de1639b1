package world

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// cameras is the set of rows that have a Camera, each with whether it says it is active.
type cameras struct {
	rows  map[uint32]bool
	stale bool
	// preferred is the node whose cameras come first, or zero.
	preferred Node
}

func (c *cameras) note(index uint32, record *table.Record) {
	fields, isCamera := record.Component("Camera")
	if _, wasCamera := c.rows[index]; !isCamera && !wasCamera {
		return
	}
	c.stale = true
	delete(c.rows, index)
	if isCamera {
		if c.rows == nil {
			c.rows = map[uint32]bool{}
		}
		c.rows[index] = fields.Get("active").Bool()
	}
}

// Cameras returns the enabled nodes that have a Camera, in scene order.
func (w *World) Cameras() []Node {
	var nodes []Node
	for index := range w.cameras.rows {
		if w.has(index, table.FlagActive) {
			nodes = append(nodes, w.table.Node(index))
		}
	}
	slices.SortFunc(nodes, func(a, b Node) int {
		return int(w.table.Identity[a.Index].Order) - int(w.table.Identity[b.Index].Order)
	})
	return nodes
}

// ElectCamera publishes the active camera: the first that says it is active,
// or else the first, of those that neither have a target nor stack. It costs nothing unless a camera has changed.
func (w *World) ElectCamera() {
	if !w.cameras.stale {
		return
	}
	w.cameras.stale = false
	w.table.Camera = Node{}
	drawsElsewhere := func(node Node) bool {
		fields, _ := w.Record(node).Component("Camera")
		return fields.Get("target").Text() != "" || fields.Get("stack").Bool()
	}
	if nodes := w.ownCamerasFirst(slices.DeleteFunc(w.Cameras(), drawsElsewhere)); len(nodes) > 0 {
		claimant := slices.IndexFunc(nodes, func(node Node) bool { return w.cameras.rows[node.Index] })
		w.table.Camera = nodes[max(claimant, 0)]
	}
}

// PreferCamerasUnder names the object of the player whose side of a room this is, or zero.
// If it carries a camera, that comes first, and those on other controllable objects do not count.
func (w *World) PreferCamerasUnder(node Node) {
	if node != w.cameras.preferred {
		w.cameras.preferred, w.cameras.stale = node, true
		w.ElectCamera()
	}
}

func (w *World) ownCamerasFirst(candidates []Node) []Node {
	if w.cameras.preferred.IsZero() {
		return candidates
	}
	var own, free []Node
	for _, camera := range candidates {
		carrier := camera
		for !carrier.IsZero() && protocol.PlacementOf(carrier, w.Record(carrier)) != protocol.PlacedControl {
			carrier = w.Parent(carrier)
		}
		if carrier == w.cameras.preferred {
			own = append(own, camera)
		} else if carrier.IsZero() {
			free = append(free, camera)
		}
	}
	if len(own) == 0 {
		return candidates
	}
	return append(own, free...)
}
