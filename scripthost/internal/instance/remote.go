package instance

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// offerHandlers gives an instance an empty onRpc, if its script mentions one.
func (s *Scheduler) offerHandlers(instance *Instance) {
	if !instance.Script.handlesCalls {
		return
	}
	instance.environment.Set(api.RemoteHandlers, s.state.NewTable(0, 0))
	if len(s.handlers) == cap(s.handlers) {
		s.tidyHandlers()
	}
	s.handlers = append(s.handlers, instance)
}

func (s *Scheduler) tidyHandlers() {
	s.handlers = slices.DeleteFunc(s.handlers, func(instance *Instance) bool { return !instance.Valid() || instance.environment == nil })
	slices.SortFunc(s.handlers, bySceneOrder)
	s.handlers = slices.Compact(s.handlers)
}

// CallRemote queues onRpc[name] for each instance that has it, with a copy of the data.
func (s *Scheduler) CallRemote(name string, data value.Value, sender uint32) {
	s.tidyHandlers()
	for _, instance := range s.handlers {
		table, _ := instance.environment.Get(api.RemoteHandlers).(*lua.LTable)
		if table == nil || !s.world.Alive(instance.Node) || !s.active(instance.Node) {
			continue
		}
		if function, is := vm.RawGet(table, lua.LString(name)).(*lua.LFunction); is {
			s.Defer(instance, function, s.values.ToLua(data), lua.LNumber(sender))
		}
	}
}
