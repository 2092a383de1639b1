package machine

import lua "github.com/yuin/gopher-lua"

// fixedLayout is the call stack of the main thread.
type fixedLayout struct {
	array []callLayout
	sp    int
}

// Scrub erases what finished calls have left above the tops of the stacks in use.
// The collector would take it for live, and the running script would be blamed.
func (m *Machine) Scrub() {
	for thread := m.running; thread != nil; thread = thread.resumer {
		for place := thread.stack.top; place < len(thread.stack.array); place++ {
			thread.stack.array[place] = lua.LNil
		}
	}
	calls := (*fixedLayout)(m.main.state.stack.data)
	for depth := calls.sp; depth < len(calls.array) && calls.array[depth].Fn != nil; depth++ {
		calls.array[depth].Fn = nil
	}
}
