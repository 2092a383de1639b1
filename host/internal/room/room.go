// Package room puts a multiplayer room together: a game, the server's or a player's side of the
// connection, and the parts that predict, rule and replicate.
package room

import (
	"cmp"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/client"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/hosting"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/manifest"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/predict"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/replica"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/rules"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
)

// Serve opens a room for a game that was opened in the role of a server. The caller then begins the game.
func Serve(playing *game.Game, options server.Options) (*server.Server, error) {
	if config := playing.Files().Config; config.Multiplayer.SoloOnly {
		return nil, fmt.Errorf("%q is made for solo play: `multiplayer.enabled` is false in its %s; docs/rooms.md says what a room needs", config.Name, project.ConfigName)
	}
	options.MaxPlayers = cmp.Or(options.MaxPlayers, playing.Files().Config.Multiplayer.MaxPlayers)
	listed, err := manifest.New(playing.Files())
	if err != nil {
		return nil, err
	}
	options.Files = listed.Files
	host, err := server.New(playing, options)
	if err != nil {
		return nil, err
	}
	helm := predict.Serve(host)
	referee := rules.Serve(host)
	sender := replica.Serve(host)
	helm.Controlled, sender.Own = referee.Controlled, helm.Own
	host.Add(server.Part{EndFrame: referee.Flush})
	hosting.Serve(host)
	return host, nil
}

// Join puts a game in a room. It was opened in the role of a client, with the seed of the link's offer. The caller then begins it.
func Join(link *client.Link, playing *game.Game) *client.Client {
	player := client.New(link, playing)
	predictor := predict.Join(player)
	receiver := replica.Join(player)
	predictor.Predict = receiver.Predict
	rules.Join(player, receiver.Synced)
	hosting.Join(player)
	return player
}
