package machine

import (
	"fmt"
	"strings"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// A traceback shows that many calls at each end of a deep stack.
const tracedCalls = 12

// Position is a line of a chunk. The zero Position is nowhere.
type Position struct {
	File string
	Line int
}

func (p Position) prefix() string {
	if p.Line == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", p.File, p.Line)
}

func positionOf(call *callLayout) Position {
	if call == nil || call.Fn.IsG {
		return Position{}
	}
	return Position{call.Fn.Proto.SourceName, call.Fn.Proto.DbgSourcePositions[max(call.Pc-1, 0)]}
}

func (t *Thread) innermost() *callLayout {
	for ; t != nil; t = t.resumer {
		for call := t.state.currentFrame; call != nil; call = call.Parent {
			if !call.Fn.IsG {
				return call
			}
		}
	}
	return nil
}

// Innermost returns the line that the innermost Lua function has reached.
func (t *Thread) Innermost() Position {
	return positionOf(t.innermost())
}

// Caller is [Thread.Innermost] for a Go function, which has only its state.
func Caller(state *lua.LState) Position {
	if thread, ok := state.Context().(*Thread); ok {
		return thread.Innermost()
	}
	return (&Thread{state: (*stateLayout)(unsafe.Pointer(state))}).Innermost()
}

// Globals returns the globals of the innermost Lua function, or nil.
func (t *Thread) Globals() *lua.LTable {
	if call := t.innermost(); call != nil {
		return call.Fn.Env
	}
	return nil
}

// Where returns "file:line: " for the function that many calls below the current one, or "" if that is not Lua.
func (t *Thread) Where(level int) string {
	call := t.state.currentFrame
	for ; level > 0 && call != nil; level-- {
		call = call.Parent
	}
	return positionOf(call).prefix()
}

// Traceback lists the Lua calls in progress, innermost first, through the coroutines that led here.
func (t *Thread) Traceback() string {
	var calls []*callLayout
	for ; t != nil; t = t.resumer {
		for call := t.state.currentFrame; call != nil; call = call.Parent {
			if !call.Fn.IsG {
				calls = append(calls, call)
			}
		}
	}
	var lines []string
	for place := 0; place < len(calls); place++ {
		if skipped := len(calls) - 2*tracedCalls; place == tracedCalls && skipped > 1 {
			lines = append(lines, fmt.Sprintf("(%d more calls)", skipped))
			place += skipped
		}
		call := calls[place]
		lines = append(lines, positionOf(call).prefix()+"in "+functionOf(call).name)
		if call.TailCall > 0 {
			lines = append(lines, "(tail calls)")
		}
	}
	return strings.Join(lines, "\n")
}

func (t *Thread) describeCall(call *callLayout) string {
	register := int(call.Fn.Proto.Code[call.Pc-1] >> aShift & aMask)
	return attempt("call", t.stack.array[call.LocalBase+register], functionOf(call).callees[call.Pc-1])
}

func attempt(action string, held lua.LValue, from Variable) string {
	message := fmt.Sprintf("attempt to %s a %s value", action, TypeName(held))
	if from.Kind == "" {
		return message
	}
	return fmt.Sprintf("%s (%s '%.60s')", message, from.Kind, from.Name)
}

// TypeName returns what Lua's type function does. A Go value chooses its own
// with a method of the same name.
func TypeName(held lua.LValue) string {
	switch held := held.(type) {
	case *lua.LUserData:
		if _, ok := held.Value.(Library); ok {
			return lua.LTTable.String()
		}
	case interface{ TypeName() string }:
		return held.TypeName()
	}
	return held.Type().String()
}
