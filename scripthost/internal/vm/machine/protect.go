package machine

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

// try returns what body raises, or Go's nil. The stacks stay as they were at
// the error. A yield passes through, and so does abandonment.
func (t *Thread) try(body func()) (raised lua.LValue) {
	nesting := t.machine.nesting
	defer func() {
		if !t.yielding && !t.machine.Abandoning {
			raised = thrown(recover())
			t.machine.nesting = nesting
		}
	}()
	body()
	return nil
}

func thrown(recovered any) lua.LValue {
	switch recovered := recovered.(type) {
	case nil:
		return nil
	case *lua.ApiError:
		return recovered.Object
	default:
		return lua.LString(fmt.Sprint(recovered))
	}
}

// Run runs body on the main thread. If that raises or is abandoned, describe
// gets the error while the stacks still show where it happened.
func (m *Machine) Run(body func(), describe func(raised lua.LValue)) {
	defer func() {
		if raised := thrown(recover()); raised != nil {
			m.recoverFrom(raised, describe)
		}
		m.Abandoning = false
	}()
	body()
}

func (m *Machine) recoverFrom(raised lua.LValue, describe func(raised lua.LValue)) {
	describe(raised)
	for ; m.running != m.main; m.running = m.running.resumer {
		m.running.rewind(nil, 0)
		m.running.closing = nil
		m.running.status = statusDead
	}
	m.nesting = 0
	m.main.status = statusRunning
	m.main.rewind(nil, 0)
	if m.Abandoning {
		m.main.closing = nil
	}
	if len(m.main.closing) > 0 {
		m.Run(func() { m.main.closeAll(nil, 0, raised) }, describe)
	}
}

// closeAll closes variables after an error, or after Lua's nil for none, and returns the last error.
func (t *Thread) closeAll(call *callLayout, place int, raised lua.LValue) lua.LValue {
	for more := len(t.closing) > 0; more; {
		if again := t.try(func() { more = t.closeNext(place, raised) }); again != nil {
			raised = again
			t.rewind(call, place)
		}
	}
	return raised
}

// A protected call keeps its handler, or nil, in its first register and calls from its second.

func (m *Machine) pcall(thread *lua.LState) int {
	thread.CheckAny(1)
	thread.Insert(lua.LNil, 1)
	return m.running.guard(m.running.state.currentFrame, m.running.callGuarded)
}

func (m *Machine) xpcall(thread *lua.LState) int {
	handler := thread.CheckFunction(2)
	thread.Replace(2, thread.Get(1))
	thread.Replace(1, handler)
	return m.running.guard(m.running.state.currentFrame, m.running.callGuarded)
}

func (t *Thread) callGuarded() {
	t.checkCallable(t.lua.Get(2))
	t.lua.Call(t.lua.GetTop()-2, lua.MultRet)
}

// guard runs the body of a protected call, and leaves that call's results on its stack.
func (t *Thread) guard(call *callLayout, body func()) int {
	t.nest()
	raised := t.try(body)
	if raised != nil {
		raised = t.handle(call, raised)
		t.lua.Push(raised)
	}
	t.machine.nesting--
	t.lua.Replace(1, lua.LBool(raised == nil))
	return t.lua.GetTop()
}

func (t *Thread) handle(call *callLayout, raised lua.LValue) lua.LValue {
	place := call.LocalBase + 1
	t.rewind(call, place)
	if handler := t.lua.Get(1); !IsNil(handler) {
		if again := t.try(func() { raised = t.Call(handler, raised) }); again != nil {
			raised = again
			t.rewind(call, place)
		}
	}
	return t.closeAll(call, place, raised)
}

// Protect runs part of a Go function, and returns what that raises, or Go's nil.
func (t *Thread) Protect(body func()) lua.LValue {
	call, place := t.state.currentFrame, t.stack.top
	raised := t.try(body)
	if raised == nil {
		return nil
	}
	t.rewind(call, place)
	return t.closeAll(call, place, raised)
}
