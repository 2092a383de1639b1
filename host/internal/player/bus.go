package player

import (
	"math"
	"slices"
	"strconv"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
)

const (
	// lookUnit is a unit of look in radians, about 0.172°. A pixel of the mouse is one.
	lookUnit = 0.003
	// heldLookRate is the units a second of an arrow key, or of a stick at its rim.
	heldLookRate = 600
	// rim is how far the movement stick must be pushed to sprint.
	rim = 0.95
)

var (
	arrows     = keySet("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown")
	leftButton = keySet("Mouse0")
	escape     = keysByCode["Escape"]
	heldLook   = protocol.Action{
		Negative: keySet("ArrowLeft"), Positive: keySet("ArrowRight"), Back: keySet("ArrowDown"), Forward: keySet("ArrowUp"),
		Analog: []string{"right_stick"},
	}
)

// button is one that every scene has: its id as an authored action, and the project's action that it follows.
type button struct {
	bit        protocol.BusButtons
	id, action string
}

var buttons = [...]button{
	{protocol.BusJump, "jump", "jump"}, {protocol.BusPrimaryFire, "primary_fire", "fire"},
	{protocol.BusCrouch, "crouch", "crouch"}, {protocol.BusSprint, "", "sprint"},
}

// controls is a PlayerControls, read.
type controls struct {
	node    world.Node
	actions []authoredAction
	// claimed holds every key that an action has, which no other button then gets from the project.
	claimed        protocol.Keys
	mouseLook      bool
	scaleX, scaleY float64
}

type authoredAction struct {
	keys protocol.Keys
	// mirrors is the button that a reserved id stands for, or 0.
	mirrors protocol.BusButtons
}

func readControls(node world.Node, fields decl.Values) controls {
	signed := func(invert string) float64 {
		if fields.Get(invert).Bool() {
			return -fields.Get("sensitivity").Number()
		}
		return fields.Get("sensitivity").Number()
	}
	read := controls{node: node, mouseLook: fields.Get("mouseLook").Bool(), scaleX: signed("invertX"), scaleY: signed("invertY")}
	for place, given := range fields.Tables("actions") {
		var action authoredAction
		if reserved := slices.IndexFunc(buttons[:], func(b button) bool { return b.id == given.Get("id").Text() }); reserved >= 0 {
			action.mirrors = buttons[reserved].bit
		}
		for _, code := range given.Get("keys").Items() {
			action.keys.Set(keysByCode[code.Text()], true)
		}
		if action.keys == (protocol.Keys{}) && action.mirrors == 0 {
			action.keys = keySet("Digit" + strconv.Itoa(place+1))
		}
		read.claimed = union(read.claimed, action.keys)
		read.actions = append(read.actions, action)
	}
	return read
}

// pointer is the mouse's part in the look.
type pointer struct {
	captured bool
	// swallowing says that the click which captured it is still down.
	swallowing bool
	// deltaX and deltaY are its share of this frame's look.
	deltaX, deltaY float64
}

// Captured reports whether mouse look has the pointer.
func (p *Player) Captured() bool {
	return p.pointer.captured
}

// Read gives a frame's input its bus. The project's actions are as they are bound now.
func (p *Player) Read(input *protocol.Input, actions []protocol.Action, seconds float64, paused bool) {
	p.catchUp()
	// A tap that is over within the frame counts as held for it.
	down := p.followPointer(input, union(input.Held, input.Pressed), paused)
	bus := protocol.Bus{Controls: p.controls.node}
	devices := protocol.Controls{Held: without(down, arrows), Gamepad: input.Gamepad}
	if place := protocol.FindAction(actions, "move"); place >= 0 {
		bus.MoveX, bus.MoveY = actions[place].Axes(&devices, seconds)
	}
	devices.Held = down
	right, up := heldLook.Axes(&devices, seconds)
	bus.LookAxisX, bus.LookAxisY = right, 0-up
	if !paused {
		bus.LookDeltaX = p.pointer.deltaX + bus.LookAxisX*heldLookRate*seconds*p.controls.scaleX
		bus.LookDeltaY = p.pointer.deltaY + bus.LookAxisY*heldLookRate*seconds*p.controls.scaleY
	}
	p.controls.press(&bus, down, actions)
	if math.Hypot(input.Gamepad.LeftX, input.Gamepad.LeftY) >= rim {
		bus.Held |= protocol.BusSprint
	}
	input.Bus, p.bus = bus, bus
}

// followPointer captures and frees the mouse, and returns the keys without the click that captured it.
func (p *Player) followPointer(input *protocol.Input, down protocol.Keys, paused bool) protocol.Keys {
	mouse := &p.pointer
	mouse.deltaX, mouse.deltaY = 0, 0
	mouse.swallowing = mouse.swallowing && input.Held.Has(protocol.MouseLeft) && !input.Pressed.Has(protocol.MouseLeft)
	switch {
	case !p.controls.mouseLook || paused || input.Pressed.Has(escape):
		mouse.captured = false
	case mouse.captured:
		mouse.deltaX, mouse.deltaY = input.MouseDeltaX*p.controls.scaleX, input.MouseDeltaY*p.controls.scaleY
	case input.Pressed.Has(protocol.MouseLeft):
		mouse.captured, mouse.swallowing = true, true
	}
	if mouse.swallowing {
		return without(down, leftButton)
	}
	return down
}

func (c *controls) press(bus *protocol.Bus, down protocol.Keys, actions []protocol.Action) {
	for _, each := range buttons {
		if place := protocol.FindAction(actions, each.action); place >= 0 && overlap(down, without(actions[place].Keys, c.claimed)) {
			bus.Held |= each.bit
		}
	}
	for place, action := range c.actions {
		if overlap(down, action.keys) || bus.Held&action.mirrors != 0 {
			bus.Actions |= 1 << place
			bus.Held |= action.mirrors
		}
	}
}
