package vm_test

import (
	"fmt"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestTheLanguageHoldsAtItsEdges(t *testing.T) {
	var constants strings.Builder
	for number := range 100_000 {
		fmt.Fprintf(&constants, "%d.5,", number)
	}
	for name, source := range map[string]string{
		"a huge constructor":          `local t = {` + constants.String() + `} assert(#t == 100000 and t[100000] == 99999.5)`,
		"a huge constructor of calls": `local function f() return 1 end assert(#{` + strings.Repeat("f(),", 30_000) + `} == 30000)`,
		"a long sum":                  `local a = 1 assert(a` + strings.Repeat("+a", 20_000) + ` == 20001)`,
		"a long sum of calls":         `local function f() return 1 end assert(f()` + strings.Repeat("+f()", 2000) + ` == 2001)`,
		"a long concatenation":        `local a = "x" assert(#(a` + strings.Repeat("..a", 150) + `) == 151)`,
		"a long condition":            `local function f() return false end assert(not (f()` + strings.Repeat(" or f() or nil", 1000) + `))`,
		"a long path":                 `local t = {} t.t = t assert(t` + strings.Repeat(".t", 5000) + ` == t)`,
		"recursion in a coroutine": `
			local function depth(n) if n == 0 then return coroutine.yield() end return 1 + depth(n - 1) end
			local deep = coroutine.wrap(depth)
			deep(5000)
			assert(deep(1) == 5001)
			local function forever() return 1 + forever() end
			assert(select(2, coroutine.resume(coroutine.create(forever))):find("stack overflow"))
			assert(select(2, coroutine.wrap(pcall)(forever)):find("stack overflow"))`,
		"yields and errors at every depth": `
			local function dive(n, guarded)
				if n == 0 then error(coroutine.yield(), 0) end
				if n == guarded then return (select(2, pcall(dive, n - 1))) + coroutine.yield() end
				return (dive(n - 1, guarded))
			end
			for n = 1, 80 do for guarded = 1, n do
				local step = coroutine.wrap(dive)
				step(n, guarded) step(n)
				assert(step(guarded) == n + guarded)
			end end`,
		"endless recursion of every kind is caught": `
			local t = setmetatable({}, { __index = function(t, k) return t[k] + 1 end })
			local function sorts() table.sort({ 1, 2 }, sorts) end
			local function wraps() coroutine.wrap(wraps)() end
			local function spreads(...) return 1 + spreads(1, ...) end
			for _, f in ipairs({ function() return t.x end, sorts, wraps, spreads }) do
				local ok, message = pcall(f)
				assert(not ok and message:find("stack overflow"), message)
			end`,
		"many values": `
			local function pass(...) return ... end
			local list = {} for i = 1, 50000 do list[i] = i end
			assert(#{ coroutine.wrap(pass)(table.unpack(list)) } == 50000)`,
		"a yield from a metamethod is refused": `
			local t = setmetatable({}, { __index = function() return coroutine.yield() end, __add = coroutine.yield })
			assert(select(2, coroutine.resume(coroutine.create(function() return t.x end))):find("attempt to yield across"))
			assert(select(2, coroutine.resume(coroutine.create(function() return t + 1 end))):find("attempt to yield across"))`,
		"a compound target is evaluated once": `
			local count, t = 0, { 1, "a" }
			local function key() count += 1 return count end
			t[key()] += 4 t[key()] ..= "b"
			assert(count == 2 and t[1] == 5 and t[2] == "ab")`,
		"continue leaves fresh locals": `
			local readers, i = {}, 0
			repeat i += 1 local own = i readers[i] = function() return own end if i == 1 then continue end until own == 3
			assert(readers[1]() + readers[2]() * 10 + readers[3]() * 100 == 321)`,
		"every way of setting a global is seen": `
			local function read() return math end
			local library = read()
			rawset(_G, "math", 1) assert(read() == 1)
			_G["ma" .. "th"] = 2 assert(read() == 2)
			load("math = 3")() assert(read() == 3)
			math = nil assert(read() == library)`,
		"_ENV":            `local assert = assert local t = { x = 1 } local function f() _ENV = t y = x end f() assert(t.y == 1 and y == nil and _ENV == _G)`,
		"bits stop at 53": `assert(~0 == -1 and -1 << 1 == -2 and -1 >> 1 == 2 ^ 52 - 1 and 3 << 52 == 2 ^ 52 and 1 << 64 == 0 and not pcall(function() return 2 ^ 54 | 0 end))`,
	} {
		if _, failure := run(newState(), source); failure != nil {
			t.Errorf("%s: %.300v", name, failure)
		}
	}
}

func TestATracebackIsBounded(t *testing.T) {
	_, failure := run(newState(), "local function again(n) if n == 0 then error('x') end return again(n - 1) end\nagain(1e6)")
	if want := "my file.lua:1: in function 'again'\n(tail calls)\nmy file.lua:2: in top-level code"; failure.Trace != want {
		t.Errorf("the trace is %q, want %q", failure.Trace, want)
	}
	_, failure = run(newState(), "function dive() dive() end dive()")
	if lines := strings.Count(failure.Trace, "\n") + 1; lines != 25 {
		t.Errorf("the trace of an overflow has %d lines, want 25", lines)
	}
}

func TestAnUncaughtErrorClosesVariablesAndSpeaksForItself(t *testing.T) {
	environment, failure := run(newState(), `
		local guard <close> = setmetatable({}, { __close = function(_, raised) seen = raised.code end })
		error(setmetatable({ code = 7 }, { __tostring = function() return "code seven" end }))`)
	if failure.Error() != "my file.lua:3: code seven" || environment.Get("seen") != lua.LNumber(7) {
		t.Errorf("the error is %v, and __close saw %v", failure, environment.Get("seen"))
	}
}

func TestAFunctionPastTheLimitsIsRefused(t *testing.T) {
	_, failure := run(newState(), "\nprint(1"+strings.Repeat(",1", 300)+")")
	if failure == nil || failure.Line != 2 || !strings.Contains(failure.Message, "more than 254") {
		t.Errorf("301 arguments give %v", failure)
	}
}

func TestACoroutineOutlivesItsCallAndAnotherOnesError(t *testing.T) {
	state := newState()
	environment, _ := run(state, `
		local step = coroutine.wrap(function() for i = 1, 9 do pcall(coroutine.yield, i) end end)
		function tick() last = step() error("after") end`)
	tick, _ := environment.Get("tick").(*lua.LFunction)
	for want := range 3 {
		if failure := state.Call(environment, tick); failure.Message != "after" || environment.Get("last") != lua.LNumber(want+1) {
			t.Errorf("call %d gives %v and %v", want+1, environment.Get("last"), failure)
		}
	}
}
