package e2e_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// mousePilot is a pilot who also has a mouse and a gamepad.
type mousePilot struct {
	*pilot
	devices protocol.Controls
	locked  bool
}

func (m *mousePilot) Poll(input *protocol.Input) {
	m.pilot.Poll(input)
	m.devices.Held, m.devices.Pressed = input.Held, input.Pressed
	input.Controls = m.devices
}

func (m *mousePilot) SetMouseLocked(locked bool) { m.locked = locked }

func withMouse(flying *pilot) *mousePilot {
	mouse := &mousePilot{pilot: flying}
	flying.game.Show(mouse, "", func() {})
	return mouse
}

// pilotInObjectStyle plays some entities, with a scene script.
func pilotInObjectStyle(t *testing.T, entities, script string) *mousePilot {
	folder := t.TempDir()
	if err := writeMissing(folder, map[string]string{
		"project.toml":           defaultFiles["project.toml"] + "script_style = \"object\"\n",
		"scenes/main.scene.json": `{"script": "scripts/scene.lua", "entities": [` + entities + `]}`,
		"scripts/scene.lua":      script,
	}); err != nil {
		t.Fatal(err)
	}
	return withMouse(openPilot(t, folder))
}

// said returns what a script last printed after "[...] FRAME".
func (p *pilot) said() string {
	p.t.Helper()
	summary := p.book.Summary()
	if summary.Errors+summary.Warnings > 0 || len(summary.Log) == 0 {
		p.t.Fatalf("the log is %+v", summary.Log)
	}
	_, rest, _ := strings.Cut(summary.Log[len(summary.Log)-1].Message, "\t")
	return rest
}

func (p *pilot) saidNumbers(numbers ...any) {
	p.t.Helper()
	if _, err := fmt.Sscan(p.said(), numbers...); err != nil {
		p.t.Fatal(err, p.said())
	}
}

func TestKeysAndSticksReachTheBusAsAuthored(t *testing.T) {
	const controls = `{"name": "Controls", "components": {"PlayerControls": {"actions": [
		{"id": "reload", "keys": ["KeyR", "Mouse2"]}, "swap", {"id": "jump", "keys": "KeyJ"}, {"id": "aim", "keys": "Mouse0"}, {"id": "primary_fire", "keys": "KeyF"}]}}}`
	p := pilotInObjectStyle(t, controls, `
		local frame, actions = 0, input.actions
		function update()
			local on = {}
			for name in ("moveForward moveBackward moveLeft moveRight moveSprint lookUp lookDown lookLeft lookRight jump primaryFire crouch"):gmatch("%S+") do
				if input[name] then on[#on + 1] = name end
			end
			for id in ("reload swap jump"):gmatch("%S+") do
				if actions[id] ~= nil then on[#on + 1] = id .. "=" .. tostring(actions[id]) end
			end
			frame += 1
			print(frame, table.concat(on, " "))
		end`)
	for _, step := range []struct{ keys, want string }{
		{"", ""}, {"w d", "moveForward moveRight"}, {"up left", "lookUp lookLeft"}, {"c shift", "moveSprint crouch"}, {"mouse1 1", ""}, {"f", "primaryFire"},
		{"mouse2", "reload=true"}, {"2", "reload=false swap=true"},
		{"space", "jump reload=false swap=false jump=true"}, {"j", "jump reload=false swap=false jump=true"},
	} {
		if p.hold(1, strings.Fields(step.keys)...); p.said() != step.want {
			t.Errorf("%q gives %q, want %q", step.keys, p.said(), step.want)
		}
	}
	p.devices.Gamepad = protocol.Gamepad{LeftY: -1, RightX: 0.5}
	if p.hold(1); !strings.HasPrefix(p.said(), "moveBackward moveSprint lookRight reload") {
		t.Errorf("the sticks give %q", p.said())
	}
}

