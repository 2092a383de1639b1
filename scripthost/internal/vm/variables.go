package vm

import (
	"iter"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

// Pairs yields a table's fields as `next` does. Those that it has may be set or cleared meanwhile.
func Pairs(table *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, held lua.LValue) bool) {
		key, held, _ := machine.Next(table, lua.LNil)
		for key != lua.LNil && yield(key, held) {
			key, held, _ = machine.Next(table, key)
		}
	}
}

// UpvalueOf returns what a function's kept local holds, in a form that will not change with it.
func UpvalueOf(upvalue *lua.Upvalue) lua.LValue {
	held := upvalue.Value()
	if number, isNumber := held.(lua.LNumber); isNumber {
		return number
	}
	return held
}

// Globals returns the environment's table. Set its fields only with [RawSet].
func (e *Environment) Globals() *lua.LTable {
	return e.globals
}

// Reseed begins a new stream of random numbers, and makes its seed the running environment's Salt.
func (s *State) Reseed(first, second uint64) {
	s.current.random.Seed(first, second)
	s.current.Salt = first ^ second*0x9E3779B97F4A7C15
}

// Branch begins the stream of random numbers that depends only on the Salt and a number.
func (e *Environment) Branch(number uint64) {
	e.random.Seed(e.Salt, number)
}
