package packet

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// MaxCommands is how many commands one Input may repeat.
const MaxCommands = 12

// The fields of a command. Those before firstAnalog are sets of bits, and the rest are as analogs lists them.
const (
	fieldButtons = iota
	fieldActions
	fieldHeld
	fieldPressed  = fieldHeld + keyWords
	fieldReleased = fieldPressed + keyWords
	firstAnalog   = fieldReleased + keyWords
	fieldCount    = firstAnalog + analogCount

	keyWords    = len(protocol.Keys{})
	analogCount = 17
)

// Command is what a player did in one tick. It holds no time and no place, so there is neither to lie about.
type Command struct {
	fields [fieldCount]int64
}

// analog is one reading, how finely it is sent, and the most that it can be either way.
type analog struct {
	reading       *float64
	perUnit, most float64
}

func analogs(steer *protocol.Steer) [analogCount]analog {
	const stick, pixel, radian, farthestLook = 127, 16, 8192, 1 << 14
	bus, pad := &steer.Bus, &steer.Gamepad
	return [...]analog{
		{&bus.MoveX, stick, 1}, {&bus.MoveY, stick, 1}, {&bus.LookAxisX, stick, 1}, {&bus.LookAxisY, stick, 1},
		{&bus.LookDeltaX, pixel, farthestLook}, {&bus.LookDeltaY, pixel, farthestLook},
		{&steer.AimYaw, radian, math.Pi}, {&steer.AimPitch, radian, math.Pi / 2},
		{&steer.MouseDeltaX, pixel, farthestLook}, {&steer.MouseDeltaY, pixel, farthestLook}, {&steer.Scroll, pixel, farthestLook},
		{&pad.LeftX, stick, 1}, {&pad.LeftY, stick, 1}, {&pad.RightX, stick, 1}, {&pad.RightY, stick, 1},
		{&pad.LeftTrigger, stick, 1}, {&pad.RightTrigger, stick, 1},
	}
}

// CommandOf rounds a tick's input as it is sent.
func CommandOf(steer protocol.Steer) (made Command) {
	made.fields[fieldButtons], made.fields[fieldActions] = int64(steer.Bus.Held), int64(steer.Bus.Actions)
	for word := range keyWords {
		made.fields[fieldHeld+word] = int64(steer.Held[word])
		made.fields[fieldPressed+word] = int64(steer.Pressed[word])
		made.fields[fieldReleased+word] = int64(steer.Released[word])
	}
	for place, each := range analogs(&steer) {
		made.fields[firstAnalog+place] = whole(*each.reading * each.perUnit)
	}
	return made
}

// Steer returns the command as a control script reads it. Every reading is held to what a device can give.
func (c *Command) Steer() (steer protocol.Steer) {
	steer.Bus.Held, steer.Bus.Actions = protocol.BusButtons(c.fields[fieldButtons]), uint32(c.fields[fieldActions])
	for word := range keyWords {
		steer.Held[word] = uint64(c.fields[fieldHeld+word])
		steer.Pressed[word] = uint64(c.fields[fieldPressed+word])
		steer.Released[word] = uint64(c.fields[fieldReleased+word])
	}
	for place, each := range analogs(&steer) {
		*each.reading = min(max(float64(c.fields[firstAnalog+place])/each.perUnit, -each.most), each.most)
	}
	if length := geom.V(steer.Bus.MoveX, steer.Bus.MoveY, 0).Length(); length > 1 {
		steer.Bus.MoveX, steer.Bus.MoveY = steer.Bus.MoveX/length, steer.Bus.MoveY/length
	}
	return steer
}

// Merge returns one command for this one and the next, which loses no press and no look.
func (c *Command) Merge(next *Command) Command {
	earlier, later := c.Steer(), next.Steer()
	input := protocol.Input{Controls: earlier.Controls}
	input.Extend(&protocol.Input{Controls: later.Controls})
	later.Controls = input.Controls
	later.Bus.Held |= earlier.Bus.Held
	later.Bus.Actions |= earlier.Bus.Actions
	later.Bus.LookDeltaX += earlier.Bus.LookDeltaX
	later.Bus.LookDeltaY += earlier.Bus.LookDeltaY
	return CommandOf(later)
}

// Held returns the command that follows this one if the player touches nothing.
func (c *Command) Held() Command {
	steer := c.Steer()
	input := protocol.Input{Controls: steer.Controls}
	input.BeginSpan()
	steer.Controls = input.Controls
	steer.Bus.LookDeltaX, steer.Bus.LookDeltaY = 0, 0
	return CommandOf(steer)
}

// Released returns the command that follows this one if the player lets go of everything.
func (c *Command) Released() Command {
	steer := c.Steer()
	return CommandOf(protocol.Steer{AimYaw: steer.AimYaw, AimPitch: steer.AimPitch, Controls: protocol.Controls{Released: steer.Held}})
}

// Input is a player's datagram.
type Input struct {
	// Heard is the highest serial of a snapshot that has arrived. Bit n of Earlier is for the one n+1 before it.
	Heard, Earlier uint64
	// View is the server's tick at which the player sees the others, as of the last command.
	View uint64
	// Last is the number of the last of the commands, which are in order. They count from 1.
	Last     uint64
	Commands []Command
}

// A command is sent as the fields in which it differs from the one before.
func (in *Input) write(e *wire.Encoder) {
	e.Begin(kindInput).Uint(in.Heard)
	e.Uint(^in.Earlier)
	e.Uint(in.View)
	e.Uint(in.Last)
	var before Command
	writeList(e, in.Commands, func(command *Command, e *wire.Encoder) {
		var changed uint64
		for place := range fieldCount {
			if command.fields[place] != before.fields[place] {
				changed |= 1 << place
			}
		}
		e.Uint(changed)
		for place := range fieldCount {
			if changed&(1<<place) != 0 {
				writeSigned(e, command.fields[place]-before.fields[place])
			}
		}
		before = *command
	})
}

func (in *Input) read(d *wire.Decoder) {
	in.Heard, in.Earlier, in.View, in.Last = d.Uint(), ^d.Uint(), d.Uint(), d.Uint()
	count := d.Count(1)
	if count > MaxCommands || uint64(count) > in.Last || in.Last > math.MaxUint32 {
		d.Fail()
		return
	}
	var command Command
	for range count {
		changed := d.Uint()
		require(d, changed>>fieldCount == 0)
		for place := range fieldCount {
			if changed&(1<<place) != 0 {
				command.fields[place] += readSigned(d)
			}
		}
		in.Commands = append(in.Commands, command)
	}
}
