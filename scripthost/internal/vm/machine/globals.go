package machine

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

const recentGlobals = 8

// Globals is a table of globals, followed in memory by the names last looked up
// in it. With thousands of instances a map costs several cache misses a lookup.
// Its names must be set through this package, never by the table's own methods.
type Globals struct {
	Table lua.LTable

	recent [recentGlobals]recentGlobal
	// retired says that nothing more is remembered.
	retired bool
}

// recentGlobal holds Go's nil for a name that the table lacks.
type recentGlobal struct {
	name string
	held lua.LValue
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

func recentPlace(name string) uint8 {
	if name == "" {
		return 0
	}
	return (name[0] + name[len(name)/2]*3 + name[len(name)-1]>>1 + uint8(len(name))) % recentGlobals
}

// Get returns one of the table's own globals, or Lua's nil.
func (g *Globals) Get(name string) lua.LValue {
	return orNil(g.own(name, recentPlace(name)))
}

func (g *Globals) own(name string, place uint8) lua.LValue {
	recent := &g.recent[place%recentGlobals]
	if recent.name == name {
		return recent.held
	}
	held := layoutOf(&g.Table).strdict[name]
	if !g.retired {
		*recent = recentGlobal{name, held}
	}
	return held
}

// assigned keeps what is remembered true. Held is Go's nil for a name that has gone.
func (g *Globals) assigned(name string, held lua.LValue) {
	if recent := &g.recent[recentPlace(name)]; recent.name == name {
		recent.held = held
	}
}

// Retire leaves the table alone to hold the globals, so that emptying it frees them.
func (g *Globals) Retire() {
	g.recent = [recentGlobals]recentGlobal{}
	g.retired = true
}
