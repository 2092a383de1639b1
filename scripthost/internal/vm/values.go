package vm

import (
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

// FormatNumber spells a number as tostring does.
func FormatNumber(number float64) string { return machine.FormatNumber(number) }

// ParseNumber reads a numeral as tonumber does.
func ParseNumber(text string) (float64, bool) { return machine.ParseNumber(text) }

// RawGet is table[key] without metamethods. Use it, and not the table's own
// method, for a key that may be a number: sparse integer keys are hashed.
func RawGet(table *lua.LTable, key lua.LValue) lua.LValue { return machine.RawGet(table, key) }

// RawSet is table[key] = held without metamethods, for a key that is neither
// nil nor NaN. Use it, and not the table's own method, as with [RawGet].
func RawSet(table *lua.LTable, key, held lua.LValue) { machine.RawSet(table, key, held) }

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
	return thread.ToStringMeta(held).String()
}

// Length is #held, which must be a whole number.
func (s *State) Length(thread *lua.LState, held lua.LValue) int { return thread.ObjLen(held) }

// Index is held[key].
func (s *State) Index(thread *lua.LState, held, key lua.LValue) lua.LValue { return thread.GetTable(held, key) }

// SetIndex is held[key] = to.
func (s *State) SetIndex(thread *lua.LState, held, key, to lua.LValue) { thread.SetTable(held, key, to) }

// Less is left < right.
func (s *State) Less(thread *lua.LState, left, right lua.LValue) bool { return thread.LessThan(left, right) }
