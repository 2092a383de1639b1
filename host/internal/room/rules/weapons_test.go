package rules_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/lossy"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
)

const (
	rifle = "[[multiplayer.weapon]]\nid = \"gun\"\ndamage = 40\ncooldown_ms = 100\noffset = [0, 0.2, 0]\n"
	// trigger fires while the aim is a little upward, which is how the tests pull it.
	trigger   = `function update() if (input.aimPitch or 0) > 0.0005 then mp.fire("gun") end end`
	hearShots = `function onWeaponFired(shot) say("fired", shot.weapon, shot.participantId, shot.shooter == id("One")) end
		function onWeaponHit(hit)
			local state = mp.getAvatarState(hit.target)
			say("hit", gameObject.getObject(hit.target).name, hit.damage, hit.killed, hit.victimId, state.shield, state.health, state.alive)
		end
		`
)

func wall(z float64) string {
	return fmt.Sprintf(`{"name": "Wall", "position": [0, 1, %v], "components": {"RigidBody": {"mode": "static", "halfExtents": [30, 3, 0.1]}}}`, z)
}

// pull holds the trigger for so many ticks.
func (r room) pull(player *roomtest.Player, ticks int) {
	player.Input.AimPitch = 0.001
	r.Step(ticks)
	player.Input.AimPitch = 0
}

func TestHitscanDrainsShieldThenHealthAtTheWeaponsRate(t *testing.T) {
	r := open(t, game{
		config: rifle, control: trigger, viewer: hearShots,
		entities: []string{character("One", 0, 0, `"playerSlot": 1`), character("Two", 0, 10, `"playerSlot": 2`), wall(20)},
		scene: hearShots + hearActions + `function init()
			mp.setAvatarState(id("Two"), { health = 60, shield = 50 })
			say((select(2, pcall(mp.fire, "gun"))):match("control script"))
		end`,
	})
	first, second := r.Join(), r.Join()
	r.Step(20)
	r.pull(first, 19)
	for _, side := range []roomtest.Side{r.Server.Side, first.Side, second.Side} {
		r.await(side, "hit Two 40 false p2 10 60 true", "hit Two 40 false p2 0 30 true", "hit Two 30 true p2 0 0 false", "hit Wall 0 false nil nil nil nil")
		r.said(side, "fired gun p1 true", 4)
	}
	r.said(r.Server.Side, "refused p1 fire rate_limited", 15)
	r.pull(second, 1)
	r.await(r.Server.Side, "refused p2 fire dead", "control script")
}

func TestAShotMeetsItsTargetWhereTheShooterSawIt(t *testing.T) {
	const runner = `{"name": "Runner", "position": [-20, 1, 10], "scripts": [{"path": "scripts/runner.lua"}],
		"components": {"RigidBody": {"shape": "sphere", "gravity": false}, "Multiplayer": {"health": 100}}}`
	for _, test := range []struct {
		name, config, want string
		wallAt             float64
	}{
		{"in the open", "", "Runner", 15},
		{"but not through a wall", "", "Wall", 5},
		{"and no further back than the limit", "[multiplayer]\nmax_rewind_ms = 20\n", "Wall", 15},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := open(t, game{
				config: test.config + rifle, control: trigger, scene: `function onWeaponHit(hit) say("hit", gameObject.getObject(hit.target).name) end`,
				entities: []string{character("One", 0, 0, `"playerSlot": 1`), runner, wall(test.wallAt)},
				more:     map[string]string{"scripts/runner.lua": `function update() if #multiplayer.getParticipants() > 0 then gameObject.setVelocity(15, 0, 0) end end`},
			})
			player := r.Join()
			r.Until("the runner is seen ahead", func() bool { return !player.Node("Runner").IsZero() && player.Position("Runner").X > -1 })
			seen := player.Position("Runner")
			if lead := r.Server.Position("Runner").X - seen.X; lead < 0.75 {
				t.Fatalf("the runner is only %.2f m past where it is seen, which proves nothing", lead)
			}
			player.Input.AimYaw = math.Atan2(seen.X, seen.Z)
			r.pull(player, 1)
			r.await(r.Server.Side, "hit "+test.want)
		})
	}
}

func TestAProjectileTakesItsTimeAndIsSeen(t *testing.T) {
	r := open(t, game{
		config: rifle + "kind = \"projectile\"\nspeed = 20\nrange = 15\nprefab = \"bolt\"\n", control: trigger, viewer: hearShots,
		entities: []string{character("One", 0, 0, `"playerSlot": 1`), `{"name": "Dummy", "position": [0, 1, 10], "components": {"Multiplayer": {"health": 100}},
			"children": [{"name": "Head", "components": {"RigidBody": {"mode": "static"}}}]}`},
		more: map[string]string{"prefabs/bolt.scene.json": `{"format": 1, "entities": [{"name": "Bolt"}]}`},
	})
	player := r.Join()
	r.Step(20)
	r.pull(player, 1)
	r.await(player.Side, "fired gun p1 true")
	r.said(player.Side, "hit", 0)
	if bolt := player.Position("Bolt"); bolt.Z < 1 || bolt.Z > 9 {
		t.Errorf("the bolt is seen at %v", bolt)
	}
	r.await(player.Side, "hit Dummy 40 false nil nil 60 true")
	player.Input.AimYaw = 2
	r.pull(player, 1)
	r.Step(60)
	r.said(player.Side, "hit", 1)
	if !player.Node("Bolt").IsZero() {
		t.Error("a bolt is left after its range")
	}
}

