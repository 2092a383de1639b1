package vm

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

func (s *State) openCoroutine() {
	library := s.newLibrary("coroutine")
	library.Set("close", s.NewFunction(s.closeCoroutine))
	library.Set("create", s.NewFunction(s.create))
	library.Set("isyieldable", s.NewFunction(s.isYieldable))
	library.Set("resume", s.NewFunction(s.resume))
	library.Set("running", s.NewFunction(s.running))
	library.Set("status", s.NewFunction(s.status))
	library.Set("wrap", s.NewFunction(s.wrap))
	library.Set("yield", s.NewFunction(s.yield))
}

func (s *State) coroutineArgument(thread *lua.LState) *machine.Thread {
	return s.machine.ThreadOf(thread.CheckThread(1))
}

func (s *State) create(thread *lua.LState) int {
	thread.Push(s.machine.NewCoroutine(thread.CheckFunction(1)))
	return 1
}

func (s *State) resume(thread *lua.LState) int {
	return outcome(thread, s.coroutineArgument(thread).Resume(thread.GetTop()-1))
}

func (s *State) closeCoroutine(thread *lua.LState) int {
	thread.SetTop(1)
	return outcome(thread, s.coroutineArgument(thread).Close())
}

// outcome turns the first argument into true, or returns false and an error.
func outcome(thread *lua.LState, raised lua.LValue) int {
	if raised != nil {
		thread.SetTop(1)
		thread.Push(raised)
	}
	thread.Replace(1, lua.LBool(raised == nil))
	return thread.GetTop()
}

func (s *State) wrap(thread *lua.LState) int {
	thread.Push(s.NewClosure(s.resumeWrapped, s.machine.NewCoroutine(thread.CheckFunction(1))))
	return 1
}

func (s *State) resumeWrapped(thread *lua.LState) int {
	coroutine := s.machine.ThreadOf(thread.CheckThread(lua.UpvalueIndex(1)))
	raised := coroutine.Resume(thread.GetTop())
	if raised == nil {
		return thread.GetTop()
	}
	if coroutine.Failed() {
		if last := coroutine.Close(); last != nil {
			raised = last
		}
	}
	if text, ok := raised.(lua.LString); ok {
		raised = lua.LString(s.machine.Running().Where(1)) + text
	}
	machine.Throw(raised)
	return 0
}

func (s *State) yield(*lua.LState) int {
	s.machine.Running().Yield()
	return 0
}

func (s *State) status(thread *lua.LState) int {
	thread.Push(lua.LString(s.coroutineArgument(thread).Status()))
	return 1
}

func (s *State) running(thread *lua.LState) int {
	thread.Push(thread)
	thread.Push(lua.LBool(thread == s.main))
	return 2
}

func (s *State) isYieldable(thread *lua.LState) int {
	asked := s.machine.Running()
	if thread.GetTop() > 0 {
		asked = s.coroutineArgument(thread)
	}
	thread.Push(lua.LBool(asked.CanYield()))
	return 1
}
