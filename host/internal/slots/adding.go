package slots

import (
	"errors"
	"slices"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
)

// Add starts a plugin in a new slot, after the others. Call it between frames, while no script runs.
// After an error the set is as it was.
func (s *Set) Add(choice Choice) error {
	slot := s.newSlot(choice)
	if s.find(slot.Name()) != nil {
		return slot.blame(errors.New("the game has that slot already"))
	}
	defer s.Meter.Enter(s.Meter.Enter(slot.bucket))
	program, err := supervisor.OpenProgram(choice.Binary)
	if err != nil {
		return slot.blame(err)
	}
	// It joins as a slot that is switched off and declares nothing, so that the rest is a swap.
	slot.process = &process{slot: slot, program: program}
	others := s.slots
	candidate, err := slot.launch(program)
	if err == nil {
		s.setSlots(append(slices.Clip(others), slot))
		err = slot.audition(candidate)
	}
	if err != nil {
		s.setSlots(others)
		program.Close()
		return slot.blame(err)
	}
	slot.install(candidate)
	slot.founding = candidate.description.Manifest
	slot.logf(zerolog.InfoLevel, "the slot %s was added, with %s", slot.Name(), program.Path)
	return nil
}

func (s *Set) setSlots(slots []*Slot) {
	s.joining.Lock()
	defer s.joining.Unlock()
	s.slots = slots
}

// has reports whether there is a slot of that name. Any goroutine may call it.
func (s *Set) has(name string) bool {
	s.joining.Lock()
	defer s.joining.Unlock()
	return s.find(name) != nil
}
