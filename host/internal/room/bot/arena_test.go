package bot_test

import (
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/bot"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/client"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const arena = "../../../../configs/arena"

func TestMain(m *testing.M) {
	roomtest.Main(m)
}

// stepUntil is bounded in ticks, so that a slow machine only takes longer.
func stepUntil(t *testing.T, room *roomtest.Room, seconds int, what string, holds func() bool) {
	t.Helper()
	for ticks := 0; !holds(); ticks++ {
		if ticks > seconds*room.Files.Config.TickRate {
			t.Fatalf("%s did not happen in %d s of the game", what, seconds)
		}
		room.Step(1)
	}
}

func TestABotWandersAloneAndItsSeedDecidesHow(t *testing.T) {
	heading := func(seed uint64) (input protocol.Steer) {
		player := bot.New(seed)
		_ = player.Hear(&packet.Snapshot{Tick: 1, Own: make([]packet.Own, 1)})
		for range 300 {
			input, _ = player.Decide(1.0 / 60)
		}
		return input
	}
	if first := heading(1); first != heading(1) || first == heading(2) || first.Bus.MoveY != 1 || first.Bus.Held&protocol.BusPrimaryFire != 0 {
		t.Errorf("the seeds gave %+v and %+v", first, heading(2))
	}
}

func TestABotHuntsDownAPlayerWhoStandsStill(t *testing.T) {
	room := roomtest.Open(t, roomtest.Options{Dir: arena})
	hunter, brain := room.Join(), bot.New(1)
	hunter.Add(client.Part{Received: brain.Hear})
	hunter.Drive = func(input *protocol.Steer) { *input, hunter.View = brain.Decide(1.0 / 60) }
	prey := room.Join()
	stepUntil(t, room, 120, "a kill", func() bool { return room.Server.Logged("Red killed Blue") > 0 })
	room.Step(200)
	if room.Server.Errors()+hunter.Errors()+prey.Errors() > 0 {
		t.Error("the arena's scripts raised")
	}
}

func TestCarryingTheArenasCoreWinsARoundAndTheNextBegins(t *testing.T) {
	const grab = 1 << 1
	room := roomtest.Open(t, roomtest.Options{Dir: arena})
	player := room.Join()
	room.Step(60)
	toCore := func() geom.Vec3 {
		nodes := room.Server.Game.World()
		for node := range nodes.Subtree(world.Node{}) {
			if nodes.Record(node).Name == "Fighter" && node != room.Server.Node("Fighter") {
				return room.Server.Position("Core").Sub(nodes.Table().World(node.Index).Position)
			}
		}
		t.Fatal("the player has no fighter")
		return geom.Vec3{}
	}
	stepUntil(t, room, 60, "reaching the core", func() bool {
		way := toCore()
		player.Input.AimYaw, player.Input.Bus = math.Atan2(way.X, way.Z), protocol.Bus{MoveX: 0.3, MoveY: 0.9, Held: protocol.BusJump}
		return way.Length() < 2
	})
	player.Input.Bus = protocol.Bus{Actions: grab}
	stepUntil(t, room, 62, "the win", func() bool { return room.Server.Logged("Red wins round 1") > 0 })
	player.Input.Bus.Actions = 0
	room.Step(2)
	player.Input.Bus.Actions = grab
	stepUntil(t, room, 2, "the throw", func() bool { return toCore().Length() > 6 })
	player.Input.Bus.Actions = 0
	room.Step(7 * 60)
	if core := player.Position("Core"); math.Hypot(core.X, core.Z) > 0.1 || toCore().Length() < 10 || room.Server.Errors()+player.Errors() > 0 {
		t.Errorf("in the next round the core is at %v, %v from the fighter", core, toCore())
	}
}
