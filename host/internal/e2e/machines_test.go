package e2e_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"
)

// testTrack spawns a prefab of the playground. The key 1 makes it active, and P
// logs what the test's own function measures of it.
const testTrack = `
local machine
function start(node) spawn(%q, vec3(0, %v, 0), function(root) machine = root end) end
function update(node, dt)
  if input.pressed("1") then machine:getScript(%[1]q).setActive(true) end
  if input.pressed("p") then log("measured", time, measure(machine)) end
end
`

func newPilot(t *testing.T, prefab string, height float64, measure string) *pilot {
	sources := map[string]string{
		"project.toml":     defaultFiles["project.toml"],
		"scripts/main.lua": fmt.Sprintf(testTrack, prefab, height) + "function measure(machine)\n" + measure + "\nend",
		"scenes/main.scene.json": `{"entities": [{"name": "Eye", "components": {"Camera": {}}, "scripts": [{"path": "scripts/main.lua"}]},
			{"name": "Floor", "position": [0, -1, 0], "components": {"RigidBody": {"mode": "static", "halfExtents": [900, 1, 900], "friction": 0.6}}}]}`,
	}
	for _, name := range []string{"prefabs/" + prefab + ".scene.json", "scripts/" + prefab + ".lua"} {
		text, err := os.ReadFile(filepath.Join("../../../configs/playground", name))
		if err != nil {
			t.Fatal(err)
		}
		sources[name] = string(text)
	}
	folder := t.TempDir()
	if err := writeMissing(folder, sources); err != nil {
		t.Fatal(err)
	}
	return openPilot(t, folder)
}

func TestThePlaygroundsCarDrivesSteersAndBrakes(t *testing.T) {
	p := newPilot(t, "car", 0.75, "return machine.vel:dot(machine.forward), machine.x, machine.yaw, machine:worldUp().y, machine.asleep and 1 or 0")
	var speed, x, yaw, level, asleep float64
	drive := func(frames int, keys ...string) {
		p.hold(frames, keys...)
		p.measure(&speed, &x, &yaw, &level, &asleep)
	}
	drive(120, "w")
	p.near("the sleep of a car that is not active", asleep, 1, 0)
	p.hold(1, "1")
	drive(120, "w")
	// Four motors of 450 N·m on wheels of 0.4 m push a tonne, and spin the wheels up.
	p.near("the speed after two seconds", speed, 2*4*450/0.4/1040, 0.3)
	drive(240, "w")
	p.near("the top speed", speed, 22, 0.2)
	p.near("the drift from a straight line", x, 0, 0.2)
	drive(120, "w", "a")
	p.near("the heading after a turn at full speed", yaw, 0.5, 0.25)
	p.near("the level", level, 1, 0.01)
	drive(180, "space")
	p.near("the speed after braking", speed, 0, 0.05)
	drive(180, "s")
	p.near("the speed in reverse", speed, -22.0/3, 0.2)
}

func TestThePlaygroundsRocketLaunchesAndStages(t *testing.T) {
	p := newPilot(t, "rocket", 0, `local info, spent = assembly.info(machine), find("Spent Booster")
		return info.mass, info.vel.y, #info.parts, machine:worldUp().x, spent and assembly.info(spent).vel.y or 0`)
	var mass, climb, parts, lean, boosterClimb float64
	fly := func(frames int, keys ...string) {
		p.hold(frames, keys...)
		p.measure(&mass, &climb, &parts, &lean, &boosterClimb)
	}
	fly(30, "space")
	p.near("the mass on the pad", mass, 2600, 0)
	p.hold(1, "1")
	fly(301, "space")
	p.near("the mass after five seconds", mass, 2600-5*40000.0/240, 0.01)
	p.near("the climb, by the rocket equation", climb, 240*math.Log(2600/mass)-9.81*5, 0.3)

	whole, before := mass-40000.0/240/60, climb
	fly(1, "space")
	p.near("the parts left", parts, 3, 0)
	p.near("the mass left", mass, 750, 0)
	p.near("the speed of the common centre", (750*climb+(whole-750)*boosterClimb)/whole, before+(40000/whole-2*9.81)/60, 0.01)
	p.near("the speed of parting", climb-boosterClimb, 800.0/750+800/(whole-750), 0.01)
	fly(60, "d")
	p.near("the lean", lean, 0.37, 0.03)
	fly(2, "space")
	p.near("the capsule's mass", mass, 190, 0)
}
