package replica_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/lossy"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

func TestMain(m *testing.M) {
	roomtest.Main(m)
}

func scene(entities ...string) string {
	return `{"format": 1, "entities": [` + strings.Join(entities, ",") + `]}`
}

const (
	director = `{"name": "Director", "scripts": [{"path": "scripts/director.lua"}]}`
	viewer   = `{"name": "Viewer", "components": {"Multiplayer": {"runtime": "presentation"}}, "scripts": [{"path": "scripts/viewer.lua"}]}`
	floor    = `{"name": "Floor", "position": [0, -1, 0], "components": {"RigidBody": {"mode": "static", "shape": "box", "halfExtents": [50, 1, 50]}}}`
)

// lastLogged returns the latest of a side's messages that has a prefix in it, from there on.
func lastLogged(side roomtest.Side, prefix string) string {
	for _, message := range slices.Backward(side.Log()) {
		if start := strings.Index(message, prefix); start >= 0 {
			return message[start:]
		}
	}
	return ""
}

func checkClean(t *testing.T, room *roomtest.Room) {
	t.Helper()
	for _, player := range room.Players {
		if player.Err() != nil || player.Errors() > 0 {
			t.Errorf("a player has %v, and logged %q", player.Err(), player.Log())
		}
	}
	if room.Server.Errors() > 0 {
		t.Errorf("the server logged %q", room.Server.Log())
	}
}

func TestOthersBodiesAreSolidAndNotSimulated(t *testing.T) {
	room := roomtest.Open(t, roomtest.Options{Files: map[string]string{
		"scenes/main.scene.json": scene(floor, viewer, `{"name": "Walker", "position": [0, 3, 0], "components": {"RigidBody": {"shape": "capsule"}}, "scripts": [{"path": "scripts/walker.lua"}]}`),
		"scripts/walker.lua":     `function fixedUpdate(node) node.vel = vec3(2, node.vel.y, 0) end`,
		"scripts/viewer.lua": `function lateUpdate()
			local walker = find("Walker")
			local hit = raycast(walker.worldPos + vec3(0, 5, 0), vec3(0, -1, 0), 10)
			log(string.format("seen %s %s %.0f", hit and hit.node.name, walker.grounded, walker.vel.x))
		end`,
	}})
	player := room.Join()
	room.Step(120)
	if seen := lastLogged(player.Side, "seen"); seen != "seen Walker true 2" {
		t.Errorf("the player has %q", seen)
	}
	if behind := room.Server.Position("Walker").X - player.Position("Walker").X; behind < 0.05 || behind > 0.4 {
		t.Errorf("the walker is shown %v m behind", behind)
	}
	for range 60 {
		player.Frame(1.0 / 60)
	}
	if past := player.Position("Walker").X - room.Server.Position("Walker").X; past > 0.01 {
		t.Errorf("with the server stopped, the walker has gone %v m past it", past)
	}
	checkClean(t, room)
}

func TestASpawnedNodeMovesFromItsFirstFrameToWhereItEnds(t *testing.T) {
	room := roomtest.Open(t, roomtest.Options{Files: map[string]string{
		"scenes/main.scene.json":  scene(director),
		"prefabs/bolt.scene.json": scene(`{"name": "Bolt"}`),
		"scripts/director.lua": `local bolt
			function onRpc.shoot() spawn("bolt", vec3(0, 0, 0), function(made) bolt = made end) end
			function fixedUpdate()
				if not bolt then return end
				bolt.x += 1
				if bolt.x > 40 then destroy(bolt) bolt = nil end
			end`,
	}})
	player := room.Join()
	room.Step(120)
	player.Send(&packet.Message{Topic: packet.TopicCall, Name: "shoot"})
	room.Until("the bolt shows", func() bool { return !player.Node("Bolt").IsZero() })
	var path []float64
	room.Until("it has gone", func() bool {
		if !player.Node("Bolt").IsZero() {
			path = append(path, player.Position("Bolt").X)
		}
		return player.Node("Bolt").IsZero()
	})
	if len(path) < 3 || path[2] <= path[0] || path[len(path)-1] < 38 {
		t.Errorf("it was shown at %.1f", path)
	}
	checkClean(t, room)
}

