package panel

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/playroom"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/window"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Editor is what every panel is handed.
//
// Panels are drawn between two of the game's frames. While a child is late they are drawn inside one too:
// Document.Busy is then true, and the game may be read but not changed.
//
// A command that a panel registers with the document is in the palette, and its shortcut works.
type Editor struct {
	Shell
	Kit      *ui.Kit
	Window   *window.Window
	Document *document.Document
	Game     *game.Game
	Project  *project.Project
	Book     *logbook.Book
	// Room is networked play.
	Room *playroom.Room
	// Spot returns the place in the world that the user is looking at, where new nodes go. The [Screen] sets it.
	Spot func() geom.Vec3
}

// Shell is what the window about the panels does for them.
type Shell interface {
	// Show opens a panel, brings its tab to the front and gives it the keyboard.
	Show(id string)
	// Run runs a command between frames, and shows why if it is refused.
	Run(command string)
	// Ask puts a question in a dialog, after any that are waiting.
	Ask(question Question)
	// Choose has the user pick a file in a dialog.
	Choose(choice FileChoice)
	// Toast shows a short message for a few seconds.
	Toast(message string)
	// Report shows and logs an error, and returns whether there was one.
	Report(err error) (failed bool)
	// OpenFile opens a file of the project: a scene in the editor, after asking about
	// unsaved work, what an [Opener] takes in that panel, and anything else in the user's own editor. Line 0 is none.
	OpenFile(path string, line int)

	// Later runs work between two frames, outside ImGui's and the game's. Any goroutine may call it.
	// Use it for whatever may wait for a child, such as playing or swapping a plugin.
	Later(work func())
	// Animate asks for the next frame at once. An idle editor draws only a few a second.
	Animate()
	// KeepAlive draws and shows the panels from inside a frame that is waiting for a child.
	KeepAlive()
	// KeepKeys stops the commands' shortcuts for this frame, but for function keys and Escape. Call it
	// in every frame in which a panel uses the keyboard itself. ImGui's text fields need not.
	KeepKeys()
	// Time names some of the editor's own work in the profiler, as "script.editor." and the name:
	// defer editor.Time("gizmo.tick")(). The shell times each panel's Draw itself.
	Time(name string) (stop func())

	// Remember fills what settings points to from the user's last run, if that kept anything under the
	// key, and keeps it as JSON from then on. It is stored outside the project. Call it once for a key.
	Remember(key string, settings any)
}

// Question is a dialog with a button for each answer. The first is the suggested one, which Enter gives.
// The shell adds Cancel, which Escape gives and which does nothing.
type Question struct {
	Title, Text string
	// Field, if set, is edited in a text field under the text.
	Field   *string
	Answers []Answer
}

// Answer is one button of a question.
type Answer struct {
	Label string
	// Then runs as [Shell.Later] runs work. It may be nil.
	Then func()
}

// FileChoice is a dialog that picks one file.
type FileChoice struct {
	Title string
	// Verb is the label of the button that accepts, as in "Open".
	Verb string
	// Folder is where to start, and Name the file to suggest.
	Folder, Name string
	// Suffixes are the endings of the files to list, or nil for all. A new name gets the first if it has none.
	Suffixes []string
	// New accepts a file that does not exist, and asks before one that does.
	New bool
	// Anywhere browses the whole machine with absolute paths. Otherwise they are the project's.
	Anywhere bool
	// Then runs as [Shell.Later] runs work, unless the dialog is cancelled.
	Then func(path string)
}
