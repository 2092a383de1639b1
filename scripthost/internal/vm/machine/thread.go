package machine

import (
	"context"
	"fmt"
	"strings"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Thread is a gopher-lua thread with what the machine keeps about it.
type Thread struct {
	// Context is never used as one: that field of a coroutine's state leads back to its Thread.
	context.Context

	machine *Machine
	lua     *lua.LState
	state   *stateLayout
	stack   *registryLayout
	calls   callStack
	// fixed is nil for a coroutine.
	fixed *fixedLayout
	// depth is how many calls the call stack has room for.
	depth int
	// open is where the values of the last call or vararg end.
	open    int
	closing []pendingClose

	status   status
	resumer  *Thread
	yielding bool
	// guards are the protected calls that a yield has left, innermost first.
	guards []*callLayout
	// failure is the error that killed the coroutine, until it is closed.
	failure lua.LValue
}

// pendingClose is a to-be-closed variable and its place in the stack.
type pendingClose struct {
	held  lua.LValue
	place int
}

func (m *Machine) newThread(state *lua.LState, depth int) *Thread {
	layout := (*stateLayout)(unsafe.Pointer(state))
	thread := &Thread{machine: m, lua: state, state: layout, stack: layout.reg, calls: callStackOf(state), depth: depth}
	// Otherwise an error closes the upvalues of every frame, even those below the pcall.
	layout.hasErrorFunc = true
	state.Panic = thread.throw
	return thread
}

// throw is called by gopher-lua with an error on top of the stack. It rewords those that its instructions raise.
func (t *Thread) throw(*lua.LState) {
	raised := t.stack.array[t.stack.top-1]
	if text, ok := raised.(lua.LString); ok {
		if where, ok := strings.CutSuffix(string(text), "registry overflow"); ok {
			raised = lua.LString(where + "stack overflow")
		}
		if where, ok := strings.CutSuffix(string(text), "attempt to call a non-function object"); ok && calling(t.state.currentFrame) {
			raised = lua.LString(where + t.describeCall(t.state.currentFrame))
		}
	}
	Throw(raised)
}

// Throw raises a value as it is.
func Throw(raised lua.LValue) {
	panic(&lua.ApiError{Type: lua.ApiErrorRun, Object: raised})
}

// Raise raises a message at the line that the current call has reached, if that is a Lua function.
func (t *Thread) Raise(format string, arguments ...any) {
	Throw(lua.LString(t.Where(0) + fmt.Sprintf(format, arguments...)))
}

// grow makes room for a function that has just been entered, and for its next call.
func (t *Thread) grow(call *callLayout) {
	if call.Idx >= maxCallDepth {
		t.Raise("stack overflow")
	}
	if call.Idx >= t.depth {
		t.depth = min(2*call.Idx, maxCallDepth)
		calls := (*growingLayout)(t.state.stack.data)
		segments := make([]unsafe.Pointer, (t.depth+depthMargin)/lua.FramesPerSegment)
		copy(segments, calls.segments)
		calls.segments = segments
	}
	if t.stack.top+stackMargin > len(t.stack.array) {
		size := min(2*(t.stack.top+stackMargin), maxStack)
		if size < t.stack.top+stackMargin {
			t.Raise("stack overflow")
		}
		t.machine.owner.Reserve(t.lua, size*valueBytes)
		array := make([]lua.LValue, size)
		copy(array, t.stack.array)
		t.stack.array = array
	}
}

// nest counts one more use of Go's stack.
func (t *Thread) nest() {
	if t.machine.nesting >= maxNesting {
		t.Raise("stack overflow: pcalls, coroutines and metamethods are nested more than %d deep", maxNesting)
	}
	t.machine.nesting++
}

// Call calls a value from Go and returns its first result. It cannot yield.
func (t *Thread) Call(callee lua.LValue, arguments ...lua.LValue) lua.LValue {
	t.checkCallable(callee)
	t.nest()
	t.lua.Push(callee)
	for _, argument := range arguments {
		t.lua.Push(argument)
	}
	t.lua.Call(len(arguments), 1)
	t.machine.nesting--
	t.stack.top--
	return t.stack.array[t.stack.top]
}

func (t *Thread) checkCallable(callee lua.LValue) {
	if _, ok := callee.(*lua.LFunction); ok {
		return
	}
	if _, ok := t.Metamethod(callee, "__call").(*lua.LFunction); !ok {
		t.Raise("attempt to call a %s value", TypeName(callee))
	}
}

// closeUpvalues detaches closures from the registers at and above a place.
func (t *Thread) closeUpvalues(place int) {
	link := &t.state.uvcache
	for *link != nil && (*link).index < place {
		link = &(*link).next
	}
	for open := *link; open != nil; open = open.next {
		(*lua.Upvalue)(unsafe.Pointer(open)).Close()
	}
	*link = nil
}

// closeNext closes the last to-be-closed variable, if it is at or above a place.
func (t *Thread) closeNext(place int, raised lua.LValue) bool {
	last := len(t.closing) - 1
	if last < 0 || t.closing[last].place < place {
		return false
	}
	held := t.closing[last].held
	t.closing[last] = pendingClose{}
	t.closing = t.closing[:last]
	t.Call(orNil(t.Metamethod(held, "__close")), held, raised)
	return true
}

// popTo makes a call, or none for nil, the current one.
func (t *Thread) popTo(call *callLayout) {
	depth := 0
	if call != nil {
		depth = call.Idx + 1
	}
	// The growing stack goes wrong if it is set to the depth that it has.
	if t.calls.Sp() > depth {
		t.calls.SetSp(depth)
	}
	t.state.currentFrame = call
}

// rewind drops the calls above one, and the stack from a place up.
func (t *Thread) rewind(call *callLayout, place int) {
	t.closeUpvalues(place)
	t.popTo(call)
	clear(t.stack.array[place:max(place, t.stack.top)])
	t.stack.top = place
}

func orNil(held lua.LValue) lua.LValue {
	if held == nil {
		return lua.LNil
	}
	return held
}
