package bind

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/instance"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// room is what lies behind the table `multiplayer`.
type room interface {
	// functions returns the body of every declared function, by its name in the table.
	functions() map[string]func(call call) int
	// started is told when an object-style instance is about to run its init.
	started(started *instance.Instance)
	// hear is told of each hook that the host calls.
	hear(hook string, arguments []value.Value)
}

func (o *objectStyle) bindMultiplayer() {
	for _, hook := range api.RoomHooks() {
		o.declared.claim(hook.Name)
	}
	o.room = &soloRoom{objectStyle: o}
	if o.Config.Role != "" {
		o.room = &sharedRoom{objectStyle: o}
	}
	bodies := o.room.functions()
	for _, name := range slices.Sorted(maps.Keys(bodies)) {
		body := bodies[name]
		o.tableFunction("multiplayer."+name, func(call call) int {
			o.use()
			return body(call)
		})
	}
	o.listeners = append(o.listeners, func(event protocol.Event) {
		if event.Kind == protocol.EventRoomHook {
			o.room.hear(event.Name, event.Data.Items())
		}
	})
}

// refusal pushes what a call that was turned away returns: its first result, and the reason.
func (c call) refusal(first lua.LValue, reason string) int {
	return c.result(first) + c.result(lua.LString(reason))
}

// state reads a table of plain data.
func (c call) state(place int) value.Value {
	argumentAs[*lua.LTable](c, place, "a table")
	return c.data(place)
}
