package cli

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"syscall"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
)

const editorProgram = "bulkhead-editor"

// Editor shows a project in the editor until the user quits or ctx ends.
type Editor func(ctx context.Context, opened Opened) error

// Opened is a project whose plugins have started, and whose game has not begun.
type Opened struct {
	Project *project.Project
	Game    *game.Game
	Book    *logbook.Book
	// Scene is "", and Width and Height are 0, unless the command line gave them.
	Scene         string
	Width, Height int
}

type editCommand struct {
	startFlags
	Size *size  `placeholder:"WxH" help:"Open a window of this size, in place of the last one's."`
	Mute bool   `help:"Play no sound."`
	Exec string `placeholder:"FILE" help:"Run a script of the editor's Lua with no window, and print the records of its actions as JSON."`
}

// Run edits a project, or has the program that can take this one's place.
func (e *editCommand) Run(c *console) error {
	if e.Exec != "" {
		return e.execute(c)
	}
	if c.editor == nil {
		return becomeEditor(c.arguments)
	}
	c.book.Tail() // The Log panel is to show what the plugins say as they start.
	options := game.Options{Seed: uint64(rand.Uint32()), RealTime: true, Sound: !e.Mute}
	options.Plugins.EverySlot = true // Any plugin's component may be added to the scene.
	return e.start(c, options, func(edited *game.Game) error {
		defer openControl(c, edited, nil)()
		opened := Opened{Project: edited.Files(), Game: edited, Book: c.book, Scene: e.Scene}
		if e.Size != nil {
			opened.Width, opened.Height = e.Size.width, e.Size.height
		}
		return c.editor(c.ctx, opened)
	})
}

func becomeEditor(arguments []string) error {
	path, err := supervisor.Locate(editorProgram)
	if err != nil {
		return errors.New("the editor is not built: there is no " + editorProgram + " beside this program or on PATH. " +
			"Run `make editor`, which takes some minutes the first time")
	}
	return fmt.Errorf("cannot start %s: %w", path, syscall.Exec(path, append([]string{path}, arguments...), os.Environ()))
}
