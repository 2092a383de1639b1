package predict_test

import (
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// hop is a frame of walking in which jump and dash come and go.
func hop(frame int) (input protocol.Steer) {
	input.Bus.MoveY, input.AimYaw = 1, float64(frame)/100
	if frame%80 < 10 {
		input.Bus.Held |= protocol.BusJump
	}
	if frame%50 > 40 {
		input.Bus.Held |= protocol.BusCrouch
	}
	return input
}

// mishaps counts the ticks in which the server had to depart from the player's commands.
func mishaps(room *roomtest.Room, player *roomtest.Player) uint64 {
	stats := room.Server.Player(player.ID).Stats()
	return stats.Missing + stats.Merged
}

func TestOwnMovementShowsInOneTickAndNeedsNoCorrectionOnABadNetwork(t *testing.T) {
	room := roomtest.Open(t, roomtest.Options{Files: files(character, walker), Link: badNetwork()})
	player := join(room)
	untilAgreed(room, player)
	before := shown(player)
	player.Input.Bus.MoveY = 1
	for command := player.Command; player.Command == command; {
		player.Frame(tick)
	}
	// A frame that falls between two ticks shows only a part of the second.
	if moved := before.Z - player.Position("Player1").Z; moved < 0.9*walkSpeed*tick || shown(player).Z >= before.Z {
		t.Errorf("one tick after the input the player had moved %g m, and was shown at %v", moved, shown(player))
	}
	// A command that misses its tick is rightly corrected, so this looks for a stretch without one, and the wake of one.
	const wake, stretch = 40, 120
	var frame, calm int
	var corrections uint64
	highest, seen := 0.0, mishaps(room, player)
	room.Until("no command has missed its tick for a while", func() bool {
		frame, calm, player.Input = frame+1, calm+1, hop(frame)
		if now := mishaps(room, player); now != seen {
			calm, seen = 0, now
		}
		if calm <= wake {
			corrections = player.Counters.Corrections
		}
		highest = max(highest, shown(player).Y)
		return calm == wake+stretch
	})
	if made := player.Counters.Corrections - corrections; made > 0 || highest < 2 {
		t.Errorf("walking and jumping took %d corrections, and reached %g m", made, highest)
	}
	player.Input = protocol.Steer{}
	untilAgreed(room, player)
	expectNoErrors(t, room)
}

func TestAShoveOnTheServerIsBlendedIn(t *testing.T) {
	room := roomtest.Open(t, roomtest.Options{Files: files(character, walker), Link: badNetwork()})
	player := join(room)
	untilAgreed(room, player)
	nodes, node := onServer(room)
	began := shown(player)
	nodes.SetPosition(node, room.Server.Position("Player1").Add(geom.V(1, 0, 0)))
	last, longest := began, 0.0
	room.Until("the two sides agree", func() bool {
		longest, last = max(longest, shown(player).Distance(last)), shown(player)
		return last.Distance(room.Server.Position("Player1")) < 0.005
	})
	if last.X-began.X < 0.99 || longest > walkSpeed*tick {
		t.Errorf("the player moved %g m, and up to %g m in one frame", last.X-began.X, longest)
	}
}

func TestATeleportIsNotBlended(t *testing.T) {
	room := roomtest.Open(t, roomtest.Options{Files: files(character, walker)})
	player := join(room)
	nodes, node := onServer(room)
	nodes.SetPosition(node, geom.V(-30, 0.9, 0))
	room.Until("the player has moved", func() bool { return shown(player).X < -0.001 })
	if at := shown(player); at.X > -29.99 {
		t.Errorf("the player was shown on the way, at %v", at)
	}
}

// Each kind of node is nudged on the server again and again while it moves, so that all of its motion is replayed.
// A replay that went wrong would be corrected in turn, and then there would be more corrections than nudges.
func TestAReplayGivesWhatTheServerWill(t *testing.T) {
	const placed = `local turned, rng = vec3(0, 0, 0), rng(3)
function fixedUpdate(node, dt)
  turned.x = turned.x + input.heldSecs("jump") * dt
  node.yaw = turned.x
  node.pos = node.pos + node.forward * dt * (2 + (input.action("jump") and rng:next() or 0) + math.random())
end`
	const pushed = `function fixedUpdate(node)
  node:applyForce(node.forward * (input.action("jump") and 80 or 40))
  node:applyTorque(vec3(0, 1, 0))
end`
	space, _ := protocol.KeyNamed("space")
	for name, project := range map[string]map[string]string{
		"a character":      files(character, walker),
		"a kinematic body": files(`"RigidBody": {"mode": "kinematic", "shape": "box"},`, placed),
		"no body":          files("", placed),
		"a dynamic body":   files(`"RigidBody": {"shape": "box", "mass": 20, "friction": 0, "rotates": true},`, pushed),
	} {
		t.Run(name, func(t *testing.T) { expectTrueReplays(t, project, space) })
	}
}

func expectTrueReplays(t *testing.T, project map[string]string, jump protocol.Key) {
	const nudges, apart, ahead = 8, 30, 5
	room := roomtest.Open(t, roomtest.Options{Files: project})
	player := join(room)
	// The server's buffer keeps these commands waiting, as a slow link would.
	for range ahead {
		player.Frame(tick)
	}
	room.Step(apart)
	nodes, node := onServer(room)
	corrections, began := player.Counters.Corrections, shown(player)
	for frame := range nudges * apart {
		player.Input = hop(frame)
		player.Input.Held.Set(jump, frame%20 < 12)
		if frame%apart == 3 {
			nodes.SetPosition(node, room.Server.Position("Player1").Add(geom.V(0.1, 0, 0)))
		}
		room.Step(1)
	}
	waiting := player.Command - room.Server.Player(player.ID).Command
	if made := player.Counters.Corrections - corrections; made != nudges || waiting == 0 || shown(player).Distance(began) < 3 {
		t.Errorf("%d nudges took %d corrections, with %d commands waiting, over %g m", nudges, made, waiting, shown(player).Distance(began))
	}
	expectNoErrors(t, room)
}

func TestVariablesThatHaveDriftedApartAreSetRight(t *testing.T) {
	// The server's copy has been turning since before the player came.
	const drifting = `local heading, course = 0, { speed = vec3(0, 0, 0) }
function update(node, dt)
  heading, course.speed.x = heading + dt, course.speed.x + dt
  node.pos = vec3(math.cos(heading), course.speed.x, math.sin(heading))
end`
	room := roomtest.Open(t, roomtest.Options{Files: files("", drifting)})
	room.Step(45)
	player := join(room)
	corrections := player.Counters.Corrections
	room.Step(60)
	if corrections == 0 || player.Counters.Corrections != corrections {
		t.Errorf("there were %d corrections at first, and %d a second later", corrections, player.Counters.Corrections)
	}
}

func TestAKnockBackIsBlendedInWhileThePlayerWalks(t *testing.T) {
	room := roomtest.Open(t, roomtest.Options{Files: files(character, walker), Link: badNetwork()})
	player := join(room)
	player.Input.Bus.MoveY = 1
	room.Step(30)
	nodes, node := onServer(room)
	const knock = 6
	nodes.SetVelocity(node, geom.V(0, knock, 0))
	last, highest, steepest := shown(player), 0.0, 0.0
	room.Until("the player has landed", func() bool {
		now := shown(player)
		highest, steepest, last = max(highest, now.Y), max(steepest, math.Abs(now.Y-last.Y)), now
		return highest > 1.5 && now.Y < 0.91
	})
	if steepest > 1.5*knock*tick {
		t.Errorf("it rose or fell %g m in one frame", steepest)
	}
	player.Input = protocol.Steer{}
	untilAgreed(room, player)
}

func TestCrouchingAndANewSceneArePredicted(t *testing.T) {
	project := files(character, `--@style object
function update()
  gameObject.setCrouched(input.crouch)
  gameObject.setVelocity(input.moveAxisX, gameObject.getVelocity().y, 0)
  if input.jump then scene.restart() end
end`)
	room := roomtest.Open(t, roomtest.Options{Files: project})
	player := join(room)
	height := func() float64 {
		body, _ := player.Game.World().Record(player.Node("Player1")).Component("RigidBody")
		return body.Get("height").Number()
	}
	for frame := range 63 {
		crouched := frame%6 < 3
		if player.Input.Bus.Held = 0; crouched {
			player.Input.Bus.Held = protocol.BusCrouch
		}
		if room.Step(1); crouched != (height() < 1.5) || height() < 1 {
			t.Fatalf("in frame %d the player is %g m tall", frame, height())
		}
	}
	old := player.Node("Player1")
	player.Input.Bus.Held = protocol.BusJump
	room.Step(1)
	player.Input = protocol.Steer{Controls: protocol.Controls{Bus: protocol.Bus{MoveX: 1}}}
	room.Until("the new character walks", func() bool {
		return player.Node("Player1") != old && predicts(player, "Player1") && shown(player).X > 0.5
	})
	player.Input = protocol.Steer{}
	untilAgreed(room, player)
	expectNoErrors(t, room)
}
