package bind_test

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rig"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

func TestInputReadsThePass(t *testing.T) {
	game := rig.New(t, protocol.Config{})
	game.Scripted("s", `
		log(input.key("a"), input.pressed("a"), input.released("d"), input.axis("a", "d"), input.axis("d", "a"), input.axis("a", "a"))
		log(input.button(1), input.clicked(1), input.pressed("mouse2"), input.typed(), input.scroll(), input.mouse())
		log(input.mouse_delta())
		input.lockMouse()
		input.unlockMouse()`)
	input := &game.Next.Input
	*input = protocol.Input{Typed: "é", Controls: protocol.Controls{MouseX: 1, MouseY: 2, MouseDeltaX: 3, MouseDeltaY: 4, Scroll: 5}}
	left, _ := protocol.KeyNamed("a")
	right, _ := protocol.KeyNamed("d")
	input.Held.Set(left, true)
	input.Released.Set(right, true)
	input.Pressed.Set(protocol.MouseRight, true)
	game.Frames(1)
	game.Expect("true false true -1 1 0", "false true true é 5 1 2", "3 4")
	if commands := game.Result.Commands; len(commands) != 2 || !commands[0].Data.Bool() || commands[1].Data.Bool() {
		t.Errorf("the commands are %v", commands)
	}
}

func TestUnknownKeysAndButtonsAreRefused(t *testing.T) {
	expectRefusals(t, protocol.Config{}, map[string]string{
		`input.key("Space")`: "\"Space\" is not a key (did you mean `space`?)",
		`input.button(3)`:    "0 (left), 1 (right) or 2 (middle)",
	})
}

func TestLockingThePointerTakesTheRightToChangeTheWindow(t *testing.T) {
	expectRefusals(t, protocol.Config{Group: "mods", Allow: []string{protocol.RightWorld}}, map[string]string{`input.lockMouse()`: `does not list "scene"`})
}
