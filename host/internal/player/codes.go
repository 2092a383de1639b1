package player

import (
	"maps"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// irregularCodes pairs each code that follows no rule with its key's name. Left and right modifiers are one key.
const irregularCodes = "Mouse0 mouse1 Mouse1 mouse3 Mouse2 mouse2 Space space Enter enter NumpadEnter enter Escape escape Tab tab " +
	"Backspace backspace Delete delete Insert insert Home home End end PageUp pageup PageDown pagedown CapsLock capslock " +
	"ShiftLeft shift ShiftRight shift ControlLeft ctrl ControlRight ctrl AltLeft alt AltRight alt MetaLeft super MetaRight super " +
	"ArrowLeft left ArrowRight right ArrowUp up ArrowDown down Comma , Period . Slash / Semicolon ; Quote ' Backquote ` " +
	"BracketLeft [ BracketRight ] Backslash \\ Minus - Equal = " +
	"NumpadAdd num+ NumpadSubtract num- NumpadMultiply num* NumpadDivide num/ NumpadDecimal num."

// keysByCode holds the keys by their KeyboardEvent.code, and a gamepad's buttons by their own names.
var keysByCode = func() map[string]protocol.Key {
	keys := map[string]protocol.Key{}
	for key, name := range protocol.KeyNames() {
		if code := regularCode(name); code != "" {
			keys[code] = protocol.Key(key)
		}
	}
	for pair := range slices.Chunk(strings.Fields(irregularCodes), 2) {
		keys[pair[0]], _ = protocol.KeyNamed(pair[1])
	}
	return keys
}()

func regularCode(name string) string {
	last := name[len(name)-1]
	endsInDigit := last >= '0' && last <= '9'
	switch {
	case len(name) == 1 && endsInDigit:
		return "Digit" + name
	case len(name) == 1 && last >= 'a' && last <= 'z':
		return "Key" + strings.ToUpper(name)
	case name[0] == 'f' && endsInDigit:
		return strings.ToUpper(name)
	case strings.HasPrefix(name, "num") && endsInDigit:
		return "Numpad" + string(last)
	case strings.HasPrefix(name, "pad_"):
		return name
	default:
		return ""
	}
}

func codeNames() []string {
	return slices.Sorted(maps.Keys(keysByCode))
}

func keySet(codes ...string) (set protocol.Keys) {
	for _, code := range codes {
		set.Set(keysByCode[code], true)
	}
	return set
}

func union(a, b protocol.Keys) protocol.Keys {
	for word := range a {
		a[word] |= b[word]
	}
	return a
}

func without(a, b protocol.Keys) protocol.Keys {
	for word := range a {
		a[word] &^= b[word]
	}
	return a
}

func overlap(a, b protocol.Keys) bool {
	return without(a, b) != a
}
