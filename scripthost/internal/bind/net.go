package bind

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func (b *Bindings) bindNet() {
	b.claim(api.RemoteHandlers)
	b.function("net.role", func(call call) int { return call.result(lua.LString(cmp.Or(b.Config.Role, "offline"))) })
	b.function("net.rpc", func(call call) int {
		name, data, options := value.String(call.text(0)), call.data(1), call.options(2).Given()
		if b.Scheduler.Replaying() {
			return call.result(lua.LTrue)
		}
		return call.plainResults(call.askRoom(protocol.RoomRemoteCall, name, data, options))
	})
	b.listeners = append(b.listeners, func(event protocol.Event) {
		if event.Kind == protocol.EventRemoteCall {
			b.Scheduler.CallRemote(event.Name, event.Data, event.Ticket)
		}
	})
}

// callRoom has the host carry out a function of a room in the name of a node's script.
func (b *Bindings) callRoom(name string, caller value.Node, inSetup bool, arguments ...value.Value) ([]value.Value, error) {
	whole := append([]value.Value{value.String(name), value.NodeRef(caller), value.Bool(inSetup)}, arguments...)
	return b.Host.Call("", false, &wire.Call{Function: protocol.CallRoom, Arguments: whole})
}

// askRoom is callRoom for the running script, in which an error is raised.
func (c call) askRoom(name string, arguments ...value.Value) []value.Value {
	results, err := c.bindings.callRoom(name, c.bindings.Scheduler.Current().Node, false, arguments...)
	c.check(err)
	return results
}
