package stdlib

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

// plainTable returns nil unless the value is a table with no metatable.
func plainTable(held lua.LValue) *lua.LTable {
	if table, ok := held.(*lua.LTable); ok && machine.IsNil(table.Metatable) {
		return table
	}
	return nil
}

func (c call) field(subject, key lua.LValue) lua.LValue {
	return c.state.Index(c.thread, subject, key)
}

func (c call) setField(subject, key, held lua.LValue) {
	c.state.SetIndex(c.thread, subject, key, held)
}

func (c call) item(list lua.LValue, index int) lua.LValue {
	if table := plainTable(list); table != nil {
		return machine.RawGetNumber(table, float64(index))
	}
	return c.field(list, c.integerValue(index))
}

// setItem leaves long lists to the virtual machine, which reserves the memory when one grows.
func (c call) setItem(list lua.LValue, index int, held lua.LValue) {
	const longList = 1 << 14
	if table := plainTable(list); table != nil && (index < longList || index <= machine.RawLength(table)) {
		machine.RawSetNumber(table, float64(index), held)
		return
	}
	c.setField(list, c.integerValue(index), held)
}

func (c call) length(list lua.LValue) int {
	if table := plainTable(list); table != nil {
		return machine.RawLength(table)
	}
	return c.state.Length(c.thread, list)
}

func (c call) less(left, right lua.LValue) bool {
	if first, ok := left.(lua.LNumber); ok {
		if second, ok := right.(lua.LNumber); ok {
			return first < second
		}
	}
	return c.state.Less(c.thread, left, right)
}

// callBack calls one of the script's functions for one result.
func (c call) callBack(function lua.LValue, arguments ...lua.LValue) lua.LValue {
	return c.machine.Running().Call(function, arguments...)
}
