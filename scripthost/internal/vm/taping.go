package vm

import "sync/atomic"

// taping is what lets a run be repeated although timing has had a hand in it.
type taping struct {
	// Steps counts the polls. After [State.Tape] the same code always takes the same number.
	Steps uint64
	// InterruptAt is a step at which to act as if the interrupt word were set, or 0.
	InterruptAt uint64

	read func(now float64) float64
}

// Tape has every function entry and backward jump count as a step, which slows Lua, and passes every [State.Reading] through read.
func (s *State) Tape(read func(now float64) float64) {
	s.read = read
	var always atomic.Uint32
	always.Store(1)
	s.machine.SetInterrupt(&always)
}

// Reading returns what Lua is to get of a number that differs from run to run, such as the time.
func (s *State) Reading(now float64) float64 {
	if s.read == nil {
		return now
	}
	return s.read(now)
}
