package vm

import (
	"fmt"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// Recorder hears of what timing decides in a state.
type Recorder interface {
	// Reading returns what Lua is to get of a number that it has just read.
	Reading(now float64) float64
	Shortage(shortage protocol.Shortage)
}

// taping is what lets a run be repeated although timing has had a hand in it.
type taping struct {
	// Steps counts a pass's polls. After [State.Tape] the same code always takes the same number.
	Steps uint64
	// InterruptAt is a step at which to act as if the interrupt word were set, or 0.
	InterruptAt uint64

	recorder Recorder
	// reserves counts the calls of Reserve in this step, and shortages are those that a replayed pass has yet to have.
	reserves  uint64
	shortages []protocol.Shortage
}

// Tape has every function entry and backward jump count as a step, which slows Lua.
func (s *State) Tape(recorder Recorder) {
	s.recorder = recorder
	var always atomic.Uint32
	always.Store(1)
	s.machine.SetInterrupt(&always)
}

// Taped reports whether [State.Tape] has been called.
func (s *State) Taped() bool {
	return s.recorder != nil
}

// BeginPass counts steps from 0. The pass is to have the shortages, in order, however much memory there is.
func (s *State) BeginPass(shortages []protocol.Shortage) {
	s.Steps, s.reserves, s.shortages = 0, 0, shortages
}

// Reading returns what Lua is to get of a number that differs from run to run, such as the time.
func (s *State) Reading(now float64) float64 {
	if s.recorder == nil {
		return now
	}
	return s.recorder.Reading(now)
}

func (s *State) noteShortage(keeper Keeper, text string) {
	if s.recorder != nil {
		s.recorder.Shortage(protocol.Shortage{Step: s.Steps, Reserve: s.reserves, Keeper: uint64(keeper), Text: text})
	}
}

// refuseMemory raises.
func (s *State) refuseMemory(thread *lua.LState, format string, arguments ...any) {
	text := fmt.Sprintf(format, arguments...)
	s.noteShortage(Nobody, text)
	Raise(thread, "%s", text)
}

func (s *State) stopKeeper(keeper Keeper, reason string) {
	s.noteShortage(keeper, reason)
	s.memory.keepers.Stop(keeper, reason)
}

// repeatShortages has those that are due. With no thread the pass is over, and all are.
func (s *State) repeatShortages(thread *lua.LState) {
	for len(s.shortages) > 0 {
		next := s.shortages[0]
		if thread != nil && (next.Step > s.Steps || next.Step == s.Steps && next.Reserve > s.reserves) {
			return
		}
		if s.shortages = s.shortages[1:]; next.Keeper != uint64(Nobody) {
			s.stopKeeper(Keeper(next.Keeper), next.Text)
		} else if thread != nil {
			s.refuseMemory(thread, "%s", next.Text)
		}
	}
}
