package machine

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Globals is a table of globals, with the names last looked up in it. Its names
// must be set through this package, never by the table's own methods.
type Globals struct {
	Table lua.LTable

	recent recentNames
	// retired says that nothing more is remembered.
	retired bool
}

// Share makes shared the globals that lie behind any [Globals], whose metatable
// must be one that says so, and that Lua can neither get nor replace.
func (m *Machine) Share(shared, metatable *lua.LTable) {
	// No other table has this for its metatable, which is how globalsOf knows.
	metatable.Metatable = lua.LFalse
	m.shared = shared
	m.globalsMeta = metatable
}

// NewGlobals returns empty globals.
func (m *Machine) NewGlobals() *Globals {
	return &Globals{Table: lua.LTable{Metatable: m.globalsMeta}}
}

// globalsOf returns nil for an ordinary table.
func globalsOf(table *tableLayout) *Globals {
	if metatable, ok := table.Metatable.(*lua.LTable); ok {
		if _, marked := metatable.Metatable.(lua.LBool); marked {
			return (*Globals)(unsafe.Pointer(table))
		}
	}
	return nil
}

// Get returns one of the table's own globals, or Lua's nil.
func (g *Globals) Get(name string) lua.LValue {
	if recent := &g.recent[recentPlace(name)]; spells(recent.name, name) && recent.held != nil {
		return recent.held
	}
	return g.Table.RawGetString(name)
}

// Retire leaves the table alone to hold the globals, so that emptying it frees them.
func (g *Globals) Retire() {
	g.recent = recentNames{}
	g.retired = true
}

// globalRead is one place in the code that reads a global, with the shared value that it last found.
type globalRead struct {
	symbol  symbol
	shared  lua.LValue
	version uint64
	key     lua.LValue
	site    *Site
}

func newGlobalRead(name string, site *Site) *globalRead {
	return &globalRead{symbol: symbolOf(name), key: lua.LString(name), site: site}
}

// Global reads a global: the function's own, or else the shared one.
//
//go:noinline
func Global(name string, site *Site) Expression {
	global := newGlobalRead(name, site)
	return func(f Frame) (float64, lua.LValue) {
		if recent := global.remembered(f); recent != nil && recent.name == global.symbol.name {
			if !IsNil(recent.held) {
				return recent.number, recent.held
			}
			if global.version == f.thread.machine.version {
				return unbox(global.shared)
			}
		}
		return global.read(f)
	}
}

// remembered returns the entry that may have the name, or nil if the function's globals are an ordinary table.
func (g *globalRead) remembered(f Frame) *recentName {
	table := f.call.Fn.Env
	if metatable, ok := table.Metatable.(*lua.LTable); !ok || metatable != f.thread.machine.globalsMeta {
		return nil
	}
	return (*Globals)(unsafe.Pointer(table)).recent.at(g.symbol)
}

func (g *globalRead) read(f Frame) (float64, lua.LValue) {
	table := layoutOf(f.call.Fn.Env)
	globals := globalsOf(table)
	if globals == nil || globals.retired {
		return unbox(f.at(g.site).Index(f.call.Fn.Env, g.key, Variable{}))
	}
	if own := globals.recent.learn(table, g.symbol); !IsNil(own.held) {
		return own.number, own.held
	}
	if m := f.thread.machine; g.version != m.version {
		g.shared, g.version = m.shared.RawGetString(g.symbol.name.Value()), m.version
	}
	return unbox(g.shared)
}
