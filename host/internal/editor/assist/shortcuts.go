package assist

// Shortcut is a key of the code editor, and what it does.
type Shortcut struct{ Group, Keys, Does string }

// Shortcuts returns the keys of the code editor.
func Shortcuts() []Shortcut {
	return []Shortcut{
		{"File", "Ctrl+S", "Save"},
		{"File", "Ctrl+Shift+S", "Save all"},
		{"File", "Ctrl+W", "Close the tab"},
		{"File", "Ctrl+PageDown, Ctrl+PageUp", "Next tab, previous tab"},
		{"Search", "Ctrl+F", "Find"},
		{"Search", "Ctrl+H", "Replace"},
		{"Search", "Ctrl+Shift+F", "Search all scripts"},
		{"Search", "F3, Shift+F3", "Next match, previous match"},
		{"Search", "Ctrl+G", "Go to a line"},
		{"Lines", "Ctrl+Z, Ctrl+Y", "Undo, redo"},
		{"Lines", "Ctrl+C, Ctrl+X", "Copy or cut the selection, or else the line"},
		{"Lines", "Ctrl+D", "Duplicate"},
		{"Lines", "Ctrl+Shift+K", "Delete"},
		{"Lines", "Alt+Up, Alt+Down", "Move"},
		{"Lines", "Ctrl+/", "Comment or uncomment"},
		{"Lines", "Tab, Shift+Tab", "Indent, outdent"},
		{"Code", "Ctrl+B, F12", "Go to the definition"},
		{"Code", "Shift+F12", "Find all references"},
		{"Code", "Alt+Shift+F", "Format"},
		{"Code", "Ctrl+Space", "Complete"},
	}
}
