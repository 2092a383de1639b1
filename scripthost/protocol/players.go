package protocol

import "slices"

// LocalPlayers is how many people can play at one machine. They count from 1, and each has a gamepad.
const LocalPlayers = 4

// The gamepad's buttons end keyNames. Those of the other players' gamepads follow, and have no names.
const (
	padKeys     = 16
	firstPadKey = Key(len(keyNames) - padKeys)
)

// Of returns the key that stands for a gamepad's button on one player's gamepad.
func (k Key) Of(player int) Key {
	return k + Key(padKeys*(player-1))
}

// GamepadOf returns the analogue part of a player's gamepad.
func (in *Input) GamepadOf(player int) *Gamepad {
	if player == 1 {
		return &in.Gamepad
	}
	return &in.OtherGamepads[player-2]
}

// SeenBy returns the controls with a player's gamepad in place of the first.
func (in *Input) SeenBy(player int) Controls {
	seen := in.Controls
	seen.Gamepad = *in.GamepadOf(player)
	for _, keys := range [...]*Keys{&seen.Held, &seen.Pressed, &seen.Released} {
		for key := firstPadKey; key < firstPadKey+padKeys; key++ {
			keys.Set(key, keys.Has(key.Of(player)))
		}
	}
	return seen
}

// Of returns the action as one player has it bound. Until they are given
// bindings of their own, those after the first have the first's, on the gamepad only.
func (a Action) Of(player int) Action {
	others := a.Others
	if a.Others = nil; player == 1 {
		return a
	}
	if len(others) > 0 {
		return others[player-2]
	}
	for _, keys := range [...]*Keys{&a.Keys, &a.Negative, &a.Positive, &a.Back, &a.Forward} {
		for key := range firstPadKey {
			keys.Set(key, false)
		}
	}
	a.Analog = slices.DeleteFunc(slices.Clone(a.Analog), func(source string) bool { return source == "mouse" || source == "scroll" })
	return a
}

// With returns the action with one player's bindings replaced, and the others' as they were.
func (a Action) With(player int, bound Action) Action {
	all := make([]Action, LocalPlayers)
	for index := range all {
		all[index] = a.Of(index + 1)
	}
	all[player-1] = bound
	all[0].Others = all[1:]
	return all[0]
}
