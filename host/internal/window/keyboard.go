//go:build cgo

package window

import (
	"strconv"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// keyboard maps GLFW's keys to the engine's. Both name a key for its place on a
// US keyboard, whatever the layout prints there.
func keyboard() map[glfw.Key]protocol.Key {
	names := map[glfw.Key]string{
		glfw.KeySpace: "space", glfw.KeyEnter: "enter", glfw.KeyKPEnter: "enter", glfw.KeyEscape: "escape",
		glfw.KeyTab: "tab", glfw.KeyBackspace: "backspace", glfw.KeyDelete: "delete", glfw.KeyInsert: "insert",
		glfw.KeyHome: "home", glfw.KeyEnd: "end", glfw.KeyPageUp: "pageup", glfw.KeyPageDown: "pagedown",
		glfw.KeyLeftShift: "shift", glfw.KeyRightShift: "shift", glfw.KeyLeftControl: "ctrl", glfw.KeyRightControl: "ctrl",
		glfw.KeyLeftAlt: "alt", glfw.KeyRightAlt: "alt", glfw.KeyLeftSuper: "super", glfw.KeyRightSuper: "super",
		glfw.KeyCapsLock: "capslock", glfw.KeyLeft: "left", glfw.KeyRight: "right", glfw.KeyUp: "up", glfw.KeyDown: "down",
		glfw.KeyComma: ",", glfw.KeyPeriod: ".", glfw.KeySlash: "/", glfw.KeySemicolon: ";", glfw.KeyApostrophe: "'",
		glfw.KeyGraveAccent: "`", glfw.KeyLeftBracket: "[", glfw.KeyRightBracket: "]", glfw.KeyBackslash: `\`,
		glfw.KeyMinus: "-", glfw.KeyEqual: "=",
		glfw.KeyKPAdd: "num+", glfw.KeyKPSubtract: "num-", glfw.KeyKPMultiply: "num*", glfw.KeyKPDivide: "num/",
		glfw.KeyKPDecimal: "num.",
	}
	for letter := 'a'; letter <= 'z'; letter++ {
		names[glfw.KeyA+glfw.Key(letter-'a')] = string(letter)
	}
	for digit := range 10 {
		names[glfw.Key0+glfw.Key(digit)] = strconv.Itoa(digit)
		names[glfw.KeyKP0+glfw.Key(digit)] = "num" + strconv.Itoa(digit)
	}
	for number := 1; number <= 12; number++ {
		names[glfw.KeyF1+glfw.Key(number-1)] = "f" + strconv.Itoa(number)
	}

	keys := make(map[glfw.Key]protocol.Key, len(names))
	for physical, name := range names {
		keys[physical] = keyNamed(name)
	}
	return keys
}

func keyNamed(name string) protocol.Key {
	key, found := protocol.KeyNamed(name)
	if !found {
		panic("window: the protocol has no key named " + name)
	}
	return key
}
