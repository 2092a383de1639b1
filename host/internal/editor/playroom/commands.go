package playroom

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
)

// PlayersCommand names the command that chooses a number of players.
func PlayersCommand(players int) string {
	return fmt.Sprint("room.players.", players)
}

// PlayersLabel says what a number of players is called.
func PlayersLabel(players int) string {
	switch {
	case players <= 0:
		return "Solo"
	case players == 1:
		return "1 Player"
	default:
		return fmt.Sprint(min(players, MostClients), " Players")
	}
}

func (r *Room) registerCommands() {
	register := func(name, title string, enabled func() bool, body func() error) {
		r.document.Register(document.Command{
			Name: name, Title: title,
			Enabled: func(document.Context) (bool, error) { return enabled(), nil },
			Body:    func(document.Context) error { return body() },
		})
	}
	editing := func() bool { return r.document.Mode() == document.Editing }
	for players := range MostClients + 1 {
		register(PlayersCommand(players), "Room: "+PlayersLabel(players), editing, func() error {
			r.Settings.Players = players
			return nil
		})
	}
	register("room.showServer", "Room: Show or Hide the Server", func() bool { return true }, func() error {
		r.Settings.ShowServer = !r.Settings.ShowServer
		return nil
	})
	register("room.add", "Room: Add a Client", func() bool { return r.Open() && len(r.seats) < MostClients }, r.Add)
	register("room.drop", "Room: Drop the Focused Client", func() bool { return r.Focused() != nil }, func() error {
		r.Focused().Drop()
		return nil
	})
}
