package shell

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

// keys is who has the keyboard.
type keys struct {
	// chords holds 0 for a shortcut that is misspelled.
	chords map[string]imgui.KeyChord
	// These are as the frame began, since the key that closes a field or a menu is not also a shortcut.
	typing, inPopup bool
	kept            bool
	// afterField is a command that waits a frame, for a text field to hand over what was typed.
	afterField string
}

func (s *shell) KeepKeys() {
	s.kept = true
}

func (s *shell) beginKeys() {
	s.typing, s.kept = imgui.CurrentIO().WantTextInput(), false
	s.inPopup = imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup)
}

func (s *shell) takeShortcuts() {
	if s.afterField != "" {
		s.Run(s.afterField)
		s.afterField = ""
	}
	if s.inPopup || len(s.dialogs) > 0 {
		if !s.typing && imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) {
			imgui.InternalClosePopupsExceptModals()
		}
		return
	}
	for _, command := range append(s.document.Commands(), document.Command{Name: "redo", Shortcut: "Ctrl+Shift+Z"}) {
		if !s.pressed(command) || !s.document.Enabled(command.Name) {
			continue
		}
		if s.typing {
			imgui.InternalClearActiveID()
			s.afterField = command.Name
		} else {
			s.Run(command.Name)
		}
		return
	}
}

func (s *shell) pressed(command document.Command) bool {
	chord := s.chord(command.Shortcut)
	key := imgui.Key(chord) &^ imgui.ModMask
	switch {
	case chord == 0:
		return false
	case key >= imgui.KeyF1 && key <= imgui.KeyF12:
	case s.typing:
		if s.kept || !slices.Contains([]string{"new", "open", "save", "saveAs", "quit", "palette", "repl"}, command.Name) {
			return false
		}
	case key != imgui.KeyEscape && (s.kept || imgui.IsAnyMouseDown()):
		return false
	}
	repeats := slices.Contains([]string{"undo", "redo", "step", "stepBack"}, command.Name)
	return imgui.CurrentIO().KeyMods() == chord&imgui.KeyChord(imgui.ModMask) && imgui.IsKeyPressedBoolV(key, repeats)
}

func (s *shell) chord(shortcut string) imgui.KeyChord {
	chord, known := s.chords[shortcut]
	if !known && shortcut != "" {
		var err error
		if chord, err = ui.ParseChord(shortcut); err != nil {
			s.warn(err)
		}
		if s.chords == nil {
			s.chords = map[string]imgui.KeyChord{}
		}
		s.chords[shortcut] = chord
	}
	return chord
}
