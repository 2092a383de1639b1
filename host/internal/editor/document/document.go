package document

import (
	"cmp"
	"fmt"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/outline"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/params"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/selection"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
)

// Document is one open scene.
type Document struct {
	game  *game.Game
	files *project.Project
	book  *logbook.Book

	path       string
	original   original
	tree       tree
	history    history
	sculptings sculptings
	safety     safety
	playing    *playing
	beforePlay func() error
	company    Company
	announce   func(message string)

	scopes selection.Scopes
	// selected is the entity scope's ids, or nil if they have to be listed again.
	selected []string
	outline  *outline.Outline
	params   *params.Cache
	commands commands
	records  *action.Log

	drag   *Drag
	stroke *Stroke
	// blockedGrab is this frame's, if it has had one.
	blockedGrab *action.Record

	busy     bool
	revision uint64
}

// Open loads a scene into a game that is open and not begun.
func Open(played *game.Game, files *project.Project, book *logbook.Book, options Options) (*Document, error) {
	d := &Document{game: played, files: files, book: book, params: params.NewCache(files), records: action.NewLog(), company: alone{}}
	d.tree, d.announce = newTree(played), func(string) {}
	d.outline = outline.New(played.World(), d)
	d.safety = newSafety(options)
	d.SetUndoDepth(options.UndoDepth)
	d.entities().Subscribe(func() { d.selected = nil })
	d.registerBuiltIns()
	played.BeginEditing()
	played.Plugins().ServeFiles(d.sculptings.read)

	path, err := project.CleanPath(files.Config.EntryScene)
	if options.Scene != "" {
		path, err = scene.Path(options.Scene)
	}
	if err == nil {
		err = d.open(path)
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

// Close ends play, and autosaves unsaved work unless DiscardChanges was called. The game stays the caller's to close.
func (d *Document) Close() {
	d.finishGestures()
	if d.playing != nil {
		d.company.End()
		d.game.Farewell()
	}
	d.closeSafety()
}

// Frame runs one frame in place of the game's own, in every mode. If the game is shown, it draws.
func (d *Document) Frame(seconds float64) {
	if d.busy {
		return
	}
	d.blockedGrab = nil
	d.tendGestures()
	d.tendAutosave(seconds)
	if d.playing != nil {
		d.playFrame(seconds)
		return
	}
	d.occupied(func() { d.game.IdleFrame(seconds) })
	d.catchUp()
}

// catchUp shows what has changed without an edit: the plugins' declarations, or the paths of files.
func (d *Document) catchUp() {
	if !d.Editable() || d.stroke != nil {
		return
	}
	if d.tree.refresh() {
		d.showEdits()
	}
	d.revertTerrains()
}

// occupied runs work that may wait for a child, and so may have the panels drawn in the middle of it.
func (d *Document) occupied(work func()) {
	defer func(was bool) { d.busy = was }(d.busy)
	d.busy = true
	work()
}

// showEdits has the plugins catch up with the tree.
func (d *Document) showEdits() {
	d.revision++
	d.pruneSelection()
	d.tree.relight()
	d.occupied(func() {
		d.game.ShowEdits()
		d.revertTerrains()
	})
}

// Busy reports whether the caller is inside Frame or an edit, as when panels are drawn for a child that is late.
func (d *Document) Busy() bool {
	return d.busy
}

// Editable reports whether an edit would be accepted: the mode is Editing, and the document is not Busy.
func (d *Document) Editable() bool {
	return d.obstacle() == ""
}

// obstacle says why nothing can be edited now, or is "".
func (d *Document) obstacle() string {
	switch {
	case d.playing != nil:
		return "the scene cannot be edited while it is being played; stop it first"
	case d.busy:
		return "the editor is waiting for a plugin; try again in a moment"
	}
	return ""
}

// Game returns the game that shows the scene. It is the same one in every mode.
func (d *Document) Game() *game.Game {
	return d.game
}

// Files returns the project.
func (d *Document) Files() *project.Project {
	return d.files
}

// World returns the world that is shown, for reading: the live one, or after StepBack a copy of its past.
func (d *Document) World() *world.World {
	return d.game.ShownWorld()
}

// Catalog returns the components that are declared.
func (d *Document) Catalog() *component.Catalog {
	return d.game.Catalog()
}

// Records returns the log of actions.
func (d *Document) Records() *action.Log {
	return d.records
}

// Outline returns the rows of the outliner.
func (d *Document) Outline() *outline.Outline {
	return d.outline
}

// Revision rises with each change to the scene or the mode.
func (d *Document) Revision() uint64 {
	return d.revision
}

// Title returns the scene's name, with " *" if it is dirty.
func (d *Document) Title() string {
	title := cmp.Or(d.Settings().Name, d.stem())
	if d.Dirty() {
		return title + " *"
	}
	return title
}

func (d *Document) stem() string {
	return scene.Stem(cmp.Or(d.path, untitled))
}

func (d *Document) logf(level zerolog.Level, format string, arguments ...any) {
	d.book.Add(logbook.Entry{Level: level, Message: fmt.Sprintf(format, arguments...)})
}
