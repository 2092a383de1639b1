package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func (o *objectStyle) bindVariables() {
	o.variables.Alive = o.World.Alive
	o.listeners = append(o.listeners, o.hearVariables)
	o.tableFunction("scene.getVar", func(call call) int {
		return call.result(o.ToLua(o.variable(protocol.Variable{Name: call.text(0)})))
	})
	o.tableFunction("scene.setVar", func(call call) int {
		o.rights.require(call.thread, protocol.RightWorld, "set the scene's variables")
		o.setVariable(call, protocol.Variable{Name: call.text(0)}, call.data(1))
		return 0
	})
	o.live("getVar", func(call call, node value.Node) int {
		name := call.text(0)
		held := o.variable(protocol.Variable{Scope: protocol.ScopeObject, Node: node, Name: name})
		for scripts := o.World.Record(node).Scripts; held.IsNil() && len(scripts) > 0; scripts = scripts[1:] {
			held = scripts[0].Params.Get(name)
		}
		return call.result(o.ToLua(held))
	})
	o.changing("setVar", func(call call, node value.Node) {
		o.setVariable(call, protocol.Variable{Scope: protocol.ScopeObject, Node: node, Name: call.text(0)}, call.data(1))
	})
}

// data reads an argument as a copy of plain data.
func (c call) data(place int) value.Value {
	anyData := decl.Data()
	return c.bindings.FromLua(c.thread, c.name, c.params[place].Name, &anyData, c.argument(place))
}

func (o *objectStyle) setVariable(call call, variable protocol.Variable, to value.Value) {
	old := o.variable(variable)
	if to.Equal(old) || call.runtime() == protocol.RuntimePrediction && variable.Node != o.Scheduler.Current().Node {
		return
	}
	call.check(o.assign(variable, to))
	if call.runtime() == protocol.RuntimePrediction {
		return
	}
	command := protocol.Command{Kind: protocol.CommandSetVariable, Origin: call.origin(), Ticket: uint32(variable.Scope), Node: variable.Node, Name: variable.Name, Data: to}
	if err := o.Host.Queue(&command); err != nil {
		_ = o.variables.Set(variable, old) // It fitted a moment ago.
		call.check(err)
	}
}

func (o *objectStyle) hearVariables(event protocol.Event) {
	switch event.Kind {
	case protocol.EventBriefing:
		o.variables.Restore(event.Data.Get("variables"))
	case protocol.EventVariable:
		o.variables.NodesChanged()
		// The host has found room for it among the same variables.
		_ = o.variables.Set(protocol.Variable{Scope: protocol.Scope(event.Ticket), Node: event.Node, Name: event.Name}, event.Data)
	}
}

func (o *objectStyle) bindStorage() {
	o.alias("gameStorage.get", "save.get")
	o.alias("gameStorage.set", "save.set")
	o.alias("gameStorage.remove", "save.delete")
	o.tableFunction("gameStorage.has", func(call call) int {
		call.relay("save.get", call.argument(0))
		return call.result(lua.LBool(call.thread.Get(-1) != lua.LNil))
	})
	o.tableFunction("gameStorage.clear", func(call call) int {
		call.relay("save.slot")
		call.relay("save.deleteSlot", call.thread.Get(-1))
		return 0
	})
}
