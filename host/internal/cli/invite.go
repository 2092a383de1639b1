package cli

import (
	"fmt"
	"net/netip"

	"github.com/google/renameio/v2/maybe"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/transport"
)

// invite prints a room's invitation on a line of its own, which says to a script that the room is open.
func (s *serveCommand) invite(c *console, invitation transport.Invitation) error {
	if s.InvitationFile != "" {
		if err := maybe.WriteFile(s.InvitationFile, []byte(invitation.String()+"\n"), 0o600); err != nil {
			return fmt.Errorf("--invitation-file cannot be written: %w", err)
		}
	}
	to := c.stdout
	if s.JSON {
		to = c.notes
	}
	_, _ = fmt.Fprintln(to, "bulkhead join", invitation)
	if address, err := netip.ParseAddrPort(invitation.Address); err == nil && address.Addr().IsUnspecified() {
		_, _ = fmt.Fprintf(c.notes, "The room listens on every address of this machine. Give players the one that they reach it by, in place of %s.\n", address.Addr())
	}
	return nil
}
