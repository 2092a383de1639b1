package bind_test

import (
	"math"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rig"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// playKeys plays a frame for each list of changes, in which "+a" presses a key and "-a" releases it.
func playKeys(t *testing.T, source string, frames ...string) *rig.Rig {
	t.Helper()
	game := rig.New(t, protocol.Config{TickRate: 1 / rig.Step})
	game.Scripted("s", source)
	for _, changes := range frames {
		input := &game.Next.Input
		input.BeginSpan()
		for change := range strings.FieldsSeq(changes) {
			key, _ := protocol.KeyNamed(change[1:])
			input.Held.Set(key, change[0] == '+')
			if change[0] == '+' {
				input.Pressed.Set(key, true)
			} else {
				input.Released.Set(key, true)
			}
		}
		game.Frames(1)
	}
	return game
}

func TestAnActionHasOnePressHoweverManyKeysHoldIt(t *testing.T) {
	for _, hook := range []string{"update", "fixedUpdate"} {
		playKeys(t, `function `+hook+`() log(input.action("Jump"), input.justPressed("JUMP"), input.justReleased("jump"), input.heldSecs("jump")) end`,
			"+space", "+pad_a", "-space", "-pad_a", "+space -space",
		).Expect("true true false 0", "true false false 0.25", "true false false 0.5", "false false true 0", "false true true 0")
	}
}

func TestAPressIsBufferedThroughFramesInWhichNothingAsks(t *testing.T) {
	playKeys(t, `
		input.consume("jump")
		function update()
			if input.pressed("q") then log(input.buffered("jump", 1), input.buffered("jump", 2), input.consume("jump"), input.buffered("jump", 9)) end
		end`, "", "+space -space", "", "+q", "+q",
	).Expect("false true true false", "false false false false")
}

func TestAContextSwallowsWhatItDoesNotEnable(t *testing.T) {
	playKeys(t, `
		local function show() log(input.action("jump"), input.action("pause"), input.buffered("jump", 9), input.axis2("move")) end
		input.pushContext("menu", { priority = 5, enabled = "Pause" })
		input.pushContext("low", { enabled = "jump" })
		show()
		input.pushContext("hud", { priority = 9, consume = false, enabled = { "move" } })
		show()
		log(input.popContext("menu"), input.popContext("menu"), input.popContext(), input.popContext(), input.popContext())
		show()`, "+space +escape +w",
	).Expect("false true false 0 0", "false true false 0 1", "true false true true false", "true true false 0 1")
}

func TestAxesStayInTheUnitDisc(t *testing.T) {
	playKeys(t, `log(math.round(vec2(input.axis2("move")):length(), 1e-6))`, "+w +d").Expect("1")
	actions := append(protocol.DefaultActions(), protocol.Action{Name: "gas", Kind: protocol.ActionAxis1, Analog: []string{"triggers"}, DeadZone: 0.5})
	game := rig.New(t, protocol.Config{Actions: actions})
	game.Scripted("s", `log(input.axis1("gas"), input.axis1("zoom"), input.trigger("left"), input.axis2("look")) log(input.axis2("move")) log(input.stick("right"))`)
	game.Next.Input.Controls = protocol.Controls{
		MouseDeltaY: -250, Scroll: -3, Gamepad: protocol.Gamepad{LeftX: math.NaN(), RightX: 0.25, LeftTrigger: 0.75},
	}
	game.Frames(1)
	game.Expect("-0.5 -1 0.75 0.25 0.5", "0 0", "0.25 0")
}

func TestWrongUsesOfActionsAreRefused(t *testing.T) {
	expectRefusals(t, protocol.Config{}, map[string]string{
		`input.action("jmup")`:                            "\"jmup\" is not an action (did you mean `jump`?)",
		`input.action("move")`:                            "read it with input.axis2",
		`input.buffered("jump", -1)`:                      "0 or more",
		`input.stick("middle")`:                           `"left" or "right"`,
		`input.pushContext("a", { enabled = "fier" })`:    "did you mean `fire`?",
		`for i = 1, 65 do input.pushContext(i .. "") end`: "limit of 64",
		`camera.screenToRay(0, 0)`:                        "the scene has no camera",
	})
}

func TestTheScreenIsSeenThroughTheActiveCamera(t *testing.T) {
	play(t, protocol.Config{}, `log(input.aimYaw(), input.aimPitch(), camera.screenSize())`).Expect("nil 0 960 540")
	game := rig.New(t, protocol.Config{})
	eye := game.Add("eye")
	game.SetRecord(eye, &table.Record{Name: "eye", Components: []table.Component{
		{Name: "Camera", Fields: value.Table(value.Named("fovY", value.Number(math.Pi/2)))},
	}})
	game.Table.Camera = eye
	game.Table.Local[eye.Index].Position = geom.V(0, 2, 0)
	game.Table.Local[eye.Index].Rotation = geom.Angles{Yaw: math.Pi / 2}.Quat()
	game.Next.Input.Width, game.Next.Input.Height = 800, 400
	game.Scripted("s", `
		local function show(...) log(table.unpack(table.map({ ... }, function(n) return type(n) == "number" and math.round(n, 0.01) or n end))) end
		show(input.aimYaw(), input.aimPitch())
		show(camera.worldToScreen(-10, 7, -10))
		show(camera.worldToScreen(vec3(10, 2, 0)))
		show(camera.screenToRay(600, 100))`)
	game.Frames(1)
	game.Expect("1.57 0", "600 100 10 true", "400 200 -10 false", "0 2 0 -0.67 0.33 -0.67")
}

func TestAnOrthographicCameraHasParallelRaysAndOneScale(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	eye := game.Add("eye")
	game.SetRecord(eye, &table.Record{Name: "eye", Components: []table.Component{{Name: "Camera", Fields: value.Table(
		value.Named("projection", value.String("orthographic")), value.Named("orthoHeight", value.Number(20)))}}})
	game.Table.Camera = eye
	game.Next.Input.Width, game.Next.Input.Height = 800, 400
	game.Scripted("s", `log(camera.worldToScreen(10, 5, -3)) log(camera.worldToScreen(10, 5, -90)) log(camera.screenToRay(600, 100))`)
	game.Frames(1)
	game.Expect("600 100 3 true", "600 100 90 true", "10 5 0 0 0 -1")
}
