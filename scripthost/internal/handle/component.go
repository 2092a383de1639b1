package handle

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Component is a handle to one component of one node. It is equal by value.
type Component struct {
	object.Header
	Node *Node
}

// String names the component and its node.
func (c Component) String() string {
	return fmt.Sprintf("%s of %s", c.Class().Name, c.Node)
}

// Component returns a handle to a node's component, or Lua's nil if the node is
// not alive or has no component of that name.
func (n *Nodes) Component(node value.Node, name string) lua.LValue {
	class := n.ComponentClasses[name]
	if class == nil || !n.world.Alive(node) {
		return lua.LNil
	}
	if _, found := n.world.Record(node).Component(name); !found {
		return lua.LNil
	}
	owner, _ := n.Of(node).(*Node)
	return Component{class.Header(), owner}
}
