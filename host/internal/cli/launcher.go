package cli

import (
	"os"
	"os/user"
	"path/filepath"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/bulkhead-engine/bulkhead/host/internal/export"
)

// launcherCommands is the command line of an exported game. Each is the host's own, but takes no project.
type launcherCommands struct {
	logFlags

	Play    playCommand    `cmd:"" default:"withargs" help:"Play. This is the default."`
	Join    joinCommand    `cmd:"" help:"Play in a multiplayer room."`
	Serve   serveCommand   `cmd:"" help:"Run a multiplayer room with no window."`
	Room    roomCommands   `cmd:"" help:"List, kick and cap the players of a running room, and switch its script groups."`
	Run     runCommand     `cmd:"" help:"Play with no window, and report what it cost."`
	Shot    shotCommand    `cmd:"" help:"Write a picture of the game as a PNG."`
	Version versionCommand `cmd:"" help:"Print the engine's version."`
}

// parseAsLauncher reads an exported game's command line, and points the command at that game.
func parseAsLauncher(launched *export.Game, arguments []string, shared ...kong.Option) (*kong.Context, logFlags, error) {
	var line launcherCommands
	parser := kong.Must(&line, append(shared, kong.Name(filepath.Base(os.Args[0])), kong.PostBuild(dropProjectArgument))...)
	command, err := parser.Parse(arguments)
	for _, flags := range []*projectFlags{&line.Play.projectFlags, &line.Join.projectFlags, &line.Serve.projectFlags, &line.Run.projectFlags, &line.Shot.projectFlags} {
		// Naming a plugin allows it, and the last name for a slot holds.
		flags.Project, flags.Plugin, flags.exported = launched.Project, slices.Concat(launched.Plugins, flags.Plugin), launched
	}
	findHome()
	return command, line.logFlags, err
}

func dropProjectArgument(parser *kong.Kong) error {
	for _, command := range parser.Model.Children {
		command.Positional = slices.DeleteFunc(command.Positional, func(argument *kong.Positional) bool { return argument.Name == "project" })
	}
	return nil
}

// findHome gives a game that was started with no environment its player's folders.
func findHome() {
	if os.Getenv("HOME") != "" {
		return
	}
	if player, err := user.Current(); err == nil {
		_ = os.Setenv("HOME", player.HomeDir) // If it stays unset, opening the saves says so.
	}
}
