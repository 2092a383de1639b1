package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/replay"
	"github.com/bulkhead-engine/bulkhead/host/internal/room"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/manifest"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/server"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// mostFilesNamed is how many files one warning names.
const mostFilesNamed = 10

// replayFlags belong to every command that can record a run or play one again.
type replayFlags struct {
	Record       string   `placeholder:"FILE" xor:"tape" help:"Write all that is needed to play this run again."`
	Replay       string   `placeholder:"FILE" xor:"tape" help:"Play a recorded run again, and name the first tick at which it differs."`
	ReplayPlugin []string `placeholder:"PLUGIN" sep:"none" help:"Let a replay run this plugin where the recording swaps to it. May be repeated."`
}

// openTaped is openGame for a game that may be recorded or replayed.
func (f *gameFlags) openTaped(c *console, files *project.Project, options game.Options, use func(*game.Game) error) error {
	switch {
	case f.Replay != "":
		return f.openReplay(c, files, options, use)
	case len(f.ReplayPlugin) > 0:
		return errors.New("--replay-plugin is accepted only with --replay")
	case f.Record != "":
		return f.openRecorded(c, files, options, use)
	default:
		return f.openGame(c, files, options, use)
	}
}

func (f *gameFlags) openRecorded(c *console, files *project.Project, options game.Options, use func(*game.Game) error) (err error) {
	header := replay.Header{
		Engine: version, Project: files.Config.Name, Scene: options.Scene, Seed: options.Seed, ScriptBudget: options.ScriptBudget,
		RealTime: options.RealTime, Served: options.Role == protocol.RoleServer,
	}
	file, err := createRecording(f.Record)
	if err != nil {
		return fmt.Errorf("--record: %w", err)
	}
	header.Files = manifest.Digests(files, f.Record)
	tape, err := replay.Record(file, header)
	// This runs after a panic too, so that the recording has the frame that caused it.
	defer func() {
		if changed := differingFiles(tape, header.Files, manifest.Digests(files, f.Record)); changed != "" {
			tape.Caveat("these files were changed while it ran: " + changed)
		}
		if failed := errors.Join(tape.Close(), file.Close()); failed != nil {
			err = fmt.Errorf("--record: the recording is cut short: %w", failed)
		}
	}()
	if options.Tape = tape; err != nil {
		return fmt.Errorf("--record: %w", err)
	}
	return f.openGame(c, files, options, use)
}

// createRecording replaces an earlier recording, and no other file.
func createRecording(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 && !replay.IsRecording(path) {
		return nil, fmt.Errorf("%s is there and is not a recording, so it is left as it is", path)
	}
	return os.Create(path)
}

func (f *gameFlags) openReplay(c *console, files *project.Project, options game.Options, use func(*game.Game) error) error {
	if f.Scene != "" || f.Seed != nil || f.ScriptBudgetMs != nil {
		return errors.New("--scene, --seed and --script-budget-ms are not accepted with --replay, since the recording has them")
	}
	for _, named := range f.ReplayPlugin {
		program, err := slots.FindProgram(named, ".")
		if err != nil {
			return fmt.Errorf("--replay-plugin: %w", err)
		}
		options.Spares = append(options.Spares, program)
	}
	file, err := os.Open(f.Replay)
	if err != nil {
		return fmt.Errorf("--replay: %w", err)
	}
	defer func() { _ = file.Close() }()
	if options.Tape, err = replay.Open(file); err != nil {
		return fmt.Errorf("--replay: %s cannot be played: %w", f.Replay, err)
	}
	warnOfReplay(c, files, options.Tape)
	header := options.Tape.Header()
	options.Scene, options.Seed, options.ScriptBudget, options.RealTime = header.Scene, header.Seed, header.ScriptBudget, header.RealTime
	if header.Served {
		options.Role = protocol.RoleServer
	}
	return f.openGame(c, files, options, func(opened *game.Game) (err error) {
		if header.Served {
			_, err = room.Serve(opened, server.Options{})
		}
		if err != nil {
			return err
		}
		return use(opened)
	})
}

// warnOfReplay says, before a replay begins, why it may differ.
func warnOfReplay(c *console, files *project.Project, tape *replay.Tape) {
	header := tape.Header()
	if header.Engine != version {
		c.book.Logf(zerolog.WarnLevel, "the recording is from Bulkhead %.40q and this is %q, so the replay may differ", header.Engine, version)
	}
	if header.Project != files.Config.Name {
		c.book.Logf(zerolog.WarnLevel, "the recording is of the project %.100q, and this is %q", header.Project, files.Config.Name)
	}
	if changed := differingFiles(tape, header.Files, manifest.Digests(files, "")); changed != "" {
		c.book.Logf(zerolog.WarnLevel, "these files are not as they were in the recording: %s", changed)
	}
	for _, caveat := range tape.Caveats() {
		c.book.Logf(zerolog.WarnLevel, "the replay may differ, because in the recorded run %s", caveat)
	}
	if frames, whole := tape.Frames(); !whole {
		c.book.Logf(zerolog.WarnLevel, "the recording is cut short, so the replay ends after %s", plural(int(frames), "frame"))
	}
}

// differingFiles names those that have changed or gone, but for the scripts that the recording itself holds.
func differingFiles(tape *replay.Tape, before, now map[string]string) string {
	var names []string
	for _, path := range slices.Sorted(maps.Keys(before)) {
		if _, held := tape.Former(path); held || before[path] == now[path] {
			continue
		}
		name := fmt.Sprintf("%.200s", path)
		if now[path] == "" {
			name += " (missing)"
		}
		names = append(names, name)
	}
	if len(names) > mostFilesNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:mostFilesNamed], ", "), len(names)-mostFilesNamed)
	}
	return strings.Join(names, ", ")
}

// frameSeconds returns the length of the next frame: the given one, or a replay's own.
func frameSeconds(playing *game.Game, given float64) float64 {
	if tape := playing.Tape(); tape.Replaying() {
		return tape.NextSeconds()
	}
	return given
}

// replayedFrames returns how many frames a command plays that was given no length.
func replayedFrames(playing *game.Game, otherwise int) int {
	if tape := playing.Tape(); tape.Replaying() {
		frames, _ := tape.Frames()
		return int(frames)
	}
	return otherwise
}
