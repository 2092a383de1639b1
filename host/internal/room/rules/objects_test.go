package rules_test

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const crate = `{"name": "Crate", "position": [20, 1, 0], "components": {"RigidBody": {},
	"Multiplayer": {"spawnTemplate": true, "killHeight": -5, "variables": {"loot": "gold", "size": 1}}},
	"children": [{"name": "Lid", "position": [0, 1, 0]}]}`

func TestSlotsControllersAndPrimaries(t *testing.T) {
	r := open(t, game{
		entities: []string{
			character("One", 0, 0, `"playerSlot": 1`), character("Two", 3, 0, `"playerSlot": 2`), character("A", 6, 0, `"controllable": true`),
			character("B", 9, 0, `"controllable": true`), character("C", 12, 0, `"controllable": true`),
			`{"name": "Eye", "components": {"CameraRig": {"mode": "first_person", "target": "One"}}}`,
		},
		scene: `function onPlayerJoined(who)
				if who.playerSlot == 1 then return say("slot", mp.getPlayerSlot(id("Two")), mp.getPlayerSlot(id("A")), mp.getController(id("One")), mp.getController(id("Two"))) end
				for _, name in ipairs({ "A", "One", "B", "C", "Floor" }) do say(name, mp.setController(id(name), who.id)) end
				say("primary", mp.setPrimary(who.id, id("A")), mp.isPrimary(id("A")), mp.isPrimary(id("Two")), mp.getControlled(who.id)[1] == id("A"))
				say("foreign", select(2, mp.setPrimary("p1", id("A"))), select(2, mp.setController(id("C"), "p9")), #mp.getControlled("p1"))
				say("nobody", mp.setController(id("B"), nil), mp.getController(id("B")))
				say("fixed", (select(2, pcall(function() gameObject.getObjectByName("C"):getComponent("Multiplayer").playerSlot = 1 end))):match("no script can change"))
				mp.sendEvent("look")
			end
			function onPlayerLeft(who) say("left", who.id, who.playerSlot, #mp.getControlled(who.id), #mp.getParticipants()) end
			function onPlayerAction() say("after", mp.getController(id("One")), mp.getController(id("A"))) end`,
		viewer: `function onMultiplayerEvent() say("sees", mp.getController(id("One")), #mp.getControlled("p2"), mp.isPrimary(id("A")), mp.getPlayerSlot(id("One"))) end`,
	})
	first := r.Join()
	r.await(r.Server.Side, "slot 2 nil p1 nil")
	second := r.Join()
	r.await(r.Server.Side, "A true", "One true", "B true", "C false too_many", "Floor false not_controllable",
		"primary true true false true", "foreign not_controller unknown_participant 0", "nobody true nil", "fixed no script can change")
	r.await(first.Side, "sees p2 3 true 1")
	r.Step(10)
	if eye := second.Position("Eye"); eye.Distance(geom.V(6, 1.6, 0)) > 0.1 {
		t.Errorf("the rig is at %v, and not on the primary object", eye)
	}
	r.Leave(second)
	act(first, "check")
	r.await(r.Server.Side, "left p2 2 3 1", "after p1 nil")
}

func TestEachPlayerLooksThroughTheCameraOnItsOwnObject(t *testing.T) {
	r := open(t, game{
		entities: []string{`{"name": "Ship", "components": {"Multiplayer": {"spawnTemplate": true}}, "children": [{"name": "Cockpit", "components": {"Camera": {}}}]}`},
		scene:    `function onPlayerJoined(who) mp.spawn("Ship", who.playerSlot * 10, 0, 0, { controller = who.id }) end`,
		viewer:   `function update() local x = scene.getActiveCamera().getPosition().x if x ~= seen then seen = x say("from", x) end end`,
	})
	first, second := r.Join(), r.Join()
	r.await(first.Side, "from 10")
	r.await(second.Side, "from 20")
	r.said(first.Side, "from 20", 0)
}

const hearCopies = `
function onObjectSpawned(object, template) say("spawned", template, object.getVar("loot"), object.getVar("size"), mp.getController(object.id)) end
function onObjectDespawned(_, template, reason, respawning) say("gone", template, reason, respawning) end
`

func TestCopiesSpawnForEveryoneAndEndInEachWay(t *testing.T) {
	r := open(t, game{
		entities: []string{crate},
		scene: hearCopies + `local made
			function init()
				made = mp.spawn("Crate", 1, 0.5, 2, { yaw = 1, variables = { size = 2 }, respawnDelayMs = 100 })
				local object = gameObject.getObject(made)
				say("made", object.getPosition().z, object.getVar("size"), mp.getTemplate(made), mp.getTemplate(id("Floor")), object.enabled, gameObject.getObjectByName("Crate").enabled)
				say("refused", select(2, mp.spawn("Floor", 0, 0, 0)), select(2, mp.spawn("Crate", 0, 0, 0, { controller = "p9" })), select(2, mp.despawn(id("Floor"))))
				mp.spawn("Crate", 100, 0, 0)
			end
			function onPlayerAction(_, name)
				local copy = mp.getSpawnedObjects("Crate")[1]
				if name == "destroy" then gameObject.getObject(copy).destroy() else mp.despawn(copy, { respawn = name == "again" }) end
			end`,
		viewer: `function update()
			local copies = mp.getSpawnedObjects()
			local first = copies[1] and gameObject.getObject(copies[1])
			local line = #copies .. " " .. tostring(first and first.getVar("size")) .. " " .. #gameObject.getObjectsByNamePrefix("Lid")
			if line ~= seen then seen = line say("sees", line) end
		end`,
	})
	r.await(r.Server.Side, "made 2 2 Crate nil true false", "refused unknown_template unknown_participant not_spawned",
		"spawned Crate gold 2 nil", "spawned Crate gold 1 nil", "gone Crate fell false")
	player := r.Join()
	r.await(player.Side, "sees 1 2 2")
	for count, step := range [][2]string{{"again", "despawned true"}, {"destroy", "destroyed true"}} {
		act(player, step[0])
		r.await(r.Server.Side, "gone Crate "+step[1])
		if r.Step(3); r.Server.Logged("<spawned Crate gold 2") != count+1 {
			t.Error("the copy respawned before its delay")
		}
		r.said(r.Server.Side, "spawned Crate gold 2", count+2)
	}
	act(player, "end")
	r.await(r.Server.Side, "gone Crate despawned false")
	r.await(player.Side, "sees 0 nil 1")
	r.said(r.Server.Side, "spawned Crate gold 2", 3)
}

