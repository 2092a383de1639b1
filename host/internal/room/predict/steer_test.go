package predict_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestEachPlayersObjectsGetThatPlayersInput(t *testing.T) {
	project := files("", `--@style object
function update(dt)
  if input.actions.wave then log(gameObject.name, "waves") end
  if input.aimYaw then gameObject.setPosition(input.moveAxisX, input.aimYaw, input.aimPitch) else gameObject.setPosition(9, 9, 9) end
end`)
	project["scripts/drone.lua"] = `function fixedUpdate(node) node.yaw, node.x = input.aimYaw() or 0, input.action("jump") and 1 or 0 end`
	project["scenes/main.scene.json"] = scene(bound(1, ""), bound(2, ""), bound(3, ""),
		`{"name": "Drone", "components": {"Multiplayer": {"playerSlot": 1}}, "scripts": [{"path": "scripts/drone.lua"}]}`,
		`{"name": "Controls", "components": {"PlayerControls": {"actions": [{"id": "wave"}]}}}`)
	room := roomtest.Open(t, roomtest.Options{Files: project})
	first, second := join(room), join(room)
	space, _ := protocol.KeyNamed("space")
	first.Input = protocol.Steer{AimYaw: 0.5, AimPitch: -0.25, Controls: protocol.Controls{Bus: protocol.Bus{MoveX: 1, Actions: 1}}}
	first.Input.Held.Set(space, true)
	second.Input.Bus.MoveX = -1
	room.Step(10)
	for name, want := range map[string]geom.Vec3{
		"Player1": geom.V(1, 0.5, -0.25), "Player2": geom.V(-1, 0, 0), "Player3": geom.V(9, 9, 9), "Drone": geom.V(1, 0, 0),
	} {
		if got := room.Server.Position(name); got != want {
			t.Errorf("%s is at %v, not %v", name, got, want)
		}
	}
	forward := room.Server.Game.World().Table().World(room.Server.Node("Drone").Index).Rotation.Rotate(geom.V(0, 0, -1))
	if forward.Distance(geom.V(math.Sin(0.5), 0, math.Cos(0.5))) > 1e-9 {
		t.Errorf("the drone faces %v, which is not the way of the aim", forward)
	}
	if waves := room.Server.Logged("waves"); waves == 0 || waves != room.Server.Logged("Player1 waves") {
		t.Errorf("of %d waves, %d were the first player's", waves, room.Server.Logged("Player1 waves"))
	}
}

func TestAReplaySeesEachEdgeOnceAndLogsNothing(t *testing.T) {
	project := files("", `local was = false
function fixedUpdate()
  if input.key("space") and not was then log("pressed") end
  was = input.key("space")
end`)
	room := roomtest.Open(t, roomtest.Options{Files: project})
	player := join(room)
	for range 5 {
		player.Frame(tick)
	}
	space, _ := protocol.KeyNamed("space")
	nodes, node := onServer(room)
	for frame := range 40 {
		player.Input.Held.Set(space, frame%8 < 4)
		nodes.SetPosition(node, geom.V(float64(frame)/100, 0, 0))
		room.Step(1)
	}
	room.Step(10)
	if here, there := player.Logged("pressed"), room.Server.Logged("pressed"); here != 5 || there != 5 || player.Counters.Corrections < 10 {
		t.Errorf("5 presses were seen %d times here and %d there, through %d corrections", here, there, player.Counters.Corrections)
	}
}

func TestPredictionFollowsControlAsItChangesHands(t *testing.T) {
	project := files(character, walker)
	project["scripts/scene.lua"] = `--@style object
function onPlayerJoined(player)
  if player.playerSlot == 2 then multiplayer.setController(scene.getObjectByName("Player1").id, player.id) end
end`
	project["scenes/main.scene.json"] = scene(floor, bound(1, character), bound(2, character), sceneScript)
	room := roomtest.Open(t, roomtest.Options{Files: project})
	first := join(room)
	second := join(room)
	if predicts(first, "Player1") || !predicts(second, "Player1") {
		t.Fatal("the object is not predicted by its new controller alone")
	}
	first.Input.Bus.MoveX, second.Input.Bus.MoveY = 1, 1
	room.Step(30)
	second.Input = protocol.Steer{}
	untilAgreed(room, first)
	untilAgreed(room, second)
	if at := room.Server.Position("Player1"); at.Z > -2 || math.Abs(at.X) > 0.001 {
		t.Errorf("the object is at %v", at)
	}
	expectNoErrors(t, room)
}

