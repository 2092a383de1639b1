package world

import (
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// SetRecord replaces a node's name, layer, tags, components and scripts. The
// record is kept, so its slices must not change afterwards. The old one's may
// be shared with other nodes: copy them, never write to them.
func (w *World) SetRecord(node Node, record table.Record) error {
	stored, err := w.store(&record)
	if err != nil {
		return err
	}
	watched := w.has(node.Index, table.FlagWatched)
	w.adopt(node.Index, &record, stored)
	if watched != w.has(node.Index, table.FlagWatched) {
		w.reseat(node.Index)
	}
	w.log(node.Index, table.ChangeRecord)
	return nil
}

// SetFlag sets a node's FlagEnabled, FlagVisible or FlagPersistent.
func (w *World) SetFlag(node Node, flag table.Flags, on bool) {
	if w.has(node.Index, flag) == on {
		return
	}
	w.setFlag(node.Index, flag, on)
	w.log(node.Index, table.ChangeFlags)
	w.spreadActive(node.Index)
}

// SetListens says whether the solver is to tell of a node's contacts.
func (w *World) SetListens(node Node, listens bool) {
	w.setFlag(node.Index, table.FlagListens, listens)
	if w.has(node.Index, table.FlagWatched) {
		w.log(node.Index, table.ChangeListens)
	}
}

// spreadActive brings FlagActive up to date in a row and below it.
func (w *World) spreadActive(index uint32) {
	active := w.has(index, table.FlagEnabled) && w.has(w.table.Identity[index].Parent, table.FlagActive)
	if active == w.has(index, table.FlagActive) {
		return
	}
	w.setFlag(index, table.FlagActive, active)
	w.log(index, table.ChangeFlags)
	w.cameras.note(index, &w.rows[index].record)
	for child := w.table.Identity[index].FirstChild; child != 0; child = w.table.Identity[child].NextSibling {
		w.spreadActive(child)
	}
}

// SetParent makes a node the last child of a parent, which may be zero. Its
// local pose stays as it is, and so does a node that has that parent already.
func (w *World) SetParent(node, parent Node) error {
	if w.table.Identity[node.Index].Parent == parent.Index {
		return nil
	}
	for above := parent.Index; above != 0; above = w.table.Identity[above].Parent {
		if above == node.Index {
			return errors.New("a node cannot go under itself or one of its descendants")
		}
	}
	if depth := w.depth(parent.Index); depth >= w.depth(node.Index) && depth+w.height(node.Index) > MaxDepth {
		return fmt.Errorf("nodes nest at most %d levels deep", MaxDepth)
	}
	w.move(node.Index, parent.Index)
	return nil
}

func (w *World) move(index, parent uint32) {
	w.unlink(index)
	w.link(index, parent)
	local := &w.table.Local[index]
	w.table.Past[index] = table.Past{Position: local.Position, Rotation: local.Rotation}
	w.log(index, table.ChangeParent)
	const pose = table.ChangePosition | table.ChangeRotation | table.ChangeScale
	w.logMove(index, pose, pose)
	w.spreadActive(index)
	w.reseat(index)
}

// MoveBefore puts a node just ahead of one of its siblings, or with the zero Node after them all.
func (w *World) MoveBefore(node, sibling Node) {
	moved := &w.table.Identity[node.Index]
	if moved.NextSibling == sibling.Index {
		return
	}
	parent := moved.Parent
	w.unlink(node.Index)
	w.linkBefore(node.Index, parent, sibling.Index)
	w.log(node.Index, table.ChangeParent)
}

// height counts the levels of a row's subtree, its own included.
func (w *World) height(index uint32) int {
	below := 0
	for child := w.table.Identity[index].FirstChild; child != 0; child = w.table.Identity[child].NextSibling {
		below = max(below, w.height(child))
	}
	return below + 1
}

// Parent returns a node's parent, or the zero Node at the top.
func (w *World) Parent(node Node) Node {
	return w.table.Node(w.table.Identity[node.Index].Parent)
}

// BeginScene counts a replacement of the whole scene.
func (w *World) BeginScene() {
	w.history.forget()
	w.table.Scene++
	w.revision++
}

// Uproot readies the world for another scene. It lifts each persistent subtree
// to the top, where it was in the world, and returns the other nodes at the top.
func (w *World) Uproot() []Node {
	var leaving []Node
	for row := w.table.Identity[0].FirstChild; row != 0; row = w.table.Identity[row].NextSibling {
		if !w.has(row, table.FlagPersistent) {
			leaving = append(leaving, w.table.Node(row))
		}
	}
	for _, root := range leaving {
		w.liftPersistent(root.Index)
	}
	return leaving
}

func (w *World) liftPersistent(above uint32) {
	for next := w.table.Identity[above].FirstChild; next != 0; {
		node := w.table.Node(next)
		next = w.table.Identity[next].NextSibling
		if !w.has(node.Index, table.FlagPersistent) {
			w.liftPersistent(node.Index)
			continue
		}
		placed := w.table.World(node.Index)
		placed.Position = placed.Position.Sub(w.table.Lag(w.table.Carrier(node.Index)))
		w.move(node.Index, 0)
		if placed.Sane() {
			w.SetPosition(node, placed.Position)
			w.SetAngles(node, placed.Rotation.Angles())
			w.SetScale(node, placed.Scale)
		}
	}
}
