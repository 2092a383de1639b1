// Package machine gives gopher-lua's virtual machine the meaning of Lua 5.4.
//
// That machine makes every call and return, and owns the stacks, closures,
// upvalues and varargs. What lies between two calls, where its own instructions
// are slow or follow Lua 5.1, runs as [Step]s: Go closures over its registers
// and values, with numbers unboxed. [Function] says how the two take turns.
// Protected calls and coroutines are here too, since they rewind its stacks.
//
// Every maker of a closure is marked go:noinline: where Go inlines a maker, it
// copies the closure and inlines none of the small calls inside the copy.
package machine

import (
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"
)

// Limits on one thread. Past any of them is a "stack overflow" error.
const (
	// maxCallDepth is how deeply functions may call one another.
	maxCallDepth = 16_000
	// maxNesting is how deeply protected calls, coroutines and metamethods may nest, each of which uses Go's stack.
	maxNesting = 200
	// maxStack is how many values a thread's stack holds.
	maxStack = 1 << 20
)

// The stacks of a coroutine start small, and are doubled as functions are
// entered. The margins are what must be left for the calls that come next.
const (
	firstStack  = 128
	stackMargin = 48
	stackGrowth = 1 << 14
	firstDepth  = 64
	depthMargin = 32
	valueBytes  = 16
)

// Owner is what a machine needs of its maker.
type Owner interface {
	// Poll is called once either alarm is set. It raises if the running function must stop.
	Poll(thread *lua.LState)
	// Reserve raises unless that many more bytes may be allocated.
	Reserve(thread *lua.LState, bytes int)
}

// Machine is the threads of one Lua universe.
type Machine struct {
	// Abandoning, while set, makes an error pass every handler.
	Abandoning bool
	// Builtins are the functions whose identity the machine knows.
	Builtins Builtins
	// Sampler is nil unless lines are being sampled.
	Sampler *Sampler

	shared, globalsMeta *lua.LTable
	// formulaMark is the Env of every formula, and of no other function.
	formulaMark *lua.LTable

	owner   Owner
	alarms  [2]*atomic.Uint32
	main    *Thread
	running *Thread
	nesting int
	// version changes whenever a shared global or a library's member does.
	version   uint64
	boxes     *[boxBlock]float64
	boxesLeft uint
}

// Builtins are the functions that loops and yields treat specially.
type Builtins struct {
	Next, NextItem, PCall, XPCall *lua.LFunction
}

// New returns a machine that polls its owner, at every function entry and
// backward jump, while either word is not zero.
func New(owner Owner, interrupt, memory *atomic.Uint32) *Machine {
	m := &Machine{owner: owner, alarms: [...]*atomic.Uint32{interrupt, memory}, version: 1, formulaMark: NewTable(0)}
	main := lua.NewState(lua.Options{
		SkipOpenLibs:     true,
		CallStackSize:    maxCallDepth + depthMargin,
		RegistrySize:     firstStack,
		RegistryMaxSize:  maxStack,
		RegistryGrowStep: stackGrowth,
	})
	// New threads take their options from this one.
	main.Options.CallStackSize = firstDepth + depthMargin
	main.Options.MinimizeStackMemory = true
	m.main = m.newThread(main, maxCallDepth)
	m.main.status = statusRunning
	m.main.fixed = (*fixedLayout)(m.main.state.stack.data)
	// Until this is set, gopher-lua takes a call to be the outermost.
	main.G.MainThread = main
	m.running = m.main
	builtin := func(body lua.LGFunction) *lua.LFunction { return &lua.LFunction{IsG: true, GFunction: body} }
	m.Builtins = Builtins{Next: builtin(next), NextItem: builtin(m.nextItem), PCall: builtin(m.pcall), XPCall: builtin(m.xpcall)}
	return m
}

// Main returns the thread that is not a coroutine.
func (m *Machine) Main() *lua.LState { return m.main.lua }

// Running returns the thread that is running.
func (m *Machine) Running() *Thread { return m.running }

// Changed must be called after a change to the shared globals or to a [Library].
func (m *Machine) Changed() { m.version++ }

// SetInterrupt replaces the first of the words that have the owner polled.
func (m *Machine) SetInterrupt(word *atomic.Uint32) { m.alarms[0] = word }

func (m *Machine) alarmed() bool {
	return m.alarms[0].Load()|m.alarms[1].Load() != 0 || m.Abandoning
}

// Walkable returns a Go function's first argument, a table. For a library it returns a copy, so that the members stay out of reach.
func Walkable(thread *lua.LState) *lua.LTable {
	if data, ok := thread.Get(1).(*lua.LUserData); ok {
		if library, ok := data.Value.(Library); ok {
			members := NewTable(0)
			for _, name := range library.Names() {
				RawSet(members, lua.LString(name), library.Get(name))
			}
			return members
		}
	}
	return thread.CheckTable(1)
}

func next(thread *lua.LState) int {
	key, held, known := Next(Walkable(thread), thread.Get(2))
	if !known {
		thread.RaiseError("invalid key to 'next'")
	}
	thread.Push(key)
	if IsNil(key) {
		return 1
	}
	thread.Push(held)
	return 2
}

// nextItem is the iterator of ipairs.
func (m *Machine) nextItem(thread *lua.LState) int {
	key := m.Box(float64(thread.CheckNumber(2)) + 1)
	held := m.running.Index(thread.Get(1), key, Variable{})
	if IsNil(held) {
		thread.Push(held)
		return 1
	}
	thread.Push(key)
	thread.Push(held)
	return 2
}
