package slots

import (
	"errors"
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
			err = s.checkReply(target.function, &reply)
		}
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

func (s *Set) checkReply(function *decl.Function, reply *wire.Reply) error {
	if (function.ReadOnly || reply.Error != "") && (len(reply.Edits) > 0 || reply.Repeat) {
		return errors.New("it sent edits with a refusal or with the answer of a read-only function")
	}
	return s.checkEdits(reply.Edits)
}

// ScriptEnded tells the plugin that a script which has called it is over.
func (s *Slot) ScriptEnded(script wire.Script) {
	if s.child == nil {
		return
	}
	defer s.set.Meter.Enter(s.set.Meter.Enter(s.bucket))
	s.rests = [wire.PhaseCount]uint64{}
	s.set.encoder.Begin(wire.KindScriptEnded).Uint(uint64(script))
	if _, err := s.child.Request(s.set.encoder.Bytes()); err != nil {
		s.Recover(err)
	}
}
