// Package handle is a node as Lua holds it.
package handle

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/mirror"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Node is a handle. There is one for each live node, so == and table keys work.
type Node struct {
	object.Header
	ID    value.Node
	world *mirror.Mirror
}

// String names the node.
func (n *Node) String() string {
	if !n.world.Alive(n.ID) {
		return fmt.Sprintf("node %d (destroyed)", n.ID.Index)
	}
	return fmt.Sprintf("node %d %q", n.ID.Index, n.world.Record(n.ID).Name)
}

// Live returns the node, and raises if it has been destroyed.
func (n *Node) Live(thread *lua.LState) value.Node {
	if !n.world.Alive(n.ID) {
		vm.Raise(thread, "node %d has been destroyed, so its handle is stale; test `.valid` first", n.ID.Index)
	}
	return n.ID
}

// Nodes hands out the handles of one world.
type Nodes struct {
	Class *object.Class
	// ComponentClasses holds a class for each declared component, by its name.
	ComponentClasses map[string]*object.Class

	world *mirror.Mirror
	byRow []*Node
}

// NewNodes returns a set of handles whose class has no members yet.
func NewNodes(world *mirror.Mirror) *Nodes {
	return &Nodes{Class: object.NewClass("node", "userdata"), ComponentClasses: map[string]*object.Class{}, world: world}
}

// Of returns a node's handle, or Lua's nil for the zero Node.
func (n *Nodes) Of(node value.Node) lua.LValue {
	if node.IsZero() {
		return lua.LNil
	}
	index := int(node.Index)
	if index < len(n.byRow) && n.byRow[index] != nil && n.byRow[index].ID == node {
		return n.byRow[index]
	}
	made := &Node{n.Class.Header(), node, n.world}
	if n.world.Alive(node) {
		if missing := index + 1 - len(n.byRow); missing > 0 {
			n.byRow = append(n.byRow, make([]*Node, missing)...)
		}
		n.byRow[index] = made
	}
	return made
}
