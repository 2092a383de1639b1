// Package cli is the bulkhead command: its flags, its output and its exit statuses.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/mattn/go-isatty"
	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/export"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
)

// The exit statuses.
const (
	exitFine = 0
	// exitFailed says that a script raised, a child failed or a check found something.
	exitFailed = 1
	// exitRefused says that the usage was bad or the project did not load.
	exitRefused = 2
)

// errFailed ends a command with exitFailed, after it has said why.
var errFailed = errors.New("failed")

// logFlags belong to every command.
type logFlags struct {
	LogLevel string `default:"info" enum:"trace,debug,info,warn,error,fatal" help:"The lowest level of log line to print: ${enum}."`
}

type commands struct {
	logFlags

	New   newCommand   `cmd:"" help:"Write a small playable project."`
	Play  playCommand  `cmd:"" help:"Play a project in a window."`
	Edit  editCommand  `cmd:"" help:"Open a project in the editor."`
	Run   runCommand   `cmd:"" help:"Play a project with no window, and report what it cost."`
	Serve serveCommand `cmd:"" help:"Run a multiplayer room with no window."`
	Join  joinCommand  `cmd:"" help:"Play in a multiplayer room."`
	Room  roomCommands `cmd:"" help:"List, kick and cap the players of a running room, and switch its script groups."`
	Shot  shotCommand  `cmd:"" help:"Write a picture of a project as a PNG."`
	Top   topCommand   `cmd:"" help:"Show what each process and script of a running game costs."`
	Check checkCommand `cmd:"" help:"Load every file of a project without playing it."`
	sourceCommands
	Plugin  pluginCommands `cmd:"" help:"List, swap and write plugins."`
	API     apiCommand     `cmd:"" name:"api" help:"Write the Lua reference and editor stubs."`
	Export  exportCommand  `cmd:"" help:"Make a folder in which players run the game with nothing to install."`
	Doctor  doctorCommand  `cmd:"" help:"Check that this machine can run the engine."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

// console is what a command runs in.
type console struct {
	// ctx ends on Ctrl+C, or when quit is called.
	ctx    context.Context
	quit   context.CancelFunc
	stdout io.Writer
	// notes takes word of how a long command is getting on, which is no part of its result or its log.
	notes io.Writer
	book  *logbook.Book
	// arguments is the command line, and editor is nil in a program that does not link the editor.
	arguments []string
	editor    Editor
}

// Main runs one command and returns its exit status. Call it on the main goroutine.
func Main(arguments []string, stdout, stderr *os.File) int {
	return MainWithEditor(arguments, stdout, stderr, nil)
}

// MainWithEditor is [Main] for the program that links the editor, to which `bulkhead edit` hands its command line.
func MainWithEditor(arguments []string, stdout, stderr *os.File, editor Editor) int {
	command, line, err := parse(arguments, kong.Writers(stdout, stderr), kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.PostBuild(hideTapeOfJoin))
	if err == nil {
		ctx, quit := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer quit()
		// Once closing has begun, a second Ctrl+C ends the host at once.
		context.AfterFunc(ctx, quit)
		level, _ := zerolog.ParseLevel(line.LogLevel) // The flag's enum holds only zerolog's names.
		var notes io.Writer = stderr
		if level > zerolog.InfoLevel {
			notes = io.Discard
		}
		err = command.Run(&console{ctx, quit, stdout, notes, logbook.New(stderr, level, isatty.IsTerminal(stderr.Fd())), arguments, editor})
	}
	switch {
	case err == nil:
		return exitFine
	case errors.Is(err, errFailed):
		return exitFailed
	default:
		_, _ = fmt.Fprintln(stderr, "bulkhead:", logbook.Printable(err.Error()))
		return exitRefused
	}
}

// parse reads the host's command line, or an exported game's if this program is its launcher.
func parse(arguments []string, shared ...kong.Option) (*kong.Context, logFlags, error) {
	launched, err := export.Launched()
	switch {
	case err != nil:
		return nil, logFlags{}, err
	case launched != nil:
		return parseAsLauncher(launched, arguments, shared...)
	case len(arguments) == 0:
		arguments = []string{"--help"}
	}
	var line commands
	parser := kong.Must(&line, append(shared, kong.Name("bulkhead"), kong.Description("A 3D game engine that no script or plugin can take down."))...)
	command, err := parser.Parse(arguments)
	return command, line.logFlags, err
}

// printf writes to standard output. If that is closed there is nobody to tell.
func (c *console) printf(format string, arguments ...any) {
	_, _ = fmt.Fprintf(c.stdout, format, arguments...)
}

func printJSON[Document any](c *console, document Document) error {
	encoder := json.NewEncoder(c.stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}

// failedUnless turns a verdict into the command's error.
func failedUnless(fine bool) error {
	if fine {
		return nil
	}
	return errFailed
}

func (c *console) printLines(lines []string) {
	for _, line := range lines {
		c.printf("%s\n", line)
	}
}

func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
