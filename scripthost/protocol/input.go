package protocol

import "slices"

// Key is a physical key or a mouse button: its place in [KeyNames].
type Key uint8

var keyNames = [...]string{
	"mouse1", "mouse2", "mouse3",
	"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
	"n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
	"0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
	"f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
	"space", "enter", "escape", "tab", "backspace", "delete", "insert", "home", "end", "pageup", "pagedown",
	"shift", "ctrl", "alt", "super", "capslock", "left", "right", "up", "down",
	",", ".", "/", ";", "'", "`", "[", "]", `\`, "-", "=",
	"num0", "num1", "num2", "num3", "num4", "num5", "num6", "num7", "num8", "num9",
	"num+", "num-", "num*", "num/", "num.",
	"pad_a", "pad_b", "pad_x", "pad_y", "pad_lb", "pad_rb", "pad_back", "pad_start", "pad_ls", "pad_rs",
	"pad_up", "pad_right", "pad_down", "pad_left", "pad_lt", "pad_rt",
}

// The mouse buttons.
const (
	MouseLeft Key = iota
	MouseRight
	MouseMiddle
)

// KeyNames lists every key, mouse button and gamepad button as Lua names it.
func KeyNames() []string {
	return slices.Clone(keyNames[:])
}

// KeyNamed returns the key with that name.
func KeyNamed(name string) (Key, bool) {
	index := slices.Index(keyNames[:], name)
	return Key(index), index >= 0
}

// Keys is a set of keys.
type Keys [4]uint64

// Has reports whether the key is in the set.
func (k *Keys) Has(key Key) bool {
	return k[key/64]&(1<<(key%64)) != 0
}

// Set adds the key to the set or takes it out.
func (k *Keys) Set(key Key, on bool) {
	k[key/64] &^= 1 << (key % 64)
	if on {
		k[key/64] |= 1 << (key % 64)
	}
}

// Gamepad is the analogue part of a gamepad. Sticks run from -1 to 1,
// with +Y forward, and triggers from 0 to 1.
type Gamepad struct {
	LeftX, LeftY, RightX, RightY float64
	LeftTrigger, RightTrigger    float64
}

// Controls is the part of Input that is only numbers.
type Controls struct {
	// Held is what is down now. Pressed and Released are what went down or up
	// during the span, which for a quick tap is both.
	Held, Pressed, Released Keys
	// MouseX and MouseY are in pixels from the top left of the window.
	MouseX, MouseY float64
	// MouseDeltaX, MouseDeltaY and Scroll are sums over the span.
	MouseDeltaX, MouseDeltaY, Scroll float64
	Gamepad                          Gamepad
	// Width and Height are the window's size in pixels, or 0 with no window.
	Width, Height float64
	// Bus is the frame's, also in its ticks.
	Bus Bus
}

// Input is what the player did over one span of time: a frame or a tick.
type Input struct {
	Controls
	Typed string
	// OtherGamepads are those of the local players after the first.
	OtherGamepads [LocalPlayers - 1]Gamepad
}

// BeginSpan forgets the edges and sums, and keeps what is held.
func (in *Input) BeginSpan() {
	*in = Input{OtherGamepads: in.OtherGamepads, Controls: Controls{
		Held: in.Held, MouseX: in.MouseX, MouseY: in.MouseY, Gamepad: in.Gamepad, Width: in.Width, Height: in.Height, Bus: in.Bus,
	}}
}

// Extend lengthens the span by the one that followed it.
func (in *Input) Extend(next *Input) {
	earlier := *in
	*in = *next
	for word := range in.Held {
		in.Pressed[word] |= earlier.Pressed[word]
		in.Released[word] |= earlier.Released[word]
	}
	in.MouseDeltaX += earlier.MouseDeltaX
	in.MouseDeltaY += earlier.MouseDeltaY
	in.Scroll += earlier.Scroll
	in.Typed = earlier.Typed + next.Typed
}