func TestLookIsCountedInUnitsAndTheCapturingClickDoesNothing(t *testing.T) {
	p := pilotInObjectStyle(t, `{"name": "Controls", "components": {"PlayerControls": {"mouseLook": true, "sensitivity": 2, "invertY": true}}}`, `
		local frame, x, y, shots = 0, 0, 0, 0
		function update()
			frame, x, y = frame + 1, x + input.lookDeltaX, y + input.lookDeltaY
			if input.primaryFire then shots += 1 end
			print(frame, x, y, shots)
		end`)
	expect := func(when string, wantX, wantY float64, wantShots int, wantLocked bool) {
		t.Helper()
		var x, y float64
		var shots int
		p.saidNumbers(&x, &y, &shots)
		if math.Abs(x-wantX)+math.Abs(y-wantY) > 1e-6 || shots != wantShots || p.locked != wantLocked {
			t.Errorf("%s: look (%v, %v), %d shots, locked %v", when, x, y, shots, p.locked)
		}
	}
	p.devices.MouseDeltaX, p.devices.MouseDeltaY = 10, 3
	p.hold(30, "right")
	expect("half a second of an arrow, with the mouse free", 600, 0, 0, false)
	p.hold(3, "mouse1")
	expect("the capturing click", 640, -12, 0, true)
	p.hold(1, "mouse1")
	expect("the next click", 660, -18, 1, true)
	p.hold(2, "escape")
	expect("Escape", 660, -18, 1, false)
}

func TestEachCameraModeTakesItsShareOfTheLook(t *testing.T) {
	// The script turns the body by 1, the arrow gives 0.9 and the mouse 0.3, all to the left.
	for mode, want := range map[string]struct{ yaw, distance float64 }{
		"first_person": {2.2, 0}, "first_person_absolute": {1.2, 0}, "third_person": {1.3, 5},
	} {
		p := pilotInObjectStyle(t, `{"name": "Hero", "position": [3, 0, 0], "components": {"PlayerControls": {"mouseLook": true}}, "children": [
			{"name": "Eye", "components": {"Camera": {}, "CameraRig": {"mode": "`+mode+`", "pitch": 0}}}]}`, `
			local frame, hero, eye = 0, scene.getObjectByName("Hero"), scene.getActiveCamera()
			function update() if input.jump then hero.setRotation(1) end end
			function lateUpdate()
				frame += 1
				local forward = eye.worldForward()
				print(frame, math.atan(-forward.x, -forward.z), math.asin(forward.y), (vec3(3, 0.6, 0) - eye.getPosition()):dot(forward))
			end`)
		p.hold(1, "mouse1")
		p.hold(30, "space", "left")
		p.devices.MouseDeltaX, p.devices.MouseDeltaY = -100, 1000
		p.hold(1)
		var yaw, pitch, distance float64
		p.saidNumbers(&yaw, &pitch, &distance)
		p.near(mode+"'s yaw", yaw, want.yaw, 1e-6)
		p.near(mode+"'s pitch", pitch, -1.5, 1e-6)
		p.near(mode+"'s distance", distance, want.distance, 1e-6)
	}
}

func TestABoomStaysInFrontOfAWallAndGrowsBack(t *testing.T) {
	p := pilotInObjectStyle(t, `{"name": "Hero", "components": {"RigidBody": {"shape": "capsule", "gravity": false}}},
		{"name": "Wall", "position": [0, 0, 3], "components": {"RigidBody": {"mode": "static", "halfExtents": [5, 5, 0.5]}}},
		{"name": "Eye", "components": {"Camera": {}, "CameraRig": {"target": "Hero", "pitch": 0}}}`, `
		local frame = 0
		function update()
			if input.jump then scene.getObjectByName("Wall").destroy() end
			frame += 1
			print(frame, scene.getActiveCamera().getPosition().z)
		end`)
	var distance float64
	p.hold(2)
	p.saidNumbers(&distance)
	p.near("the boom at a wall", distance, 2.25, 0.02)
	p.hold(1, "space")
	p.hold(90)
	p.saidNumbers(&distance)
	p.near("the boom in the open", distance, 5, 0.01)
}
