package vm

import (
	lua "github.com/yuin/gopher-lua"
)

// Each calls step for each index in [from, end) under one protection, which
// costs far less than one for each. Steps run Lua with [State.Invoke]. When one
// raises or is abandoned, Each returns its index and the error; call it again
// from the next index to go on. It must not be called from inside a step.
func (s *State) Each(from, end int, step func(index int)) (int, *Error) {
	var (
		failure *Error
		raised  lua.LValue
	)
	s.machine.Run(func() {
		for ; from < end; from++ {
			step(from)
		}
	}, func(thrown lua.LValue) {
		failure, raised = s.describe(thrown), thrown
	})
	if failure != nil && !failure.Interrupted {
		s.explain(failure, raised)
	}
	s.current = nil
	return from, failure
}

// Invoke calls a function on behalf of an environment and drops its results.
// Only a step of [State.Each] may call it.
func (s *State) Invoke(environment *Environment, function *lua.LFunction, arguments ...lua.LValue) {
	s.current = environment
	if sampler := s.machine.Sampler; sampler != nil {
		sampler.Enter()
		s.machine.Invoke(function, arguments)
		sampler.Leave()
		return
	}
	s.machine.Invoke(function, arguments)
}

// Call runs one function under protection.
func (s *State) Call(environment *Environment, function *lua.LFunction, arguments ...lua.LValue) *Error {
	_, failure := s.Each(0, 1, func(int) { s.Invoke(environment, function, arguments...) })
	return failure
}

// Poll raises if the running function is to be abandoned, or is out of memory.
// Go functions whose work has no small bound call it as they go.
func (s *State) Poll(thread *lua.LState) {
	s.Steps, s.reserves = s.Steps+1, 0
	if s.machine.Abandoning || (s.interrupt.Load() != 0 || s.Steps == s.InterruptAt) && (s.OnInterrupt == nil || s.OnInterrupt()) {
		s.machine.Abandoning = true
		Raise(thread, "interrupted")
	}
	if len(s.shortages) > 0 {
		s.repeatShortages(thread)
	}
	if s.memory.alarm.Load() != 0 {
		s.checkMemory(thread)
	}
}
