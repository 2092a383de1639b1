package bind_test

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rig"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// A place in the code takes its short cut only from its second run, so each of these is first run with a good node.
const warmAccessors = `local function getX(of) return of.x end
	local function getYaw(of) return of.yaw end
	local function setX(of, to) of.x = to end
	local function setYaw(of, to) of.yaw = to end
	local function refusal(...) log((select(2, pcall(...)):match("^s.lua:%d: [^,;]*"))) end
	for _ = 1, 2 do setX(node, getX(node) + 1) setYaw(node, getYaw(node) + 1) end
`

func TestAWarmFieldStillRefusesBadNumbersAndServesOtherValues(t *testing.T) {
	game := play(t, protocol.Config{}, warmAccessors+`
		refusal(setX, node, 0 / 0) refusal(setYaw, node, 1e19) refusal(setX, node, "1")
		local vector, plain = vec3(5, 0, 0), { yaw = 6 }
		setX(vector, getX(vector) + 1) setYaw(plain, getYaw(plain) + 1)
		log(vector.x, plain.yaw, getX(node), getYaw(node))
		setYaw(node, 2 * math.pi + 1)
		log(math.abs(getYaw(node) - 1) < 1e-9)`)
	game.Expect("s.lua:3: `x = nan` is not accepted", "s.lua:4: `yaw = 1e+19` is not accepted", "s.lua:3: `x = \"1\"` is not accepted", "6 7 2 2", "true")
}

func TestAWarmFieldStillRefusesAStaleHandle(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	game.Scripted("s", warmAccessors+`local door = find("Door")
		function update()
			if not door.valid then refusal(getX, door) refusal(getYaw, door) refusal(setX, door, 1) refusal(setYaw, door, 1) end
		end`)
	door := game.Add("Door")
	game.Frames(1)
	game.Remove(door)
	game.Add("Door")
	game.Frames(1)
	const stale = ": node 2 has been destroyed"
	game.Expect("s.lua:1"+stale, "s.lua:2"+stale, "s.lua:3"+stale, "s.lua:4"+stale)
}

func TestAWarmFieldStillRefusesAnotherGroupsNode(t *testing.T) {
	game := rig.New(t, protocol.Config{Group: "mods", Allow: []string{}})
	game.Scripted("s", warmAccessors+`refusal(setX, find("Door"), 1) refusal(setYaw, find("Door"), 1)`)
	game.Add("Door")
	game.Frames(1)
	const refused = `: the script group mods may not change the node "Door"`
	game.Expect("s.lua:3"+refused, "s.lua:4"+refused)
}

func TestAWarmParamFollowsWritesAndAReload(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	game.Scripted("s", `defaults = { speed = 1 } function update() log(params.speed, params.speed) params.speed += 1 end`)
	game.Frames(2)
	game.Expect("1 1", "2 2")
	game.Script("s.lua", `defaults = { speed = "fast" } function update() log(params.speed) end`)
	game.Frames(1)
	if lines := game.TakeLines(); len(lines) == 0 || lines[len(lines)-1] != "fast" {
		t.Errorf("after the reload the log is %q", lines)
	}
}
