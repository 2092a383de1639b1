package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func (b *Bindings) bindInput(rights *rights) {
	input := &b.Pass.Input
	b.bindPlayers()
	test := func(name string, keys func(*protocol.Controls) *protocol.Keys, read func(call call, place int) protocol.Key) {
		b.inputFunction(name, func(call call) int { return call.result(lua.LBool(keys(call.controls()).Has(read(call, 0)))) })
	}
	held := func(controls *protocol.Controls) *protocol.Keys { return &controls.Held }
	pressed := func(controls *protocol.Controls) *protocol.Keys { return &controls.Pressed }
	test("input.key", held, call.key)
	test("input.pressed", pressed, call.key)
	test("input.released", func(controls *protocol.Controls) *protocol.Keys { return &controls.Released }, call.key)
	test("input.button", held, call.button)
	test("input.clicked", pressed, call.button)
	b.inputFunction("input.axis", func(call call) int {
		var direction lua.LNumber
		if call.controls().Held.Has(call.key(0)) {
			direction--
		}
		if call.controls().Held.Has(call.key(1)) {
			direction++
		}
		return call.result(direction)
	})
	b.inputFunction("input.typed", func(call call) int { return call.result(lua.LString(input.Typed)) })
	b.inputFunction("input.scroll", func(call call) int { return call.result(lua.LNumber(input.Scroll)) })
	b.inputFunction("input.mouse", func(call call) int {
		return call.result(lua.LNumber(input.MouseX)) + call.result(lua.LNumber(input.MouseY))
	})
	b.inputFunction("input.mouse_delta", func(call call) int {
		return call.result(lua.LNumber(input.MouseDeltaX)) + call.result(lua.LNumber(input.MouseDeltaY))
	})
	lockMouse := func(call call, locked bool) int {
		rights.require(call.thread, protocol.RightScene, "lock or free the pointer")
		call.queue(protocol.Command{Kind: protocol.CommandLockMouse, Data: value.Bool(locked)})
		return 0
	}
	b.inputFunction("input.lockMouse", func(call call) int { return lockMouse(call, true) })
	b.inputFunction("input.unlockMouse", func(call call) int { return lockMouse(call, false) })
	b.inputFunction("input.setMouseLocked", func(call call) int { return lockMouse(call, call.flag(0)) })
	b.bindGamepad()
	b.bindActions()
	b.bindScreen()
	b.bindDraw()
}

func (b *Bindings) bindGamepad() {
	b.inputFunction("input.stick", func(call call) int {
		pad := &call.controls().Gamepad
		if call.isLeftSide() {
			return call.numberResults(pad.LeftX, pad.LeftY)
		}
		return call.numberResults(pad.RightX, pad.RightY)
	})
	b.inputFunction("input.trigger", func(call call) int {
		pad := &call.controls().Gamepad
		if call.isLeftSide() {
			return call.numberResults(pad.LeftTrigger)
		}
		return call.numberResults(pad.RightTrigger)
	})
}

func (c call) isLeftSide() bool {
	side := c.text(0)
	if side != "left" && side != "right" {
		c.refuse(0, `"left" or "right"`)
	}
	return side == "left"
}

func (c call) key(place int) protocol.Key {
	name := c.text(place)
	key, known := protocol.KeyNamed(name)
	if !known {
		vm.Raise(c.thread, "%s: %s is not a key%s; it takes a name in lower case, such as a, 1, f1, space, shift, left or mouse1",
			c.name, vm.Spell(c.argument(place)), decl.DidYouMean(name, protocol.KeyNames()))
	}
	return key
}

func (c call) button(place int) protocol.Key {
	for button := protocol.MouseLeft; button <= protocol.MouseMiddle; button++ {
		if c.argument(place) == lua.LNumber(button) {
			return button
		}
	}
	c.refuse(place, "0 (left), 1 (right) or 2 (middle)")
	return 0
}
