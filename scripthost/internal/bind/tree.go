package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// listSlotBytes is what one item of a list of nodes may cost, with its handle.
const listSlotBytes = 64

func (w *worldBindings) bindTree() {
	w.nodeField("parent", func(node value.Node) lua.LValue { return w.Nodes.Of(w.World.Parent(node)) }, nil)
	w.reader(func(call call, node value.Node) int { return call.result(w.Nodes.Of(w.World.Parent(node))) }, "getParent", "getparent")
	w.reader(func(call call, node value.Node) int { return w.nodeList(call, w.World.Children(node)) }, "children")
	below := func(levels int) func(call, value.Node) int {
		return func(call call, node value.Node) int {
			return call.result(w.Nodes.Of(w.World.FindBelow(node, call.text(0), levels)))
		}
	}
	w.reader(below(1), "getChild", "getchild")
	w.reader(below(protocol.MaxDepth), "find")
	w.writer(w.setParent, "setParent")

	everyNode := func(call call) bool { return call.given(1) && call.options(1).Get("scope").Text() == "all" }
	w.function("find", func(call call) int { return call.result(w.Nodes.Of(w.World.Find(call.text(0), everyNode(call)))) })
	w.function("findAll", func(call call) int { return w.nodeList(call, w.World.FindAll(call.text(0), everyNode(call))) })
	w.function("findTagged", func(call call) int { return w.nodeList(call, w.World.FindTagged(call.text(0), everyNode(call))) })
}

func (w *worldBindings) nodeList(call call, nodes []value.Node) int {
	w.State.Reserve(call.thread, len(nodes)*listSlotBytes)
	list := w.State.NewTable(len(nodes), 0)
	for index, node := range nodes {
		list.RawSetInt(index+1, w.Nodes.Of(node))
	}
	return call.result(list)
}

// parentAt reads a parent that the group may hang a node under. Nil stands for the top of the scene.
func (w *worldBindings) parentAt(call call, place int) value.Node {
	if !call.given(place) {
		return value.Node{}
	}
	parent := call.node(place)
	w.rights.claimOwn(call.thread, parent)
	return parent
}

func (w *worldBindings) setParent(call call, node value.Node) int {
	parent := w.parentAt(call, 0)
	keepWorld := call.options(1).Get("keepWorld").Bool()
	if parent == w.World.Parent(node) {
		return 0
	}
	call.check(w.World.CheckParent(node, parent))
	local := w.World.World(node)
	if !parent.IsZero() {
		local = w.World.World(parent).Relative(local)
	}
	if keepWorld && !local.Sane() {
		vm.Raise(call.thread, "%s: under that parent the node's place in the world is out of range; pass {keepWorld = false}", call.name)
	}
	w.ask(call.thread, protocol.Command{Kind: protocol.CommandSetParent, Node: node, Data: value.NodeRef(parent)})
	w.World.SetParent(node, parent)
	if keepWorld {
		w.setPose(node, local)
	}
	return 0
}

func (w *worldBindings) setPose(node value.Node, local geom.Transform) {
	*w.World.EditPosition(node) = local.Position
	if local.Rotation != w.World.Rotation(node) {
		*w.World.EditAngles(node) = local.Rotation.Angles()
	}
	if local.Scale != w.World.Vector(node, protocol.PropertyScale) {
		*w.World.EditVector(node, protocol.PropertyScale) = local.Scale
	}
}
