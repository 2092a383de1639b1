package bind_test

import (
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rig"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

func TestPlacingWorksInWorldSpaceUnderATurnedAndScaledParent(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	game.Add("Parent")
	game.Scripted("s", `
		local function near(got, x, y, z) assert((got - vec3(x, y, z)):length() < 1e-9, tostring(got)) end
		local parent = find("Parent")
		parent.pos, parent.yaw, parent.scale = vec3(10, 0, 0), math.pi / 2, 2
		node:setParent(parent, {keepWorld = false})
		node.z = -1
		near(node.worldPos, 8, 0, 0)
		near(node:worldForward(), -1, 0, 0)
		near(node:toWorld(vec3(0, 1, 0)), 8, 2, 0)
		near(node:toLocal(parent), 0, 0, 1)
		node:setWorldPos(vec3(0, 0, 0))
		near(node.pos, 0, 0, -5)
		near(vec3(node:distanceTo(vec3(3, 12, 4)), node:distanceFlat(vec3(3, 12, 4)), 0), 13, 5, 0)
		node:lookAt(vec3(0, 3, -4))
		near(node:worldForward(), 0, 0.6, -0.8)
		node:lookAt(vec3(0, 0, -1), vec3(1, 0, 0))
		near(node:worldUp(), 1, 0, 0)
		node:setUp(vec3(0, 1, 0), vec3(0, 5, -1))
		node:turnTowards(vec3(-1, 0, 5), math.pi / 2)
		near(node:worldForward(), -1, 0, 0)
		node:lookAt(node)
		near(node:worldForward(), -1, 0, 0)
		log(node:moveTowards(vec3(0, 5, 0), 3), node:moveTowards(vec3(0, 5, 0), 3))
		node:setParent(nil)
		near(node.pos, 0, 5, 0)
		near(node.size, 2, 2, 2)
		near(node.forward, -1, 0, 0)
		node:setParent(parent)
		log(select(2, pcall(parent.setParent, parent, node)):find("under itself") ~= nil)`)
	game.Frames(1)
	game.Expect("false true", "true")
}

func TestNodeWritesAreRefusedWithWhatIsAccepted(t *testing.T) {
	expectRefusals(t, protocol.Config{Layers: []string{"Enemies"}}, map[string]string{
		`node.layer = "enemies"`:                  "(did you mean `Enemies`?); it takes Default, Enemies",
		`node.name = string.rep("n", 1025)`:       "at most 1024 bytes",
		`node.enabled = "no"`:                     "true or false",
		`node:setParent(node)`:                    "under itself",
		`node:setParent(nil, {keepworld = true})`: "did you mean `keepWorld`",
		`node:moveTowards(vec3(1, 0, 0), -1)`:     "`metres = -1`",
		`node:setUp(vec3(0, 0, 0))`:               "a length of 0",
		`node:setAngles(1, 1 / 0)`:                "`pitch = ",
		`node:setCamera{ near = 5, far = 2 }`:     "`near = 5` must be less than `far = 2`",
		`node.castShadow = false`:                 "has no Mesh",
	})
}

func TestAnyDeclaredComponentGetsACheckedHandle(t *testing.T) {
	game := rig.New(t, protocol.Config{Components: []decl.Component{{Name: "Fan", Fields: []decl.Field{
		{Name: "on", Type: decl.Bool(), Default: value.Bool(true)},
		{Name: "mode", Type: decl.Enum("blow", "suck", "stir"), Default: value.String("stir"), Aliases: []decl.Alias{{Name: "sucks", On: "suck", Off: "blow"}}},
		{Name: "reach", Type: decl.Vector().Within(0, 9), Default: value.Vector(geom.V(1, 2, 3)), Aliases: []decl.Alias{{Name: "tall", Axis: "y"}}},
	}}}})
	other := game.Add("Other")
	game.SetRecord(other, &table.Record{Name: "Other", Components: []table.Component{{Name: "Fan", Fields: value.Table()}}})
	game.Scripted("s", `local fan = find("Other"):getComponent("Fan")
		function start()
			fan.on, fan.tall, fan.sucks = 0, 7, false
			log(fan.on, fan.reach, fan.mode, node:getComponent("Fan"), fan == fan.node:getcomponent("Fan"))
			fan.sucks = true
			log(fan.mode)
			fan.tall = 10
		end
		function update() if not fan.valid then log(fan.on) end end`)
	game.Frames(1)
	game.Expect("false vec3(1, 7, 3) stir nil true", "suck", "s.lua:7: `tall = 10` is not accepted; it takes a number from 0 to 9")
	game.Remove(other)
	game.Add("Heir")
	game.Frames(1)
	game.Expect("s.lua:9: node 1 has been destroyed, so its handle is stale; test `.valid` first")
}

func TestASpawnFromASetupSpawnsCallbackIsSetupToo(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	made := game.Add("Made")
	game.Scripted("s", `
		local function chain() createNode("a", function() createNode("b") end) end
		start, update = chain, chain`)
	game.Frames(1)
	game.Next.Events = []protocol.Event{{Kind: protocol.EventSpawned, Node: made, Ticket: 1}, {Kind: protocol.EventSpawned, Node: made, Ticket: 2}}
	game.Run(protocol.StageEvents)
	if commands := game.Result.Commands; len(commands) != 2 || !commands[0].Setup || commands[1].Setup {
		t.Errorf("the callbacks queued %+v, want one command of setup and then one that is not", commands)
	}
}

func TestAReloadedScriptHearsOfASceneOnce(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	game.Scripted("s", `scene.onLoaded(function(name) log("old", name) end)`)
	game.Frames(1)
	game.Next.Sources = []protocol.Source{{ID: 1, Path: "s.lua", Text: `scene.onLoaded(function(name) log("new", name) end)`}}
	game.Frames(1)
	game.Next.Events = []protocol.Event{{Kind: protocol.EventSceneLoaded, Name: "two"}}
	game.Run(protocol.StageEvents)
	game.Expect("new two")
}

func TestConstantRebuildingIsReportedOnceWithItsCause(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	for frame := range 8 {
		game.Table.Scene += uint32(frame % 2)
		game.Frames(1)
	}
	game.Expect()
	for range 8 {
		game.Table.Scene++
		game.Frames(1)
	}
	if lines := game.TakeLines(); len(lines) != 1 || !strings.HasSuffix(lines[0], "the scene was replaced") {
		t.Errorf("the log has %q, want one warning with the cause", lines)
	}
}

func TestReadingAndWritingAPoseAllocatesOnlyBlocksOfNumbers(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	game.Scripted("s", `function update(node) for _ = 1, 1000 do node.yaw = node.x; node.x = node.yaw end end
		node.x = 0.3`)
	game.Frames(1)
	// Numbers are boxed sixteen to a block, and the loop has one of its own.
	const accesses, rounds, perBlock, perPass = 4000, 1000, 16, 10
	if got := testing.AllocsPerRun(10, func() { game.Run(protocol.StageUpdate) }); got > (accesses+rounds)/perBlock+perPass {
		t.Errorf("%d reads and writes make %v allocations", accesses, got)
	}
}
