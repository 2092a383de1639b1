package vm

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

// openBase shares the global functions that need the machine. Package stdlib has the rest.
func (s *State) openBase() {
	s.Share("_VERSION", lua.LString("Lua 5.4"))
	s.Share("collectgarbage", s.NewFunction(s.collectGarbage))
	s.Share("error", s.NewFunction(s.raise))
	s.Share("getmetatable", s.NewFunction(getMetatable))
	s.Share("ipairs", s.NewFunction(s.ipairs))
	s.Share("load", s.NewFunction(s.load))
	s.Share("next", s.machine.Builtins.Next)
	s.Share("pairs", s.NewFunction(s.pairs))
	s.Share("pcall", s.machine.Builtins.PCall)
	s.Share("rawset", s.NewFunction(s.defineGlobal))
	s.Share("setmetatable", s.NewFunction(setMetatable))
	s.Share("xpcall", s.machine.Builtins.XPCall)
}

func (s *State) raise(thread *lua.LState) int {
	raised := thread.Get(1)
	if text, ok := raised.(lua.LString); ok && thread.OptInt(2, 1) > 0 {
		s.Reserve(thread, len(text))
		raised = lua.LString(s.machine.Running().Where(thread.OptInt(2, 1))) + text
	}
	machine.Throw(raised)
	return 0
}

// getMetatable shows only a table's, since any other is shared.
func getMetatable(thread *lua.LState) int {
	metatable := lua.LNil
	if table, ok := thread.CheckAny(1).(*lua.LTable); ok {
		metatable = thread.GetMetatable(table)
	}
	thread.Push(metatable)
	return 1
}

func setMetatable(thread *lua.LState) int {
	table := thread.CheckTable(1)
	thread.CheckAny(2)
	thread.CheckTypes(2, lua.LTNil, lua.LTTable)
	if thread.GetMetaField(table, "__metatable") != lua.LNil {
		Raise(thread, "cannot change a protected metatable")
	}
	table.Metatable = thread.Get(2)
	thread.SetTop(1)
	return 1
}

func (s *State) pairs(thread *lua.LState) int {
	held := thread.CheckAny(1)
	if handler := s.machine.Running().Metamethod(held, "__pairs"); handler != nil {
		thread.Push(handler)
		thread.Push(held)
		thread.Call(1, 3)
		return 3
	}
	if asLibrary(held) != nil {
		held = machine.Walkable(thread)
	}
	thread.Push(s.machine.Builtins.Next)
	thread.Push(held)
	thread.Push(lua.LNil)
	return 3
}

func (s *State) ipairs(thread *lua.LState) int {
	if held := thread.Get(1); held == lua.LNil {
		thread.TypeError(1, lua.LTTable)
	}
	thread.SetTop(1)
	thread.Insert(s.machine.Builtins.NextItem, 1)
	thread.Push(lua.LNumber(0))
	return 3
}
