package room

import (
	"cmp"
	"context"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/client"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/manifest"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/transport"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// scriptBudget is the CPU time of a pass on a server whose project sets none. Every player waits for it.
const scriptBudget = 500 * time.Millisecond

// ServerOptions returns the options to open a server's game with.
func ServerOptions(files *project.Project, options game.Options) game.Options {
	options.Role = protocol.RoleServer
	options.ScriptBudget = cmp.Or(options.ScriptBudget, files.Config.ScriptBudget, scriptBudget)
	return options
}

// ClientOptions returns the options to open the game of a player with.
func ClientOptions(link *client.Link, options game.Options) game.Options {
	options.Role, options.Seed = protocol.RoleClient, link.Offer.Seed
	return options
}

// Dial connects to a room, and makes sure that it plays this project.
func Dial(ctx context.Context, invitation transport.Invitation, files *project.Project) (*client.Link, error) {
	link, err := client.Dial(ctx, invitation)
	if err != nil {
		return nil, err
	}
	if err := manifest.Check(files, link.Offer); err != nil {
		// The server is not told which files differ: they are none of its business.
		link.Peer.Close("the player has another project")
		return nil, err
	}
	return link, nil
}
