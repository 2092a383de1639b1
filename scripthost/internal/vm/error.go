package vm

import (
	"fmt"
	"regexp"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

var positionPrefix = regexp.MustCompile(`^(.+?):(\d+): `)

// Position is a line of a chunk. The zero Position is nowhere.
type Position = machine.Position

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
	return machine.Caller(thread)
}

// TypeName returns what Lua's type function does. A Go value chooses its own
// with a method of the same name.
func TypeName(held lua.LValue) string {
	return machine.TypeName(held)
}

// Spell shows a value in a message. It runs no Lua.
func Spell(held lua.LValue) string {
	switch held := held.(type) {
	case lua.LString:
		return fmt.Sprintf("%.60q", string(held))
	case *lua.LTable, *lua.LFunction, *lua.LState, *lua.LUserData:
		return "a " + TypeName(held)
	default:
		return plainText(held)
	}
}

// describe must be called before the stacks are rewound.
func (s *State) describe(raised lua.LValue) *Error {
	thread := s.machine.Running()
	failure := &Error{Position: thread.Innermost(), Trace: thread.Traceback(), Interrupted: s.machine.Abandoning}
	failure.Message = "the error is " + Spell(raised) + ", not a string"
	if lua.LVCanConvToString(raised) {
		failure.Message = plainText(raised)
	}
	if match := positionPrefix.FindStringSubmatch(failure.Message); match != nil && s.chunkNames[match[1]] {
		if line, err := strconv.Atoi(match[2]); err == nil {
			failure.Position = Position{File: match[1], Line: line}
			failure.Message = failure.Message[len(match[0]):]
		}
	}
	return failure
}

// explain lets an error that is not a string give its own message, through __tostring.
func (s *State) explain(failure *Error, raised lua.LValue) {
	if s.machine.Running().Metamethod(raised, "__tostring") == nil {
		return
	}
	s.machine.Run(func() { failure.Message = s.ToString(s.main, raised) }, func(lua.LValue) {
		failure.Interrupted = s.machine.Abandoning
	})
}
