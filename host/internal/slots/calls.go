package slots

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Function returns a plugin's function and its slot, or nil for both.
func (s *Set) Function(name string) (*decl.Function, *Slot) {
	target := s.functions[name]
	return target.function, target.slot
}

// Call passes a script's call to the plugin that declares the function. If the
// plugin turns out to be dead it is restarted and asked once more; a call that
// kills it again is refused.
func (s *Set) Call(call *wire.Call) wire.Reply {
	target, found := s.functions[call.Function]
	if !found {
		return wire.Reply{Error: fmt.Sprintf("no plugin has a function %s", value.String(call.Function))}
	}
	slot := target.slot
	defer s.Meter.Enter(s.Meter.Enter(slot.bucket))
	if !target.function.ReadOnly {
		slot.rests = [wire.PhaseCount]uint64{}
	}
	defer s.relay()
	for attempt := 0; attempt < 2 && slot.child != nil; attempt++ {
		reply, err := slot.child.Request(call.Encode(&s.encoder))
		if err == nil {
			return reply
		}
		slot.Recover(err)
	}
	if slot.child == nil {
		return wire.Reply{Error: fmt.Sprintf("%s: the plugin in the slot %s is switched off", call.Function, slot.Name())}
	}
	return wire.Reply{Error: fmt.Sprintf("%s: this call kills the plugin in the slot %s", call.Function, slot.Name())}
}
