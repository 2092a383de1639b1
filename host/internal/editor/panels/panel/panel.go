// Package panel is the contract between the editor's shell and its panels: what a panel is, and what it is handed.
// Everything here belongs to the main goroutine, unless it says otherwise.
package panel

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// Area is where the default layout docks a panel. Panels that share one are tabs.
type Area int

// The areas.
const (
	Centre Area = iota
	Left
	Right
	Bottom
	BottomRight
)

// Info describes a panel to the shell.
type Info struct {
	// ID names the panel in the stored layout, the profiler and commands, as in "outliner". It never changes.
	ID    string
	Title string
	Area  Area
	// Closed leaves the panel out of the default layout, until it is asked for.
	Closed bool
	// Bare gives it no padding and no scroll bars.
	Bare bool
}

// Panel is one dockable window. It may also be an [Updater], a [Closer], a [Saver] or a [Screen].
type Panel interface {
	Info() Info
	// Draw fills the window, which the shell begins and ends. It is called only while the panel is in sight.
	Draw()
}

// Updater is a panel with work to do in every frame, in sight or not.
type Updater interface {
	// Update is called inside ImGui's frame and outside any window, after all the panels are drawn.
	Update(inSight bool)
}

// Closer is a panel that holds something to let go of.
type Closer interface {
	// Close is called while the document, the game and the window are still open.
	Close()
}

// Saver is a panel that can hold work of its own which is not saved. The shell asks about it before quitting.
type Saver interface {
	// Unsaved names the work, or is "" if there is none.
	Unsaved() string
	// SaveThen asks whatever it must, and runs then only if all the work was saved.
	SaveThen(then func())
}

// Preparer is a panel with work to do before the user plays. An error stops play from starting.
type Preparer interface {
	BeforePlay() error
}

// Screen is the panel that shows the game. Its methods are called inside the game's frame, and outside ImGui's.
type Screen interface {
	// Input is given what the window has polled, and changes it to what the game is to hear.
	Input(input *protocol.Input)
	// SetMouseLocked is the game's wish. The panel decides whether the window grants it.
	SetMouseLocked(locked bool)
	// Render draws the game's picture off screen, for the panel's Draw to show.
	Render(frame *view.Frame) view.Counts
}

// Nodes is what ui.Drag carries for nodes of the scene.
type Nodes struct {
	IDs []string
}

// Asset is what ui.Drag carries for a file of the project.
type Asset struct {
	// Path is relative to the project, with forward slashes.
	Path string
	Kind AssetKind
}

// AssetKind tells a drop target what it has been given.
type AssetKind string

// The kinds that can be dropped into a scene. A file may be of any other.
const (
	Prefab AssetKind = "prefab"
	Model  AssetKind = "model"
	Script AssetKind = "script"
)

// Opener is a panel that edits some of the project's files. [Shell.OpenFile] asks each in turn.
type Opener interface {
	// Open reports whether the file is of the panel's kind, and if so shows it. Line 0 is none.
	Open(path string, line int) bool
}

// Discarder is a [Saver] that autosaves.
type Discarder interface {
	// DiscardChanges is called before Close when the user quits, having saved or given up all work. A signal or a panic skips it.
	DiscardChanges()
}
