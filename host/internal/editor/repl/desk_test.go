package repl_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/repl"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

func yard() map[string]string {
	return map[string]string{
		"project.toml": "name = \"Test\"\nentry_scene = \"scenes/main.scene.json\"\nscript_memory_mb = 32\n",
		"scenes/main.scene.json": `{"entities": [
			{"id": "floor", "name": "Floor", "tags": ["ground"], "components": {"Mesh": {}}},
			{"id": "crate", "name": "Crate", "position": [0, 5, 0], "components": {"Mesh": {}, "RigidBody": {}},
			 "scripts": [{"path": "scripts/spin.lua"}], "children": [{"id": "lid", "name": "Lid", "position": [0, 1, 0]}]}]}`,
		"scripts/spin.lua":          "defaults = { speed = 2, axis = vec3(0, 1, 0) }",
		"prefabs/barrel.scene.json": `{"entities": [{"name": "Barrel", "components": {"Mesh": {}}}]}`,
	}
}

// desk is a session over a small scene.
type desk struct {
	*repl.Session
	t     *testing.T
	scene *document.Document
	shown []string
	woken chan struct{}
}

func newDesk(t *testing.T) *desk {
	d := &desk{t: t, woken: make(chan struct{}, 1)}
	dir := t.TempDir()
	for name, text := range yard() {
		d.must(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		d.must(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	files, err := project.Open(dir)
	d.must(err)
	book := logbook.New(io.Discard, zerolog.InfoLevel, false)
	played, err := game.Open(t.Context(), files, book, game.Options{})
	d.must(err)
	t.Cleanup(func() {
		played.Close()
		_ = files.Close()
	})
	d.scene, err = document.Open(played, files, book, document.Options{})
	d.must(err)
	t.Cleanup(d.scene.Close)
	d.Session = repl.New(repl.Options{Document: d.scene, Book: book, Wake: d.wake, Show: func(line repl.Line) {
		if line.Kind == repl.Failure {
			line.Text = "error: " + line.String()
		}
		d.shown = append(d.shown, line.Text)
	}})
	t.Cleanup(d.Close)
	return d
}

func (d *desk) wake() {
	select {
	case d.woken <- struct{}{}:
	default:
	}
}

func (d *desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

// until runs frames as a window would, and works only when it is woken.
func (d *desk) until(what string, met func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(time.Minute); !met(); {
		if time.Now().After(deadline) {
			d.t.Fatalf("waited in vain for %s; the output is %q", what, d.shown)
		}
		d.scene.Frame(1.0 / 60)
		d.Framed()
		select {
		case <-d.woken:
			d.Work(10 * time.Millisecond)
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// finish returns the output since the last call, once nothing is running.
func (d *desk) finish() string {
	d.t.Helper()
	d.until("the end", func() bool { return !d.Running() })
	shown := strings.Join(d.shown, "\n")
	d.shown = nil
	return shown
}

func (d *desk) enter(source string) string {
	d.t.Helper()
	d.Enter("entry", source)
	return d.finish()
}

func (d *desk) expect(source, want string) {
	d.t.Helper()
	if got := d.enter(source); got != want {
		d.t.Errorf("%s\ngave %s\nwant %s", source, got, want)
	}
}

func (d *desk) expectIn(source, part string) {
	d.t.Helper()
	if got := d.enter(source); !strings.Contains(got, part) {
		d.t.Errorf("%s\ngave %s\nwant %s in it", source, got, part)
	}
}

func (d *desk) expectNodes(want int) {
	d.t.Helper()
	if got := d.scene.Count(); got != want {
		d.t.Errorf("there are %d nodes, want %d", got, want)
	}
}
