package cli

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/starter"
)

type newCommand struct {
	Dir string `arg:"" help:"The folder to make. If it exists, it must be empty."`
}

// Run writes the project.
func (n *newCommand) Run(c *console) error {
	if err := starter.Write(n.Dir); err != nil {
		return err
	}
	c.printf("Wrote a project in %s. To play it, run `bulkhead play` there.\n", logbook.Printable(n.Dir))
	return nil
}
