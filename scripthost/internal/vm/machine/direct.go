package machine

import (
	lua "github.com/yuin/gopher-lua"
)

// The main thread's calls are in one array, so the two commonest calls, from Lua
// to Go and from Go to a hook, lay their frames there without the general path.

// pushCall lays the frame of a function that is on the stack at base, below its arguments.
func (t *Thread) pushCall(function *lua.LFunction, base, arguments, results int) *callLayout {
	call := &t.fixed.array[t.fixed.sp]
	call.Idx = t.fixed.sp
	call.Fn = function
	call.Parent = t.state.currentFrame
	call.Pc = 0
	call.Base = base
	call.LocalBase = base + 1
	call.ReturnBase = base
	call.NArgs = arguments
	call.NRet = results
	call.TailCall = 0
	t.fixed.sp++
	t.state.currentFrame = call
	return call
}

func (t *Thread) popCall(call *callLayout) {
	t.fixed.sp = call.Idx
	t.state.currentFrame = call.Parent
}

// CallGo comes just before a call instruction with fixed counts. If it can
// make that call itself it does, and jumps to the label after the instruction.
//
//go:noinline
func CallGo(register, arguments, results int, after *Label) Step {
	return func(f Frame) bool {
		t := f.thread
		function, ok := f.get(register).(*lua.LFunction)
		if !ok || !function.IsG || t.fixed == nil {
			return false
		}
		f.call.Pc = after.pc
		base, top := f.call.LocalBase+register, t.stack.top
		call := t.pushCall(function, base, arguments, results)
		t.stack.top = base + 1 + arguments
		count := function.GFunction(t.lua)
		stack, end := t.stack.array, t.stack.top
		for place := range results {
			if place < count {
				stack[base+place] = stack[end-count+place]
			} else {
				stack[base+place] = lua.LNil
			}
		}
		t.release(base+results, end)
		t.stack.top = top
		t.popCall(call)
		return true
	}
}

// release lets go of the values in a stretch of the stack, which is usually too short to be worth a call of clear.
func (t *Thread) release(from, end int) {
	for ; from < end; from++ {
		t.stack.array[from] = nil
	}
}

// Invoke calls a function on the main thread, and drops its results.
func (m *Machine) Invoke(function *lua.LFunction, arguments []lua.LValue) {
	t := m.main
	base := t.stack.top
	if function.IsG || function.Proto.IsVarArg != 0 || base+int(function.Proto.NumUsedRegisters) >= len(t.stack.array) {
		t.lua.Push(function)
		for _, argument := range arguments {
			t.lua.Push(argument)
		}
		t.lua.Call(len(arguments), 0)
		return
	}
	t.stack.array[base] = function
	parameters := t.stack.array[base+1:][:function.Proto.NumParameters]
	for place := range parameters {
		if place < len(arguments) {
			parameters[place] = arguments[place]
		} else {
			parameters[place] = lua.LNil
		}
	}
	call := t.pushCall(function, base, len(parameters), 0)
	functionOf(call).run(Frame{t, call}, 0)
	if int(function.Proto.Code[call.Pc]>>opcodeShift) != lua.OP_RETURN {
		t.state.mainLoop(t.lua, call)
		return
	}
	t.closeUpvalues(base)
	t.release(base, t.stack.top)
	t.stack.top = base
	t.popCall(call)
}
