package slots

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/checkpoint"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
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
	kept := make([]checkpoint.State, len(s.slots))
	var strays []string
	for _, state := range states {
		index := slices.IndexFunc(s.slots, func(slot *Slot) bool { return slot.Name() == state.Slot })
		if index >= 0 && s.slots[index].description.Format.Name == state.Format {
			kept[index] = state
		} else if len(state.Records) > 0 {
			strays = append(strays, state.Slot)
		}
	}
	successors, err := s.tryStates(kept)
	if err != nil {
		return err
	}
	for _, name := range strays {
		message := "what the plugin in the slot " + name + " had saved is left out, since no plugin of its kind is there now"
		s.Book.Add(logbook.Entry{Level: zerolog.WarnLevel, Message: message})
	}
	s.board.Reset(restoreWorld())
	s.forces.clear()
	s.mail = solverMail{}
	for index, slot := range s.slots {
		slot.orphan(false)
		slot.takeOn(successors[index])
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
	return nil
}

// tryStates returns, for each slot, a process on trial that has accepted its state.
func (s *Set) tryStates(states []checkpoint.State) ([]*process, error) {
	successors, failures := make([]*process, len(s.slots)), make([]error, len(s.slots))
	var launches sync.WaitGroup
	for index, slot := range s.slots {
		launches.Go(func() { successors[index], failures[index] = slot.launch(slot.process.program) })
	}
	launches.Wait()
	var failure error
	for index, slot := range s.slots {
		if err := failures[index]; failure == nil {
			if err == nil {
				err = successors[index].prepare(s.Catalog.Declarations(), states[index].Records)
			}
			failure = slot.blame(err)
		}
	}
	for _, successor := range successors {
		if failure != nil && successor != nil {
			successor.child.Stop()
		}
	}
	return successors, failure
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
