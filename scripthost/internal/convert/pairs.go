package convert

import (
	"iter"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

// Pairs yields a table's entries in the order of Lua's next. The table must not change meanwhile.
func Pairs(table *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, held lua.LValue) bool) {
		key, held, _ := machine.Next(table, lua.LNil)
		for key != lua.LNil && yield(key, held) {
			key, held, _ = machine.Next(table, key)
		}
	}
}
