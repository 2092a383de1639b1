package instance_test

import (
	"slices"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rig"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

func TestHooksRunInOrderWithGlobalsOfTheirOwn(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	game.Script("s.lua", `
		defaults = { word = "plain", flag = true }
		log("top", node.name, params.word, params.flag)
		count = 0
		function start(self) log("start", self == node) end
		function update(self, step) count = count + 1 log("update", self.name, count, time, step == dt) end
		function fixedUpdate() log("fixed") end
		function postFixedUpdate() log("post") end
		function lateUpdate() log("late") end`)
	game.Add("A", "s.lua", "another group's.lua")
	game.SetParams(game.Add("B", "s.lua"), value.Named("word", value.String("given")), value.Named("flag", value.Bool(false)))
	game.Next.Time = 2
	game.Frames(1)
	game.Expect("top A plain true", "top B given false", "start true", "start true", "update A 1 2 true", "update B 1 2 true",
		"fixed", "fixed", "post", "post", "late", "late")
}

func TestSceneOrderOutranksRowsAndTheOrderOfDefinition(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	gap := game.Add("Gap")
	game.Scripted("first", `function update() function lateUpdate() log("first") end end`)
	game.Remove(gap)
	game.Scripted("second", `function lateUpdate() log("second") end`)
	game.Frames(1)
	game.Expect("first", "second")
}

func TestAnErrorStopsNoOtherInstance(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	game.Scripted("syntax", "function update()\n  x = = 1\nend")
	game.Add("again", "syntax.lua")
	game.Scripted("top", "function update() log('never') end\nerror('early')")
	moved := game.Scripted("hook", "function update()\n  node.x = node.x + 1\n  error('late')\nend")
	game.Scripted("fine", `function update() log("fine") end`)
	game.Frames(2)
	game.Expect("syntax.lua:2: expected an expression, found '='", "top.lua:2: early", "hook.lua:3: late", "fine", "hook.lua:3: late", "fine")
	if x := game.Table.Local[moved.Index].Position.X; x != 2 {
		t.Errorf("x is %v after two writes that came before an error", x)
	}
}

func TestWantsIsExact(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	expect := func(after protocol.Stage, want protocol.Stages) {
		t.Helper()
		if game.Run(after); game.Result.Wants != want {
			t.Errorf("after stage %d it wants %05b, not %05b", after, game.Result.Wants, want)
		}
	}
	node := game.Scripted("s", `fixedUpdate = 0 function update() update = nil rawset(_G, "lateUpdate", log) end`)
	expect(protocol.StageEvents, 1<<protocol.StageStart)
	expect(protocol.StageStart, 1<<protocol.StageUpdate)
	expect(protocol.StageUpdate, 1<<protocol.StageLateUpdate)
	game.SetFlag(node, table.FlagActive, false)
	expect(protocol.StageEvents, 0)
	game.SetFlag(node, table.FlagActive, true)
	expect(protocol.StageStart, 1<<protocol.StageLateUpdate)
	game.Remove(node)
	expect(protocol.StageEvents, 0)
}

func TestADisabledNodeStartsOnceEnabled(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	node := game.Scripted("s", `function start() log("start") end`)
	game.SetFlag(node, table.FlagActive, false)
	game.Frames(1)
	game.Expect()
	game.SetFlag(node, table.FlagActive, true)
	game.Frames(2)
	game.Expect("start")
}

func TestOnDestroyIsTheLastHook(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	node := game.Scripted("s", `function update() log("update") end function onDestroy(self) log("bye", self.name) end`)
	game.Run(protocol.StageStart)
	game.Next.Events = []protocol.Event{{Kind: protocol.EventDestroying, Node: node}}
	game.Run(protocol.StageUpdate)
	game.Expect("bye s")
	game.Remove(node)
	game.Add("heir", "s.lua")
	game.Frames(1)
	game.Expect("update")
}

func TestRandomNumbersFollowTheSeedAndTheInstance(t *testing.T) {
	rolls := func(seed uint64) []string {
		game := rig.New(t, protocol.Config{Seed: seed})
		game.Scripted("s", `log(math.random(1e9))`)
		game.Add("other", "s.lua")
		game.Frames(1)
		return game.TakeLines()
	}
	if first := rolls(1); !slices.Equal(first, rolls(1)) || slices.Equal(first, rolls(2)) || first[0] == first[1] {
		t.Errorf("seed 1 gives %v and seed 2 gives %v", first, rolls(2))
	}
}

// meteredRig has burn(), which takes far longer than anything else in a test, and expire(), which ends the budget.
func meteredRig(t *testing.T) *rig.Rig {
	game := rig.New(t, protocol.Config{Services: []protocol.Service{{Functions: []decl.Function{{Name: "burn"}, {Name: "expire"}}}}})
	game.OnCall = func(call *wire.Call) ([]value.Value, error) {
		if call.Function == "burn" {
			time.Sleep(100 * time.Millisecond)
		} else {
			game.Interrupt()
		}
		return nil, nil
	}
	return game
}

func expectOverruns(t *testing.T, game *rig.Rig, line uint32, hook string, strikes ...uint32) {
	t.Helper()
	var want []protocol.Overrun
	for _, count := range strikes {
		want = append(want, protocol.Overrun{Origin: protocol.Origin{Script: 1, Line: line}, Hook: hook, Strikes: count})
	}
	if !slices.Equal(game.Overruns, want) {
		t.Errorf("the overruns are %v, want %v", game.Overruns, want)
	}
}

func TestThreeOverrunsInARowStopAScript(t *testing.T) {
	game := meteredRig(t)
	first := game.Scripted("spin", "function update()\n node.x = node.x + 1\n expire() while true do end\nend\nfunction lateUpdate() node.y = node.y + 1 end")
	second := game.Add("twin", "spin.lua")
	game.Scripted("fine", `function update() log(time) end`)
	game.Frames(4)
	game.Expect("0", "0.25", "0.5", "0.75")
	expectOverruns(t, game, 3, "update", 1, 2, 3)
	if one, other := game.Table.Local[first.Index].Position, game.Table.Local[second.Index].Position; one.X != 3 || one.Y != 2 || other.X != 0 {
		t.Errorf("the instance is at %v and its twin at %v", one, other)
	}
}

func TestACleanPassForgivesStrikes(t *testing.T) {
	game := meteredRig(t)
	game.Scripted("spin", "function update() if time ~= 0.5 then expire() while true do end end end")
	game.Frames(5)
	expectOverruns(t, game, 1, "update", 1, 2, 1, 2)
}

func TestTopLevelCodeHasTheBudgetToo(t *testing.T) {
	game := meteredRig(t)
	game.Scripted("spin", "function update() log('never') end expire() while true do end")
	game.Frames(5)
	game.Expect()
	expectOverruns(t, game, 1, "top-level code", 1, 2, 3)
	if game.Result.Wants != 0 {
		t.Errorf("a stopped script wants %b", game.Result.Wants)
	}
}

func TestTheStrikeGoesToWhoeverUsedMost(t *testing.T) {
	game := meteredRig(t)
	game.Scripted("heavy", `function update() burn() log("heavy") end`)
	game.Scripted("light", `function update() expire() for _ = 1, 3 do end log("light finished") end`)
	game.Add("twin", "heavy.lua")
	game.Frames(1)
	game.Expect("heavy", "light finished")
	expectOverruns(t, game, 0, "update", 1)
}

func TestABudgetSpentInAHooksLastCallCounts(t *testing.T) {
	game := meteredRig(t)
	game.Scripted("tail", `function update() return expire() end`)
	game.Frames(1)
	if len(game.Overruns) != 1 {
		t.Errorf("the overruns are %v, want one", game.Overruns)
	}
}

func TestTheHostCanSeeWhoIsRunning(t *testing.T) {
	game := meteredRig(t)
	var seen []uint32
	look := func() { seen = append(seen, game.Signals()[protocol.SignalRunning].Load()) }
	game.OnCall = func(*wire.Call) ([]value.Value, error) {
		look()
		return nil, nil
	}
	game.Scripted("a", `burn()`)
	game.Scripted("b", `burn()`)
	game.Frames(1)
	if look(); !slices.Equal(seen, []uint32{1, 2, 0}) {
		t.Errorf("the signal went %v", seen)
	}
}
