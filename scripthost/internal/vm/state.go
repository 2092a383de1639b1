// Package vm is the Lua language, with no knowledge of the engine: it compiles
// source, gives each user globals of its own over shared read-only libraries,
// runs functions under protection, and abandons them when told to.
//
// Values are gopher-lua's. One goroutine at a time may use a State.
package vm

import (
	"fmt"
	"math/rand/v2"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

// State is one Lua universe.
type State struct {
	// OnInterrupt is asked, from inside the running function, whether to abandon
	// it now that the interrupt word is set. To answer no it must first see to
	// it that the word is cleared. Nil always abandons.
	OnInterrupt func() (abandon bool)
	// OnDefine is told when Lua assigns to a global that was nil.
	OnDefine func(environment *Environment, name string)

	taping

	machine   *machine.Machine
	main      *lua.LState
	interrupt *atomic.Uint32
	memory    memory

	shared       *lua.LTable
	libraries    map[string]*Library
	globalsMeta  *lua.LTable
	environments map[*lua.LTable]*Environment
	current      *Environment
	chunkNames   map[string]bool
}

// New returns a state with the functions that are part of the language. Running code is interrupted
// while the word is not zero; it may be set from any thread or process.
func New(interruptWord *atomic.Uint32) *State {
	state := &State{
		interrupt:    interruptWord,
		libraries:    map[string]*Library{},
		environments: map[*lua.LTable]*Environment{},
		chunkNames:   map[string]bool{},
	}
	state.machine = machine.New(state, interruptWord, &state.memory.alarm)
	state.main = state.machine.Main()
	state.shared = state.NewTable(0, 64)
	state.globalsMeta = state.newProtectedMetatable(state.shared, state.defineGlobal)
	state.machine.Share(state.shared, state.globalsMeta)
	state.openBase()
	state.openCoroutine()
	return state
}

// NewFunction wraps a Go function as a Lua value.
func (s *State) NewFunction(function lua.LGFunction) *lua.LFunction {
	return &lua.LFunction{IsG: true, Env: s.main.Env, GFunction: function}
}

// NewClosure is NewFunction for one that keeps a value alive. That is its upvalue, where a census finds it.
func (s *State) NewClosure(function lua.LGFunction, kept lua.LValue) *lua.LFunction {
	closure := s.NewFunction(function)
	closure.Upvalues = []*lua.Upvalue{{}}
	closure.Upvalues[0].SetValue(kept)
	return closure
}

// NewTable returns a table with room for that many list items and named fields.
func (s *State) NewTable(items, fields int) *lua.LTable {
	// With no size given, the first field would bring room for 32.
	return s.main.CreateTable(items, max(fields, 1))
}

// SetTypeMetatable gives one metatable to every value of the sample's Lua type.
// Lua cannot get at it.
func (s *State) SetTypeMetatable(sample lua.LValue, metatable *lua.LTable) {
	s.main.SetMetatable(sample, metatable)
}

func (s *State) newProtectedMetatable(index *lua.LTable, newIndex lua.LGFunction) *lua.LTable {
	metatable := s.NewTable(0, 3)
	metatable.RawSetString("__index", index)
	metatable.RawSetString("__newindex", s.NewFunction(newIndex))
	metatable.RawSetString("__metatable", lua.LFalse)
	return metatable
}

// Share sets a global that every environment sees unless it has set its own.
// The value must be one that Lua cannot change.
func (s *State) Share(name string, held lua.LValue) {
	s.shared.RawSetString(name, held)
	s.machine.Changed()
}

// Shared returns what Share set, or nil.
func (s *State) Shared(name string) lua.LValue {
	return s.shared.RawGetString(name)
}

// Environment is one set of globals, with its own stream of random numbers.
type Environment struct {
	// Owner is for the environment's maker to find its way back from OnDefine.
	Owner any
	// Salt is what [Environment.Branch] seeds from.
	Salt uint64

	// globals is own's table.
	globals *lua.LTable
	own     *machine.Globals
	random  rand.PCG
}

// NewEnvironment returns globals that hold only _G. Release it when done.
func (s *State) NewEnvironment(seed, stream uint64) *Environment {
	own := s.machine.NewGlobals()
	environment := &Environment{globals: &own.Table, own: own}
	environment.random.Seed(seed, stream)
	environment.Set("_G", environment.globals)
	s.environments[environment.globals] = environment
	return environment
}

// Release forgets an environment. Functions that were made in it still work.
func (s *State) Release(environment *Environment) {
	delete(s.environments, environment.globals)
	environment.own.Retire()
}

// Get returns one of the environment's own globals, or nil.
func (e *Environment) Get(name string) lua.LValue {
	return e.own.Get(name)
}

// Set sets one of the environment's own globals.
func (e *Environment) Set(name string, held lua.LValue) {
	machine.RawSet(e.globals, lua.LString(name), held)
}

// defineGlobal is both the __newindex of globals and the body of rawset.
func (s *State) defineGlobal(thread *lua.LState) int {
	table := thread.CheckTable(1)
	key := thread.CheckAny(2)
	s.machine.Running().RawSet(table, key, thread.CheckAny(3))
	if name, ok := key.(lua.LString); ok && table.Metatable == s.globalsMeta && s.OnDefine != nil {
		if environment := s.environments[table]; environment != nil {
			s.OnDefine(environment, string(name))
		}
	}
	thread.SetTop(1)
	return 1
}

// Library is a shared global table, such as math, that Lua can read but not change.
type Library struct {
	members *lua.LTable
	machine *machine.Machine
}

// Library returns the library with that name, and makes it if there is none.
func (s *State) Library(name string) (*Library, error) {
	if library := s.libraries[name]; library != nil {
		return library, nil
	}
	if s.Shared(name) != lua.LNil {
		return nil, fmt.Errorf("`%s` is already a global that is not a table", name)
	}
	return s.newLibrary(name), nil
}

// A library is a userdata, so that rawset and table.insert cannot reach it.
func (s *State) newLibrary(name string) *Library {
	library, held := s.PrivateLibrary(name)
	s.Share(name, held)
	s.libraries[name] = library
	return library
}

// Get returns a member, or nil.
func (l *Library) Get(name string) lua.LValue {
	return l.members.RawGetString(name)
}

// Set sets a member. The value must be one that Lua cannot change.
func (l *Library) Set(name string, held lua.LValue) {
	l.members.RawSetString(name, held)
	l.machine.Changed()
}

func asLibrary(held lua.LValue) *Library {
	if data, ok := held.(*lua.LUserData); ok {
		library, _ := data.Value.(*Library)
		return library
	}
	return nil
}
