package rules_test

import (
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const hearActions = `
function onPlayerAction(who, name, payload) say("action", who.id, who.playerSlot, name, payload and payload.item) end
function onPlayerActionRefused(who, name, reason) say("refused", who.id, name, reason) end
`

func TestActionsReachTheSceneScriptOrAreRefusedWithAReason(t *testing.T) {
	r := open(t, game{
		config: "[multiplayer]\nactions = [\"buy\", \"spam\"]\nactions_per_second = 5\n",
		scene:  hearActions + `function init() say(mp.isHost(), mp.getLocalParticipant(), (select(2, pcall(mp.sendAction, "buy"))):match("authority runtime")) end`,
		viewer: `function init()
			say("buy", mp.isHost(), mp.getLocalParticipant().id, mp.sendAction("buy", { item = "rope" }))
			say("cheat", mp.sendAction("cheat"))
			say("large", mp.sendAction("buy", { item = ("x"):rep(2000) }))
			say("deep", mp.sendAction("buy", {{{{{ 1 }}}}}))
			say("object", (pcall(mp.sendAction, "buy", { gameObject })))
			for _ = 1, 10 do mp.sendAction("spam") end
		end`,
	})
	player := r.Join()
	r.await(player.Side, "buy false p1 true", "cheat false undeclared", "large false too_large", "deep false too_large", "object false")
	r.await(r.Server.Side, "true nil authority runtime", "action p1 1 buy rope", "refused p1 cheat undeclared", "refused p1 buy too_large")
	r.said(r.Server.Side, "action p1 1 spam", 4)
	r.said(r.Server.Side, "refused p1 spam rate_limited", 6)
}

func TestAControlScriptsActionIsHeardOnce(t *testing.T) {
	r := open(t, game{
		entities: []string{character("One", 0, 0, `"playerSlot": 1`), character("Idle", 5, 0, `"playerSlot": 2`)},
		scene:    hearActions,
		control: `local sent
			function update()
				if gameObject.name == "Idle" and not sent then sent = true say("idle", mp.sendAction("wave")) end
				if (input.aimYaw or 0) > 0.5 and not sent then sent = true mp.sendAction("wave") end
			end`,
	})
	player := r.Join()
	r.Step(20)
	player.Input.AimYaw = 1
	r.await(r.Server.Side, "idle false no_controller", "action p1 1 wave nil")
	r.said(r.Server.Side, "action", 1)
}

func TestEventsGoToAllOrToOneEvenAsThePlayerJoins(t *testing.T) {
	r := open(t, game{
		config: "[multiplayer]\nevents = [\"welcome\", \"news\"]\n",
		scene: `function onPlayerJoined(who)
			mp.sendEvent("welcome", { to = who.id }, who.id)
			mp.sendEvent("news", { to = who.id })
			say("other", mp.sendEvent("other"))
			say("nobody", mp.sendEvent("news", nil, "p9"))
		end`,
		viewer: `function onMultiplayerEvent(name, payload) say(name, payload.to) end
			function init() say((select(2, pcall(mp.sendEvent, "news"))):match("presentation runtime")) end`,
	})
	first := r.Join()
	r.await(first.Side, "welcome p1", "news p1", "presentation runtime")
	second := r.Join()
	r.await(second.Side, "welcome p2", "news p2")
	r.await(first.Side, "news p2")
	r.said(first.Side, "welcome", 1)
	r.await(r.Server.Side, "other false undeclared", "nobody false unknown_participant")
}

func TestPresetMessagesReachEveryoneAtALimitedRate(t *testing.T) {
	r := open(t, game{
		config: "[[multiplayer.preset]]\nkey = \"gg\"\ntext = \"Good game\"\n",
		viewer: `function onPresetMessage(message) say("heard", message.key, message.text, message.participantId, message.playerSlot) end
			function init()
				if mp.getLocalParticipant().playerSlot == 1 then return end
				local options = mp.getPresetMessageOptions()
				say(#options, options[1].key, options[1].text, mp.sendPresetMessage("rude"))
				for count = 1, 4 do say(count, mp.sendPresetMessage("gg")) end
			end`,
	})
	first, second := r.Join(), r.Join()
	r.await(second.Side, "1 gg Good game false undeclared", "3 true", "4 false rate_limited", "heard gg Good game p2 2")
	r.said(first.Side, "heard gg Good game p2 2", 3)
	for range 20 {
		second.Send(&packet.Message{Topic: packet.TopicPreset, Name: "gg"})
	}
	r.said(first.Side, "heard", 4)
}

func TestRemoteCallsGoBothWaysInNodeStyle(t *testing.T) {
	r := open(t, game{
		entities: []string{`{"name": "Bell", "scripts": [{"path": "scripts/bell.lua"}]}`},
		more: map[string]string{
			"scripts/bell.lua": "--@style node\n" + prelude + `function onRpc.ring(args, sender)
				say(net.role(), args.times, sender)
				net.rpc("all", sender)
				net.rpc("one", sender, { to = sender })
				say("nobody", net.rpc("one", 0, { to = 9 }))
			end`,
			"scripts/viewer.lua": "--@style node\n" + prelude + `
				onRpc = { all = function(args, sender) say("all", args, sender) end, one = function(args) say("one", args) end }
				function start()
					say(net.role(), net.rpc("ring", { times = 2 }))
					say("limits", (pcall(net.rpc, "ring", ("x"):rep(1100))), (pcall(net.rpc, "ring", {{{{{ 1 }}}}})), (pcall(net.rpc, "ring", 1, { to = 2 })))
				end`,
		},
	})
	first := r.Join()
	r.await(first.Side, "client true", "limits false false false", "all 1 0", "one 1")
	second := r.Join()
	r.await(second.Side, "all 2 0", "one 2")
	r.await(first.Side, "all 2 0")
	r.said(first.Side, "one", 1)
	r.await(r.Server.Side, "server 2 1", "server 2 2", "nobody false unknown_participant")
}

func TestACallWithInputWaitsForItsCommand(t *testing.T) {
	commands := map[string]uint64{}
	playing := game{viewer: `local frames = 0
		function update()
			frames = frames + 1
			if frames == 30 then net.rpc("tied", nil, { withInput = true }) net.rpc("loose") say("sent") end
		end`}
	r := room{roomtest.Open(t, roomtest.Options{Files: playing.files(), Prepare: func(host *server.Server) {
		host.Add(server.Part{Heard: func(player *server.Player, message *packet.Message) {
			commands[message.Name], commands[message.Name+" taken"] = message.Number, player.Command
		}})
	}}), t}
	player := r.Join()
	r.await(player.Side, "sent")
	sent := player.Command
	r.Until("both are heard", func() bool { return len(commands) == 4 })
	if commands["tied"] != sent || commands["tied taken"] != sent || commands["loose"] != 0 {
		t.Errorf("the calls were made with the command %d, and heard as %v", sent, commands)
	}
}

func TestAGroupNeedsItsRights(t *testing.T) {
	r := open(t, game{
		config:   "[[script_group]]\nname = \"mod\"\nscripts = [\"mods/*.lua\"]\nallow = []\n",
		entities: []string{`{"name": "Mod", "scripts": [{"path": "mods/mod.lua"}]}`},
		more: map[string]string{"mods/mod.lua": prelude + `
			local function lacks(...) return (select(2, pcall(...))):match('"(%a+)"') end
			function init() say(lacks(net.rpc, "a"), lacks(mp.sendEvent, "a"), lacks(mp.setGameState, {}), lacks(mp.spawn, "a", 0, 0, 0), #mp.getParticipants()) end`},
	})
	r.await(r.Server.Side, "net net world spawn 0")
}

func TestScriptsNeverHearAMessageThatThePlayerLeavesOver(t *testing.T) {
	r := roomtest.Open(t, roomtest.Options{Files: game{viewer: `function onMultiplayerEvent(name) say("heard", name) end`}.files()})
	player := r.Join()
	r.Step(5)
	r.Server.Broadcast(&packet.Message{Topic: packet.TopicEvent, Name: "fine"})
	r.Server.Broadcast(&packet.Message{Topic: packet.TopicEvent, Name: "spoilt", Data: value.Number(math.NaN())})
	r.Until("the player has left", func() bool { return player.Logged("not finite") > 0 })
	if r.Step(2); player.Logged("<heard fine>") != 1 || player.Logged("<heard spoilt>") != 0 {
		t.Errorf("the player logged %q", player.Log())
	}
}
