package slots

import (
	"errors"
	"fmt"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/journal"
	"github.com/bulkhead-engine/bulkhead/host/internal/trace"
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
	if s.Mirrored && target.slot.Shares() != "" && !target.function.ReadOnly {
		return s.callShared(target, call)
	}
	return s.call(target, call)
}

func (s *Set) call(target route, call *wire.Call) wire.Reply {
	slot := target.slot
	defer s.Meter.Enter(s.Meter.Enter(slot.bucket))
	if !target.function.ReadOnly {
		slot.wake()
	}
	defer s.relay()
	if !target.function.ReadOnly {
		defer s.Mark()
	}
	for attempt := 0; attempt < 2 && slot.child != nil; attempt++ {
		reply, err := slot.ask(target.function, call)
		if err == nil {
			return reply
		}
		if slot.replace(err, attempt == 0) && attempt > 0 {
			slot.logf(zerolog.ErrorLevel, "the call of %s killed the plugin in the slot %s twice, so it is dropped", call.Function, slot.Name())
		}
	}
	if slot.child == nil {
		return wire.Reply{Error: fmt.Sprintf("%s: the plugin in the slot %s is switched off", call.Function, slot.Name())}
	}
	return wire.Reply{Error: fmt.Sprintf("%s: this call kills the plugin in the slot %s", call.Function, slot.Name())}
}

// ask makes a call of the slot's process, and journals it if it may have changed something.
func (s *Slot) ask(function *decl.Function, call *wire.Call) (wire.Reply, error) {
	post := s.post
	if function.ReadOnly {
		post = s.child.Post
	}
	if err := post(call.Encode(&s.set.encoder)); err != nil {
		return wire.Reply{}, err
	}
	answer, err := s.child.Await()
	s.child.Trace(trace.Call, call.Function, 0, trace.UntilNow)
	if err != nil {
		return wire.Reply{}, err
	}
	reply, err := wire.ParseReply(answer)
	if err == nil {
		err = s.set.checkReply(function, &reply)
	}
	if err == nil && !function.ReadOnly && reply.Error == "" && reply.Sampling == nil {
		if reply.Watch {
			s.callers[call.Script] = true
		}
		// The wait may have used the encoder for other plugins.
		s.note(call, call.Encode(&s.set.encoder), reply.Results, len(answer))
	}
	return reply, err
}

func (s *Set) checkReply(function *decl.Function, reply *wire.Reply) error {
	if (function.ReadOnly || reply.Error != "") && (len(reply.Edits) > 0 || reply.Repeat) {
		return errors.New("it sent edits with a refusal or with the answer of a read-only function")
	}
	return s.checkEdits(reply.Edits)
}

// ScriptEnded tells the plugin that a script which has called it is over.
func (s *Slot) ScriptEnded(script wire.Script) {
	defer s.set.Meter.Enter(s.set.Meter.Enter(s.bucket))
	s.wake()
	for attempt := 0; attempt < 2 && s.child != nil; attempt++ {
		err := s.fate()
		if err == nil {
			_, err = s.child.Request(s.set.encodeEnd(script))
		}
		if err != nil {
			s.replace(err, attempt == 0)
			continue
		}
		s.asking = false
		delete(s.callers, script)
		s.note(&wire.Call{Script: script}, s.set.encodeEnd(script), nil, 0)
		return
	}
	// Whatever fills the slot next hears of it.
	if s.child == nil {
		s.journal.Add(journal.Entry{Tick: s.set.World.Table().Tick, Message: s.set.encodeEnd(script)}, 0)
	}
}

func (s *Set) encodeEnd(script wire.Script) []byte {
	s.encoder.Begin(wire.KindScriptEnded).Uint(uint64(script))
	return s.encoder.Bytes()
}
