package bind

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// pushed is how far along an axis a stick must be for that direction's boolean. A diagonal of keys is 0.71.
const pushed = 0.3

// busView is the table `input` of object style.
type busView struct {
	fields, actions *vm.Library
	// shown is what the fields hold.
	shown protocol.Bus
}

func (o *objectStyle) bindBus() {
	o.bus.fields = o.libraries["input"][0]
	var actions lua.LValue
	o.bus.actions, actions = o.State.PrivateLibrary("input.actions")
	o.bus.fields.Set("actions", actions)
	o.bus.setFields(&o.bus.shown)
	o.Scheduler.Room.OnSteer = append(o.Scheduler.Room.OnSteer, o.showSteer)
	// The aim comes only with a room's commands.
	for _, name := range append(o.bus.fields.Names(), "aimYaw", "aimPitch") {
		o.declared.claim("input." + name)
	}
}

func (v *busView) setFields(bus *protocol.Bus) {
	axis := func(name, negative, positive string, reading float64) {
		v.fields.Set(name, lua.LNumber(reading))
		v.fields.Set(negative, lua.LBool(reading < -pushed))
		v.fields.Set(positive, lua.LBool(reading > pushed))
	}
	axis("moveAxisX", "moveLeft", "moveRight", bus.MoveX)
	axis("moveAxisY", "moveBackward", "moveForward", bus.MoveY)
	axis("lookAxisX", "lookLeft", "lookRight", bus.LookAxisX)
	axis("lookAxisY", "lookUp", "lookDown", bus.LookAxisY)
	v.fields.Set("lookDeltaX", lua.LNumber(bus.LookDeltaX))
	v.fields.Set("lookDeltaY", lua.LNumber(bus.LookDeltaY))
	v.fields.Set("jump", lua.LBool(bus.Held&protocol.BusJump != 0))
	v.fields.Set("primaryFire", lua.LBool(bus.Held&protocol.BusPrimaryFire != 0))
	v.fields.Set("crouch", lua.LBool(bus.Held&protocol.BusCrouch != 0))
	v.fields.Set("moveSprint", lua.LBool(bus.Held&protocol.BusSprint != 0))
}

// showSteer brings the table up to date with a command, or with its end. It keeps nothing of the command before, which may be another player's.
func (o *objectStyle) showSteer() {
	if !o.used {
		return
	}
	yaw, pitch := lua.LNil, lua.LNil
	if steer := o.Scheduler.Steer(); steer != nil && steer.Flags&protocol.SteerCommanded != 0 {
		yaw, pitch = lua.LNumber(steer.AimYaw), lua.LNumber(steer.AimPitch)
	}
	o.bus.fields.Set("aimYaw", yaw)
	o.bus.fields.Set("aimPitch", pitch)
	// No node has this handle, so the actions start afresh.
	o.bus.shown.Controls.Generation = math.MaxUint32
	o.showBus()
}

// showBus brings the table up to date with the pass.
func (o *objectStyle) showBus() {
	view, bus := &o.bus, &o.Pass.Input.Bus
	if *bus == view.shown {
		return
	}
	view.setFields(bus)
	var released lua.LValue = lua.LFalse
	if bus.Controls != view.shown.Controls {
		released = lua.LNil
	}
	for _, id := range view.actions.Names() {
		view.actions.Set(id, released)
	}
	view.shown = *bus
	if !o.World.Alive(bus.Controls) {
		return
	}
	controls, _ := o.World.Record(bus.Controls).Component(protocol.ControlsComponent)
	for place, action := range controls.Get("actions").Items() {
		if bus.Actions&(1<<place) != 0 {
			view.actions.Set(action.Get("id").Text(), lua.LTrue)
		}
	}
}
