package ui

import (
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// listen passes GLFW's events to ImGui, and on to the callbacks that gather a game's input.
func (k *Kit) listen(native *glfw.Window) {
	k.listenToKeyboard(native)
	k.listenToMouse(native)
	var onFocus glfw.FocusCallback
	onFocus = native.SetFocusCallback(func(w *glfw.Window, focused bool) {
		onFocus(w, focused)
		k.heard().AddFocusEvent(focused)
	})
	native.SetDropCallback(func(w *glfw.Window, paths []string) {
		x, y := w.GetCursorPos()
		k.heard().AddMousePosEvent(float32(x), float32(y))
		k.Dropped = append(k.Dropped, paths...)
	})
	native.SetRefreshCallback(func(*glfw.Window) { k.heard() })
	k.cursors = map[imgui.MouseCursor]*glfw.Cursor{
		imgui.MouseCursorTextInput: glfw.CreateStandardCursor(glfw.IBeamCursor),
		imgui.MouseCursorResizeNS:  glfw.CreateStandardCursor(glfw.VResizeCursor),
		imgui.MouseCursorResizeEW:  glfw.CreateStandardCursor(glfw.HResizeCursor),
		imgui.MouseCursorHand:      glfw.CreateStandardCursor(glfw.HandCursor),
	}
}

func (k *Kit) heard() *imgui.IO {
	k.LastInput = time.Now()
	return k.io
}

func (k *Kit) listenToKeyboard(native *glfw.Window) {
	keys := keyboard()
	k.keysDown = map[glfw.Key]imgui.Key{}
	var onKey glfw.KeyCallback
	onKey = native.SetKeyCallback(func(w *glfw.Window, key glfw.Key, code int, action glfw.Action, mods glfw.ModifierKey) {
		onKey(w, key, code, action, mods)
		meant, down := k.keysDown[key]
		switch {
		case action == glfw.Press && keys[key] != imgui.KeyNone:
			meant = printedOn(key, code, keys[key])
			k.keysDown[key] = meant
		case action == glfw.Release && down:
			delete(k.keysDown, key)
		default:
			return
		}
		if key >= glfw.KeyLeftShift && key <= glfw.KeyRightSuper {
			k.sendModifiers()
		} else if action == glfw.Press && k.io.WantTextInput() && (key >= glfw.KeyEscape || mods&(glfw.ModControl|glfw.ModAlt) != 0) {
			// A frame cannot tell in which order its keys were pressed, which matters to text.
			k.endFrameEvents()
		}
		k.heard().AddKeyEvent(meant, action == glfw.Press)
	})
	var onChar glfw.CharCallback
	onChar = native.SetCharCallback(func(w *glfw.Window, character rune) {
		onChar(w, character)
		k.heard().AddInputCharacter(uint32(character))
	})
}

// endFrameEvents leaves what follows to a later frame. ImGui ends a frame's
// events where a key changes twice, so this taps one that no keyboard sends.
func (k *Kit) endFrameEvents() {
	k.io.AddKeyEvent(imgui.KeyF24, true)
	k.io.AddKeyEvent(imgui.KeyF24, false)
}

// sendModifiers goes by the keys that are down, since under X11 an event's own mask is that of the moment before.
func (k *Kit) sendModifiers() {
	// A slow frame must not see a press together with a later change of modifiers, which would make it another shortcut.
	k.endFrameEvents()
	either := func(left, right glfw.Key) bool { return k.keysDown[left] != 0 || k.keysDown[right] != 0 }
	k.io.AddKeyEvent(imgui.ModCtrl, either(glfw.KeyLeftControl, glfw.KeyRightControl))
	k.io.AddKeyEvent(imgui.ModShift, either(glfw.KeyLeftShift, glfw.KeyRightShift))
	k.io.AddKeyEvent(imgui.ModAlt, either(glfw.KeyLeftAlt, glfw.KeyRightAlt))
	k.io.AddKeyEvent(imgui.ModSuper, either(glfw.KeyLeftSuper, glfw.KeyRightSuper))
}

func (k *Kit) listenToMouse(native *glfw.Window) {
	var onButton glfw.MouseButtonCallback
	onButton = native.SetMouseButtonCallback(func(w *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		onButton(w, button, action, mods)
		// A click of a locked pointer is the game's, and not for whatever the pointer was last over.
		if button <= glfw.MouseButton5 && (action != glfw.Press || w.GetInputMode(glfw.CursorMode) != glfw.CursorDisabled) {
			k.heard().AddMouseButtonEvent(int32(button), action == glfw.Press)
		}
	})
	var onMotion glfw.CursorPosCallback
	onMotion = native.SetCursorPosCallback(func(w *glfw.Window, x, y float64) {
		onMotion(w, x, y)
		// A locked pointer's position runs on without bound, and would wander over the panels.
		if io := k.heard(); w.GetInputMode(glfw.CursorMode) != glfw.CursorDisabled {
			io.AddMousePosEvent(float32(x), float32(y))
		}
	})
	var onEnter glfw.CursorEnterCallback
	onEnter = native.SetCursorEnterCallback(func(w *glfw.Window, entered bool) {
		onEnter(w, entered)
		if !entered && !imgui.IsAnyMouseDown() && w.GetInputMode(glfw.CursorMode) != glfw.CursorDisabled {
			k.heard().AddMousePosEvent(-math.MaxFloat32, -math.MaxFloat32)
		}
	})
	var onScroll glfw.ScrollCallback
	onScroll = native.SetScrollCallback(func(w *glfw.Window, across, down float64) {
		onScroll(w, across, down)
		k.heard().AddMouseWheelEvent(float32(across), float32(down))
	})
}

func (k *Kit) showCursor(native *glfw.Window) {
	if wanted := imgui.CurrentMouseCursor(); wanted != k.cursor {
		k.cursor = wanted
		native.SetCursor(k.cursors[wanted])
	}
}

// InUse reports whether a key or a button is held, or ImGui has input that it has not yet had a frame for.
func (k *Kit) InUse() bool {
	return len(k.keysDown) > 0 || imgui.IsAnyMouseDown() || imgui.CurrentContext().InputEventsQueue().Size > 0
}