func TestAnObjectWithNoPlayerFiresTheWayThatItFaces(t *testing.T) {
	r := open(t, game{
		config: rifle, scene: hearShots,
		entities: []string{character("One", 0, 0, `"controllable": true`), wall(-5)},
		control:  `function update() if not done then done = true mp.fire("gun") say((select(2, pcall(mp.fire, "gum"))):match("no weapon.*gun")) end end`,
	})
	r.await(r.Server.Side, "fired gun nil true", "hit Wall 0 false nil nil nil nil")
	r.said(r.Server.Side, `no weapon "gum"`, 1)
}

func TestShotsOnAMovingPlanetGoWithIt(t *testing.T) {
	for _, kind := range []string{"hitscan", "projectile"} {
		t.Run(kind, func(t *testing.T) {
			r := open(t, game{
				config: rifle + fmt.Sprintf("kind = %q\n", kind), control: trigger, scene: hearShots,
				entities: orbiting(
					`{"name": "One", "position": [0, 50, 0], "components": {"Multiplayer": {"playerSlot": 1}}, "scripts": [{"path": "scripts/control.lua"}]}`,
					`{"name": "Dummy", "position": [10, 50, 0], "components": {"RigidBody": {"mode": "static"}, "Multiplayer": {"health": 100}}}`),
			})
			player := r.Join()
			r.Step(20)
			player.Input.AimYaw = math.Pi / 2
			r.pull(player, 1)
			r.await(r.Server.Side, "hit Dummy 40 false nil nil 60 true")
		})
	}
}

// orbiting is a sun, and a planet of radius 40 with a gravity of 10 that moves at 100 m/s.
func orbiting(children ...string) []string {
	return []string{
		`{"name": "Sun", "position": [0, -9000, 0], "components": {"CelestialBody": {"mu": 2e9, "bodyRadius": 5000}}}`,
		`{"name": "Planet", "components": {"CelestialBody": {"parent": "Sun", "a": 200000, "mu": 16000, "bodyRadius": 40}}, "children": [` + strings.Join(children, ",") + `]}`,
	}
}

func TestShotsUnderAPlanetStartOverheadFallTowardItAndShowWhereItIsShown(t *testing.T) {
	const hear = `local function from(point)
			local offset = point - gameObject.getObjectByName("Planet").worldPos
			return math.floor(offset.x + 0.5), math.floor(offset.y + 0.5), math.floor(offset.z + 0.5)
		end
		function onWeaponFired(shot) say("from", from(shot.from)) end
		function onWeaponHit(hit) say("to", from(hit.to)) say("began", from(hit.from)) end`
	r := open(t, game{
		config:  "[[multiplayer.weapon]]\nid = \"gun\"\nkind = \"projectile\"\nspeed = 10\ngravity = 1\noffset = [0, 2, -1]\n",
		control: trigger, viewer: hear,
		entities: orbiting(
			`{"name": "One", "position": [0, -43, 0], "components": {"Multiplayer": {"playerSlot": 1}}, "scripts": [{"path": "scripts/control.lua"}]}`,
			`{"name": "Ground", "components": {"RigidBody": {"mode": "static", "halfExtents": [40, 40, 40]}}}`),
	})
	player := r.Join()
	r.Step(60)
	player.Input.AimYaw = math.Pi / 2
	r.pull(player, 1)
	r.await(player.Side, "from 1 -45 0", "to 11 -40 0", "began 1 -45 0")
}

func TestKillHeightOnAPlanetIsAboveItsRadius(t *testing.T) {
	r := open(t, game{
		entities: orbiting(`{"name": "Probe", "components": {"Multiplayer": {"spawnTemplate": true, "killHeight": -5}}}`),
		scene: `local names = {}
			function onPlayerAction()
				local centre = gameObject.getObjectByName("Planet").worldPos
				names[mp.spawn("Probe", centre.x, centre.y - 41, centre.z)] = "standing"
				names[mp.spawn("Probe", centre.x, centre.y + 30, centre.z)] = "sunk"
			end
			function onObjectDespawned(id, _, reason) say(names[id], reason) end`,
	})
	act(r.Join(), "begin")
	r.await(r.Server.Side, "sunk fell")
	r.said(r.Server.Side, "standing", 0)
}

func TestShotsStatesAndRespawnsConvergeOnABadNetwork(t *testing.T) {
	r := open(t, game{
		link:   &lossy.Conditions{Delay: 100 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05, Seed: 3},
		config: rifle, control: trigger,
		entities: []string{character("One", 0, 0, `"playerSlot": 1`), character("Dummy", 0, 0, `"spawnTemplate": true, "health": 100`)},
		scene: `function onPlayerAction(who)
				mp.spawn("Dummy", 0, 1, 10, { respawnDelayMs = 200 })
				mp.setPrivateState(who.id, { secret = who.id })
			end
			function onWeaponHit(hit)
				if not hit.killed then return end
				local kills = (mp.getGameState().kills or 0) + 1
				mp.setGameState({ kills = kills })
				mp.despawn(hit.target, { respawn = kills < 2 })
				mp.sendEvent("kill", { number = kills })
			end`,
		viewer: `local damage = 0
			function onWeaponHit(hit) damage = damage + hit.damage end
			function onMultiplayerEvent(_, kill)
				if kill.number == 2 then say(damage, mp.getGameState().kills, #mp.getSpawnedObjects(), mp.getPrivateState("p1").secret) end
			end`,
	})
	first, second := r.Join(), r.Join()
	r.Until("both have the world", func() bool { return !first.Node("One").IsZero() && !second.Node("One").IsZero() })
	act(first, "begin")
	first.Input.AimPitch = 0.001
	r.Until("both have heard of the last kill", func() bool { return first.Logged("<200 2 0 p1>") > 0 && second.Logged("<200 2 0 nil>") > 0 })
}
