package bind_test

import (
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rig"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

func TestAPassReadsItsOwnWritesAndSendsEachOnce(t *testing.T) {
	game := play(t, protocol.Config{}, `
		node.pos = { x = 1, y = 2 }
		node.z = node.x + node.y
		node.scale = 2
		node.scale_y = 5
		node.vel = vec3(1, 2, 3)
		node.vy = node.vy * 10
		node.asleep = true
		node.yaw = 2.5 * math.pi
		log(node.pos, node.size, node.scale, node.vel, node.asleep)
		log(math.abs(node.yaw - math.pi / 2) < 1e-9, node.forward:distance(vec3(-1, 0, 0)) < 1e-9, node.right:distance(vec3(0, 0, -1)) < 1e-9)`)
	game.Expect("vec3(1, 2, 3) vec3(2, 5, 2) 2 vec3(1, 20, 3) true", "true true true")
	if len(game.Result.Poses) != 1 || len(game.Result.Vectors) != 3 {
		t.Errorf("the result is %+v", game.Result)
	}
	if local := game.Table.Local[1]; local.Position != geom.V(1, 2, 3) || local.Scale != geom.V(2, 5, 2) {
		t.Errorf("the node is at %+v", local)
	}
}

func TestWorldPositionFollowsAParentMovedInThePass(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	parent := game.Add("Parent")
	child := game.Scripted("s", `node.x = 1 node.parent.y = 5 node.parent.scale = 3 log(node.worldPos, node.parent.parent, node.parent)`)
	game.Table.Identity[child.Index].Parent = parent.Index
	game.Frames(1)
	game.Expect(`vec3(3, 5, 0) nil node 1 "Parent"`)
}

func TestABodyReadsItsTickPoseOnlyInATick(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	node := game.Scripted("s", `
		local function show() log(node.y, string.format("%.2f", node.yaw), node.grounded) end
		update, fixedUpdate = show, show
		function lateUpdate() node.x = 1 end`)
	game.SetFlag(node, table.FlagBody, true)
	game.Table.Tick = 1
	game.Table.Blend = 0.5
	game.Table.Past[node.Index] = table.Past{Rotation: geom.NoRotation(), Tick: 1}
	game.Table.Local[node.Index].Position.Y = 10
	game.Table.Local[node.Index].Rotation = geom.Angles{Yaw: math.Pi / 2}.Quat()
	game.Table.Motion[node.Index].Flags = wire.BodyGrounded
	game.Frames(1)
	game.Expect("5 0.79 true", "10 1.57 true")
	if position := game.Table.Local[node.Index].Position; position != geom.V(1, 10, 0) {
		t.Errorf("setting x between ticks left the body at %v", position)
	}
}

func TestAStaleHandleNeverReachesAnotherNode(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	game.Scripted("s", `local door = find("Door")
		local seen = { [door] = true }
		function update()
			log(door.valid, door == find("Door"), seen[find("Door")])
			door.x = 1
		end`)
	door := game.Add("Door")
	game.Frames(1)
	game.Remove(door)
	game.Add("Door")
	game.Frames(1)
	game.Expect("true true true", "false false nil", "s.lua:5: node 2 has been destroyed, so its handle is stale; test `.valid` first")
}

func TestDisabledNodesAndNodesWithoutABody(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	game.SetFlag(game.Add("Door"), table.FlagActive, false)
	game.Scripted("s", `log(find("Door"), find("Door", { scope = "all" }).id, node.vel, node.vx, node.grounded, node.up) node.vx = 1`)
	game.Frames(1)
	game.Expect("nil 1 nil nil nil nil", "s.lua:1: `vx` cannot be set: the node \"s\" has no RigidBody")
}

func TestWrongUsesOfANodeAreRefused(t *testing.T) {
	expectRefusals(t, protocol.Config{}, map[string]string{
		`node.x = 0 / 0`:                   "`x = nan` is not accepted; it takes a finite number",
		`node.yaw = 1e19`:                  "`yaw = 1e+19` is not accepted",
		`node.vy = "1"`:                    "`vy = \"1\"` is not accepted",
		`node.pos = vec3(0, 1 / 0, 0)`:     "`pos = vec3(0, inf, 0)` is not accepted",
		`node.scale = true`:                "`scale = true` is not accepted",
		`node.asleep = 1`:                  "true or false",
		`node.forward = vec3()`:            "`node.forward` is read-only",
		`log(node.yew)`:                    "a node has no field `yew` (did you mean `yaw`?)",
		`node[1] = 2`:                      "a node has no field `1`",
		`node.destroy()`:                   "call it with a colon",
		`log(2 * node)`:                    `cannot compute 2 * node 1 "s"`,
		`getmetatable(node).__index = nil`: "attempt to index",
		`find("a", { scop = "all" })`:      "did you mean `scope`?",
		`find(3)`:                          "find: `name = 3` is not accepted; it takes a string",
	})
}
