//go:build cgo

package window

import (
	"slices"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

func TestAGamepadStaysWithItsPlayerWhileOthersComeAndGo(t *testing.T) {
	var seats padSeats
	for _, step := range []struct {
		plugged []glfw.Joystick
		want    padSeats
	}{
		{[]glfw.Joystick{0, 3}, padSeats{{0, true}, {3, true}}},
		{[]glfw.Joystick{3}, padSeats{{}, {3, true}}},
		{[]glfw.Joystick{1, 2, 3, 5, 6}, padSeats{{1, true}, {3, true}, {2, true}, {5, true}}},
	} {
		seats.assign(func(joystick glfw.Joystick) bool { return slices.Contains(step.plugged, joystick) })
		if seats != step.want {
			t.Errorf("with %v plugged in the seats are %v, want %v", step.plugged, seats, step.want)
		}
	}
}

func TestOnlyItsOwnPlayerSeesAGamepad(t *testing.T) {
	d := devices{pad: newPadButtons()}
	state := glfw.GamepadState{Axes: [6]float32{0, -1, 0, 0, -1, 1}}
	state.Buttons[glfw.ButtonA] = glfw.Press
	d.setGamepad(protocol.LocalPlayers, &state)
	for player := 1; player <= protocol.LocalPlayers; player++ {
		wantKeys, wantPad := "", protocol.Gamepad{}
		if player == protocol.LocalPlayers {
			wantKeys, wantPad = "pad_a pad_rt", protocol.Gamepad{LeftY: 1, RightTrigger: 1}
		}
		if seen := d.span.SeenBy(player); names(seen.Pressed) != wantKeys || seen.Gamepad != wantPad {
			t.Errorf("player %d has pressed %q, with %+v", player, names(seen.Pressed), seen.Gamepad)
		}
	}
}
