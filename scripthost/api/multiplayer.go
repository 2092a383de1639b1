package api

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Participant is the type of a player as the hooks of multiplayer give one.
const Participant Type = "{id: string, playerSlot: integer}"

const shotFields = "shot: integer, weapon: string, shooter: integer, participantId: string?, from: vec3, to: vec3"

func multiplayer() Area {
	return Area{
		Name:  "multiplayer",
		Doc:   "Object style: rooms. Solo play is a game that this side hosts for one player, `local`. What needs a room returns false and `not_in_room`.",
		Hooks: RoomHooks(),
		Tables: []Table{{
			Name:      "multiplayer",
			Doc:       "Actions, shared state, events and control.",
			Functions: slices.Concat(roomMessages(), roomStates(), roomControl(), roomObjects()),
		}},
	}
}

// RoomHooks returns the hooks of multiplayer.
func RoomHooks() []Function {
	participant, name, payload := arg("participant", Participant), arg("name", String), arg("payload", Any)
	template := arg("template", String)
	hook := func(name, doc string, params ...Param) Function {
		return function(name, doc, "function "+name+"(...) print(...) end", params...)
	}
	return []Function{
		hook("onPlayerJoined", "Tells the scene script of a player who joins, and after its `init` of those who are there.", participant),
		hook("onPlayerLeft", "Tells the scene script that a player has left the room.", participant),
		hook("onPlayerAction", "Gives the scene script what `sendAction` sent.", participant, name, payload),
		hook("onPlayerActionRefused", "Tells the scene script of an action that the room turned away.", participant, name, arg("reason", String)),
		hook("onObjectSpawned", "Tells the scene script of a copy that `spawn` made.", arg("object", Object), template),
		hook("onObjectDespawned", "Tells the scene script that such a copy has gone.", arg("id", Integer), template, arg("reason", String), arg("respawning", Boolean)),
		hook("onMultiplayerEvent", "Receives what `sendEvent` sent.", name, payload),
		hook("onMultiplayerStateChanged", "Runs after a state has been set; `scope` is game, participant, avatar or private.", arg("change", "{scope: string, id: any}")),
		hook("onPresetMessage", "Receives a player's preset message.", arg("message", "{key: string, text: string, participantId: string, playerSlot: integer}")),
		hook("onWeaponFired", "Tells every side of a shot; `to` is where a hitscan shot ended, or where a projectile is headed.", arg("shot", "{"+shotFields+"}")),
		hook("onWeaponHit", "Tells every side that a shot has struck something at `to`; ground has no `target`.",
			arg("hit", "{"+shotFields+", normal: vec3, target: integer?, victimId: string?, damage: number, killed: boolean}")),
	}
}

// outcome gives a function the results ok and reason.
func (f Function) outcome() Function {
	return f.returns(Boolean, String.OrNil())
}

func roomMessages() []Function {
	name, payload := arg("name", String), optional("payload", Any)
	return []Function{
		function("isHost", "Whether this side runs the game; true in solo play.", `print(multiplayer.isHost())`).returns(Boolean),
		function("getLocalParticipant", "The player whose side this is, or nil on the server.", `print(multiplayer.getLocalParticipant().id)`).returns(Participant.OrNil()),
		function("getParticipants", "Every player, by slot.", `print(#multiplayer.getParticipants())`).returns(Participant + "[]"),
		function("getSceneRevision", "How often the room's scene has changed; 0 in solo play.", `print(multiplayer.getSceneRevision())`).returns(Integer),
		function("sendAction", "Asks the scene script for an outcome, after this pass.", `multiplayer.sendAction("buy", { item = "rope" })`, name, payload).outcome(),
		function("sendEvent", "Gives an event to the scripts of every player, or of one, after this pass.",
			`multiplayer.sendEvent("goal", { team = 1 })`, name, payload, optional("participantId", String)).outcome(),
		function("getPresetMessageOptions", "The preset messages that the player may send; none in solo play.", `print(#multiplayer.getPresetMessageOptions())`).returns("table[]"),
		function("sendPresetMessage", "Sends one of them. It needs a room.", `print(multiplayer.sendPresetMessage("hello"))`, arg("key", String)).outcome(),
	}
}

