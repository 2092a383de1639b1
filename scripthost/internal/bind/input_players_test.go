package bind_test

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rig"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

func press(input *protocol.Input, name string, player int) {
	key, _ := protocol.KeyNamed(name)
	input.Held.Set(key.Of(player), true)
	input.Pressed.Set(key.Of(player), true)
}

func TestEachLocalPlayerHasOneGamepadAndOnlyTheFirstActsByKeyboardAndMouse(t *testing.T) {
	for _, share := range []protocol.Share{{}, {Workers: 1}} {
		game := rig.New(t, protocol.Config{Share: share})
		game.Scripted("s", `
			for _, who in ipairs({ input, input.player(1), input.player(2), input.player(4) }) do
				log(who.action("jump"), who.justPressed("crouch"), who.key("pad_b"), who.key("space"), who.axis1("zoom"), who.trigger("left"), who.axis2("move"))
			end`)
		input := &game.Next.Input
		press(input, "space", 1)
		press(input, "pad_b", 2)
		press(input, "pad_a", 4)
		input.Scroll, input.GamepadOf(2).LeftY, input.GamepadOf(4).LeftTrigger = 1, -0.5, 0.25
		game.Frames(1)
		game.Expect("true false false true 1 0 0 0", "true false false true 1 0 0 0", "false true true true 0 0 0 -0.5", "true false false true 0 0.25 0 0")
	}
}

func TestLocalPlayersBufferTheirOwnPressesAndShareContexts(t *testing.T) {
	game := rig.New(t, protocol.Config{TickRate: 1 / rig.Step})
	game.Scripted("s", `
		local second = input.player(2)
		second.heldSecs("jump")
		function update()
			if not input.pressed("q") then return end
			log(second.heldSecs("jump"), input.consume("jump"), input.buffered("jump", 9), second.buffered("jump", 9))
			input.pushContext("menu")
			log(second.action("jump"), second.buffered("jump", 9))
		end`)
	input := &game.Next.Input
	press(input, "pad_a", 1)
	press(input, "pad_a", 2)
	game.Frames(1)
	input.BeginSpan()
	press(input, "q", 1)
	game.Frames(1)
	game.Expect("0.25 true false true", "false false")
}

func TestWrongUsesOfLocalPlayersAreRefused(t *testing.T) {
	expectRefusals(t, protocol.Config{}, map[string]string{
		`input.player(0)`:              "`number = 0` is not accepted; it takes a whole number from 1 to 4",
		`input.player(1.5)`:            "from 1 to 4",
		`input.player("2")`:            "from 1 to 4",
		`input.player(2).action = nil`: "read-only",
	})
	expectRefusals(t, protocol.Config{Share: protocol.Share{Workers: 1}}, map[string]string{`input.player(2).buffered("jump", 1)`: "has `workers`"})
}
