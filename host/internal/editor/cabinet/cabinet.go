// Package cabinet is the Content Browser without its window. It joins the asset library to the open scene:
// what is done to files is a step of the scene's history, and the scene follows the files.
package cabinet

import (
	"errors"
	"fmt"
	"path"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
)

// Shell is what a cabinet needs of the editor's window.
type Shell interface {
	// Later runs work between two frames.
	Later(work func())
	// Report shows an error, unless it is nil.
	Report(err error) (failed bool)
}

// Cabinet is one project's files. It belongs to the document's goroutine.
type Cabinet struct {
	document *document.Document
	assets   *library.Library
	shell    Shell
	// moved is the news that the document has yet to be given.
	moved []*library.Moves
	// working counts the changes that have been asked for and are not yet in history.
	working int
	// unsaved says that the scene had changes at the last poll.
	unsaved bool
	// compared is the index as of which the open scene was last compared with its file.
	compared *library.Index
}

// Open starts to read the files of a document's project.
func Open(scene *document.Document, shell Shell) *Cabinet {
	c := &Cabinet{document: scene, shell: shell}
	c.assets = library.Open(scene.Files(), library.Options{Report: func(err error) { shell.Report(err) }, Moved: func(moves *library.Moves) {
		c.moved = append(c.moved, moves)
		shell.Later(c.follow)
	}})
	return c
}

// Library returns the asset database, which is the caller's to close.
func (c *Cabinet) Library() *library.Library {
	return c.assets
}

// Poll hears from the library. Call it once in each frame.
func (c *Cabinet) Poll() {
	c.assets.Poll()
	c.compareScene()
	// What the editor has saved itself is not Dirty.
	if scene := c.document.Path(); c.unsaved && !c.document.Dirty() && scene != "" {
		c.assets.Reimport([]string{scene}, func(error) {})
	}
	c.unsaved = c.document.Dirty()
}

// compareScene has the open scene follow its file. It goes by the index, so that it comes after the news of any move.
func (c *Cabinet) compareScene() {
	index := c.assets.Index()
	if index == c.compared || c.assets.Busy() || !c.document.Editable() {
		return
	}
	c.shell.Later(func() {
		if c.working > 0 {
			return
		}
		done, err := c.document.Reconcile()
		if c.shell.Report(err); done {
			c.compared = index
		}
	})
}

// follow carries moves into what is in memory. The files have been rewritten already.
func (c *Cabinet) follow() {
	news := c.moved
	c.moved = nil
	for _, moves := range news {
		c.shell.Report(c.document.RewritePaths(moves.Files).Err())
		c.assets.Mend(c.document.Path(), moves)
		c.shell.Report(moves.Apply(&c.document.Files().Config))
	}
}

// begin returns the function that ends a request, by making a step of whatever it has changed.
func (c *Cabinet) begin() (end func(label string, change *library.Change, err error)) {
	c.working++
	return func(label string, change *library.Change, err error) {
		c.shell.Report(err)
		c.shell.Later(func() {
			if c.working--; change != nil {
				deed := c.assets.Deed(change)
				c.document.Record(label, "", action.Deed{Undo: c.followed(deed.Undo), Redo: c.followed(deed.Redo)})
			}
		})
	}
}

// followed has the scene follow some work at once, so that it is never compared with files that are ahead of it.
func (c *Cabinet) followed(work func() error) func() error {
	return func() error {
		if c.working > 0 {
			return errors.New("other files are still being changed; try again in a moment")
		}
		defer c.follow()
		return work()
	}
}

func (c *Cabinet) labelled(label string) func(*library.Change, error) {
	end := c.begin()
	return func(change *library.Change, err error) { end(label, change, err) }
}

// Move moves or renames files and folders. With inScripts, the strings that name them in Lua follow, in the same step.
func (c *Cabinet) Move(moves []library.Move, inScripts bool) {
	var paths []string
	verb := "Rename "
	for _, each := range moves {
		if paths = append(paths, each.From); path.Dir(each.From) != path.Dir(each.To) {
			verb = "Move "
		}
	}
	c.assets.Move(moves, inScripts, c.labelled(verb+Describe(paths)))
}

// MakeFolder makes an empty folder.
func (c *Cabinet) MakeFolder(folder string) {
	c.assets.MakeFolder(folder, c.labelled("New folder "+folder))
}

// Delete moves files and folders to the trash.
func (c *Cabinet) Delete(paths []string) {
	c.assets.Delete(paths, c.labelled("Delete "+Describe(paths)))
}

// Import is [library.Library.Import].
func (c *Cabinet) Import(sources []string, folder string, done func(imported []string)) {
	end := c.begin()
	c.assets.Import(sources, folder, func(imported []string, change *library.Change, err error) {
		end("Import "+Describe(imported), change, err)
		done(imported)
	})
}

// Describe names one path, or counts several.
func Describe(paths []string) string {
	if len(paths) == 1 {
		return paths[0]
	}
	return fmt.Sprintf("%d items", len(paths))
}
