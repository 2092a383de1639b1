package machine

import (
	lua "github.com/yuin/gopher-lua"
)

// A coroutine has no goroutine, so it is collected like any value. A yield
// unwinds Go's stack and leaves Lua's, from which the next resume goes on.

type status uint8

const (
	statusNew status = iota
	statusSuspended
	statusRunning
	statusNormal
	statusDead
)

// NewCoroutine returns a coroutine that will run a function.
func (m *Machine) NewCoroutine(body *lua.LFunction) *lua.LState {
	state, _ := m.main.lua.NewThread()
	thread := m.newThread(state, firstDepth)
	thread.state.ctx = thread
	state.Push(body)
	return state
}

// ThreadOf returns the thread behind a Lua value.
func (m *Machine) ThreadOf(state *lua.LState) *Thread {
	if thread, ok := state.Context().(*Thread); ok {
		return thread
	}
	return m.main
}

// Status is what coroutine.status says.
func (t *Thread) Status() string {
	return [...]string{"suspended", "suspended", "running", "normal", "dead"}[t.status]
}

// Resume takes count values from the running thread and goes on with them. It
// pushes what the coroutine yields or returns there, or else returns its error.
func (t *Thread) Resume(count int) (raised lua.LValue) {
	caller := t.machine.running
	switch t.status {
	case statusDead:
		return lua.LString("cannot resume dead coroutine")
	case statusRunning, statusNormal:
		return lua.LString("cannot resume non-suspended coroutine")
	case statusNew, statusSuspended:
	}
	fresh := t.status == statusNew
	t.takeOver(caller)
	raised = t.untilYield(func() {
		caller.lua.XMoveTo(t.lua, count)
		if fresh {
			t.lua.Call(count, lua.MultRet)
		} else {
			t.proceed(t.guards, count)
		}
	})
	t.handBack(caller)
	if raised != nil {
		t.failure = raised
		t.rewind(nil, 0)
		return raised
	}
	t.lua.XMoveTo(caller.lua, t.lua.GetTop())
	return nil
}

func (t *Thread) takeOver(caller *Thread) {
	caller.nest()
	caller.status = statusNormal
	t.status = statusRunning
	t.resumer = caller
	t.machine.running = t
}

func (t *Thread) handBack(caller *Thread) {
	t.status = statusDead
	if t.yielding {
		t.status = statusSuspended
	}
	t.yielding = false
	t.resumer = nil
	caller.status = statusRunning
	t.machine.running = caller
	t.machine.nesting--
}

func (t *Thread) untilYield(body func()) lua.LValue {
	nesting := t.machine.nesting
	defer func() {
		if t.yielding {
			_ = recover()
			t.machine.nesting = nesting
		}
	}()
	return t.try(body)
}

// proceed enters the protected calls again, outermost first, and then returns count values from the yield.
func (t *Thread) proceed(guards []*callLayout, count int) {
	if last := len(guards) - 1; last >= 0 {
		count = t.guard(guards[last], func() { t.proceed(guards[:last], count) })
	}
	call := t.state.currentFrame
	wanted := call.NRet
	if wanted == lua.MultRet {
		wanted = count
	}
	for ; count < wanted; count++ {
		t.lua.Push(lua.LNil)
	}
	copy(t.stack.array[call.ReturnBase:], t.stack.array[t.stack.top-count:][:wanted])
	t.rewind(call.Parent, call.ReturnBase+wanted)
	if call.Parent != nil && !call.Parent.Fn.IsG {
		t.state.mainLoop(t.lua, nil)
	}
}

// CanYield reports whether only Lua calls and protected calls are in progress on a coroutine.
func (t *Thread) CanYield() bool {
	if t == t.machine.main {
		return false
	}
	builtins := &t.machine.Builtins
	t.guards = t.guards[:0]
	for call := t.state.currentFrame; call != nil; call = call.Parent {
		// Handlers and __close are called for one result.
		open := call.NRet == lua.MultRet
		switch caller := call.Parent; {
		case caller == nil:
			return open
		case open && (caller.Fn == builtins.PCall || caller.Fn == builtins.XPCall):
			t.guards = append(t.guards, caller)
		case !calling(caller):
			return false
		}
	}
	return true
}

// Yield suspends the thread, with the arguments of the running Go function as its values. It does not return.
func (t *Thread) Yield() {
	if t == t.machine.main {
		t.Raise("attempt to yield from outside a coroutine")
	}
	if !t.CanYield() {
		t.Raise("attempt to yield across a metamethod or a library function's callback")
	}
	t.yielding = true
	panic(t)
}

// Close kills a suspended or dead coroutine and closes its variables. It returns its error, or Go's nil.
func (t *Thread) Close() lua.LValue {
	caller := t.machine.running
	if t.status == statusRunning || t.status == statusNormal {
		caller.lua.RaiseError("cannot close a %s coroutine", t.Status())
	}
	t.takeOver(caller)
	failed := t.failure != nil
	raised := orNil(t.failure)
	t.failure = nil
	t.rewind(nil, 0)
	raised = t.closeAll(nil, 0, raised)
	t.handBack(caller)
	if !failed && IsNil(raised) {
		return nil
	}
	return raised
}

// Failed reports whether the coroutine died of an error, and has yet to be closed.
func (t *Thread) Failed() bool {
	return t.failure != nil
}
