package stdlib

import (
	"strings"
	"sync/atomic"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
)

// Package differential checks the library against lua5.4. The tests here are
// for what that cannot see: budgets, memory, and where we differ on purpose.

func newState(interrupt *atomic.Uint32) *vm.State {
	state := vm.New(interrupt)
	Open(state)
	return state
}

func load(t testing.TB, state *vm.State, environment *vm.Environment, source string) *lua.LFunction {
	t.Helper()
	chunk, failure := state.Compile("test.lua", source)
	if failure != nil {
		t.Fatal(failure)
	}
	return state.Instantiate(chunk, environment)
}

func run(t *testing.T, state *vm.State, source string) *vm.Error {
	t.Helper()
	environment := state.NewEnvironment(1, 2)
	return state.Call(environment, load(t, state, environment, source))
}

func TestLongWorkCanBeAbandonedHalfWay(t *testing.T) {
	for _, work := range []string{
		`string.find, text, ("a*"):rep(12) .. "b"`, `string.gsub, text, "a", "b"`, `text:gmatch(".-.-b")`,
		`string.find, text, ("a"):rep(100) .. "b", 1, true`, `string.gsub, "a", "a", ("%0"):rep(5000)`,
		`string.rep, "a", 1e7`, `string.upper, text`, `string.reverse, text`, `string.byte, text, 1, -1`,
		`string.format, "%q", text`, `string.pack, "c100000", ""`, `string.packsize, ("b"):rep(5000)`,
		`table.concat, list`, `table.sort, list`, `table.unpack, list`, `table.move, {}, 1, 2 ^ 50, 2`,
		`table.insert, setmetatable({}, { __len = function() return 2 ^ 50 end }), 1, 0`,
		`utf8.len, text`, `utf8.offset, text, 9000`, `utf8.codepoint, text, 1, -1`, `os.date, "%c"`, `tonumber, text, 16`,
	} {
		var interrupt atomic.Uint32
		state := newState(&interrupt)
		finished := false
		// No Lua instruction runs between setting the word and the work, so only the work can notice it.
		state.Share("interrupted", state.NewFunction(func(thread *lua.LState) int {
			function := thread.CheckFunction(1)
			thread.Remove(1)
			interrupt.Store(1)
			function.GFunction(thread)
			finished = true
			return 0
		}))
		failure := run(t, state, `local text, list = ("a"):rep(10000), {} for i = 1, 10000 do list[i] = -i end interrupted(`+work+`)`)
		if finished || failure == nil || !failure.Interrupted {
			t.Errorf("%s: finished is %t, and the error %v", work, finished, failure)
		}
	}
}

func TestAnOversizedResultIsRefusedBeforeItIsMade(t *testing.T) {
	for _, source := range []string{
		`string.rep("x", 1e9)`, `string.rep("", 1e9, "x")`, `string.pack("c1000000000", "")`,
		`table.sort(setmetatable({}, { __len = function() return 1e9 end }))`,
	} {
		failure := run(t, newState(new(atomic.Uint32)), "\n"+source)
		if failure == nil || failure.Line != 2 || !strings.HasPrefix(failure.Message, "not enough memory") {
			t.Errorf("%s: %v", source, failure)
		}
	}
}

func TestWhatLuaLeavesOpen(t *testing.T) {
	for name, source := range map[string]string{
		"sort is stable": `
			local list = {}
			for i = 1, 300 do list[i] = i end
			table.sort(list, function(a, b) return a % 3 < b % 3 end)
			for i = 2, 300 do assert(list[i] == list[i - 1] + 3 or i % 100 == 1) end`,
		"a bad comparator loses no item": `
			for _, bad in ipairs({ function() return true end, function() return math.random(2) == 1 end }) do
				local list = {}
				for i = 1, 300 do list[i] = i end
				table.sort(list, bad)
				table.sort(list)
				for i = 1, 300 do assert(list[i] == i) end
			end`,
		"a sort that raises changes nothing": `
			local list = { 3, 2, 1, "x" }
			assert(not pcall(table.sort, list) and table.concat(list) == "321x")`,
		"a seed repeats its numbers": `
			local first, second = math.randomseed()
			local roll = math.random(1e9)
			math.randomseed(first, second)
			assert(math.random(1e9) == roll)
			math.randomseed(first, 1)
			assert(math.random(1e9) ~= roll)`,
		"random covers its range evenly": `
			local counts = { [-1] = 0, [0] = 0, 0 }
			for _ = 1, 3000 do local roll = math.random(-1, 1) counts[roll] = counts[roll] + 1 end
			for roll = -1, 1 do assert(math.abs(counts[roll] - 1000) < 100) end`,
		"whole numbers are the integers": `
			assert(math.type(2.0) == "integer" and math.type(2 ^ 60) == "float" and math.tointeger("8") == 8)
			assert(math.maxinteger == 2 ^ 53 - 1 and math.mininteger == -2 ^ 53 and math.fmod(1, 0) ~= math.fmod(1, 0))`,
		"callbacks cannot nest without end": `
			local function replace() return (("a"):gsub("a", replace)) end
			local function compare() table.sort({ 1, 2 }, compare) end
			assert(select(2, pcall(replace)):find("stack overflow") and select(2, pcall(compare)):find("stack overflow"))`,
		"older names still work": `assert(math.pow(2, 5) == 32 and math.atan2(1, -1) == math.atan(1, -1) and unpack({ 4 }) == 4)`,
		"a library cannot be changed through the table library": `
			assert(not pcall(table.insert, math, 1) and not pcall(table.move, { 1 }, 1, 1, 1, math) and math[1] == nil)`,
	} {
		if failure := run(t, newState(new(atomic.Uint32)), source); failure != nil {
			t.Errorf("%s: %v", name, failure)
		}
	}
}

func TestEachEnvironmentHasItsOwnRandomNumbers(t *testing.T) {
	state := newState(new(atomic.Uint32))
	roll := func(stream uint64, source string) lua.LValue {
		environment := state.NewEnvironment(1, stream)
		if failure := state.Call(environment, load(t, state, environment, source+" roll = math.random()")); failure != nil {
			t.Fatal(failure)
		}
		return environment.Get("roll")
	}
	first, reseeded, again, other := roll(1, ""), roll(1, "math.randomseed(5)"), roll(1, ""), roll(2, "")
	if first != again || first == reseeded || first == other {
		t.Errorf("rolled %v, then %v reseeded, %v again, and %v in another stream", first, reseeded, again, other)
	}
}

func TestCommonCallsAllocateOnlyBlocksOfNumbers(t *testing.T) {
	const calls = 1000
	for _, expression := range []string{
		`math.min(1.5, 2.5)`, `math.max(1.5, 2.5, 9)`, `math.abs(1.5)`, `math.floor(7.5)`, `math.sin(1)`,
		`type(1)`, `("abc"):sub(2, 2)`, `("abc"):byte(2)`, `("ab 12"):find("%d+")`, `math.random(6)`,
	} {
		state := newState(new(atomic.Uint32))
		environment := state.NewEnvironment(1, 2)
		function := load(t, state, environment, "local result "+strings.Repeat("result = "+expression+";", calls))
		allocations := testing.AllocsPerRun(3, func() {
			if failure := state.Call(environment, function); failure != nil {
				t.Fatal(failure)
			}
		})
		if allocations > calls/4 {
			t.Errorf("%d calls of %s made %v allocations", calls, expression, allocations)
		}
	}
}
