package vm

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// tracedLevels is how far down the stack a trace or a position is looked for.
const tracedLevels = 24

var positionPrefix = regexp.MustCompile(`^(.+?):(\d+): `)

// Position is a line of a chunk. The zero Position is nowhere.
type Position struct {
	File string
	Line int
}

// Error is a syntax error, or an error that no pcall caught.
type Error struct {
	Position
	// Message does not repeat the position.
	Message string
	// Trace is the stack, innermost first, one call a line.
	Trace string
	// Interrupted says that the function was abandoned, and did not raise.
	Interrupted bool
}

// Error returns "file:line: message".
func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Raise raises a Lua error at the line that called the running Go function. It does not return.
func Raise(thread *lua.LState, format string, arguments ...any) {
	thread.RaiseError("%s", fmt.Sprintf(format, arguments...))
}

// Caller returns the line that called the running Go function.
func Caller(thread *lua.LState) Position {
	for level := range tracedLevels {
		if frame := luaFrame(thread, level); frame != nil {
			return Position{frame.Source, frame.CurrentLine}
		}
	}
	return Position{}
}

// TypeName returns what Lua's type function does. A Go value chooses its own
// with a method of the same name.
func TypeName(held lua.LValue) string {
	if named, ok := held.(interface{ TypeName() string }); ok {
		return named.TypeName()
	}
	if asLibrary(held) != nil {
		return lua.LTTable.String()
	}
	return held.Type().String()
}

// Spell shows a value in a message. It runs no Lua.
func Spell(held lua.LValue) string {
	switch held := held.(type) {
	case lua.LString:
		return fmt.Sprintf("%.60q", string(held))
	case *lua.LTable, *lua.LFunction, *lua.LState, *lua.LUserData:
		return "a " + TypeName(held)
	default:
		return held.String()
	}
}

// luaFrame returns nil past the end of the stack, and for a Go function.
func luaFrame(thread *lua.LState, level int) *lua.Debug {
	frame, ok := thread.GetStack(level)
	if !ok {
		return nil
	}
	if _, err := thread.GetInfo("Sl", frame, lua.LNil); err != nil || frame.CurrentLine <= 0 {
		return nil
	}
	return frame
}

func (s *State) describe(thread *lua.LState, raised lua.LValue) *Error {
	failure := &Error{Position: Caller(thread), Message: lua.LVAsString(raised), Trace: trace(thread)}
	if !lua.LVCanConvToString(raised) {
		failure.Message = "the error is " + Spell(raised) + ", not a string"
	}
	if match := positionPrefix.FindStringSubmatch(failure.Message); match != nil && s.chunkNames[match[1]] {
		if line, err := strconv.Atoi(match[2]); err == nil {
			failure.Position = Position{match[1], line}
			failure.Message = failure.Message[len(match[0]):]
		}
	}
	return failure
}

func trace(thread *lua.LState) string {
	var calls []string
	for level := range tracedLevels {
		frame := luaFrame(thread, level)
		if frame == nil {
			continue
		}
		within := "top-level code"
		if frame.LineDefined > 0 {
			within = fmt.Sprintf("the function at line %d", frame.LineDefined)
		}
		calls = append(calls, fmt.Sprintf("%s:%d: in %s", frame.Source, frame.CurrentLine, within))
	}
	return strings.Join(calls, "\n")
}
