package rules_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	rooms "github.com/bulkhead-engine/bulkhead/host/internal/room"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/rules"
)

func TestStatesAreCopiesAndReachLateJoiners(t *testing.T) {
	r := open(t, game{
		entities: []string{character("One", 0, 0, `"playerSlot": 1`)},
		scene: `function init()
				local state = { round = 2 }
				mp.setGameState(state)
				state.round = 3
				mp.getGameState().round = 4
				local avatar = mp.getAvatarState(id("One"))
				say("start", mp.getGameState().round, avatar.health, avatar.alive)
				avatar.health = 0
				mp.setAvatarState(id("One"), avatar)
				say("unknown", select(2, mp.setParticipantState("p9", {})), select(2, mp.setAvatarState(7, {})))
				say("large", (pcall(mp.setGameState, { ("x"):rep(70000) })), mp.getGameState().round)
			end
			function onPlayerJoined(who) mp.setParticipantState(who.id, { score = who.playerSlot * 10 }) end`,
		viewer: `function onMultiplayerStateChanged(change)
				if change.scope == "game" then say("game", change.id, mp.getGameState().round) end
				if change.scope == "participant" then say("score", change.id, mp.getParticipantState(change.id).score) end
				if change.scope == "avatar" then say("avatar", change.id == id("One"), mp.getAvatarState(change.id).alive) end
			end
			function init() say((select(2, pcall(mp.setGameState, {}))):match("presentation runtime")) end`,
	})
	r.await(r.Server.Side, "start 2 100 true", "unknown unknown_participant unknown_object", "large false 2")
	first := r.Join()
	r.await(first.Side, "score p1 10", "presentation runtime")
	second := r.Join()
	r.await(second.Side, "game nil 2", "score p1 10", "score p2 20", "avatar true false")
	r.await(first.Side, "score p2 20")
	r.Leave(first)
	r.await(second.Side, "score p1 nil")
}

func TestPrivateStateIsSentToItsOwnerAlone(t *testing.T) {
	r := open(t, game{
		scene: `function onPlayerJoined(who) mp.setPrivateState(who.id, { hand = "first-hand-of-" .. who.id }) end
			function onPlayerAction()
				for _, who in ipairs(mp.getParticipants()) do mp.setPrivateState(who.id, { hand = "second-hand-of-" .. who.id }) end
				say("server", mp.getPrivateState("p1").hand)
			end`,
		viewer: `function onMultiplayerStateChanged(change) say(change.scope, change.id, mp.getPrivateState().hand, mp.getPrivateState("p1").hand) end`,
	})
	first := r.Join()
	r.await(first.Side, "private p1 first-hand-of-p1 first-hand-of-p1")

	// The second player has no game, and keeps all that it is sent from its first packet on.
	link, err := rooms.Dial(t.Context(), r.Server.Invitation(), r.Files)
	if err != nil {
		t.Fatal(err)
	}
	defer link.Close()
	link.Ready()
	var wire []byte
	awaitBytes := func(text string) {
		r.Until(text+" arrives", func() bool {
			link.Receive(func(got packet.Packet) error {
				wire = append(wire, packet.Encode(got)...)
				return nil
			})
			return bytes.Contains(wire, []byte(text))
		})
	}
	awaitBytes("first-hand-of-p2")
	link.Send(&packet.Message{Topic: packet.TopicAction, Name: "deal"})
	awaitBytes("second-hand-of-p2")
	r.await(first.Side, "private p1 second-hand-of-p1 second-hand-of-p1")
	r.await(r.Server.Side, "server second-hand-of-p1")
	if bytes.Contains(wire, []byte("hand-of-p1")) {
		t.Error("the second player was sent the first one's private state")
	}
	r.said(first.Side, "private p2", 0)
}

func TestAReloadedSceneScriptKeepsTheRoomAndDoublesNothing(t *testing.T) {
	const script = `function init() mp.spawn("Crate", 0, 5, 0, { respawnDelayMs = 1 }) end
		function onPlayerJoined(who) say("joined", who.id) mp.setGameState({ first = who.id }) end
		function onPlayerAction() say(version, mp.getGameState().first, #mp.getSpawnedObjects(), #mp.getParticipants()) end
		`
	r := open(t, game{entities: []string{crate}, scene: script + "version = 1"})
	player := r.Join()
	r.await(r.Server.Side, "joined p1")
	if err := os.WriteFile(filepath.Join(r.Files.Dir, "scripts/scene.lua"), []byte(prelude+script+`version = 2 say("reloaded")`), 0o644); err != nil {
		t.Fatal(err)
	}
	r.Until("the script is reloaded", func() bool { return r.Server.Logged("<reloaded>") > 0 })
	r.Step(10)
	act(player, "count")
	r.await(r.Server.Side, "2 p1 1 1")
	r.said(r.Server.Side, "joined", 1)
}