const sceneScript = `{"name": "Rules", "tags": ["sceneScript"], "scripts": [{"path": "scripts/scene.lua"}]}`

func TestARestartedSceneDrawsOtherNumbers(t *testing.T) {
	room := roomtest.Open(t, roomtest.Options{Files: map[string]string{
		"scenes/main.scene.json": scene(sceneScript),
		"scripts/scene.lua":      "--@style object\nfunction init() log('drew', math.random(), os.time() > 0); scene.restart() end",
	}})
	room.Until("three rounds have begun", func() bool { return room.Server.Logged("drew") >= 3 })
	draws := slices.DeleteFunc(room.Server.Log(), func(line string) bool { return !strings.HasPrefix(line, "drew") })
	if len(draws) != room.Server.Logged("drew") {
		t.Errorf("the rounds drew %v", draws)
	}
}

func TestASleeperOnTheServerWakesNearAControlledObject(t *testing.T) {
	project := files("", `function update(node) if input.key("w") then node.z = -50 end end`)
	project["scripts/guard.lua"] = `function start() script.sleep{ wakeWithin = 5 } end
function update() log("awake") end`
	project["scenes/main.scene.json"] = scene(bound(1, ""), `{"name": "Guard", "position": [0, 0, -50], "scripts": [{"path": "scripts/guard.lua"}]}`)
	room := roomtest.Open(t, roomtest.Options{Files: project})
	player := join(room)
	if room.Server.Logged("awake") > 0 {
		t.Fatal("the guard never slept")
	}
	forward, _ := protocol.KeyNamed("w")
	player.Input.Held.Set(forward, true)
	room.Until("the guard wakes", func() bool { return room.Server.Logged("awake") > 0 })
}

func TestAutomaticAnimationReachesEveryPlayerWithItsOptions(t *testing.T) {
	room := roomtest.Open(t, roomtest.Options{Files: files(character, `function start(node) pcall(node.enableAutoAnimation, node, { walkSpeed = 3 }) end`)})
	player := join(room)
	animator, _ := player.Game.World().Record(player.Node("Player2")).Component("Animator")
	if !animator.Get("auto").Bool() || animator.Get("autoOptions").Get("walkSpeed").Number() != 3 {
		t.Errorf("another's character has the Animator %s", animator)
	}
}

func TestPlayersAreToldEnoughOfTheSeedToPredictAndNoMore(t *testing.T) {
	project := files("", `function update(node) node.x = node.x + math.random() end`)
	project["scenes/main.scene.json"] = scene(sceneScript, bound(1, ""))
	project["scripts/scene.lua"] = "--@style object\nfunction init() log('drew', math.random()) end"
	var offered []uint64
	var drawn []string
	for _, seed := range []uint64{1<<32 + 5, 2<<32 + 5} {
		room := roomtest.Open(t, roomtest.Options{Files: project, Seed: seed})
		player := join(room)
		corrections := player.Counters.Corrections
		if room.Step(20); player.Counters.Corrections > corrections {
			t.Error("the two sides of a control script drew other numbers")
		}
		offered = append(offered, player.Offer.Seed)
		drawn = append(drawn, slices.DeleteFunc(room.Server.Log(), func(line string) bool { return !strings.HasPrefix(line, "drew") })...)
	}
	if offered[0] != offered[1] || len(drawn) != 2 || drawn[0] == drawn[1] {
		t.Errorf("players were told %v, and the scene script %q", offered, drawn)
	}
}
