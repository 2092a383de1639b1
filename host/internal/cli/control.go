package cli

import (
	"errors"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/remote"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
)

// hostFlag belongs to every command that talks to a running game.
type hostFlag struct {
	PID int `name:"pid" placeholder:"HOST" help:"The game's process id. It is needed only if several are running."`
}

// openControl has a game take commands at the control socket, and returns what closes that.
// A game that cannot have one is played all the same.
func openControl(c *console, playing *game.Game, served *server.Server) (closeControl func()) {
	files := playing.Files()
	control, err := remote.Listen(remote.About{Project: files.Config.Name, Folder: files.Dir, Serves: served != nil})
	if err != nil {
		c.book.Logf(zerolog.WarnLevel, "other commands cannot reach this game, since it has no control socket: %v", err)
		return func() {}
	}
	handlePlugins(control, playing)
	playing.BetweenFrames(control.Serve)
	handleTop(control, playing)
	if served != nil {
		handleRoom(control, served)
	}
	return control.Close
}

// failIfRefused logs a running game's refusal of a command, which is a failure and not bad usage.
func (c *console) failIfRefused(err error) error {
	if refusal, refused := errors.AsType[remote.Refusal](err); refused {
		c.book.Logf(zerolog.ErrorLevel, "%v", refusal)
		return errFailed
	}
	return err
}
