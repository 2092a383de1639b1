package handle

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Object returns a node's object-style handle, or Lua's nil for the zero Node.
func (n *Nodes) Object(node value.Node) lua.LValue {
	return n.objects.of(node, n.ObjectClass, n.world)
}

// Node returns a node's node-style handle, or Lua's nil for the zero Node.
func (n *Nodes) Node(node value.Node) lua.LValue {
	return n.nodes.of(node, n.Class, n.world)
}

// Restyle returns a handle in the style that Of gives now, and any other value as it is.
func (n *Nodes) Restyle(held lua.LValue) lua.LValue {
	if node, isNode := held.(*Node); isNode && (node.Class() == n.ObjectClass) != n.ObjectStyle {
		return n.Of(node.ID)
	}
	return held
}

// sameNode makes the two styles of handle equal, as are those made for a node that has gone.
func sameNode(left, right lua.LValue) lua.LValue {
	a, _ := left.(*Node)
	b, _ := right.(*Node)
	return lua.LBool(a != nil && b != nil && a.ID == b.ID)
}
