package codeview

import (
	"strings"
	"unicode"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/text"
)

const ctrl, shift, alt = imgui.ModCtrl, imgui.ModShift, imgui.ModAlt

// Take reports whether a key is pressed or repeats with just the given modifiers,
// as in imgui.ModCtrl|imgui.KeyS. If so, nothing else sees it in this frame.
func Take(chord imgui.Key) bool {
	key := chord &^ imgui.ModMask
	if !imgui.IsKeyPressedBool(key) || imgui.Key(imgui.CurrentIO().KeyMods()) != chord&imgui.ModMask {
		return false
	}
	imgui.InternalSetKeyOwnerV(key, 0, imgui.InputFlags(imgui.InputFlagsLockThisFrame))
	return true
}

// TakeEnter is [Take] for either Enter key.
func TakeEnter(modifiers imgui.Key) bool {
	return Take(modifiers|imgui.KeyEnter) || Take(modifiers|imgui.KeyKeypadEnter)
}

func (v *View) heedKeyboard(keys bool) {
	// ImGui then keeps characters and keys in order, and the shell leaves its shortcuts alone.
	ime := imgui.CurrentContext().PlatformImeData()
	ime.SetWantTextInput(true)
	imgui.CurrentContext().SetPlatformImeData(ime)

	revision, cursor := v.Buffer.Revision(), v.Buffer.Cursor()
	if keys {
		if v.BeforeKeys != nil {
			v.BeforeKeys()
		}
		v.takeMotions()
		v.takeEdits()
	}
	if typed := typedText(); typed != "" && !v.ReadOnly {
		v.Buffer.Type(typed)
		v.typed = true
	}
	if revision != v.Buffer.Revision() || cursor != v.Buffer.Cursor() {
		v.reveal = max(v.reveal, nearest)
	}
}

func typedText() string {
	io := imgui.CurrentIO()
	// Some layouts report AltGr as Ctrl and Alt together.
	if io.KeyCtrl() != io.KeyAlt() {
		return ""
	}
	var typed strings.Builder
	for _, character := range io.InputQueueCharacters().Slice() {
		if !unicode.IsControl(rune(character)) {
			typed.WriteRune(rune(character))
		}
	}
	return typed.String()
}

// takeMotion takes a chord with or without Shift.
func takeMotion(chord imgui.Key) (taken, extend bool) {
	extend = Take(shift | chord)
	return extend || Take(chord), extend
}

func (v *View) takeMotions() {
	for chord, motion := range map[imgui.Key]text.Motion{
		imgui.KeyLeftArrow: text.Left, imgui.KeyRightArrow: text.Right,
		ctrl | imgui.KeyLeftArrow: text.WordLeft, ctrl | imgui.KeyRightArrow: text.WordRight,
		imgui.KeyHome: text.LineStart, imgui.KeyEnd: text.LineEnd,
		ctrl | imgui.KeyHome: text.TextStart, ctrl | imgui.KeyEnd: text.TextEnd,
	} {
		if taken, extend := takeMotion(chord); taken {
			v.Buffer.Move(motion, extend)
		}
	}
	page := max(int(v.size.Y/v.cell.Y)-1, 1)
	for chord, lines := range map[imgui.Key]int{imgui.KeyUpArrow: -1, imgui.KeyDownArrow: 1, imgui.KeyPageUp: -page, imgui.KeyPageDown: page} {
		if taken, extend := takeMotion(chord); taken {
			v.Buffer.MoveLines(lines, extend)
		}
	}
	switch {
	case Take(ctrl | imgui.KeyA):
		v.selectAll()
	case Take(ctrl | imgui.KeyC), Take(ctrl | imgui.KeyInsert):
		v.copy()
	}
}

func (v *View) takeEdits() {
	switch buffer := v.Buffer; {
	case v.ReadOnly:
	case TakeEnter(0), TakeEnter(shift):
		buffer.NewLine()
	case Take(imgui.KeyBackspace), Take(shift | imgui.KeyBackspace):
		buffer.Erase(text.Left)
		v.typed = true
	case Take(imgui.KeyDelete):
		buffer.Erase(text.Right)
	case Take(ctrl | imgui.KeyBackspace):
		buffer.Erase(text.WordLeft)
	case Take(ctrl | imgui.KeyDelete):
		buffer.Erase(text.WordRight)
	case Take(imgui.KeyTab):
		buffer.Indent()
	case Take(shift | imgui.KeyTab):
		buffer.Outdent()
	case Take(ctrl | imgui.KeyZ):
		buffer.Undo()
	case Take(ctrl | imgui.KeyY), Take(ctrl | shift | imgui.KeyZ):
		buffer.Redo()
	case Take(ctrl | imgui.KeyX), Take(shift | imgui.KeyDelete):
		v.cut()
	case Take(ctrl | imgui.KeyV), Take(shift | imgui.KeyInsert):
		v.paste()
	case Take(ctrl | imgui.KeyD):
		buffer.DuplicateLines()
	case Take(ctrl | shift | imgui.KeyK):
		buffer.DeleteLines()
	case Take(alt | imgui.KeyUpArrow):
		buffer.ShiftLines(false)
	case Take(alt | imgui.KeyDownArrow):
		buffer.ShiftLines(true)
	case Take(ctrl | imgui.KeySlash):
		buffer.ToggleComment()
	}
}

func (v *View) selectAll() {
	v.Buffer.Select(text.Position{}, v.Buffer.End())
}

func (v *View) copy() {
	copied, wholeLine := v.Buffer.Copy()
	imgui.SetClipboardText(copied)
	if v.copiedLine = ""; wholeLine {
		v.copiedLine = copied
	}
}

func (v *View) cut() {
	v.copy()
	v.Buffer.Cut()
}

func (v *View) paste() {
	if pasted := imgui.ClipboardText(); pasted != "" {
		v.Buffer.Paste(pasted, pasted == v.copiedLine)
	}
}
