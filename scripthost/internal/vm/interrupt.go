package vm

import (
	"context"
	"errors"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"
)

var errInterrupted = errors.New("interrupted")

// interrupt is the context of every thread. The virtual machine asks for its
// Done channel before each instruction, which is where the word is polled.
type interrupt struct {
	context.Context
	state *State
	word  *atomic.Uint32
	// abandoning stays set until Each returns, so that no handler can carry on.
	abandoning bool
	closed     chan struct{}
}

func newInterrupt(state *State, word *atomic.Uint32) interrupt {
	closed := make(chan struct{})
	close(closed)
	return interrupt{Context: context.Background(), state: state, word: word, closed: closed}
}

// Done returns a closed channel once the running function is to be abandoned.
func (i *interrupt) Done() <-chan struct{} {
	if i.word.Load() == 0 && !i.abandoning {
		return nil
	}
	return i.decide()
}

func (i *interrupt) decide() <-chan struct{} {
	if !i.abandoning && i.state.OnInterrupt != nil && !i.state.OnInterrupt() {
		return nil
	}
	i.abandoning = true
	return i.closed
}

// Err is the message that an abandoned function raises.
func (i *interrupt) Err() error {
	return errInterrupted
}

// Poll raises if the running function is to be abandoned. Go functions whose
// work has no small bound call it as they go.
func (s *State) Poll(thread *lua.LState) {
	s.interrupt.Done()
	s.raiseIfAbandoning(thread)
	if s.memory.alarm.Load() != 0 {
		s.checkMemory(thread)
	}
}

func (s *State) raiseIfAbandoning(thread *lua.LState) {
	if s.interrupt.abandoning {
		Raise(thread, "%v", errInterrupted)
	}
}
