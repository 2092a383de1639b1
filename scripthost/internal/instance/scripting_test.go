package instance_test

import (
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rig"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func TestTimersFireOnGameTimeAndEndWithTheirInstance(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	node := game.Scripted("s", `
		after(0.5, function() log("after", time) end)
		after(0.25, log):cancel()
		every(0.6, function() log("every", time) end)
		tween(0.5, function(alpha) log("tween", alpha) end, "in")`)
	game.Frames(7)
	game.Expect("tween 0.25", "after 0.5", "tween 1", "every 0.75", "every 1.25")
	game.Remove(node)
	game.Frames(8)
	game.Expect()
}

func TestASleeperWantsOnlyItsContactsAndAnAlarm(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	game.Scripted("s", `function update() log(time) script.sleep{ seconds = 1 } end`)
	game.Frames(1)
	commands := game.Result.Commands
	if game.Result.Wants != 0 || len(commands) != 2 || commands[0].Kind != protocol.CommandListen ||
		commands[1].Kind != protocol.CommandAlarm || commands[1].Data.Number() < 0.999 {
		t.Errorf("it wants %b, with the commands %v", game.Result.Wants, commands)
	}
	game.Frames(8)
	game.Expect("0", "1", "2")
}

func TestTheCameraOrTheSleeperMayCloseTheGap(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	game.Table.Camera = game.Add("Eye")
	near := game.Scripted("s", `function start() script.sleep{ wakeWithin = 10 } end function update() log(node.name) update = nil end`)
	far := game.Add("far", "s.lua")
	game.Table.Local[near.Index].Position = geom.V(100, 0, 0)
	game.Table.Local[far.Index].Position = geom.V(112, 0, 0)
	game.Frames(3)
	game.Expect()
	game.Table.Local[game.Table.Camera.Index].Position = geom.V(95, 0, 0)
	game.Frames(1)
	game.Expect("s")
	game.Table.Local[far.Index].Position = geom.V(105, 0, 0)
	game.Frames(1)
	game.Expect("far")
}

func TestWokenScriptsKeepSceneOrder(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	game.Scripted("a", `function start() script.sleep() end function lateUpdate() log("a") end`)
	game.Scripted("b", `function update() log(script.asleep(find("a"), "a")) script.wake(find("a")) end function lateUpdate() log("b") end`)
	game.Frames(2)
	game.Expect("true", "a", "b", "false", "a", "b")
}

func TestAHandleSurvivesAReloadAndNotItsNode(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	game.Scripted("user", `
		local other = findScript("target")
		log(other.version, other == find("target").scripts[1], #findScripts("target"))
		function update() log(other.valid, (pcall(function() log(other.version) end))) end`)
	target := game.Scripted("target", `version = 1 every(0.25, function() log("old") end)`)
	game.Frames(1)
	game.Expect("1 true 1", "1", "true true")
	game.Script("target.lua", `version = 2 function start() log("restarted", script.restarted) end`)
	game.Frames(1)
	game.Expect("restarted true", "2", "true true")
	game.Remove(target)
	game.Add("heir", "target.lua")
	game.Frames(1)
	game.Expect("restarted false", "false false")
}

func TestAHookCanBeReplacedFromAnywhere(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	game.Scripted("own", `function update() log("own 1") update = function() log("own 2") end end`)
	game.Scripted("steady", `function update() log("steady 1") end`)
	game.Scripted("meddler", `function lateUpdate() findScript("steady").update = function() log("steady 2") end end`)
	game.Frames(2)
	game.Expect("own 1", "steady 1", "own 2", "steady 2")
}

func TestATimerBelongsToTheScriptWhoseCodeMadeIt(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	game.Scripted("victim", `function hurt() after(0.5, function() log("healed") end) end`)
	bullet := game.Scripted("bullet", `function start() findScript("victim").hurt() end`)
	game.Frames(1)
	game.Remove(bullet)
	game.Frames(2)
	game.Expect("healed")
}

func TestOnlyWritesToDeclaredParamsAreStored(t *testing.T) {
	for write, stored := range map[string]bool{
		`local _ = params.hp`: false, `params.other = 2`: false, `params.hp = 1`: false,
		`params.hp += 1`: true, `x, params.hp = 0, 2`: true, `local p = params p.hp = 2`: true,
		`_G.params.hp = 2`: true, `node.scripts[1].params.hp = 2`: true,
	} {
		game := rig.New(t, protocol.Config{})
		game.Scripted("s", `defaults = { hp = 1 } function update() `+write+` end`)
		game.Frames(1)
		found := slices.ContainsFunc(game.Result.Commands, func(command protocol.Command) bool {
			return command.Kind == protocol.CommandStoreParams && command.Data.Equal(value.Table(value.Named("hp", value.Number(2))))
		})
		if game.Expect(); found != stored || !stored && len(game.Result.Commands) > 0 {
			t.Errorf("%s gives the commands %v", write, game.Result.Commands)
		}
	}
}

func TestAReferenceFollowsItsName(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	node := game.Scripted("s", `
		defaults = { target = noderef(), other = scriptref("t"), loose = noderef() }
		function update() log(params.target and params.target.name, params.other and params.other.word, params.loose) end`)
	game.SetParams(node, value.Named("target", value.String("t")), value.Named("other", value.String("t")))
	game.Frames(1)
	game.Scripted("t", `word = "here"`)
	game.Frames(1)
	game.Expect("nil nil nil", "t here nil")
}

func TestALongJobFinishesInACoroutine(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	game.Scripted("s", `
		local job = coroutine.wrap(function()
			local sum = 0
			for step = 1, 600000 do
				sum += step
				if step % 1000 == 1 and step > 1 then coroutine.yield() end
			end
			log(sum)
		end)
		function update() job() end`)
	game.Frames(599)
	game.Expect()
	game.Frames(1)
	game.Expect("180000300000")
}

func TestAPassAllocatesNothingForEachInstance(t *testing.T) {
	allocations := func(instances int) float64 {
		game := rig.New(t, protocol.Config{})
		game.Script("s.lua", `defaults = { on = false } function update() if params.on then log("on") end end`)
		for range instances {
			game.Add("n", "s.lua")
		}
		game.Frames(100)
		return testing.AllocsPerRun(10, func() { game.Pass(protocol.StageUpdate) })
	}
	if few, many := allocations(1), allocations(1000); many > few {
		t.Errorf("a pass makes %v allocations for one instance and %v for a thousand", few, many)
	}
}
