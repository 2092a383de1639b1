package predict_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/lossy"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

func TestMain(m *testing.M) { roomtest.Main(m) }

const (
	tick      = 1.0 / 60
	walkSpeed = 5

	floor     = `{"name": "Floor", "position": [0, -0.5, 0], "scale": [400, 1, 400], "components": {"RigidBody": {"mode": "static", "shape": "box"}}}`
	character = `"RigidBody": {"shape": "capsule", "radius": 0.4, "height": 1.8, "mass": 70, "friction": 0},`

	// walker keeps what a replay must rewind: an edge test, a cooldown in a table, a timer and random numbers.
	walker = `--@style object
local wasJumping, dash = false, { left = 0 }
local rested = true
function update(dt)
  local velocity = gameObject.getVelocity()
  local up = velocity.y
  if input.jump and not wasJumping and gameObject.isGrounded() then up = 5 + math.random() end
  wasJumping = input.jump
  if input.crouch and rested then
    rested, dash.left = false, 0.2
    after(0.5, function() rested = true end)
  end
  dash.left = dash.left - dt
  local speed = dash.left > 0 and 8 or 5
  gameObject.setVelocity(input.moveAxisX * speed, up, -input.moveAxisY * speed)
  if input.aimYaw then gameObject.setRotation(input.aimYaw) end
end`
)

func badNetwork() *lossy.Conditions {
	return &lossy.Conditions{Delay: 100 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05, Seed: 7}
}

func scene(entities ...string) string {
	return `{"format": 1, "name": "Main", "entities": [` + strings.Join(entities, ",\n") + `]}`
}

// bound is the node Player1, Player2 and so on, which runs scripts/control.lua.
func bound(slot int, body string) string {
	return fmt.Sprintf(`{"name": "Player%d", "position": [%d, 0.9, 0], "components": {%s "Multiplayer": {"playerSlot": %d}},
		"scripts": [{"path": "scripts/control.lua"}]}`, slot, 10*(slot-1), body, slot)
}

func files(body, control string) map[string]string {
	return map[string]string{"scenes/main.scene.json": scene(floor, bound(1, body), bound(2, body)), "scripts/control.lua": control}
}

func predicts(player *roomtest.Player, name string) bool {
	node := player.Node(name)
	return !node.IsZero() && player.Game.World().Table().Identity[node.Index].Flags&table.FlagRemote == 0
}

// join adds a player, and waits until it has been predicting for long enough that the server has answered.
func join(room *roomtest.Room) *roomtest.Player {
	player := room.Join()
	room.Until("the player predicts", func() bool { return predicts(player, fmt.Sprint("Player", player.Slot)) })
	room.Step(60)
	return player
}

func shown(player *roomtest.Player) geom.Vec3 {
	return player.Game.World().Table().ShownWorld(player.Node("Player1").Index).Position
}

func untilAgreed(room *roomtest.Room, player *roomtest.Player) {
	room.Until("the two sides agree", func() bool { return shown(player).Distance(room.Server.Position("Player1")) < 0.005 })
}

func onServer(room *roomtest.Room) (*world.World, world.Node) {
	return room.Server.Game.World(), room.Server.Node("Player1")
}

func expectNoErrors(t *testing.T, room *roomtest.Room) {
	t.Helper()
	errors := room.Server.Errors()
	for _, player := range room.Players {
		errors += player.Errors()
	}
	if errors > 0 {
		t.Errorf("%d errors were logged", errors)
	}
}
