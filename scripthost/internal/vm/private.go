package vm

import lua "github.com/yuin/gopher-lua"

// PrivateLibrary returns a library that is no shared global, and the value to give to those who may read it. Messages call it name.
func (s *State) PrivateLibrary(name string) (*Library, lua.LValue) {
	library := &Library{members: s.NewTable(0, 32), machine: s.machine}
	refuse := func(thread *lua.LState) int {
		Raise(thread, "`%s.%s` cannot be set: every script shares `%s`, so it is read-only", name, thread.Get(2), name)
		return 0
	}
	return library, &lua.LUserData{Value: library, Metatable: s.newProtectedMetatable(library.members, refuse)}
}
