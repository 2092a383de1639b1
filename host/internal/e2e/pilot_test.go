package e2e_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// pilot is a window that nobody sees, with keys that a test holds down.
type pilot struct {
	t       *testing.T
	game    *game.Game
	book    *logbook.Book
	held    protocol.Keys
	pressed protocol.Keys
}

func (p *pilot) Poll(input *protocol.Input) {
	*input = protocol.Input{Controls: protocol.Controls{Held: p.held, Pressed: p.pressed}}
	p.pressed = protocol.Keys{}
}

func (*pilot) SetMouseLocked(bool)          {}
func (*pilot) Draw(*view.Frame) view.Counts { return view.Counts{} }
func (*pilot) Present()                     {}
func (*pilot) Closed() bool                 { return false }

// pilotOver plays a copy of an example project, with a script added on a node of its own.
func pilotOver(t *testing.T, example, script string) *pilot {
	return openPilot(t, copyWithProbe(t, example, script))
}

func copyWithProbe(t *testing.T, example, script string) string {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(filepath.Join("../../../configs", example))); err != nil {
		t.Fatal(err)
	}
	// The scene names the script, so that it runs among the game's own.
	scenePath := filepath.Join(folder, "scenes/main.scene.json")
	scene, err := os.ReadFile(scenePath)
	scene = []byte(strings.Replace(string(scene), `"entities": [`, `"entities": [{"name": "Probe", "scripts": [{"path": "scripts/probe.lua"}]},`, 1))
	if err = errors.Join(err, os.WriteFile(scenePath, scene, 0o666), writeMissing(folder, map[string]string{"scripts/probe.lua": script})); err != nil {
		t.Fatal(err)
	}
	return folder
}

// pilotOptions are those of every piloted game.
var pilotOptions game.Options

func openPilot(t *testing.T, folder string) *pilot {
	t.Setenv("PATH", binaries+string(filepath.ListSeparator)+os.Getenv("PATH"))
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	files, err := project.Open(folder)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = files.Close() })
	p := &pilot{t: t, book: logbook.New(io.Discard, zerolog.InfoLevel, false)}
	if p.game, err = game.Open(t.Context(), files, p.book, pilotOptions); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.game.Close)
	if err := p.game.Begin(); err != nil {
		t.Fatal(err)
	}
	p.game.Show(p, "", func() {})
	return p
}

// hold presses keys, plays for some frames, and lets them go.
func (p *pilot) hold(frames int, keys ...string) {
	for _, name := range keys {
		key, _ := protocol.KeyNamed(name)
		p.held.Set(key, true)
	}
	p.pressed = p.held
	for range frames {
		p.game.Frame(1.0 / 60)
	}
	p.held = protocol.Keys{}
}

// measure takes a frame, and reads the numbers that the script logs in it.
func (p *pilot) measure(numbers ...*float64) {
	p.t.Helper()
	p.hold(1, "p")
	summary := p.book.Summary()
	if summary.Errors+summary.Warnings > 0 || len(summary.Log) == 0 {
		p.t.Fatalf("the log is %+v", summary.Log)
	}
	line := summary.Log[len(summary.Log)-1].Message
	words := strings.Fields(line)
	if len(words) != len(numbers)+2 {
		p.t.Fatalf("the script logged %q", line)
	}
	for index, number := range numbers {
		if _, err := fmt.Sscan(words[index+2], number); err != nil {
			p.t.Fatal(err)
		}
	}
}

func (p *pilot) near(name string, got, want, tolerance float64) {
	p.t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		p.t.Errorf("%s = %v, want %v ± %v", name, got, want, tolerance)
	}
}
