package ui

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"
)

type namedKey struct {
	name     string
	physical glfw.Key
	key      imgui.Key
}

func namedKeys() []namedKey {
	keys := []namedKey{
		{"Tab", glfw.KeyTab, imgui.KeyTab}, {"Space", glfw.KeySpace, imgui.KeySpace},
		{"Enter", glfw.KeyEnter, imgui.KeyEnter}, {"Escape", glfw.KeyEscape, imgui.KeyEscape},
		{"Left", glfw.KeyLeft, imgui.KeyLeftArrow}, {"Right", glfw.KeyRight, imgui.KeyRightArrow},
		{"Up", glfw.KeyUp, imgui.KeyUpArrow}, {"Down", glfw.KeyDown, imgui.KeyDownArrow},
		{"PageUp", glfw.KeyPageUp, imgui.KeyPageUp}, {"PageDown", glfw.KeyPageDown, imgui.KeyPageDown},
		{"Home", glfw.KeyHome, imgui.KeyHome}, {"End", glfw.KeyEnd, imgui.KeyEnd},
		{"Insert", glfw.KeyInsert, imgui.KeyInsert}, {"Delete", glfw.KeyDelete, imgui.KeyDelete},
		{"Backspace", glfw.KeyBackspace, imgui.KeyBackspace}, {"Menu", glfw.KeyMenu, imgui.KeyMenu},
		{"'", glfw.KeyApostrophe, imgui.KeyApostrophe}, {",", glfw.KeyComma, imgui.KeyComma},
		{"-", glfw.KeyMinus, imgui.KeyMinus}, {".", glfw.KeyPeriod, imgui.KeyPeriod},
		{"/", glfw.KeySlash, imgui.KeySlash}, {";", glfw.KeySemicolon, imgui.KeySemicolon},
		{"=", glfw.KeyEqual, imgui.KeyEqual}, {`\`, glfw.KeyBackslash, imgui.KeyBackslash},
		{"[", glfw.KeyLeftBracket, imgui.KeyLeftBracket}, {"]", glfw.KeyRightBracket, imgui.KeyRightBracket},
		{"`", glfw.KeyGraveAccent, imgui.KeyGraveAccent}, {"", glfw.KeyKPEnter, imgui.KeyKeypadEnter},
		{"", glfw.KeyLeftControl, imgui.KeyLeftCtrl}, {"", glfw.KeyRightControl, imgui.KeyRightCtrl},
		{"", glfw.KeyLeftShift, imgui.KeyLeftShift}, {"", glfw.KeyRightShift, imgui.KeyRightShift},
		{"", glfw.KeyLeftAlt, imgui.KeyLeftAlt}, {"", glfw.KeyRightAlt, imgui.KeyRightAlt},
		{"", glfw.KeyLeftSuper, imgui.KeyLeftSuper}, {"", glfw.KeyRightSuper, imgui.KeyRightSuper},
	}
	for letter := range 26 {
		keys = append(keys, namedKey{string(rune('A' + letter)), glfw.KeyA + glfw.Key(letter), imgui.KeyA + imgui.Key(letter)})
	}
	for digit := range 10 {
		keys = append(keys,
			namedKey{strconv.Itoa(digit), glfw.Key0 + glfw.Key(digit), imgui.Key0 + imgui.Key(digit)},
			namedKey{"Num" + strconv.Itoa(digit), glfw.KeyKP0 + glfw.Key(digit), imgui.KeyKeypad0 + imgui.Key(digit)})
	}
	for row := range 12 {
		keys = append(keys, namedKey{"F" + strconv.Itoa(row+1), glfw.KeyF1 + glfw.Key(row), imgui.KeyF1 + imgui.Key(row)})
	}
	return keys
}

func keyboard() map[glfw.Key]imgui.Key {
	keys := map[glfw.Key]imgui.Key{}
	for _, key := range namedKeys() {
		keys[key.physical] = key.key
	}
	return keys
}

// printedOn returns the Latin letter that the user's layout puts on a key, or else
// the key by its place. Ctrl+Z is then under the Z of a German or French keyboard too.
func printedOn(physical glfw.Key, scancode int, byPlace imgui.Key) imgui.Key {
	if physical > glfw.KeySpace && physical <= glfw.KeyGraveAccent {
		if name := glfw.GetKeyName(physical, scancode); len(name) == 1 && name[0] >= 'a' && name[0] <= 'z' {
			return imgui.KeyA + imgui.Key(name[0]-'a')
		}
	}
	return byPlace
}

// ParseChord reads a shortcut such as "Ctrl+Shift+S", in any case.
func ParseChord(text string) (imgui.KeyChord, error) {
	modifiers := map[string]imgui.Key{"ctrl": imgui.ModCtrl, "shift": imgui.ModShift, "alt": imgui.ModAlt, "super": imgui.ModSuper}
	parts := strings.Split(strings.ToLower(text), "+")
	var chord imgui.Key
	for _, part := range parts[:len(parts)-1] {
		if modifiers[part] == 0 {
			return 0, fmt.Errorf("the shortcut %q is not accepted; before its key it takes Ctrl, Shift, Alt and Super", text)
		}
		chord |= modifiers[part]
	}
	for _, key := range namedKeys() {
		if key.name != "" && strings.EqualFold(key.name, parts[len(parts)-1]) {
			return imgui.KeyChord(chord | key.key), nil
		}
	}
	return 0, fmt.Errorf("the shortcut %q does not end in the name of a key", text)
}
