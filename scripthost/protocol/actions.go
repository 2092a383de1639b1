package protocol

import (
	"math"
	"strings"
)

// MaxActions is how many named controls a project may have, the built-in ones included.
const MaxActions = 64

// ActionKind says what an action reads as.
type ActionKind uint8

// The kinds of action.
const (
	// ActionButton is held or not.
	ActionButton ActionKind = iota
	// ActionAxis1 runs from -1 to 1.
	ActionAxis1
	// ActionAxis2 is a point in the unit disc, with +Y forward.
	ActionAxis2
)

// mouseFullSpeed is the pointer's speed, in pixels a second, that reads as a stick pushed all the way.
const mouseFullSpeed = 2000

// Action is a named control.
type Action struct {
	// Name is in lower case.
	Name string
	Kind ActionKind
	// Keys hold a button.
	Keys Keys
	// Negative and Positive move an axis along X, and Back and Forward along Y.
	Negative, Positive, Back, Forward Keys
	// Analog holds names from [AnalogNames], whose readings add to the keys'.
	Analog []string
	// DeadZone is the share of a stick's or a trigger's travel that reads as rest. It is below 1.
	DeadZone float64
	// Others is empty, or holds the action for each local player after the first. Read it with [Action.Of].
	Others []Action `json:",omitempty"`
}

// AnalogNames lists what can move an axis of that kind, beside keys.
func AnalogNames(kind ActionKind) []string {
	if kind == ActionAxis2 {
		return []string{"left_stick", "right_stick", "mouse"}
	}
	return []string{"left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger", "triggers", "scroll"}
}

// DefaultActions returns the controls that every project starts with.
func DefaultActions() []Action {
	keys := func(names string) (set Keys) {
		for name := range strings.FieldsSeq(names) {
			key, _ := KeyNamed(name)
			set.Set(key, true)
		}
		return set
	}
	return []Action{
		{Name: "jump", Keys: keys("space pad_a")},
		{Name: "fire", Keys: keys("mouse1 pad_rt")},
		{Name: "interact", Keys: keys("e pad_x")},
		{Name: "sprint", Keys: keys("shift pad_ls")},
		{Name: "crouch", Keys: keys("c pad_b")},
		{Name: "pause", Keys: keys("escape pad_start")},
		{
			Name: "move", Kind: ActionAxis2, Analog: []string{"left_stick"},
			Negative: keys("a left"), Positive: keys("d right"), Back: keys("s down"), Forward: keys("w up"),
		},
		{Name: "look", Kind: ActionAxis2, Analog: []string{"right_stick", "mouse"}},
		{Name: "zoom", Kind: ActionAxis1, Analog: []string{"scroll"}, Negative: keys("pad_down"), Positive: keys("pad_up")},
	}
}

// FindAction returns the place of the action with that name in any case, or -1.
func FindAction(actions []Action, name string) int {
	for index := range actions {
		if strings.EqualFold(actions[index].Name, name) {
			return index
		}
	}
	return -1
}

// ButtonState is what a button did over one span. A quick tap is both pressed and released.
type ButtonState struct {
	Held, Pressed, Released bool
}

// Button reads the action as a button. It needs no earlier span, so it is right
// whichever passes were skipped. While one key stays down, the others make no edges.
func (a *Action) Button(controls *Controls) ButtonState {
	var held, pressed, released, steady uint64
	for word, bound := range a.Keys {
		held |= bound & controls.Held[word]
		pressed |= bound & controls.Pressed[word]
		released |= bound & controls.Released[word]
		steady |= bound & controls.Held[word] &^ controls.Pressed[word]
	}
	return ButtonState{Held: held != 0, Pressed: pressed != 0 && steady == 0, Released: released != 0 && steady == 0}
}

// Axes reads the action as a point in the unit disc, over a span of that many
// seconds. A reading that is not finite counts as rest.
func (a *Action) Axes(controls *Controls, seconds float64) (x, y float64) {
	x = a.Positive.push(&controls.Held) - a.Negative.push(&controls.Held)
	y = a.Forward.push(&controls.Held) - a.Back.push(&controls.Held)
	for _, source := range a.Analog {
		if moreX, moreY := a.analog(source, controls, seconds); math.Hypot(moreX, moreY) < math.Inf(1) {
			x += moreX
			y += moreY
		}
	}
	length := max(math.Hypot(x, y), 1)
	return x / length, y / length
}

// push is 1 if any of the keys is held, and otherwise 0.
func (k *Keys) push(held *Keys) float64 {
	for word := range k {
		if k[word]&held[word] != 0 {
			return 1
		}
	}
	return 0
}

func (a *Action) analog(source string, controls *Controls, seconds float64) (x, y float64) {
	pad := &controls.Gamepad
	switch source {
	case "mouse":
		return controls.MouseDeltaX / (mouseFullSpeed * seconds), -controls.MouseDeltaY / (mouseFullSpeed * seconds)
	case "scroll":
		return controls.Scroll, 0
	case "left_stick":
		x, y = pad.LeftX, pad.LeftY
	case "right_stick":
		x, y = pad.RightX, pad.RightY
	case "left_x":
		x = pad.LeftX
	case "left_y":
		x = pad.LeftY
	case "right_x":
		x = pad.RightX
	case "right_y":
		x = pad.RightY
	case "left_trigger":
		x = pad.LeftTrigger
	case "right_trigger":
		x = pad.RightTrigger
	case "triggers":
		x = pad.RightTrigger - pad.LeftTrigger
	}
	travel := math.Hypot(x, y)
	if travel <= a.DeadZone {
		return 0, 0
	}
	scale := (travel - a.DeadZone) / (1 - a.DeadZone) / travel
	return x * scale, y * scale
}
