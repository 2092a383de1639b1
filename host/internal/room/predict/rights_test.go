package predict_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
)

// The outcomes of a call. A refusal is the name that its message gives.
const (
	passes   = ""
	notTried = "-"
)

// right is one line of object-style Lua, and how it goes in each runtime. `own` is the caller's object.
type right struct {
	lua                                 string
	authority, prediction, presentation string
}

func rights() []right {
	shown := func(lua, name string) right { return right{lua, name, name, passes} }
	ruled := func(lua, name string) right { return right{lua, passes, passes, name} }
	return []right{
		shown(`named("Label").setText("hi")`, "gameObject.setText"),
		shown(`named("Label").setVisible(true)`, "gameObject.setVisible"),
		shown(`named("Label"):setWidget({})`, "node:setWidget"),
		shown(`gui.size()`, "gui.size"),
		shown(`scene.stopAllSounds()`, "scene.stopAllSounds"),
		shown(`own.stopSound()`, "gameObject.stopSound"),
		shown(`audio.stopAll()`, "audio.stopAll"),
		shown(`named("Lamp"):getComponent("PointLight").range = 3`, "PointLight.range"),
		shown(`scene.setActiveCamera("Eye")`, "scene.setActiveCamera"),
		shown(`named("Eye").x = 1`, "x"),
		shown(`gameStorage.get("best")`, "gameStorage.get"),
		shown(`save.get("best")`, "save.get"),
		shown(`app.setTitle("Room")`, "app.setTitle"),
		{`named("Player2").playAnimation("wave")`, "node:playAnimation", "node:playAnimation", notTried},
		{`own.playAnimation("wave"); own.attachToBone(own, "hand"); own.updateAutoAnimation()`, passes, passes, notTried},
		ruled(`named("Crate").setPosition(5, 5, 5)`, "gameObject.setPosition"),
		ruled(`named("Crate").y = 5`, "y"),
		ruled(`named("Crate").setVar("open", true)`, "gameObject.setVar"),
		ruled(`named("Crate"):applyImpulse(vec3(0, 0, 0))`, "node:applyImpulse"),
		ruled(`named("Crate"):addTag("seen")`, "node:addTag"),
		ruled(`named("Spare").destroy()`, "gameObject.destroy"),
		ruled(`scene.setVar("round", 2)`, "scene.setVar"),
		ruled(`scene.resumeGame()`, "scene.resumeGame"),
		ruled(`physics.pause(false)`, "physics.pause"),
		{`scene.restart()`, notTried, passes, "scene.restart"},
		{`own.setRotation(0); local _ = raycast(vec3(0, 9, 0), vec3(0, -1, 0), 20)`, passes, passes, passes},
		{`space.warp()`, passes, passes, passes},
		ruled(`space.warp(1)`, "space.warp"),
		{`os.time()`, "os.time", "os.time", passes},
		{`os.clock()`, "os.clock", "os.clock", passes},
		{`os.date()`, "os.date", "os.date", passes},
		{`os.difftime(2, 1)`, "os.difftime", "os.difftime", passes},
	}
}

// trial is a script that tries each right that has an outcome, once the condition holds, and logs how it went.
func trial(runtime, when string, outcome func(right) string) string {
	var calls strings.Builder
	for index, tried := range rights() {
		if outcome(tried) != notTried {
			fmt.Fprintf(&calls, "  try(%d, function() %s end)\n", index, tried.lua)
		}
	}
	return fmt.Sprintf(`local function try(index, call)
  local passed, why = pcall(call)
  log("%[1]s " .. index .. ": " .. (passed and "passes" or why))
end
function %[1]s()
  if done or not (%[2]s) then return end
  done = true
%[3]s  log("%[1]s is done")
end
`, runtime, when, calls.String())
}

