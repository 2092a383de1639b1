package sdk

import (
	"sync"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Resolve returns the node that a field of the holder's refers to, or the zero Node if there is none. The field is
// declared as decl.OneOf(decl.Node(), decl.String()), since a scene can only name a node and a script gives its handle.
//
// A name stands for the nearest node that has it: the first in scene order at or under the holder, or else under its
// parent, and so on up to the whole world. So each instance of a prefab finds its own parts.
func (w *World) Resolve(holder Node, reference value.Value) Node {
	if w.Alive(reference.Node()) {
		return reference.Node()
	}
	if reference.Text() == "" {
		return Node{}
	}
	w.directory.mutex.Lock()
	defer w.directory.mutex.Unlock()
	w.directory.catchUp(w)
	firsts := w.directory.firstsOf(w, reference.Text())
	for !holder.IsZero() && firsts[holder].IsZero() {
		holder = w.Parent(holder)
	}
	return firsts[holder]
}

// directory knows the nodes by name. It follows the world's log from the first time that a name is looked up.
type directory struct {
	mutex  sync.Mutex
	cursor table.Cursor
	rows   map[uint32]listing
	named  map[string]map[Node]bool
	// firsts holds, for a name that has been looked up, the first node that has it in each branch. The zero Node's is the whole world.
	firsts map[string]map[Node]Node
}

type listing struct {
	node Node
	name string
}

func (d *directory) catchUp(w *World) {
	entries, complete := d.cursor.Read(w.table, table.ChangeCreated|table.ChangeDestroyed|table.ChangeRecord|table.ChangeParent)
	if !complete {
		d.rows, d.named, d.firsts = map[uint32]listing{}, map[string]map[Node]bool{}, map[string]map[Node]Node{}
		for row := uint32(1); row < w.table.Used; row++ {
			d.list(w, row)
		}
	}
	for _, entry := range entries {
		if d.list(w, entry.Row); entry.Change&table.ChangeParent != 0 {
			clear(d.firsts)
		}
	}
}

func (d *directory) list(w *World, row uint32) {
	node := w.table.Node(row)
	before, now := d.rows[row], listing{node, w.Name(node)}
	if now == before {
		return
	}
	if delete(d.named[before.name], before.node); len(d.named[before.name]) == 0 {
		delete(d.named, before.name)
	}
	delete(d.firsts, before.name)
	delete(d.firsts, now.name)
	if d.rows[row] = now; now.name == "" {
		return
	}
	if d.named[now.name] == nil {
		d.named[now.name] = map[Node]bool{}
	}
	d.named[now.name][node] = true
}

func (d *directory) firstsOf(w *World, name string) map[Node]Node {
	if d.firsts[name] != nil || d.named[name] == nil {
		return d.firsts[name]
	}
	firsts := map[Node]Node{}
	for node := range d.named[name] {
		for branch := node; ; branch = w.Parent(branch) {
			if first := firsts[branch]; first.IsZero() || w.table.Identity[node.Index].Order < w.table.Identity[first.Index].Order {
				firsts[branch] = node
			}
			if branch.IsZero() {
				break
			}
		}
	}
	d.firsts[name] = firsts
	return firsts
}