func TestVariablesAndScenesReachEveryPlayer(t *testing.T) {
	room := roomtest.Open(t, roomtest.Options{Files: map[string]string{
		"scenes/main.scene.json":   scene(director, viewer),
		"scenes/second.scene.json": scene(viewer, `{"name": "Second"}`),
		"scripts/director.lua": `--@style object
			function init() scene.setVar("score", 3) gameObject.setVar("mood", "calm") end
			function update() if find("Cue") then scene.loadScene("second") end end`,
		"scripts/viewer.lua": `--@style object
			function update()
				local director = gameObject.getObjectByName("Director")
				print("has " .. tostring(scene.getVar("score")) .. " " .. tostring(director and director.getVar("mood")))
			end`,
	}})
	expect := func(want string) {
		t.Helper()
		room.Step(10)
		for _, player := range room.Players {
			if got := lastLogged(player.Side, "has"); got != want {
				t.Fatalf("%s logged %q, want %q", player.ID, got, want)
			}
		}
		checkClean(t, room)
	}
	first := room.Join()
	room.Step(30)
	room.Join()
	expect("has 3 calm")
	if _, err := room.Server.Game.World().Create(&world.Blueprint{Record: table.Record{Name: "Cue"}}); err != nil {
		t.Fatal(err)
	}
	expect("has nil nil")
	if first.Node("Second") != room.Server.Node("Second") || first.Node("Second").IsZero() || first.Game.Stage().Current().Name != "second" {
		t.Errorf("the player is in %v", first.Game.Stage().Current())
	}
	if got, want := first.Game.World().Table().Scene, room.Server.Game.World().Table().Scene; got != want || got == 0 {
		t.Errorf("the revision is %d, and the server's %d", got, want)
	}
}

// survey logs what an island's or a planet's plugins hold.
const survey = `
function lateUpdate()
	local ground, rock = find("Ground"), 0
	for step = 1, 12 do rock += terrain.query(ground.worldPos + spot(step)) end
	log(string.format("survey %.2f %d", rock, #(scatter.removed(1) or {})))
end`

// digger digs and fells, a little in each tenth frame.
const digger = `
local frames, forest = 0, nil
function start() forest = scatter.create{ seed = 7, halfX = 20, halfZ = 20, settleOn = "none", perChunk = 8, density = function(x) return 0.8 end, collider = true, asset = "models/pine.glb", parent = "Ground" } end
function update()
	frames += 1
	local step = frames // 10
	if frames % 10 ~= 0 or step > 12 then return end
	local at = find("Ground").worldPos + spot(step)
	terrain.dig(at.x, at.y, at.z, 1.5)
	scatter.remove(forest, scatter.near(forest, at.x, at.y, at.z, 60)[1].id)
end`

func openLand(t *testing.T, link *lossy.Conditions, spot, extra string, entities ...string) *roomtest.Room {
	spot = "function spot(step) return " + spot + " end\n"
	return roomtest.Open(t, roomtest.Options{Link: link, Files: map[string]string{
		"scenes/main.scene.json": scene(append(entities, director, viewer)...),
		"scripts/director.lua":   spot + digger + survey + "\n" + extra,
		"scripts/viewer.lua":     spot + survey + "\nfunction start() terrain.dig(3, 0, 0, 9) end",
		"models/pine.glb":        pine(t),
	}})
}

func awaitAgreement(t *testing.T, room *roomtest.Room) {
	t.Helper()
	room.Step(max(130-int(room.Server.Tick()), 1))
	want := lastLogged(room.Server.Side, "survey")
	if !strings.HasSuffix(want, " 12") {
		t.Fatalf("the server has %q, and logged %q", want, room.Server.Log())
	}
	for _, player := range room.Players {
		room.Until("a player has "+want, func() bool { return lastLogged(player.Side, "survey") == want || player.Err() != nil })
	}
}