func TestARestoredWorldKeepsStatesAndCopiesButNotPlayersOwn(t *testing.T) {
	r := open(t, game{
		entities: []string{crate, character("Fighter", 0, 0, `"spawnTemplate": true`)},
		scene: `function onPlayerJoined(who) say("joined") mp.spawn("Fighter", 5, 1, 0, { controller = who.id }) end
			function onPlayerAction(who, name)
				local crate = mp.getSpawnedObjects("Crate")[1]
				if name == "set" then
					crate = mp.spawn("Crate", 0, 1, 0, { respawnDelayMs = 1 })
					mp.setAvatarState(crate, { health = 7 })
					mp.setGameState({ round = 1 })
				elseif name == "spoil" then
					mp.despawn(crate, { respawn = false })
					mp.setGameState({ round = 2 })
				elseif name == "remove" then
					mp.despawn(crate)
				end
				say(name, mp.getGameState().round, mp.getAvatarState(crate).health, #mp.getSpawnedObjects("Fighter"), #gameObject.getObjectsByNamePrefix("Fighter"))
			end
			function onObjectSpawned(_, template) say("spawned", template) end`,
	})
	player := r.Join()
	r.await(r.Server.Side, "joined")
	act(player, "set")
	r.await(r.Server.Side, "set 1 7 1 2")
	saved := r.Server.Game.Snapshot()
	act(player, "spoil")
	r.await(r.Server.Side, "spoil 2 7 1 2")
	if err := r.Server.Game.Restore(saved); err != nil {
		t.Fatal(err)
	}
	r.said(r.Server.Side, "joined", 2)
	act(player, "remove")
	r.await(r.Server.Side, "remove 1 7 1 2")
	r.said(r.Server.Side, "spawned Crate", 2)
}

func TestANewScriptProcessFindsTheRoomAsItWasAndHearsWhomItMissed(t *testing.T) {
	r := open(t, game{
		config:   "[[script_group]]\nname = \"rules\"\nscripts = [\"scripts/scene.lua\"]\n",
		entities: []string{character("Fighter", 0, 0, `"spawnTemplate": true`)},
		scene: `function onPlayerJoined(who)
			mp.spawn("Fighter", who.playerSlot * 3, 1, 0, { controller = who.id })
			say("joined", who.id, mp.getPrivateState("p1").hand, #mp.getControlled("p1"))
			mp.setPrivateState(who.id, { hand = 7 })
		end`,
	})
	r.Join()
	r.await(r.Server.Side, "joined p1 nil 1")
	if err := r.Server.Game.Scripts().SwitchGroup("rules", false); err != nil {
		t.Fatal(err)
	}
	r.Join()
	r.said(r.Server.Side, "joined", 1)
	if err := r.Server.Game.Scripts().SwitchGroup("rules", true); err != nil {
		t.Fatal(err)
	}
	r.await(r.Server.Side, "joined p2 7 1")
	r.said(r.Server.Side, "joined", 2)
}

func TestACopyThatWaitsToRespawnIsNotDoubledWhenItsScriptStartsAgain(t *testing.T) {
	const script = `function init() say("started") mp.spawn("Crate", 0, 5, 0, { respawnDelayMs = 60000 }) end
		function onPlayerAction(_, name)
			if name == "remove" then mp.despawn(mp.getSpawnedObjects()[1]) end
			say(name, #mp.getSpawnedObjects())
		end`
	for name, restart := range map[string]func(r room) error{
		"by a reload": func(r room) error {
			return os.WriteFile(filepath.Join(r.Files.Dir, "scripts/scene.lua"), []byte(prelude+script+" version = 2"), 0o644)
		},
		"by a load": func(r room) error { return r.Server.Game.Restore(r.Server.Game.Snapshot()) },
	} {
		t.Run(name, func(t *testing.T) {
			r := open(t, game{entities: []string{crate}, scene: script})
			player := r.Join()
			act(player, "remove")
			r.await(r.Server.Side, "remove 0")
			waiting := func() int { return r.Server.Game.Scripts().Referee.(*rules.Referee).Respawning() }
			if waiting() != 1 {
				t.Fatalf("%d copies wait to respawn", waiting())
			}
			if err := restart(r); err != nil {
				t.Fatal(err)
			}
			r.Until("the script starts again", func() bool { return r.Server.Logged("<started>") == 2 })
			act(player, "count")
			if r.await(r.Server.Side, "count 1"); waiting() != 0 {
				t.Errorf("%d more will respawn", waiting())
			}
		})
	}
}
