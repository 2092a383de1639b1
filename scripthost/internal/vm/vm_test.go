package vm_test

import (
	"strings"
	"sync/atomic"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/stdlib"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
)

// newState returns a state in which spend() sets the interrupt word.
func newState() *vm.State {
	var word atomic.Uint32
	state := vm.New(&word)
	stdlib.Open(state)
	state.Share("spend", state.NewFunction(func(*lua.LState) int {
		word.Store(1)
		return 0
	}))
	return state
}

func run(state *vm.State, source string) (*vm.Environment, *vm.Error) {
	environment := state.NewEnvironment(1, 2)
	chunk, failure := state.Compile("my file.lua", source)
	if failure != nil {
		return environment, failure
	}
	return environment, state.Call(environment, state.Instantiate(chunk, environment))
}

func TestProgramsThatMustPass(t *testing.T) {
	for name, source := range map[string]string{
		"nothing reaches the machine": `
			for name in ("io debug dofile loadfile loadstring package require module getfenv setfenv newproxy _printregs"):gmatch("%S+") do
				assert(_G[name] == nil, name)
			end
			local names = {}
			for name in pairs(os) do names[#names + 1] = name end
			assert(table.concat(names, " ") == "clock date difftime time")`,
		"a caught error leaves closures attached": `
			local count = 0
			local function bump() count = count + 1 end
			local ok, message = pcall(error, "no")
			bump()
			assert(not ok and message:find("no") and count == 1)`,
		"pcall passes arguments and results": `local ok, a, b = pcall(function(x, y) return y, x end, 1, 2) assert(ok and a == 2 and b == 1)`,
		"xpcall calls its handler": `
			local ok, code = xpcall(error, function(thrown) return thrown.code end, { code = 7 })
			assert(ok == false and code == 7)`,
		"endless pcall nesting is an error": `local function dive() assert(pcall(dive)) end assert(select(2, pcall(dive)):find("stack overflow"))`,
		"coroutines yield values":           `local next = coroutine.wrap(function() coroutine.yield(1) coroutine.yield(2) end) assert(next() + next() == 3)`,
		"maths":                             `assert(math.huge == 1 / 0 and math.atan(1, -1) > 2 and math.log(math.exp(1)) > 0.999 and type(math) == "table")`,
		"a library's name can be reused":    `local function pi() return math.pi end assert(pi() > 3) math = { pi = 3 } assert(pi() == 3)`,
		"also through _G":                   `_G["ma" .. "th"] = { pi = 3 } assert(math.pi == 3)`,
		"either of two tables is indexed":   `local own = { pi = 3 } assert((own or math).pi == 3 and (nil or math).pi > 3)`,
		"a byte order mark and CRLF":        "\uFEFFlocal a = 1\r\nassert(a == 1)\r\n",
		"long lists concatenate":            `local list = {} for i = 1, 5000 do list[i] = "x" end assert(#table.concat(list) == 5000)`,
	} {
		if _, failure := run(newState(), source); failure != nil {
			t.Errorf("%s: %v", name, failure)
		}
	}
}

func TestOneEnvironmentCannotChangeAnother(t *testing.T) {
	const probe = `assert(math.pi > 3 and ("a"):upper() == "A" and leak == nil and math[1] == nil and not pcall(function() return (1).x end))
		roll = math.random()`
	pristine, _ := run(newState(), probe)
	for _, meddling := range []string{
		`leak = 1`, `_G.leak = 1`, `math = nil`, `math.pi = 3`, `local m = math m.pi = 3`, `local m = math local pi = m.pi m.pi = 3`, `rawset(math, "pi", 3)`, `table.insert(math, 1)`,
		`getmetatable("").__index.upper = nil`, `("").__index.upper = nil`, `getmetatable(_G).__index.leak = 1`,
		`getmetatable(math).__index.pi = 3`, `setmetatable(math, {})`, `setmetatable(1, { __index = {} })`,
		`select(2, pairs(math)).pi = 3`, `math.randomseed(5) math.random()`,
	} {
		state := newState()
		_, _ = run(state, meddling) // Most of these raise, which is as good as having no effect.
		after, failure := run(state, probe)
		if failure != nil || after.Get("roll") != pristine.Get("roll") {
			t.Errorf("after %s: error %v, roll %v, want %v", meddling, failure, after.Get("roll"), pristine.Get("roll"))
		}
	}
}