func kill(t *testing.T, playing *game.Game, name string) {
	t.Helper()
	all := playing.Plugins().Slots()
	if !all[slices.IndexFunc(all, func(slot *slots.Slot) bool { return slot.Name() == name })].Recover(fmt.Errorf("the test has ended %s", name)) {
		t.Fatalf("%s did not start again", name)
	}
}

const island = `{"name": "Ground", "position": [0.3, 0, 0.1], "components": {"Terrain": {"shape": "flat", "size": 64}}}`

func TestDigsAndFelledPropsReachPlayersWheneverTheyJoin(t *testing.T) {
	for name, link := range map[string]*lossy.Conditions{"perfect": nil, "lossy": {Delay: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05}} {
		t.Run(name, func(t *testing.T) {
			room := openLand(t, link, "vec3(step, -0.5, 0)", "", island)
			first := room.Join()
			room.Step(40)
			for range 2 {
				first.Game.Plugins().Call(&wire.Call{Function: "scatter.destroy", Arguments: []value.Value{value.Number(1)}})
			}
			room.Join()
			awaitAgreement(t, room)
			room.Join()
			awaitAgreement(t, room)
			if first.Logged("terrain.dig") != 1 || first.Logged("scatter.destroy does nothing on a player's side") != 1 {
				t.Error("the player was not warned once of each of its own changes")
			}
			checkClean(t, room)
		})
	}
}

func TestPluginsAgreeAfterARestartOnEitherSide(t *testing.T) {
	room := openLand(t, nil, "vec3(step, -0.5, 0)", "", island)
	player := room.Join()
	for _, playing := range []*game.Game{player.Game, room.Server.Game, player.Game} {
		for _, name := range []string{"terrain", "scatter"} {
			room.Step(15)
			kill(t, playing, name)
		}
	}
	awaitAgreement(t, room)
	if player.Err() != nil {
		t.Error(player.Err())
	}
}

func TestALoadedWorldTakesPlayersBackWithIt(t *testing.T) {
	room := openLand(t, nil, "vec3(step, -0.5, 0)", "", island)
	player := room.Join()
	room.Step(35)
	saved, before := room.Server.Game.Snapshot(), lastLogged(room.Server.Side, "survey")
	awaitAgreement(t, room)
	if err := room.Server.Game.Restore(saved); err != nil {
		t.Fatal(err)
	}
	rock := strings.Fields(before)[1]
	room.Until("the later digs are undone", func() bool { return strings.Fields(lastLogged(player.Side, "survey"))[1] == rock })
	checkClean(t, room)
}

func TestAMovingPlanetKeepsItsTimeItsDigsAndItsRiders(t *testing.T) {
	room := openLand(t, nil, "vec3(step, 39.5, 0)", "function fixedUpdate() if space.time() > 0.5 then space.warp(20) end end",
		`{"name": "Sun", "components": {"CelestialBody": {"mu": 2e9, "bodyRadius": 5000}}}`,
		`{"name": "Ground", "components": {"CelestialBody": {"parent": "Sun", "a": 200000, "mu": 16000, "bodyRadius": 40}, "Terrain": {"shape": "planet", "radius": 40, "relief": 0}}}`,
		`{"name": "Flag", "position": [200000, 45, 0]}`)
	room.Join()
	awaitAgreement(t, room)
	room.Join()
	awaitAgreement(t, room)
	kill(t, room.Players[0].Game, "space")
	moves := room.Players[1].Counters.DirtyNodes
	room.Step(90)
	ask := func(playing *game.Game, function string) float64 {
		return playing.Plugins().Call(&wire.Call{Function: function}).Results[0].Number()
	}
	for _, player := range room.Players {
		behind := (ask(room.Server.Game, "space.time") - ask(player.Game, "space.time")) * 60 / 20
		if want := float64(room.Server.Tick() - player.View); ask(player.Game, "space.warp") != 20 || math.Abs(behind-want) > 1.5 {
			t.Errorf("the rails are %.1f ticks behind at warp %v, and the view %v", behind, ask(player.Game, "space.warp"), want)
		}
		if offset := player.Position("Flag").Sub(player.Position("Ground")); math.Abs(offset.Length()-45) > 0.01 || player.Position("Ground").Z == 0 {
			t.Errorf("the flag is at %v from the planet, which is at %v", offset, player.Position("Ground"))
		}
	}
	if sent := room.Players[1].Counters.DirtyNodes - moves; sent > 0 {
		t.Errorf("riding a planet cost %d moves", sent)
	}
}

