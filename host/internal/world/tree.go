package world

import (
	"fmt"
	"iter"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// The limits of a world.
const (
	MaxNodes = table.Slots - 1
	MaxDepth = 256
)

// bodyComponent gives a node a velocity, whichever plugin declares it.
const bodyComponent = "RigidBody"

// Blueprint is what a new node starts as.
type Blueprint struct {
	// Parent is zero for a node at the top.
	Parent   Node
	Position geom.Vec3
	Angles   geom.Angles
	Scale    geom.Vec3
	Disabled bool
	// Record is kept, so its slices must not change afterwards. Nodes may share them.
	Record table.Record
}

// Create adds a node as its parent's last child.
func (w *World) Create(blueprint *Blueprint) (Node, error) {
	if len(w.freeRows) == 0 && w.sharing.mirrors {
		return Node{}, fmt.Errorf("a player's own scripts can keep at most %d nodes", w.sharing.local)
	}
	if len(w.freeRows) == 0 && w.table.Used == table.Slots {
		return Node{}, fmt.Errorf("the world is full: it holds at most %d nodes", w.count)
	}
	stored, err := w.makeRoom(blueprint)
	if err != nil {
		return Node{}, err
	}
	index := w.takeRow()
	w.nextOrder++
	made := Node{Index: index, Generation: max(w.table.Identity[index].Generation+1, 1)}
	w.fill(made, w.nextOrder, blueprint, stored)
	return made, nil
}

// makeRoom stores a new node's record, if the node can go under its parent.
func (w *World) makeRoom(blueprint *Blueprint) (span, error) {
	if w.depth(blueprint.Parent.Index) == MaxDepth {
		return span{}, fmt.Errorf("nodes nest at most %d levels deep", MaxDepth)
	}
	return w.store(&blueprint.Record)
}

// fill puts a new node in its empty row.
func (w *World) fill(node Node, order uint64, blueprint *Blueprint, stored span) {
	index, parent := node.Index, blueprint.Parent.Index
	w.keep(index)
	w.count++
	w.table.Identity[index] = table.Identity{Generation: node.Generation, Flags: table.FlagLive | table.FlagVisible | table.FlagAngles, Order: order}
	w.setFlag(index, table.FlagEnabled, !blueprint.Disabled)
	w.setFlag(index, table.FlagActive, !blueprint.Disabled && w.has(parent, table.FlagActive))
	w.table.Angles[index] = blueprint.Angles.Canonical()
	w.table.Local[index] = geom.Transform{Position: blueprint.Position, Rotation: blueprint.Angles.Quat(), Scale: blueprint.Scale}
	w.table.Past[index] = table.Past{Position: blueprint.Position, Rotation: w.table.Local[index].Rotation}
	w.link(index, parent)
	w.adopt(index, &blueprint.Record, stored)
	w.log(index, table.ChangeCreated)
	w.seatShown(index)
}

// Destroy removes a node and its descendants.
func (w *World) Destroy(node Node) {
	index := node.Index
	for w.table.Identity[index].LastChild != 0 {
		w.Destroy(w.table.Node(w.table.Identity[index].LastChild))
	}
	w.log(index, table.ChangeDestroyed)
	w.adopt(index, &table.Record{}, span{})
	w.unlink(index)
	w.table.Identity[index].Flags = 0
	w.rows[index], w.table.Seats[index] = row{}, table.Seat{}
	if w.sharing.owns(index) {
		w.freeRows = append(w.freeRows, index)
	}
	w.count--
}

// Subtree yields a node and then its descendants, parents before children. For
// the zero Node it yields every node. The tree must not change meanwhile.
func (w *World) Subtree(node Node) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if node.IsZero() || yield(node) {
			w.walkBelow(node.Index, yield)
		}
	}
}

func (w *World) walkBelow(index uint32, yield func(Node) bool) bool {
	for child := w.table.Identity[index].FirstChild; child != 0; child = w.table.Identity[child].NextSibling {
		if !yield(w.table.Node(child)) || !w.walkBelow(child, yield) {
			return false
		}
	}
	return true
}

// adopt makes record, already stored in the heap, the row's, and brings up to
// date all that follows from its components.
func (w *World) adopt(index uint32, record *table.Record, stored span) {
	w.history.keepRecord(index)
	identity := &w.table.Identity[index]
	w.heap.release(span{identity.RecordOffset, identity.RecordLength})
	identity.RecordOffset = stored.offset
	identity.RecordLength = stored.length
	w.rows[index].record = *record

	watched := false
	for _, component := range record.Components {
		watched = watched || w.watched[component.Name]
	}
	w.countWatched(index, -1)
	w.setFlag(index, table.FlagWatched, watched)
	w.countWatched(index, +1)

	_, body := record.Component(bodyComponent)
	if body && !w.has(index, table.FlagBody) {
		w.table.Motion[index] = wire.Motion{Up: geom.V(0, 1, 0)}
	}
	w.setFlag(index, table.FlagBody, body)
	w.cameras.note(index, record)
}

func (w *World) takeRow() uint32 {
	if last := len(w.freeRows) - 1; last >= 0 {
		index := w.freeRows[last]
		w.freeRows = w.freeRows[:last]
		return index
	}
	w.rows = append(w.rows, row{})
	w.table.Used++
	return w.table.Used - 1
}

func (w *World) depth(index uint32) int {
	depth := 0
	for ; index != 0; index = w.table.Identity[index].Parent {
		depth++
	}
	return depth
}

// countWatched adds the watched nodes of a row's subtree to its ancestors'
// counts, or with a sign of -1 takes them off.
func (w *World) countWatched(index uint32, sign int) {
	count := int(w.rows[index].watchedBelow)
	if w.has(index, table.FlagWatched) {
		count++
	}
	if count == 0 {
		return
	}
	for above := w.table.Identity[index].Parent; above != 0; above = w.table.Identity[above].Parent {
		w.rows[above].watchedBelow += uint32(sign * count)
	}
}

func (w *World) link(index, parent uint32) {
	w.linkBefore(index, parent, 0)
}

func (w *World) linkBefore(index, parent, next uint32) {
	identity, above := &w.table.Identity[index], &w.table.Identity[parent]
	behind := &above.LastChild
	if next != 0 {
		behind = &w.table.Identity[next].PreviousSibling
	}
	w.keepLinks(index, parent, *behind, next)
	identity.Parent, identity.PreviousSibling, identity.NextSibling = parent, *behind, next
	if *behind == 0 {
		above.FirstChild = index
	} else {
		w.table.Identity[*behind].NextSibling = index
	}
	*behind = index
	w.sharing.links++
	w.rows[index].linked = w.sharing.links
	w.countWatched(index, +1)
}

func (w *World) unlink(index uint32) {
	w.countWatched(index, -1)
	identity := &w.table.Identity[index]
	above := &w.table.Identity[identity.Parent]
	w.keepLinks(index, identity.Parent, identity.PreviousSibling, identity.NextSibling)
	if identity.PreviousSibling == 0 {
		above.FirstChild = identity.NextSibling
	} else {
		w.table.Identity[identity.PreviousSibling].NextSibling = identity.NextSibling
	}
	if identity.NextSibling == 0 {
		above.LastChild = identity.PreviousSibling
	} else {
		w.table.Identity[identity.NextSibling].PreviousSibling = identity.PreviousSibling
	}
	identity.Parent = 0
}
