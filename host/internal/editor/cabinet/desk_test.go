package cabinet_test

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/cabinet"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/programtest"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

func TestMain(m *testing.M) {
	programtest.Main(m)
}

// desk is a cabinet in a project of its own, and the shell about it.
type desk struct {
	*cabinet.Cabinet
	scene   *document.Document
	t       *testing.T
	dir     string
	waiting []func()
	reports error
}

func newDesk(t *testing.T) *desk {
	d := &desk{t: t, dir: t.TempDir()}
	for name, text := range map[string]string{
		"project.toml":             "name = 'Test'\nentry_scene = 'scenes/main.scene.json' # first\n",
		"scenes/main.scene.json":   `{"entities": [{"id": "top", "name": "Top", "scripts": [{"path": "scripts/spin.lua"}]}]}`,
		"scenes/two.scene.json":    `{"entities": []}`,
		"prefabs/crate.scene.json": `{"entities": [{"name": "Crate", "scripts": [{"path": "scripts/spin.lua"}]}]}`,
		"scripts/spin.lua":         "-- spin",
		"scripts/game.lua":         "function start() spawn('crate'); assets.read(\"data/words.txt\") end\r\n",
		"data/words.txt":           "one two",
		"data/notes.md":            "a file with no sidecar",
	} {
		d.write(name, text)
	}
	files, err := project.Open(d.dir)
	d.must(err)
	t.Cleanup(func() { _ = files.Close() })
	book := logbook.New(io.Discard, zerolog.InfoLevel, false)
	played, err := game.Open(t.Context(), files, book, game.Options{})
	d.must(err)
	t.Cleanup(played.Close)
	d.scene, err = document.Open(played, files, book, document.Options{})
	d.must(err)
	t.Cleanup(d.scene.Close)
	d.Cabinet = cabinet.Open(d.scene, d)
	t.Cleanup(d.Library().Close)
	d.settle()
	return d
}

func (d *desk) Later(work func()) {
	d.waiting = append(d.waiting, work)
}

func (d *desk) Report(err error) bool {
	d.reports = errors.Join(d.reports, err)
	return err != nil
}

// settle runs frames until nothing is under way.
func (d *desk) settle() {
	for busy := true; busy; busy = d.Library().Busy() || len(d.waiting) > 0 {
		d.Library().Wait()
		d.Poll()
		waiting := d.waiting
		d.waiting = nil
		for _, work := range waiting {
			work()
		}
	}
}

func (d *desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) at(name string) string {
	return filepath.Join(d.dir, name)
}

func (d *desk) write(name, text string) {
	d.t.Helper()
	d.must(os.MkdirAll(filepath.Dir(d.at(name)), 0o700))
	d.must(os.WriteFile(d.at(name), []byte(text), 0o600))
}

func (d *desk) move(from, to string, inScripts bool) {
	d.Move([]library.Move{{From: from, To: to}}, inScripts)
	d.settle()
}

func (d *desk) bring(name, text, folder string) {
	source := filepath.Join(d.t.TempDir(), name)
	d.must(os.WriteFile(source, []byte(text), 0o600))
	d.Import([]string{source}, folder, func([]string) {})
	d.settle()
}

func (d *desk) run(command string) {
	d.t.Helper()
	if record := d.scene.Run(command); record.Outcome != action.Committed {
		d.t.Fatalf("%s: %s (%s)", command, record.Outcome, record.Detail)
	}
	d.settle()
}

// state is all that a user would call the project: its folders, its files with their ids and flags, and the open scene.
type state map[string]string

func (d *desk) state() state {
	d.t.Helper()
	d.Library().Refresh()
	d.settle()
	open, err := d.scene.Bytes()
	d.must(err)
	found := state{"the open scene": d.scene.Path() + string(open)}
	d.must(fs.WalkDir(os.DirFS(d.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".bulkhead":
			return fs.SkipDir
		case strings.HasSuffix(name, project.SidecarExtension):
			return nil
		case err != nil || entry.IsDir():
			found[name] = "there"
			return err
		}
		text, err := os.ReadFile(d.at(name))
		asset, _ := d.Library().Index().ByPath(name)
		found[name] = asset.ID.String() + asset.Flags.String() + " " + string(text)
		return err
	}))
	return found
}

func (d *desk) expect(when string, want state) {
	d.t.Helper()
	got, either := d.state(), maps.Clone(want)
	maps.Copy(either, got)
	for _, name := range slices.Sorted(maps.Keys(either)) {
		if got[name] != want[name] {
			d.t.Fatalf("%s, %s is %q; want %q", when, name, got[name], want[name])
		}
	}
}
