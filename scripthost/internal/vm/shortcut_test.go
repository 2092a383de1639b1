package vm_test

import (
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
)

// recordPrelude leaves read and its short cuts warm.
const recordPrelude = `
	local function read() return record.speed end
	assert(read() == 1 and read() == 1)
`

func TestARecordIsAnOrdinaryTableToLua(t *testing.T) {
	for name, source := range map[string]string{
		"assignment":         `record.speed = 2 assert(read() == 2) record.speed += 1 assert(read() == 3)`,
		"a computed key":     `record["sp" .. "eed"] = 2 assert(read() == 2)`,
		"rawset":             `rawset(record, "speed", 2) assert(read() == 2)`,
		"a local alias":      `local own = record assert(own.speed == 1) own.speed = 2 assert(read() == 2 and own.speed == 2)`,
		"another type":       `record.speed = "fast" assert(read() == "fast" and read() == "fast")`,
		"removal":            `record.speed = nil assert(read() == nil)`,
		"a metatable":        `setmetatable(record, { __index = { speed = 5 } }) assert(read() == 1) record.speed = nil assert(read() == 5)`,
		"a changing __index": `local n = 1 record.speed = nil setmetatable(record, { __index = function() n += 1 return n end }) assert(read() == 2 and read() == 3)`,
		"items come and go":  `table.insert(record, 7) record.speed = 2 assert(read() == 2) table.remove(record) assert(read() == 2 and #record == 0)`,
		"being replaced":     `record = { speed = 2 } assert(read() == 2) record = 3 assert(not pcall(read)) record = nil assert(not pcall(read))`,
		"being the globals":  `local own = record local function set() _ENV = own speed = 2 end set() assert(read() == 2)`,
		"other globals":      `local function other(globals) _ENV = globals return record.speed end assert(other(_G) == 1 and other({ record = { speed = 2 } }) == 2)`,
		"traversal":          `assert(next(record) == "speed" and next(record, "speed") == nil and getmetatable(record) == nil)`,
		"more names than places": `
			local readers = {}
			for i = 1, 40 do record["n" .. i] = i readers[i] = load("return record.n" .. i) end
			for round = 0, 2 do for i = 1, 40 do
				assert(readers[i]() == i + round and readers[i]() == i + round and read() == 1)
				record["n" .. i] += 1
			end end`,
	} {
		state := newState()
		fields := state.NewTable(0, 1)
		vm.RawSet(fields, lua.LString("speed"), lua.LNumber(1))
		environment := state.NewEnvironment(1, 2)
		environment.Set("record", vm.AsRecord(fields))
		chunk, failure := state.Compile("my file.lua", recordPrelude+source)
		if failure == nil {
			failure = state.Call(environment, state.Instantiate(chunk, environment))
		}
		if failure != nil {
			t.Errorf("%s: %v", name, failure)
		}
	}
}

func TestShortCutsGiveWay(t *testing.T) {
	for name, source := range map[string]string{
		"to a replaced library": `
			local function wave(x) return (math.sin(x)) end
			assert(wave(0) == 0 and wave(0) == 0)
			math = { sin = function(x) return x + 7 end } assert(wave(0) == 7)
			math = { sin = setmetatable({}, { __call = function(_, x) return x + 8 end }) } assert(wave(0) == 8)
			math = string assert(select(2, pcall(wave, 0)):find("attempt to call a nil value (field 'sin')", 1, true))
			math = nil assert(wave(0) == 0)`,
		"to an argument that is no number": `
			local function root(x) return (math.sqrt(x)) end
			assert(root(4) == 2 and root("9") == 3)
			assert(select(2, pcall(root, {})):find(":2: bad argument #1 to 'sqrt' (number expected, got table)", 1, true))`,
		"to an argument that replaces the callee": `
			local callee = math.abs
			local trap = setmetatable({}, { __index = function() callee = error return -3 end })
			local result = callee(trap.x)
			assert(result == 3)`,
		"to operands that are no numbers": `
			local function sum(a, b) return a + b, a * 2 end
			local odd = setmetatable({}, { __add = function() return "add" end, __mul = function(_, by) return by end })
			assert(sum(1, 2) == 3 and sum("1", 2) == 3 and sum(1, "2") == 3 and sum(1, odd) == "add" and select(2, sum(odd, 1)) == 2)
			assert(select(2, pcall(sum, 1)):find("arithmetic on a nil value (local 'b')", 1, true))`,
		"to a copy of an upvalue": `
			local function counter()
				local count = 0
				return function() count = count + 1 return count end, function(to) count = to end, function() return function() return count end end
			end
			local step, set, nest = counter()
			local first, kept = step(), { step(), [step()] = true }
			step()
			assert(first == 1 and kept[1] == 2 and kept[3] and nest()() == 4)
			set("9") assert(step() == 10)
			set(nil) assert(nest()() == nil)
			set(0.5) assert(step() == 1.5)`,
	} {
		if _, failure := run(newState(), source); failure != nil {
			t.Errorf("%s: %v", name, failure)
		}
	}
}

func TestALibraryMemberThatGoChangesIsSeen(t *testing.T) {
	state := newState()
	environment, _ := run(state, `function read() seen = math.pi end read() read()`)
	library, _ := state.Library("math")
	library.Set("pi", lua.LNumber(3))
	read, _ := environment.Get("read").(*lua.LFunction)
	if failure := state.Call(environment, read); failure != nil || environment.Get("seen") != lua.LNumber(3) {
		t.Errorf("math.pi is %v, and the error %v", environment.Get("seen"), failure)
	}
}
