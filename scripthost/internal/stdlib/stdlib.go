// Package stdlib is Lua 5.4's standard library: string, table, math, utf8, the
// clock and calendar of os, and the base functions that need nothing of the
// virtual machine's insides. docs/lua.md lists where it departs from 5.4.
//
// Work with no small bound polls, so that a script can be abandoned in the
// middle of it, and memory whose size Lua chooses is reserved before it is taken.
package stdlib

import (
	"maps"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/stdlib/pattern"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

// runtime is what the functions of one state share.
type runtime struct {
	state   *vm.State
	machine *machine.Machine
	opened  time.Time

	// integers and characters are ready-made values, which cost no allocation to return.
	integers   [256]lua.LValue
	characters [256]lua.LValue

	patterns map[string]*pattern.Pattern
	matcher  pattern.Matcher
	// matching is the thread whose search the matcher is running.
	matching *lua.LState
}

// functions are the members of a library, by name.
type functions map[string]func(call) int

// Open installs the library in a state. Call it before compiling anything.
func Open(state *vm.State) {
	shared := &runtime{state: state, machine: state.Machine(), opened: time.Now(), patterns: map[string]*pattern.Pattern{}}
	shared.matcher.Poll = func() { state.Poll(shared.matching) }
	for code := range shared.integers {
		shared.integers[code] = lua.LNumber(code)
		shared.characters[code] = lua.LString([]byte{byte(code)})
	}
	shared.define(baseFunctions(), state.Share)
	shared.openString()
	shared.openLibrary("table", tableFunctions())
	shared.openLibrary("os", osFunctions())
	shared.openLibrary("utf8", utf8Functions()).Set("charpattern", lua.LString(characterPattern))
	shared.completeMath(shared.openLibrary("math", mathFunctions()))
}

// openString also makes the library's functions the methods of every string.
func (r *runtime) openString() {
	library := r.openLibrary("string", stringFunctions())
	methods := r.state.NewTable(0, 32)
	for _, name := range library.Names() {
		methods.RawSetString(name, library.Get(name))
	}
	metatable := r.state.NewTable(0, 1)
	metatable.RawSetString("__index", methods)
	r.state.SetStringMetatable(metatable)
}

func (r *runtime) openLibrary(name string, members functions) *vm.Library {
	library, err := r.state.Library(name)
	if err != nil {
		// Only the engine's own start-up code can have taken the name.
		panic(err)
	}
	r.define(members, library.Set)
	return library
}

func (r *runtime) define(members functions, set func(name string, held lua.LValue)) {
	for _, name := range slices.Sorted(maps.Keys(members)) {
		body := members[name]
		set(name, r.state.NewFunction(func(thread *lua.LState) int { return body(call{r, thread, name}) }))
	}
}

func (r *runtime) integerValue(integer int) lua.LValue {
	if uint(integer) < uint(len(r.integers)) {
		return r.integers[integer]
	}
	return r.machine.Box(float64(integer))
}
