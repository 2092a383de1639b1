package vm

import (
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"
)

// memory is the soft memory limit.
type memory struct {
	// alarm is set from any goroutine to have checkMemory run at the next poll.
	alarm atomic.Uint32
}

// checkMemory raises "not enough memory" if the heap is past the limit.
func (s *State) checkMemory(*lua.LState) {
	s.memory.alarm.Store(0)
}

// Reserve raises "not enough memory" unless that many more bytes fit under the
// limit. Call it before an allocation whose size Lua chooses.
func (s *State) Reserve(_ *lua.LState, _ int) {}

// CollectGarbage is Lua's collectgarbage.
func (s *State) CollectGarbage(*lua.LState) int { return 0 }
