package vm

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	heap "github.com/bulkhead-engine/bulkhead/scripthost/internal/memory"
)

// tenants are two scripts with one environment each, and nothing running.
type tenants struct {
	Keepers
	state         *State
	first, second *Environment
}

func newTenants() *tenants {
	state := New(new(atomic.Uint32))
	made := &tenants{state: state, first: state.NewEnvironment(0, 0), second: state.NewEnvironment(0, 1)}
	state.SetKeepers(made)
	return made
}

func (s *tenants) Declare(census *Census) {
	census.Root(1, s.first)
	census.Root(2, s.second)
}

func (s *tenants) expectMegabytes(t *testing.T, first, second int) {
	t.Helper()
	kept := s.state.takeCensus(Nobody, nil).kept
	if kept[1]/heap.Megabyte != first || kept[2]/heap.Megabyte != second {
		t.Errorf("the scripts keep %d and %d bytes, want %d and %d MB", kept[1], kept[2], first, second)
	}
}

func (s *tenants) run(t *testing.T, environment *Environment, source string) {
	t.Helper()
	chunk, failure := s.state.Compile("test.lua", source)
	if failure == nil {
		failure = s.state.Call(environment, s.state.Instantiate(chunk, environment))
	}
	if failure != nil {
		t.Fatal(failure)
	}
}

func textOfMegabytes(count int) lua.LValue {
	return lua.LString(strings.Repeat("x", count*heap.Megabyte))
}

func TestWhatTwoScriptsShareIsCountedOnce(t *testing.T) {
	scripts := newTenants()
	shared := scripts.state.NewTable(0, 0)
	shared.RawSetString("text", textOfMegabytes(8))
	shared.RawSetString("again", shared.RawGetString("text"))
	shared.RawSetString("self", shared)
	scripts.first.Set("shared", shared)
	scripts.second.Set("shared", shared)
	scripts.second.Set("own", textOfMegabytes(3))
	scripts.expectMegabytes(t, 4, 7)
}

func TestAFunctionCountsForTheScriptThatMadeIt(t *testing.T) {
	scripts := newTenants()
	scripts.first.Set("text", textOfMegabytes(5))
	scripts.run(t, scripts.first, `local hoard = text text = nil function peek() return hoard end`)
	scripts.second.Set("borrowed", scripts.first.Get("peek"))
	scripts.first.Set("peek", lua.LNil)
	scripts.expectMegabytes(t, 5, 0)
}

func TestACensusOfADeepListIsCloseToItsRealSize(t *testing.T) {
	for _, link := range []string{`{ head }`, `{ next = head, x = i + 0.5 }`, `(function(tail) return function() return tail end end)(head)`} {
		scripts := newTenants()
		before := heap.Collect()
		scripts.run(t, scripts.first, `for i = 1, 50000 do head = `+link+` end`)
		gained := heap.Collect() - before
		if kept := scripts.state.takeCensus(Nobody, nil).kept[1]; kept < gained*2/3 || kept > gained*3/2 {
			t.Errorf("a list of %s is counted as %d bytes, and takes %d", link, kept, gained)
		}
	}
}

func TestASweepKeepsEveryKeyThatATraversalIsAt(t *testing.T) {
	scripts := newTenants()
	scripts.run(t, scripts.first, `
		set = {}
		for i = 1, 1000 do set["key" .. i] = i end
		walk = coroutine.wrap(function()
			local order = ""
			for key, number in pairs(set) do
				if number == 300 then coroutine.yield() elseif number > 300 then order = order .. number .. " " end
			end
			return order
		end)
		walk()
		saved = { cursor = "key" .. 600 }
		for i = 1, 1000 do if i % 250 ~= 0 then set["key" .. i] = nil end end`)
	if swept := scripts.state.survey(Nobody).swept; swept < 1000-4-2 {
		t.Errorf("%d keys were swept, want all but 4 live ones and 2 cursors", swept)
	}
	scripts.run(t, scripts.first, `result = walk() .. next(set, saved.cursor)`)
	if got, want := scripts.first.Get("result").String(), "500 750 1000 key750"; got != want {
		t.Errorf("the traversals went on with %q, want %q", got, want)
	}
}

func TestCollectionsThatLuaAsksForGetASmallShareOfTheTime(t *testing.T) {
	const each = 10 * time.Millisecond
	var allowed ration
	var spent time.Duration
	began := time.Unix(1, 0)
	for passed := time.Duration(0); passed < 100*time.Second; passed += each {
		if now := began.Add(passed); allowed.allows(now) {
			allowed.spend(now, each)
			spent += each
		}
	}
	if want := 2*time.Second + collectBurst; spent != want {
		t.Errorf("collections took %v of 100 s, want %v", spent, want)
	}
}

func TestReservingALittleAllocatesNothing(t *testing.T) {
	state := New(new(atomic.Uint32))
	defer state.LimitMemory(MemoryLimit{Bytes: 64 * heap.Megabyte})()
	if allocations := testing.AllocsPerRun(1000, func() { state.Reserve(nil, 100) }); allocations != 0 {
		t.Errorf("Reserve makes %v allocations", allocations)
	}
}