func TestAPlayersCopyRespawnsUnderControlAndLeavesWithThePlayer(t *testing.T) {
	r := open(t, game{
		entities: []string{character("Fighter", 0, 0, `"spawnTemplate": true, "respawnDelayMs": 50`)},
		scene: hearCopies + `function onPlayerJoined(who) mp.spawn("Fighter", 0, 1, 0, { controller = who.id }) end
			function onPlayerAction(who) mp.despawn(mp.getControlled(who.id)[1]) end`,
		control: `function init() say("runs", mp.isHost()) end`,
	})
	r.said(r.Server.Side, "runs", 0)
	player := r.Join()
	r.await(player.Side, "runs false")
	act(player, "die")
	r.await(r.Server.Side, "gone Fighter despawned true")
	r.said(r.Server.Side, "spawned Fighter nil nil p1", 2)
	r.said(player.Side, "runs false", 2)
	r.Leave(player)
	r.await(r.Server.Side, "gone Fighter controller_left false")
	r.said(r.Server.Side, "spawned", 2)
}

func TestANewSceneHearsOfThePlayersAgain(t *testing.T) {
	r := open(t, game{
		entities: []string{crate, character("One", 0, 0, `"playerSlot": 1`)},
		scene: hearCopies + `function onPlayerJoined(who)
				say("joined", mp.getSceneRevision(), mp.getControlled(who.id)[1] == id("One"), #mp.getSpawnedObjects(), mp.getGameState().round, mp.getAvatarState(id("One")).health)
			end
			function onPlayerAction()
				mp.spawn("Crate", 5, 1, 0, { respawnDelayMs = 1 })
				mp.setGameState({ round = 2 })
				mp.setAvatarState(id("One"), { health = 1 })
				scene.restart()
			end`,
		viewer: `function init() say("revision", mp.getSceneRevision()) end`,
	})
	player := r.Join()
	r.await(r.Server.Side, "joined 0 true 0 nil 100")
	r.await(player.Side, "revision 0")
	act(player, "restart")
	r.await(r.Server.Side, "joined 1 true 0 2 100")
	r.await(player.Side, "revision 1")
	r.said(r.Server.Side, "spawned", 1)
	r.said(r.Server.Side, "gone", 0)
}

func TestAHeldPropFollowsItsHolderAndIsThrown(t *testing.T) {
	r := open(t, game{
		entities: []string{
			character("One", 0, 0, `"playerSlot": 1`), character("Two", 0, 9, `"playerSlot": 2`),
			`{"name": "Ball", "position": [9, 0.5, 0], "components": {"RigidBody": {"shape": "sphere"}}}`,
		},
		scene: `function onPlayerAction(_, name)
			if name == "release" then return say("release", mp.release(id("Ball"), 0, 0, -8), select(2, mp.release(id("Ball"))), mp.getHolder(id("Ball"))) end
			say("hold", mp.hold(id("Ball"), id("One"), 0, 2, -1), mp.getHolder(id("Ball")) == id("One"))
			say("not", select(2, mp.hold(id("Ball"), id("Two"), 0, 0, 0)), select(2, mp.hold(id("Two"), id("One"), 0, 0, 0)), select(2, mp.hold(id("Ball"), id("Floor"), 0, 0, 0)))
		end`,
		control: `function update() if input.aimYaw then gameObject.setVelocity(input.aimYaw * 4, 0, 0) end end`,
	})
	player := r.Join()
	act(player, "hold")
	r.await(r.Server.Side, "hold true true", "not already_held not_a_prop not_controllable")
	player.Input.AimYaw = 1
	r.Step(40)
	for name, side := range map[string]roomtest.Side{"the server": r.Server.Side, "the player": player.Side} {
		if holder, ball := side.Position("One"), side.Position("Ball"); holder.X < 1 || ball.Sub(holder).Distance(geom.V(0, 2, -1)) > 0.01 {
			t.Errorf("%s has the holder at %v and the ball at %v", name, holder, ball)
		}
	}
	act(player, "release")
	r.await(r.Server.Side, "release true not_held nil")
	r.Step(90)
	if ball := player.Position("Ball"); ball.Z > -6 || ball.Y < 0.4 || ball.Y > 0.6 {
		t.Errorf("the thrown ball is at %v, and not far off on the floor", ball)
	}
	act(player, "hold")
	r.Step(10)
	r.Leave(player)
	if r.Step(90); r.Server.Position("Ball").Y > 0.6 {
		t.Errorf("a leaver's ball is still at %v", r.Server.Position("Ball"))
	}
}

func TestASceneWithNothingToControlIsExplainedOnce(t *testing.T) {
	for want, entities := range [][]string{{character("One", 0, 0, `"playerSlot": 2`)}, nil} {
		r := open(t, game{entities: entities})
		r.Join()
		if r.Join(); r.Server.Logged("playerSlot") != want {
			t.Errorf("with the nodes %q, the server logged %q", entities, r.Server.Log())
		}
	}
}
