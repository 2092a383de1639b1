package slots

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/checkpoint"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// States returns all that the plugins keep beyond the world. Call it between frames.
func (s *Set) States() []checkpoint.State {
	states := make([]checkpoint.State, len(s.slots))
	for index, slot := range s.slots {
		slot.checkpoint()
		states[index] = checkpoint.State{
			Slot:    slot.Name(),
			Format:  slot.description.Format.Name,
			Records: slot.records.Records(),
			Callers: slices.Sorted(maps.Keys(slot.callers)),
		}
	}
	return states
}

// Restore puts every slot in an earlier state, in a new process. Once they have all accepted
// their records, it calls restoreWorld, which says whether what is drawn may stay until it is
// drawn afresh. After an error nothing has changed. The scripts of that time are ended.
func (s *Set) Restore(states []checkpoint.State, restoreWorld func() (sameScenery bool)) error {
	kept, strays := s.sortStates(states)
	successors, failures := s.tryStates(kept)
	if failure := cmp.Or(failures...); failure != nil {
		for _, successor := range successors {
			if successor != nil {
				successor.child.Stop()
			}
		}
		return failure
	}
	s.takeStates(kept, strays, successors, restoreWorld)
	return nil
}

// Reset is a Restore that cannot fail: a plugin that does not start, or refuses its state, is switched off.
func (s *Set) Reset(states []checkpoint.State, restoreWorld func() (sameScenery bool)) {
	kept, strays := s.sortStates(states)
	successors, failures := s.tryStates(kept)
	for index, slot := range s.slots {
		if failures[index] == nil {
			continue
		}
		slot.logf(zerolog.ErrorLevel, "%v; it is switched off until it is restarted, rebuilt or swapped", failures[index])
		if slot.child != nil {
			slot.child.Stop()
			slot.child = nil
		}
	}
	s.takeStates(kept, strays, successors, restoreWorld)
}

// sortStates returns a state for each slot, and the names of those that fit none.
func (s *Set) sortStates(states []checkpoint.State) (kept []checkpoint.State, strays []string) {
	kept = make([]checkpoint.State, len(s.slots))
	for _, state := range states {
		index := slices.IndexFunc(s.slots, func(slot *Slot) bool { return slot.Name() == state.Slot })
		if index >= 0 && s.slots[index].description.Format.Name == state.Format {
			kept[index] = state
		} else if len(state.Records) > 0 {
			strays = append(strays, state.Slot)
		}
	}
	return kept, strays
}

// takeStates has the successors take over. A slot that has none stays off.
func (s *Set) takeStates(kept []checkpoint.State, strays []string, successors []*process, restoreWorld func() bool) {
	for _, name := range strays {
		message := "what the plugin in the slot " + name + " had saved is left out, since no plugin of its kind is there now"
		s.Book.Logf(zerolog.WarnLevel, "%s", message)
	}
	s.board.Reset(restoreWorld())
	s.forces.clear()
	s.mail = solverMail{}
	for index, slot := range s.slots {
		slot.orphan(false)
		if successors[index] != nil {
			slot.takeOn(successors[index])
		}
		slot.records, slot.losses, slot.fresh = checkpoint.Of(kept[index].Records), losses{}, fresh{}
		slot.journal.Clear()
		clear(slot.callers)
	}
	for _, slot := range s.slots {
		if slot.child == nil {
			continue
		}
		if err := cmp.Or(slot.release(), slot.process.connect()); err != nil {
			slot.Recover(err)
		}
	}
	s.Sync()
	for index, slot := range s.slots {
		for _, script := range kept[index].Callers {
			slot.ScriptEnded(script)
		}
	}
	s.Seal()
	s.relay()
}

// tryStates returns, for each slot, either a process on trial that has accepted its state, or why there is none.
func (s *Set) tryStates(states []checkpoint.State) ([]*process, []error) {
	successors, failures := make([]*process, len(s.slots)), make([]error, len(s.slots))
	var launches sync.WaitGroup
	for index, slot := range s.slots {
		launches.Go(func() { successors[index], failures[index] = slot.launch(slot.process.program) })
	}
	launches.Wait()
	for index, slot := range s.slots {
		if failures[index] == nil {
			failures[index] = successors[index].prepare(s.Catalog.Declarations(), states[index].Records)
		}
		if failures[index] != nil {
			successors[index], failures[index] = nil, slot.blame(failures[index])
		}
	}
	return successors, failures
}

// prepare configures a process on trial and gives it records. After an error it has been stopped.
func (p *process) prepare(components []decl.Component, records []wire.Record) error {
	if err := p.configure(components); err != nil {
		p.child.Stop()
		return err
	}
	if err := p.restore(records); err != nil {
		return p.child.Fail(err)
	}
	return nil
}