func roomStates() []Function {
	participant, object, state := arg("participantId", String), arg("objectId", Integer), arg("state", "table")
	return []Function{
		function("getGameState", "A copy of the game's state, which outlasts a change of scene.", `print(multiplayer.getGameState().round)`).returns("table"),
		function("setGameState", "Replaces the game's state.", `multiplayer.setGameState({ round = 2 })`, state).outcome(),
		function("getParticipantState", "A copy of a player's state.", `print(multiplayer.getParticipantState("local").score)`, participant).returns("table"),
		function("setParticipantState", "Replaces a player's state.", `multiplayer.setParticipantState("local", { score = 3 })`, participant, state).outcome(),
		function("getAvatarState", "A copy of an object's state.", `print(multiplayer.getAvatarState(gameObject.id).shield)`, object).returns("table"),
		function("setAvatarState", "Replaces an object's state.", `multiplayer.setAvatarState(gameObject.id, { shield = 50 })`, object, state).outcome(),
		function("getPrivateState", "A copy of the state that only one player sees; by default, this side's player.",
			`print(multiplayer.getPrivateState().hand)`, optional("participantId", String)).returns("table"),
		function("setPrivateState", "Replaces that state.", `multiplayer.setPrivateState("local", { hand = { 3, 7 } })`, participant, state).outcome(),
	}
}

func roomControl() []Function {
	participant, object := arg("participantId", String), arg("objectId", Integer)
	return []Function{
		function("getPlayerSlot", "The player slot that an object is bound to; nil in solo play.", `print(multiplayer.getPlayerSlot(gameObject.id))`, object).returns(Integer.OrNil()),
		function("getController", "The player who controls an object; nil in solo play.", `print(multiplayer.getController(gameObject.id))`, object).returns(String.OrNil()),
		function("setController", "Hands an object to a player. It needs a room.", `multiplayer.setController(gameObject.id, "local")`, object, optional("participantId", String)).outcome(),
		function("getControlled", "The ids of what a player controls, primary first; none in solo play.", `print(#multiplayer.getControlled("local"))`, participant).returns(Integer + "[]"),
		function("isPrimary", "Whether an object is its controller's primary one; in solo play, whether it exists.", `print(multiplayer.isPrimary(gameObject.id))`, object).returns(Boolean),
		function("setPrimary", "Chooses a player's primary object. It needs a room.", `multiplayer.setPrimary("local", gameObject.id)`, participant, object).outcome(),
		function("fire", "Fires one of the room's weapons. It needs a room.", `multiplayer.fire("rifle")`, arg("templateId", String)).outcome(),
	}
}

func roomObjects() []Function {
	id, prop := arg("id", Integer), arg("propId", Integer)
	how := options(
		decl.Field{Name: "yaw", Type: decl.Number().In("radians"), Optional: true, Doc: "In place of the template's yaw."},
		decl.Field{Name: "variables", Type: decl.Data(), Optional: true, Doc: "A table of the variables that it starts with, over the template's."},
		decl.Field{Name: "respawnDelayMs", Type: decl.Number().Within(0, 86_400_000).In("ms"), Optional: true, Doc: "In place of the template's; 0 is never."},
		decl.Field{Name: "killHeight", Type: decl.Number().In("m"), Optional: true, Doc: "In place of the template's."},
		decl.Field{Name: "controller", Type: decl.String(), Optional: true, Doc: "The id of the player who is to control it."})
	ending := options(decl.Field{Name: "respawn", Type: decl.Bool(), Default: value.Bool(true), Doc: "Whether another follows, if it has a `respawnDelayMs`."})
	point := numberArgs("x y z")
	return []Function{
		function("spawn", "Copies a spawn template for every player, and returns the copy's id, or nil and a reason. It needs a room.",
			`print(multiplayer.spawn("Crate", 0, 2, 0))`, slices.Concat([]Param{arg("template", String)}, point, []Param{how})...).returns(Integer.OrNil(), String.OrNil()),
		function("despawn", "Removes such a copy. It needs a room.", `multiplayer.despawn(gameObject.id, { respawn = false })`, id, ending).outcome(),
		function("getTemplate", "The template that an object is a copy of, or nil.", `print(multiplayer.getTemplate(gameObject.id))`, id).returns(String.OrNil()),
		function("getSpawnedObjects", "The ids of the live copies, or of one template's.", `print(#multiplayer.getSpawnedObjects())`, optional("template", String)).returns(Integer + "[]"),
		function("hold", "Has a player's object carry a prop at an offset. It needs a room.",
			`multiplayer.hold(gameObject.id, gameObject.id, 0, 1, -1)`, slices.Concat([]Param{prop, arg("holderId", Integer)}, point)...).outcome(),
		function("release", "Lets a held prop go, at a velocity. It needs a room.",
			`multiplayer.release(gameObject.id, 0, 2, -5)`, prop, optional("vx", Number), optional("vy", Number), optional("vz", Number)).outcome(),
		function("getHolder", "The id of what holds a prop, or nil.", `print(multiplayer.getHolder(gameObject.id))`, prop).returns(Integer.OrNil()),
	}
}
