package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/repl"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/reference"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/starter"
)

// Where the files go by default. A new project's .luarc.json names the first.
const (
	stubsFolder = ".bulkhead/stubs"
	pagesFolder = ".bulkhead/reference"
)

type apiCommand struct {
	projectFlags
	Stubs string `placeholder:"DIR" help:"Write the stubs here. With neither this nor --pages, both go to .bulkhead/ in the project."`
	Pages string `placeholder:"DIR" help:"Write the Markdown pages here."`
}

// Run writes the stubs and the pages. Outside a project they cover the built-in plugins.
func (a *apiCommand) Run(c *console) error {
	flags := a.projectFlags
	_, err := os.Lstat(project.ConfigName)
	outside := a.Project == "." && errors.Is(err, fs.ErrNotExist)
	if outside {
		if flags.Project, err = os.MkdirTemp("", "bulkhead-api-"); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(flags.Project) }()
		if err := starter.Write(flags.Project); err != nil {
			return err
		}
	}
	return flags.open(c, game.Options{Plugins: slots.Consent{EverySlot: true}}, func(opened *game.Game) error {
		declared := opened.Reference()
		// The stubs are for a game's scripts, which have no `editor`.
		stubs := declared.Stubs()
		declared.Add(repl.Topic, repl.Summary, repl.Declarations())
		if a.Stubs != "" || a.Pages != "" {
			return errors.Join(writeGenerated(c, a.Stubs, ".", stubs), writeGenerated(c, a.Pages, ".", declared.Pages()))
		}
		home := opened.Files().Dir
		if outside {
			home = "."
		}
		return errors.Join(writeGenerated(c, home, stubsFolder, stubs), writeGenerated(c, home, pagesFolder, declared.Pages()))
	})
}

// writeGenerated writes to a folder below dir, following no link out of it. An empty dir asks for nothing.
func writeGenerated(c *console, dir, folder string, files map[string]string) error {
	if dir == "" {
		return nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := project.OpenFolder(dir)
	if err != nil {
		return err
	}
	if err := errors.Join(reference.Write(root, folder, files), root.Close()); err != nil {
		return err
	}
	c.printf("Wrote %s in %s.\n", plural(len(files), "file"), logbook.Printable(filepath.Join(dir, folder)))
	return nil
}
