package object

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
)

// Install makes the values of every class work in a state.
func Install(state *vm.State) {
	// Every field access looks here first, and Go searches a map of up to eight entries without hashing.
	metatable := state.NewTable(0, 8)
	metatable.RawSetString("__index", state.NewFunction(index))
	metatable.RawSetString("__newindex", state.NewFunction(assign))
	events := [operatorCount]struct{ name, symbol string }{
		Add: {"__add", "+"}, Subtract: {"__sub", "-"}, Multiply: {"__mul", "*"}, Divide: {"__div", "/"},
		Negate: {"__unm", "-"}, Equal: {"__eq", "=="},
	}
	for operator := range operatorCount {
		metatable.RawSetString(events[operator].name, state.NewFunction(dispatch(operator, events[operator].symbol)))
	}
	state.SetTypeMetatable(Header{}, metatable)
}

func index(thread *lua.LState) int {
	self, _ := thread.Get(1).(Value)
	thread.Push(Get(thread, self, keyName(thread)))
	return 1
}

func assign(thread *lua.LState) int {
	self, _ := thread.Get(1).(Value)
	Set(thread, self, keyName(thread), thread.Get(3))
	return 0
}

func keyName(thread *lua.LState) string {
	key := thread.Get(2)
	if name, ok := key.(lua.LString); ok {
		return string(name)
	}
	return vm.Spell(key)
}

func dispatch(operator Operator, symbol string) lua.LGFunction {
	return func(thread *lua.LState) int {
		result := operate(operator, thread.Get(1), thread.Get(2))
		switch {
		case result != nil:
		case operator == Equal:
			result = lua.LFalse
		case operator == Negate:
			vm.Raise(thread, "cannot negate %s", vm.Spell(thread.Get(1)))
		default:
			vm.Raise(thread, "cannot compute %s %s %s", vm.Spell(thread.Get(1)), symbol, vm.Spell(thread.Get(2)))
		}
		thread.Push(result)
		return 1
	}
}

func operate(operator Operator, left, right lua.LValue) lua.LValue {
	for _, operand := range [...]lua.LValue{left, right} {
		self, ok := operand.(Value)
		if !ok || self.Class().Operations[operator] == nil {
			continue
		}
		if result := self.Class().Operations[operator](left, right); result != nil {
			return result
		}
	}
	return nil
}
