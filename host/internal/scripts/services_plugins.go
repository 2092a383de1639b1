package scripts

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// callPlugin passes a call on to the plugin that declares it, if the group has the right.
func (g *group) callPlugin(call *wire.Call) wire.Reply {
	function, slot := g.director.Plugins.Function(call.Function)
	if function != nil {
		if err := g.mayCall(function, slot.Name(), call.Arguments); err != nil {
			return wire.NewReply(nil, err)
		}
	}
	run := uint32(call.Script)
	call.Script, call.AfterPass = g.scriptOf(run), false
	reply := g.director.Plugins.Call(call)
	if reply.Watch {
		if err := g.callers.watch(run, slot); err != nil {
			return wire.NewReply(nil, err)
		}
	}
	if err := g.keepSequel(call, &reply); err != nil {
		return wire.NewReply(nil, err)
	}
	return wire.Reply{Results: reply.Results, Error: reply.Error, Sampling: reply.Sampling}
}

func (g *group) mayCall(function *decl.Function, slot string, arguments []value.Value) error {
	if function.ReadOnly || g.config.Allows(slot) {
		return nil
	}
	if _, isMethod := function.Method(); !isMethod && !function.Confined {
		return g.lacksRight(slot)
	}
	if foreign := g.foreignNode(value.List(arguments...)); !foreign.IsZero() {
		name := value.String(g.director.World.Record(foreign).Name)
		return fmt.Errorf("the node %s is not its own, so %w; %q would do too", name, g.lacksRight(slot), protocol.RightWorld)
	}
	return nil
}

// foreignNode returns a live node in the data that the group may not change, or the zero Node.
func (g *group) foreignNode(data value.Value) value.Node {
	if node := data.Node(); g.director.World.Alive(node) && g.mayChange(node) != nil {
		return node
	}
	for _, item := range data.Items() {
		if foreign := g.foreignNode(item); !foreign.IsZero() {
			return foreign
		}
	}
	for _, item := range data.Entries() {
		if foreign := g.foreignNode(item); !foreign.IsZero() {
			return foreign
		}
	}
	return value.Node{}
}
