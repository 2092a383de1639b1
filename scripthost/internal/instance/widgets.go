package instance

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// runWidgets calls the hooks of widgets, and defers those that an overrun keeps from their turn.
func (s *Scheduler) runWidgets(events []protocol.Event) {
	for _, event := range events {
		if event.Kind != protocol.EventWidget {
			continue
		}
		hook := Hook(slices.Index(hookNames[:], event.Name))
		receivers := slices.Clone(s.On(event.Node))
		s.each(len(receivers), func(index int) {
			instance := receivers[index]
			if !instance.Valid() || instance.environment == nil || instance.function(hook) == nil {
				return
			}
			arguments := []lua.LValue{instance.handle}
			for _, argument := range event.Data.Items() {
				arguments = append(arguments, s.values.ToLua(argument))
			}
			s.Wake(instance)
			if instance.phase != phaseRunning || !instance.Script.mayRun() {
				s.Defer(instance, instance.function(hook), arguments...)
				return
			}
			s.enter(instance, hook)
			for place, argument := range arguments {
				arguments[place] = s.values.Nodes.Restyle(argument)
			}
			s.state.Invoke(instance.environment, instance.function(hook), arguments...)
		}, nil)
	}
}