func pine(t *testing.T) string {
	model, err := os.ReadFile("../../../../configs/island/models/pine.glb")
	if err != nil {
		t.Fatal(err)
	}
	return string(model)
}

func TestTheExampleGamesLookTheSameToALateJoiner(t *testing.T) {
	for _, name := range []string{"island", "solar", "playground"} {
		t.Run(name, func(t *testing.T) {
			room := roomtest.Open(t, roomtest.Options{Dir: "../../../../configs/" + name, EvenIfSolo: true})
			room.Step(30)
			player := room.Join()
			room.Step(30)
			truth, shown := room.Server.Game.World(), player.Game.World()
			for node := range truth.Subtree(world.Node{}) {
				if !shown.Alive(node) {
					t.Fatalf("%s is missing; the connection has %v", truth.Record(node).Name, player.Err())
				}
				want := truth.Table().Local[node.Index].Position.Sub(truth.Anchor(node.Index))
				if got := shown.Table().Local[node.Index].Position.Sub(shown.Anchor(node.Index)); got.Distance(want) > 3 {
					t.Errorf("%s is at %v, and on the server at %v", truth.Record(node).Name, got, want)
				}
			}
			before := player.Counters.DeltaBytes
			if room.Step(30); player.Counters.DeltaBytes-before > 15_000 {
				t.Errorf("half a second took %d bytes", player.Counters.DeltaBytes-before)
			}
		})
	}
}

func TestARoomLoadsOnlyWhatARoomHasSaved(t *testing.T) {
	room := roomtest.Open(t, roomtest.Options{Files: map[string]string{"scenes/main.scene.json": scene(floor)}})
	player := room.Join()
	saved := room.Server.Game.Snapshot()
	if err := player.Game.Restore(saved); err == nil || !strings.Contains(err.Error(), "only the server") {
		t.Errorf("loading on a player's side gives %v", err)
	}
	saved.World.Free[0], saved.World.Nodes[0].Row = saved.World.Nodes[0].Row, saved.World.Free[0]
	saved.World.Generations[saved.World.Nodes[0].Row] = 1
	if err := room.Server.Game.Restore(saved); err == nil || !strings.Contains(err.Error(), "solo play") {
		t.Errorf("loading a solo world gives %v", err)
	}
}

func TestThePredictedCharacterStopsAtTheServersBodies(t *testing.T) {
	room := roomtest.Open(t, roomtest.Options{Files: map[string]string{
		"scenes/main.scene.json": scene(floor,
			`{"name": "Crate", "position": [2, 1, 0], "components": {"RigidBody": {"shape": "box", "halfExtents": [1, 1, 1], "mass": 1}}}`,
			`{"name": "Hero", "position": [0, 0.9, 0], "scripts": [{"path": "scripts/hero.lua"}],
			  "components": {"RigidBody": {"shape": "capsule", "radius": 0.4, "height": 1.8, "mass": 70}, "Multiplayer": {"playerSlot": 1}}}`),
		"scripts/hero.lua": "--@style object\nfunction update() gameObject.setVelocity(5 * input.moveAxisX, gameObject.getVelocity().y, 0) end",
	}})
	player := room.Join()
	room.Step(30)
	player.Input.Bus.MoveX = 1
	for range 30 {
		player.Frame(1.0 / 60)
	}
	if hero, crate := player.Position("Hero").X, player.Position("Crate").X; math.Abs(hero-0.6) > 0.1 || math.Abs(crate-2) > 0.01 {
		t.Errorf("with the server stopped, the hero is at %v and the crate at %v", hero, crate)
	}
	checkClean(t, room)
}
