package vm

import (
	"fmt"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

// FormatNumber spells a number as tostring does.
func FormatNumber(number float64) string { return machine.FormatNumber(number) }

// RawGet is table[key] without metamethods. Use it, and not the table's own
// method, for a key that may be a number: sparse integer keys are hashed.
func RawGet(table *lua.LTable, key lua.LValue) lua.LValue { return machine.RawGet(table, key) }

// RawSet is table[key] = held without metamethods, for a key that is neither
// nil nor NaN. Use it, and not the table's own method, as with [RawGet].
func RawSet(table *lua.LTable, key, held lua.LValue) { machine.RawSet(table, key, held) }

// AsRecord returns a table to use in place of a new one whose fields Lua will read often. Set them only with [RawSet].
func AsRecord(table *lua.LTable) *lua.LTable { return machine.AsRecord(table) }

// RawLength is #table without metamethods.
func RawLength(table *lua.LTable) int { return machine.RawLength(table) }

// Random returns the running environment's stream of random numbers.
func (s *State) Random() *rand.PCG { return &s.current.random }

// SetStringMetatable gives every string a metatable, which Lua cannot get at.
func (s *State) SetStringMetatable(metatable *lua.LTable) {
	s.SetTypeMetatable(lua.LString(""), metatable)
}

// Names returns the names of the members, in the order in which they were first set.
func (l *Library) Names() []string {
	var names []string
	for key, _ := l.members.Next(lua.LNil); key != lua.LNil; key, _ = l.members.Next(key) {
		names = append(names, key.String())
	}
	return names
}

// ToString is Lua's tostring.
func (s *State) ToString(thread *lua.LState, held lua.LValue) string {
	if number, ok := held.(lua.LNumber); ok {
		return FormatNumber(float64(number))
	}
	running := s.machine.ThreadOf(thread)
	if handler := running.Metamethod(held, "__tostring"); handler != nil {
		text := running.Call(handler, held)
		if !lua.LVCanConvToString(text) {
			Raise(thread, "'__tostring' must return a string")
		}
		return plainText(text)
	}
	if name, ok := running.Metamethod(held, "__name").(lua.LString); ok {
		return fmt.Sprintf("%s: %p", string(name), held)
	}
	if asLibrary(held) != nil {
		return fmt.Sprintf("table: %p", held)
	}
	return held.String()
}

func plainText(held lua.LValue) string {
	if number, ok := held.(lua.LNumber); ok {
		return FormatNumber(float64(number))
	}
	return held.String()
}

// Length is #held, which must be a whole number.
func (s *State) Length(thread *lua.LState, held lua.LValue) int {
	length, ok := s.machine.ThreadOf(thread).Length(held, machine.Variable{}).(lua.LNumber)
	if !ok || lua.LNumber(int(length)) != length {
		Raise(thread, "object length is not an integer")
	}
	return int(length)
}

// Index is held[key].
func (s *State) Index(thread *lua.LState, held, key lua.LValue) lua.LValue {
	return s.machine.ThreadOf(thread).Index(held, key, machine.Variable{})
}

// SetIndex is held[key] = to.
func (s *State) SetIndex(thread *lua.LState, held, key, to lua.LValue) {
	s.machine.ThreadOf(thread).SetIndex(held, key, to, machine.Variable{})
}

// Less is left < right.
func (s *State) Less(thread *lua.LState, left, right lua.LValue) bool {
	return s.machine.ThreadOf(thread).Less(left, right, false)
}
