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
	// Bound holds the methods that have been read from an object-style handle, each tied to it.
	Bound map[*lua.LFunction]*lua.LFunction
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
	// Class is that of node style, and ObjectClass that of object style.
	Class, ObjectClass *object.Class
	// ObjectStyle says that the running script is in object style.
	ObjectStyle bool
	// ComponentClasses holds a class for each declared component, by its name.
	ComponentClasses map[string]*object.Class

	world          *mirror.Mirror
	nodes, objects byRow
}

// NewNodes returns a set of handles whose classes have no members yet.
func NewNodes(world *mirror.Mirror) *Nodes {
	nodes := &Nodes{Class: object.NewClass("node", "userdata"), ComponentClasses: map[string]*object.Class{}, world: world}
	nodes.ObjectClass = object.NewClass("gameObject", "userdata")
	nodes.ObjectClass.Operations[object.Equal] = sameNode
	return nodes
}

// Of returns a node's handle in the running script's style, or Lua's nil for the zero Node.
func (n *Nodes) Of(node value.Node) lua.LValue {
	if n.ObjectStyle {
		return n.Object(node)
	}
	return n.Node(node)
}

// byRow holds the handles of one style.
type byRow []*Node

func (r *byRow) of(node value.Node, class *object.Class, world *mirror.Mirror) lua.LValue {
	if node.IsZero() {
		return lua.LNil
	}
	index := int(node.Index)
	if index < len(*r) && (*r)[index] != nil && (*r)[index].ID == node {
		return (*r)[index]
	}
	made := &Node{Header: class.Header(), ID: node, world: world}
	if world.Alive(node) {
		if missing := index + 1 - len(*r); missing > 0 {
			*r = append(*r, make([]*Node, missing)...)
		}
		(*r)[index] = made
	}
	return made
}
