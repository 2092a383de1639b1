package bind

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func (b *Bindings) bindInput() {
	input := &b.Pass.Input
	test := func(name string, keys *protocol.Keys, read func(call call, place int) protocol.Key) {
		b.function(name, func(call call) int { return call.result(lua.LBool(keys.Has(read(call, 0)))) })
	}
	test("input.key", &input.Held, call.key)
	test("input.pressed", &input.Pressed, call.key)
	test("input.released", &input.Released, call.key)
	test("input.button", &input.Held, call.button)
	test("input.clicked", &input.Pressed, call.button)
	b.function("input.axis", func(call call) int {
		var direction lua.LNumber
		if input.Held.Has(call.key(0)) {
			direction--
		}
		if input.Held.Has(call.key(1)) {
			direction++
		}
		return call.result(direction)
	})
	b.function("input.typed", func(call call) int { return call.result(lua.LString(input.Typed)) })
	b.function("input.scroll", func(call call) int { return call.result(lua.LNumber(input.Scroll)) })
	b.function("input.mouse", func(call call) int {
		return call.result(lua.LNumber(input.MouseX)) + call.result(lua.LNumber(input.MouseY))
	})
	b.function("input.mouse_delta", func(call call) int {
		return call.result(lua.LNumber(input.MouseDeltaX)) + call.result(lua.LNumber(input.MouseDeltaY))
	})
	b.function("input.lockMouse", func(call call) int { return lockMouse(call, true) })
	b.function("input.unlockMouse", func(call call) int { return lockMouse(call, false) })
	b.function("input.setMouseLocked", func(call call) int { return lockMouse(call, call.flag(0)) })
	b.bindGamepad()
	b.bindActions()
	b.bindScreen()
	b.bindDraw()
}

func (b *Bindings) bindGamepad() {
	pad := &b.Pass.Input.Gamepad
	b.function("input.stick", func(call call) int {
		if call.isLeftSide() {
			return call.numberResults(pad.LeftX, pad.LeftY)
		}
		return call.numberResults(pad.RightX, pad.RightY)
	})
	b.function("input.trigger", func(call call) int {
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

func lockMouse(call call, locked bool) int {
	call.queue(protocol.Command{Kind: protocol.CommandLockMouse, Data: value.Bool(locked)})
	return 0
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
