package cli

import (
	"os"
	"path/filepath"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/export"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
)

type exportCommand struct {
	projectFlags
	Out string `required:"" placeholder:"DIR" help:"The folder to make. If it exists, it must be empty."`
}

// Run checks the project as `check` does, and then exports it.
func (e *exportCommand) Run(c *console) error {
	if err := export.CheckFolder(e.Out); err != nil {
		return err
	}
	host, err := os.Executable()
	if c.editor != nil {
		host, err = supervisor.Locate("bulkhead")
	}
	if err != nil {
		return err
	}
	return e.open(c, game.Options{}, func(opened *game.Game) error {
		files := opened.Files()
		if err := checkFiles(c, opened); err != nil {
			return err
		}
		// They are running, so the user has allowed them.
		plugins, err := slots.Choose(files, slots.Consent{Overrides: e.Plugin, AllowPaths: true})
		if err != nil {
			return err
		}
		made, err := export.Write(c.ctx, e.Out, export.Order{Files: files, Plugins: plugins, Host: host, Version: version})
		if err != nil {
			return err
		}
		for _, warning := range made.Warnings {
			c.book.Logf(zerolog.WarnLevel, "%s", warning)
		}
		c.printf("Exported the game. Give players the whole folder; they run %s\n", logbook.Printable(filepath.Join(e.Out, made.Launcher)))
		return nil
	})
}
