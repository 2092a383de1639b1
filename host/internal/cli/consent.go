package cli

import (
	"bufio"
	"os"

	"github.com/mattn/go-isatty"
	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/consent"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
)

// permit returns a slots.Consent's Permit that goes by what the user has allowed before, and asks if there is a terminal.
func (c *console) permit(files *project.Project) func(slot, path string) error {
	answers := bufio.NewReader(os.Stdin)
	return func(slot, path string) error {
		grant, err := consent.For(files.Dir, path)
		if err != nil || grant.Given() {
			return err
		}
		if !isatty.IsTerminal(os.Stdin.Fd()) || !isatty.IsTerminal(os.Stderr.Fd()) {
			return slots.ErrNotAllowed
		}
		// Ctrl+C ends the context, and not the read.
		agreed := make(chan bool, 1)
		go func() { agreed <- grant.Ask(slot, os.Stderr, answers) }()
		select {
		case <-c.ctx.Done():
			return slots.ErrNotAllowed
		case yes := <-agreed:
			if !yes {
				return slots.ErrNotAllowed
			}
		}
		if err := grant.Remember(); err != nil {
			c.book.Logf(zerolog.WarnLevel, "your answer holds for this run only: %v", err)
		}
		return nil
	}
}
