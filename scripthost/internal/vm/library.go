package vm

import (
	"math"
	"math/rand/v2"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// openLibraries opens gopher-lua's libraries in globals that no chunk is ever
// given, and copies the allowed names out of them.
func (s *State) openLibraries() {
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenTable, lua.OpenString, lua.OpenMath, lua.OpenOs, lua.OpenCoroutine} {
		s.main.Push(s.NewFunction(open))
		s.main.Call(0, 0)
	}
	s.openBase()
	s.openMath()
	s.allow("os", "clock date difftime time")
	s.allow("table", "concat insert remove sort").Set("unpack", s.Shared("unpack"))
	text := s.allow("string", "byte char find format gmatch gsub len lower match rep reverse sub upper")
	textMeta := s.NewTable(0, 2)
	textMeta.RawSetString("__index", text.members)
	s.SetTypeMetatable(lua.LString(""), textMeta)
	s.openCoroutine()
}

func (s *State) stock(library, name string) lua.LValue {
	return s.main.GetField(s.main.GetGlobal(library), name)
}

func (s *State) allow(name, members string) *Library {
	library := s.newLibrary(name)
	for member := range strings.FieldsSeq(members) {
		library.Set(member, s.stock(name, member))
	}
	return library
}

func (s *State) openBase() {
	for name := range strings.FieldsSeq("_VERSION error ipairs next rawequal rawget select tonumber tostring unpack") {
		s.Share(name, s.main.GetGlobal(name))
	}
	s.Share("assert", s.NewFunction(assert))
	s.Share("getmetatable", s.NewFunction(getMetatable))
	s.Share("pairs", s.NewFunction(s.pairs))
	s.Share("pcall", s.NewFunction(s.pcall))
	s.Share("rawset", s.NewFunction(s.defineGlobal))
	s.Share("setmetatable", s.NewFunction(setMetatable))
	s.Share("type", s.NewFunction(typeOf))
	s.Share("xpcall", s.NewFunction(s.xpcall))
}

func assert(thread *lua.LState) int {
	if lua.LVAsBool(thread.CheckAny(1)) {
		return thread.GetTop()
	}
	if thread.GetTop() == 1 {
		Raise(thread, "assertion failed!")
	}
	thread.Error(thread.Get(2), 0)
	return 0
}

func typeOf(thread *lua.LState) int {
	thread.Push(lua.LString(TypeName(thread.CheckAny(1))))
	return 1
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
	thread.CheckTypes(2, lua.LTNil, lua.LTTable)
	if thread.GetMetaField(table, "__metatable") != lua.LNil {
		Raise(thread, "cannot change a protected metatable")
	}
	table.Metatable = thread.Get(2)
	thread.SetTop(1)
	return 1
}

// pairs walks a copy of a library, so that its members stay out of reach.
func (s *State) pairs(thread *lua.LState) int {
	if library := asLibrary(thread.Get(1)); library != nil {
		members := s.NewTable(0, 0)
		for key, held := library.members.Next(lua.LNil); key != lua.LNil; key, held = library.members.Next(key) {
			members.RawSet(key, held)
		}
		thread.Replace(1, members)
	}
	table := thread.CheckTable(1)
	thread.Push(s.Shared("next"))
	thread.Push(table)
	thread.Push(lua.LNil)
	return 3
}

func (s *State) pcall(thread *lua.LState) int {
	s.protect(thread)
	return thread.GetTop()
}

func (s *State) xpcall(thread *lua.LState) int {
	handler := thread.CheckFunction(2)
	thread.Remove(2)
	if !s.protect(thread) {
		thread.Replace(1, handler)
		s.protect(thread)
		thread.Replace(1, lua.LFalse)
		thread.SetTop(2)
	}
	return thread.GetTop()
}

// A new thread would get a context that is derived from the interrupt once, and never polls it again.
func (s *State) openCoroutine() {
	library := s.allow("coroutine", "resume status yield")
	for _, name := range []string{"create", "wrap"} {
		maker := s.stock("coroutine", name)
		library.Set(name, s.NewFunction(func(thread *lua.LState) int {
			body := thread.CheckFunction(1)
			thread.Push(maker)
			thread.Push(body)
			thread.Call(1, 1)
			made := thread.Get(-1)
			if wrapper, ok := made.(*lua.LFunction); ok {
				made = wrapper.Upvalues[0].Value()
			}
			if coroutine, ok := made.(*lua.LState); ok {
				coroutine.SetContext(&s.interrupt)
			}
			return 1
		}))
	}
}

func (s *State) openMath() {
	library := s.allow("math", "abs acos asin atan2 ceil cos deg floor fmod max min modf pi rad sin sqrt tan")
	define := func(name string, compute func(thread *lua.LState, x float64) float64) {
		library.Set(name, s.NewFunction(func(thread *lua.LState) int {
			thread.Push(lua.LNumber(compute(thread, float64(thread.CheckNumber(1)))))
			return 1
		}))
	}
	define("atan", func(thread *lua.LState, y float64) float64 { return geom.Atan2(y, float64(thread.OptNumber(2, 1))) })
	define("exp", func(_ *lua.LState, x float64) float64 { return geom.Exp(x) })
	define("pow", func(thread *lua.LState, x float64) float64 { return geom.Pow(x, float64(thread.CheckNumber(2))) })
	define("log", func(thread *lua.LState, x float64) float64 {
		return geom.Log(x) / geom.Log(float64(thread.OptNumber(2, math.E)))
	})
	library.Set("huge", lua.LNumber(math.Inf(1)))
	library.Set("random", s.NewFunction(s.random))
	library.Set("randomseed", s.NewFunction(s.randomSeed))
}

func (s *State) random(thread *lua.LState) int {
	stream := rand.New(&s.current.random)
	if thread.GetTop() == 0 {
		thread.Push(lua.LNumber(stream.Float64()))
		return 1
	}
	least, most := int64(1), thread.CheckInt64(1)
	if thread.GetTop() > 1 {
		least, most = most, thread.CheckInt64(2)
	}
	if least > most || most-least+1 <= 0 {
		Raise(thread, "math.random: the interval from %d to %d is empty or too large", least, most)
	}
	thread.Push(lua.LNumber(least + stream.Int64N(most-least+1)))
	return 1
}

func (s *State) randomSeed(thread *lua.LState) int {
	s.current.random.Seed(math.Float64bits(float64(thread.CheckNumber(1))), 0)
	return 0
}
