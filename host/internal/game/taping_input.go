package game

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/gui"
	"github.com/bulkhead-engine/bulkhead/host/internal/replay"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// The limits on a recorded frame's input.
const (
	largestReading = 1e9
	mostTypedBytes = 1 << 20
	longestSide    = 1 << 16
	highestDensity = 64.0
)

// surroundings is what a frame takes from its window beside the input.
type surroundings struct {
	screen      gui.Screen
	mouseLocked bool
}

// pollInput fills the frame's input from the window or the recording. It reports false if the frame has none.
func (g *Game) pollInput() (around surroundings, polled bool) {
	tape, topic := g.Tape(), gameTopic("input")
	if g.screen != nil {
		var live protocol.Input
		if g.screen.takeInput(&live); !tape.Replaying() {
			g.frameInput = live
			around = surroundings{g.measureScreen(), g.screen.mouseLocked}
			if tape.Recording() {
				tape.Note(topic, encodeInput(&live, around))
			}
			return around, true
		}
	}
	data, found := tape.Take(topic)
	if !found {
		return around, false
	}
	input, around, sound := decodeInput(data)
	if !sound {
		tape.Refuse(topic)
		return around, false
	}
	g.frameInput = input
	return around, true
}

// readings lists the numbers that a window gives, in the order of the file.
func readings(input *protocol.Input, screen *gui.Screen) []*float64 {
	pad := &input.Gamepad
	return []*float64{
		&input.MouseX, &input.MouseY, &input.MouseDeltaX, &input.MouseDeltaY, &input.Scroll, &input.Width, &input.Height,
		&pad.LeftX, &pad.LeftY, &pad.RightX, &pad.RightY, &pad.LeftTrigger, &pad.RightTrigger, &screen.Width, &screen.Height, &screen.Density,
	}
}

// otherReadings lists those of the other local players' gamepads, which end a frame's input unless all are at rest.
func otherReadings(input *protocol.Input) (list []*float64) {
	for index := range input.OtherGamepads {
		pad := &input.OtherGamepads[index]
		list = append(list, &pad.LeftX, &pad.LeftY, &pad.RightX, &pad.RightY, &pad.LeftTrigger, &pad.RightTrigger)
	}
	return list
}

func encodeInput(input *protocol.Input, around surroundings) []byte {
	var e wire.Encoder
	wire.PutPlain(&e, &[...]protocol.Keys{input.Held, input.Pressed, input.Released})
	for _, reading := range readings(input, &around.screen) {
		e.Float(*reading)
	}
	e.Bool(around.mouseLocked)
	e.String(input.Typed)
	if input.OtherGamepads != (protocol.Input{}).OtherGamepads {
		for _, reading := range otherReadings(input) {
			e.Float(*reading)
		}
	}
	return e.Bytes()
}

func decodeInput(data []byte) (input protocol.Input, around surroundings, sound bool) {
	d := wire.NewDecoder(data)
	var keys [3]protocol.Keys
	wire.GetPlain(&d, &keys)
	input.Held, input.Pressed, input.Released = keys[0], keys[1], keys[2]
	decodeReadings(&d, readings(&input, &around.screen))
	around.mouseLocked, input.Typed = d.Bool(), d.String()
	if d.More() {
		decodeReadings(&d, otherReadings(&input))
	}
	return input, around, d.Finish() == nil && len(input.Typed) <= mostTypedBytes && plausible(around.screen)
}

func decodeReadings(d *wire.Decoder, into []*float64) {
	for _, reading := range into {
		if *reading = d.Float(); !(math.Abs(*reading) <= largestReading) {
			d.Fail()
		}
	}
}

// plausible keeps a recording from having text drawn at any size. The GUI ignores a screen with no density.
func plausible(screen gui.Screen) bool {
	return max(screen.Width, screen.Height) <= longestSide && (screen.Density == 0 || screen.Density >= 1/highestDensity && screen.Density <= highestDensity)
}

// tapedClipboard records what is pasted. A replay neither reads nor changes the user's clipboard.
type tapedClipboard struct {
	tape  *replay.Tape
	inner gui.Clipboard
}

func (c *tapedClipboard) Clipboard() string {
	text, _ := c.tape.Read(gameTopic("pasted text"), func() []byte { return []byte(c.inner.Clipboard()) })
	return string(text)
}

func (c *tapedClipboard) SetClipboard(text string) {
	if !c.tape.Replaying() {
		c.inner.SetClipboard(text)
	}
}

// useClipboard gives the widgets a clipboard.
func (g *Game) useClipboard(clipboard gui.Clipboard) {
	if tape := g.Tape(); tape != nil {
		clipboard = &tapedClipboard{tape, clipboard}
	}
	g.services.gui.Clipboard = clipboard
}
