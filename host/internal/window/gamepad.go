//go:build cgo

package window

import (
	"math"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

const (
	// deadZone is the share of a stick's travel that reads as rest. Less lets a worn stick drift.
	deadZone = 0.15
	// triggerPress is the share of a trigger's travel at which it counts as a held button.
	triggerPress = 0.5
)

// padButtons maps a gamepad's buttons and triggers to the engine's keys.
type padButtons struct {
	buttons                   map[glfw.GamepadButton]protocol.Key
	leftTrigger, rightTrigger protocol.Key
}

func newPadButtons() padButtons {
	return padButtons{
		buttons: map[glfw.GamepadButton]protocol.Key{
			glfw.ButtonA: keyNamed("pad_a"), glfw.ButtonB: keyNamed("pad_b"),
			glfw.ButtonX: keyNamed("pad_x"), glfw.ButtonY: keyNamed("pad_y"),
			glfw.ButtonLeftBumper: keyNamed("pad_lb"), glfw.ButtonRightBumper: keyNamed("pad_rb"),
			glfw.ButtonBack: keyNamed("pad_back"), glfw.ButtonStart: keyNamed("pad_start"),
			glfw.ButtonLeftThumb: keyNamed("pad_ls"), glfw.ButtonRightThumb: keyNamed("pad_rs"),
			glfw.ButtonDpadUp: keyNamed("pad_up"), glfw.ButtonDpadRight: keyNamed("pad_right"),
			glfw.ButtonDpadDown: keyNamed("pad_down"), glfw.ButtonDpadLeft: keyNamed("pad_left"),
		},
		leftTrigger:  keyNamed("pad_lt"),
		rightTrigger: keyNamed("pad_rt"),
	}
}

// padSeats holds the gamepad of each local player.
type padSeats [protocol.LocalPlayers]padSeat

type padSeat struct {
	joystick glfw.Joystick
	taken    bool
}

// assign leaves each gamepad with its player until it is unplugged, and gives a new one to the first player who has none.
func (s *padSeats) assign(isGamepad func(glfw.Joystick) bool) {
	for index, seat := range s {
		if seat.taken && !isGamepad(seat.joystick) {
			s[index] = padSeat{}
		}
	}
	for joystick := glfw.Joystick1; joystick <= glfw.JoystickLast; joystick++ {
		seat := padSeat{joystick, true}
		if free := slices.Index(s[:], padSeat{}); free >= 0 && !slices.Contains(s[:], seat) && isGamepad(joystick) {
			s[free] = seat
		}
	}
}

func (d *devices) readGamepads() {
	if d.focused {
		d.seats.assign(glfw.Joystick.IsGamepad)
	}
	for index, seat := range d.seats {
		var state *glfw.GamepadState
		if d.focused && seat.taken {
			state = seat.joystick.GetGamepadState()
		}
		d.setGamepad(index+1, state)
	}
}

// setGamepad records the state of a player's gamepad. Nil is no gamepad, which reads as one at rest.
func (d *devices) setGamepad(player int, state *glfw.GamepadState) {
	var analogue protocol.Gamepad
	if state != nil {
		analogue.LeftX, analogue.LeftY = stick(state.Axes[glfw.AxisLeftX], state.Axes[glfw.AxisLeftY])
		analogue.RightX, analogue.RightY = stick(state.Axes[glfw.AxisRightX], state.Axes[glfw.AxisRightY])
		analogue.LeftTrigger = float64(state.Axes[glfw.AxisLeftTrigger]+1) / 2
		analogue.RightTrigger = float64(state.Axes[glfw.AxisRightTrigger]+1) / 2
	}
	*d.span.GamepadOf(player) = analogue
	d.set(d.pad.leftTrigger.Of(player), analogue.LeftTrigger > triggerPress)
	d.set(d.pad.rightTrigger.Of(player), analogue.RightTrigger > triggerPress)
	for button, key := range d.pad.buttons {
		d.set(key.Of(player), state != nil && state.Buttons[button] == glfw.Press)
	}
}

// stick maps a stick's travel beyond the dead zone onto the unit disc, with +Y forward.
func stick(right, back float32) (x, y float64) {
	travel := math.Hypot(float64(right), float64(back))
	if travel <= deadZone {
		return 0, 0
	}
	scale := (min(travel, 1) - deadZone) / (1 - deadZone) / travel
	return float64(right) * scale, float64(-back) * scale
}
