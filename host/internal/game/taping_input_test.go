package game

import (
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/gui"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

func sampleInput() (protocol.Input, surroundings) {
	input := protocol.Input{Typed: "é", Controls: protocol.Controls{MouseX: 3, Scroll: -1, Width: 640, Gamepad: protocol.Gamepad{RightTrigger: 0.5}}}
	input.Released.Set(protocol.MouseRight, true)
	input.GamepadOf(protocol.LocalPlayers).LeftY = -1
	return input, surroundings{gui.Screen{Width: 640, Height: 480, Density: 2}, true}
}

func TestRecordedInputComesBackUnlessNoWindowCouldHaveGivenIt(t *testing.T) {
	input, around := sampleInput()
	if gotInput, gotAround, sound := decodeInput(encodeInput(&input, around)); !sound || gotInput != input || gotAround != around {
		t.Errorf("got %+v, %+v", gotInput, gotAround)
	}
	for index, spoil := range []func(){
		func() { input.MouseDeltaX = math.NaN() },
		func() { input.Gamepad.LeftX = math.Inf(1) },
		func() { input.GamepadOf(2).LeftX = math.NaN() },
		func() { around.screen.Height = 1e6 },
		func() { around.screen.Density = 1e3 },
		func() { around.screen.Density = 1e-300 },
	} {
		input, around = sampleInput()
		spoil()
		if _, _, sound := decodeInput(encodeInput(&input, around)); sound {
			t.Errorf("input %d was accepted", index)
		}
	}
}

func FuzzDecodeInput(f *testing.F) {
	input, around := sampleInput()
	f.Add(encodeInput(&input, around))
	f.Fuzz(func(t *testing.T, data []byte) {
		input, around, sound := decodeInput(data)
		if again, _, _ := decodeInput(encodeInput(&input, around)); sound && again != input {
			t.Errorf("%+v came back as %+v", input, again)
		}
	})
}
