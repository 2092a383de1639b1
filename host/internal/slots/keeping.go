package slots

import (
	"errors"
	"slices"
	"strings"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/checkpoint"
	"github.com/bulkhead-engine/bulkhead/host/internal/journal"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Deed is one change that a script has made to a plugin: a call that is not read-only, or its own end.
type Deed struct {
	// Sequence counts the deeds of all slots, from 1.
	Sequence uint64
	// Tick is the latest that had begun.
	Tick uint64
	Slot string
	// Call has only its Script if that script has ended.
	Call    wire.Call
	Results []value.Value
}

// Observe has a function hear of every deed that a plugin has carried out, in order and on the
// frame's goroutine. A replay is not heard again. The function may keep the deed, and must not call a plugin.
func (s *Set) Observe(observer func(Deed)) {
	s.observers = append(s.observers, observer)
}

// ForgetObservers undoes every Observe.
func (s *Set) ForgetObservers() {
	s.observers = nil
}

// fresh is what scripts have done to a plugin since it last finished a phase.
type fresh struct {
	functions []string
	ended     []wire.Script
	// dropped is the records with those calls in them, while the plugin is tried without.
	dropped *checkpoint.Store
}

// note enters a deed, whose request was a message, in the journal.
func (s *Slot) note(call *wire.Call, message []byte, results []value.Value, answerBytes int) {
	tick := s.set.World.Table().Tick
	s.journal.Add(journal.Entry{Function: call.Function, Tick: tick, Message: message, Results: results}, answerBytes)
	if call.Function == "" {
		s.fresh.ended = append(s.fresh.ended, call.Script)
	} else if !slices.Contains(s.fresh.functions, call.Function) {
		s.fresh.functions = append(s.fresh.functions, call.Function)
	}
	s.set.deeds++
	for _, observer := range s.set.observers {
		observer(Deed{s.set.deeds, tick, s.Name(), *call, results})
	}
	if s.journal.Full() {
		s.checkpoint()
		s.journal.Clear()
	}
}

// Seal checkpoints each plugin that has been changed by a call. It comes before
// the world changes, so that a replay sees the world that the call did.
func (s *Set) Seal() {
	for _, slot := range s.slots {
		if !slot.journal.Empty() {
			slot.checkpoint()
		}
	}
}

// checkpoint brings the slot's records up to date, if its plugin keeps any.
func (s *Slot) checkpoint() {
	if s.child == nil || !s.process.keepsRecords() {
		return
	}
	defer s.set.Meter.Enter(s.set.Meter.Enter(s.bucket))
	for attempt := 0; ; attempt++ {
		err := s.fate()
		if err == nil {
			err = s.process.demand(s.set.encoder.Begin(wire.KindCheckpoint).Bytes(), "a checkpoint")
		}
		if err == nil {
			err = s.commit()
		}
		if err == nil || !s.recoverAgain(err, attempt) {
			s.asking = false
			return
		}
	}
}

// commit takes in the checkpoint that the process has finished, which covers the journal.
func (s *Slot) commit() error {
	if !s.process.keepsRecords() {
		if !s.process.changes.Empty() {
			return errors.New("it sent a checkpoint, having declared no format for one")
		}
	} else if err := s.records.Commit(&s.process.changes, s.description.Format.Version); err != nil {
		return err
	}
	s.journal.Clear()
	return nil
}

// settle follows a phase or a tick that the plugin has come through, which clears the calls before it of blame.
// A plugin without checkpoints is taken to have used them up.
func (s *Slot) settle() {
	s.records.Settle()
	s.fresh = fresh{functions: s.fresh.functions[:0], ended: s.fresh.ended[:0]}
	if !s.process.keepsRecords() {
		s.journal.Clear()
	}
}

// recoverAgain is Recover for a phase or a checkpoint, which the plugin has failed so many times before.
// At the second the fault is laid on the calls that led up to it, and they are taken back. A third clears them.
func (s *Slot) recoverAgain(cause error, failures int) bool {
	if failures == 0 || s.killed(cause) || s.set.Supervisor.Quitting() {
		return s.Recover(cause)
	}
	if dropped := s.fresh.dropped; dropped != nil && failures > 1 {
		s.logf(zerolog.InfoLevel, "the plugin in the slot %s dies without those calls too, so they stand", s.Name())
		s.records, s.fresh.dropped = *dropped, nil
		s.journal.Clear()
	}
	if len(s.fresh.functions) == 0 {
		return s.Recover(cause)
	}
	if s.journal.Empty() && s.process.keepsRecords() {
		s.fresh.dropped = new(checkpoint.Of(s.records.Records()))
	}
	s.logf(zerolog.ErrorLevel, "the plugin in the slot %s died twice after this tick's calls of %s, so they are dropped", s.Name(), strings.Join(s.fresh.functions, ", "))
	s.records.Undo()
	s.journal.Clear()
	s.fresh.functions = s.fresh.functions[:0]
	for _, script := range s.fresh.ended {
		s.journal.Add(journal.Entry{Tick: s.set.World.Table().Tick, Message: s.set.encodeEnd(script)}, 0)
	}
	return s.replace(cause, false)
}
