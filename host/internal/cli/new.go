package cli

import (
	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/starter"
)

type newCommand struct {
	Dir string `arg:"" help:"The folder to make. If it exists, it must be empty."`
}

// Run writes the project, with the stubs that give an editor completion.
func (n *newCommand) Run(c *console) error {
	if err := starter.Write(n.Dir); err != nil {
		return err
	}
	stubs := apiCommand{projectFlags: projectFlags{Project: n.Dir}}
	if err := stubs.Run(c); err != nil {
		c.book.Logf(zerolog.WarnLevel, "the editor stubs are missing until `bulkhead api` is run: %v", err)
	}
	c.printf("Wrote a project in %s. To play it, run `bulkhead play` there.\n", logbook.Printable(n.Dir))
	return nil
}
