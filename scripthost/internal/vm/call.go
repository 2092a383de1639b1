package vm

import (
	"errors"

	lua "github.com/yuin/gopher-lua"
)

// batch is the progress of one Each.
type batch struct {
	next, end int
	step      func(index int)
	failure   *Error
}

// Each calls step for each index in [from, end) under one protection, which
// costs far less than one for each. Steps run Lua with [State.Invoke]. When one
// raises or is abandoned, Each returns its index and the error; call it again
// from the next index to go on. It must not be called from inside a step.
func (s *State) Each(from, end int, step func(index int)) (int, *Error) {
	s.batch = batch{next: from, end: end, step: step}
	s.main.Push(s.driver)
	err := s.main.PCall(0, 0, nil)
	finished := s.batch
	abandoned := s.interrupt.abandoning
	s.batch = batch{}
	s.current = nil
	s.interrupt.abandoning = false
	if err == nil {
		return end, nil
	}
	failure := finished.failure
	if raised, ok := errors.AsType[*lua.ApiError](err); ok && failure == nil {
		failure = &Error{Message: raised.Object.String()}
	}
	failure.Interrupted = abandoned
	return finished.next, failure
}

func (s *State) drive(thread *lua.LState) int {
	thread.Panic = s.captureError
	for ; s.batch.next < s.batch.end; s.batch.next++ {
		s.batch.step(s.batch.next)
	}
	return 0
}

// Invoke calls a function on behalf of an environment and drops its results.
// Only a step of [State.Each] may call it.
func (s *State) Invoke(environment *Environment, function *lua.LFunction, arguments ...lua.LValue) {
	s.current = environment
	s.main.Push(function)
	for _, argument := range arguments {
		s.main.Push(argument)
	}
	s.main.Call(len(arguments), 0)
	// A tail call to coroutine.resume returns without another instruction to stop at.
	s.raiseIfAbandoning(s.main)
}

// Call runs one function under protection.
func (s *State) Call(environment *Environment, function *lua.LFunction, arguments ...lua.LValue) *Error {
	_, failure := s.Each(0, 1, func(int) { s.Invoke(environment, function, arguments...) })
	return failure
}

func (s *State) captureError(thread *lua.LState) {
	s.batch.failure = s.describe(thread, thread.Get(-1))
	unwind(thread)
}

// unwind raises the value on top of the stack. It fills in the trace because
// gopher-lua would otherwise build one, with a line for every tail call made.
func unwind(thread *lua.LState) {
	panic(&lua.ApiError{Type: lua.ApiErrorRun, Object: thread.Get(-1), StackTrace: "-"})
}

// protect calls the function at the bottom of the caller's stack with the rest
// as its arguments. It leaves true and the results there, or false and the
// error. The call gets a thread of its own, since an error closes the upvalues
// of every frame on its thread, those below the protected call included.
func (s *State) protect(caller *lua.LState) (succeeded bool) {
	caller.CheckAny(1)
	if s.nested == maxCallDepth {
		Raise(caller, "stack overflow: pcall is nested more than %d deep", maxCallDepth)
	}
	thread := s.takeThread()
	thread.Push(s.NewFunction(callUnwinding))
	count := caller.GetTop()
	caller.XMoveTo(thread, count)
	s.nested++
	err := thread.PCall(count, lua.MultRet, nil)
	s.nested--
	if raised, ok := errors.AsType[*lua.ApiError](err); ok {
		thread.Push(raised.Object)
	}
	caller.Push(lua.LBool(err == nil))
	thread.XMoveTo(caller, thread.GetTop())
	s.spare = append(s.spare, thread)
	s.raiseIfAbandoning(caller)
	return err == nil
}

func callUnwinding(thread *lua.LState) int {
	thread.Panic = unwind
	thread.Call(thread.GetTop()-1, lua.MultRet)
	return thread.GetTop()
}

func (s *State) takeThread() *lua.LState {
	if last := len(s.spare) - 1; last >= 0 {
		thread := s.spare[last]
		s.spare = s.spare[:last]
		return thread
	}
	thread, _ := s.main.NewThread()
	thread.SetContext(&s.interrupt)
	return thread
}