func TestEachRuntimeHasItsOwnRights(t *testing.T) {
	const head = "--@style object\nlocal own, named = gameObject, gameObject.getObjectByName\n"
	authority := func(tried right) string { return tried.authority }
	prediction := func(tried right) string { return tried.prediction }
	presentation := func(tried right) string { return tried.presentation }
	room := roomtest.Open(t, roomtest.Options{Files: map[string]string{
		"scenes/main.scene.json": scene(floor, bound(1, character), bound(2, character),
			`{"name": "Crate", "position": [3, 0.5, 3], "components": {"RigidBody": {"shape": "box"}}}`, `{"name": "Spare"}`,
			`{"name": "Label", "components": {"Widget": {"kind": "label"}}}`, `{"name": "Lamp", "components": {"PointLight": {}}}`,
			`{"name": "Eye", "components": {"Camera": {}}, "scripts": [{"path": "scripts/eye.lua"}]}`),
		"scripts/eye.lua": head + trial("presentation", `named("Spare")`, presentation) + "update = presentation",
		"scripts/control.lua": head + trial("authority", "input.crouch", authority) + trial("prediction", "input.aimYaw", prediction) +
			"function update() if multiplayer.isHost() then authority() else prediction() end end",
	}})
	player := join(room)
	if player.Node("Spare").IsZero() || player.Position("Crate").Y > 1 || player.Logged("prediction is done") != 1 {
		t.Error("prediction has not run once, or has changed what is not its own")
	}
	player.Input.Bus.Held = ^player.Input.Bus.Held
	room.Until("the server's change arrives", func() bool { return player.Node("Spare").IsZero() })
	expectOutcomes(t, room.Server.Log(), "authority", authority)
	expectOutcomes(t, player.Log(), "prediction", prediction)
	expectOutcomes(t, player.Log(), "presentation", presentation)
	expectNoErrors(t, room)
}

func expectOutcomes(t *testing.T, log []string, runtime string, outcome func(right) string) {
	t.Helper()
	for index, tried := range rights() {
		prefix, want := fmt.Sprintf("%s %d: ", runtime, index), outcome(tried)
		place := slices.IndexFunc(log, func(line string) bool { return strings.HasPrefix(line, prefix) })
		switch {
		case want == notTried:
		case place < 0:
			t.Errorf("%s did not try %s", runtime, tried.lua)
		case want == passes && log[place] != prefix+"passes":
			t.Errorf("%s was refused: %s", tried.lua, log[place])
		case want != passes && (!strings.Contains(log[place], " "+want+" ") || !strings.Contains(log[place], "the "+runtime+" runtime")):
			t.Errorf("%s should be refused by the name %s, and gave: %s", tried.lua, want, log[place])
		}
	}
}

func TestScriptsRunWhereTheirNodeIsPlaced(t *testing.T) {
	node := func(name, components string) string {
		return fmt.Sprintf(`{"name": %q, "components": {%s}, "scripts": [{"path": "scripts/control.lua"}]}`, name, components)
	}
	project := files("", `function start(node) log(node.name .. " starts") end`)
	project["scenes/main.scene.json"] = scene(bound(1, ""), bound(2, ""), node("Plain", ""), node("Eye", `"Camera": {}`),
		node("Label", `"Widget": {}`), node("Glow", `"Multiplayer": {"runtime": "presentation"}`))
	room := roomtest.Open(t, roomtest.Options{Files: project})
	first, second := join(room), join(room)
	for side, want := range map[roomtest.Side]string{
		room.Server.Side: "Plain Player1 Player2", first.Side: "Eye Glow Label Player1", second.Side: "Eye Glow Label Player2",
	} {
		var started []string
		for _, line := range side.Log() {
			if name, starts := strings.CutSuffix(line, " starts"); starts {
				started = append(started, name)
			}
		}
		if slices.Sort(started); strings.Join(started, " ") != want {
			t.Errorf("%v started, not %s", started, want)
		}
	}
}

func TestPresentationKeepsNodesOfItsOwnAndCannotEditTheGround(t *testing.T) {
	room := roomtest.Open(t, roomtest.Options{Files: map[string]string{
		"scenes/main.scene.json": scene(`{"name": "Eye", "components": {"Camera": {}}, "scripts": [{"path": "scripts/eye.lua"}]}`),
		"scripts/eye.lua": `function start()
  terrain.dig(0, 0, 0, 2)
  createNode("Spark", function(spark) spark.y = 4 end)
end`,
	}})
	player := room.Join()
	room.Until("the spark is there", func() bool { return player.Position("Spark").Y == 4 })
	if !room.Server.Node("Spark").IsZero() || player.Logged("terrain.dig: nothing was done") != 1 {
		t.Error("the spark reached the server, or digging gave no warning")
	}
	expectNoErrors(t, room)
}

func TestAPlayerNeedsNoFileThatOnlyTheServerRuns(t *testing.T) {
	project := files("", "")
	project["scripts/scene.lua"] = `function start() log("the secret is safe") end`
	project["scenes/main.scene.json"] = scene(bound(1, ""), sceneScript)
	room := roomtest.Open(t, roomtest.Options{Files: project})
	room.Step(1)
	if err := os.Remove(filepath.Join(room.Files.Dir, "scripts/scene.lua")); err != nil {
		t.Fatal(err)
	}
	join(room)
	expectNoErrors(t, room)
}