func TestErrorsGiveTheirLine(t *testing.T) {
	for source, want := range map[string]string{
		"\nerror('100% wrong')": "my file.lua:2: 100% wrong",
		"\n\nassert(false, 3)":  "my file.lua:3: 3",
		"error({})":             "my file.lua:1: the error is a table, not a string",
		"x = 1\nx = = 2":        "my file.lua:2: expected an expression, found '='",

		"\nbreak": "my file.lua:2: 'break' outside a loop",
		"local function f() return 1 + f() end\nf()": "my file.lua:1: stack overflow",
	} {
		if _, failure := run(newState(), source); failure == nil || failure.Error() != want {
			t.Errorf("%q gives %v, want %s", source, failure, want)
		}
	}
	_, failure := run(newState(), "local function f()\n  error('x')\nend\nf()")
	if want := "my file.lua:2: in function 'f'\nmy file.lua:4: in top-level code"; failure.Trace != want {
		t.Errorf("the trace is %q, want %q", failure.Trace, want)
	}
	if _, failure = run(newState(), strings.Repeat(" ", vm.MaxSourceBytes+1)); failure == nil || !strings.Contains(failure.Message, "8 MB") {
		t.Errorf("a source past the limit gives %v", failure)
	}
}

func TestNothingHidesTheInterrupt(t *testing.T) {
	const spin = "local function spin() spend() while true do end end\n"
	for _, source := range []string{
		`spin()`,
		`while true do pcall(spin) end`,
		`return pcall(spin)`,
		`return xpcall(spin, function() survived = true end)`,
		`return coroutine.resume(coroutine.create(spin))`,
		`pcall(coroutine.wrap(function() pcall(spin) end))`,
		`coroutine.wrap(spin)()`,
		`local guard <close> = setmetatable({}, { __close = function() survived = true end }) spin()`,
		`return pcall(function() local guard <close> = setmetatable({}, { __close = spin }) error() end)`,
		`local guard <close> = setmetatable({}, { __close = spin }) error()`,
		`error(setmetatable({}, { __tostring = spin }))`,
		`return xpcall(error, spin)`,
		`return load(spin)`,
		`spend() ::again:: goto again`,
		`spend() for _ in math.abs, 1 do end`,
		`table.sort({ 1, 2 }, spin)`,
		`local function again(n) if n == 100000 then spend() end return again(n + 1) end again(1)`,
	} {
		environment, failure := run(newState(), spin+source)
		if failure == nil || !failure.Interrupted || environment.Get("survived") != lua.LNil {
			t.Errorf("%s gives %+v", source, failure)
		}
	}
}

func TestTablesOfOneShapeChangeApart(t *testing.T) {
	state := newState()
	shape := vm.NewShape([]string{"c", "a", "b"})
	for _, name := range []string{"one", "two"} {
		state.Share(name, shape.NewTable([]lua.LValue{lua.LNumber(1), lua.LNumber(2), lua.LNumber(3)}))
	}
	_, failure := run(state, `
		local function spell(fields)
			local text = ""
			for key, held in pairs(fields) do text = text .. key .. held end
			return text
		end
		one.d = 4 one.a = nil two.e = 5 two.d = 6
		assert(spell(one) == "c1b3d4" and spell(two) == "c1a2b3e5d6", spell(one) .. " " .. spell(two))`)
	if failure != nil {
		t.Error(failure)
	}
}
