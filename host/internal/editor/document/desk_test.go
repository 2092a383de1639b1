package document_test

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

const (
	frame     = 1.0 / 60
	mainScene = "scenes/main.scene.json"
	config    = "name = \"Test\"\nentry_scene = \"" + mainScene + "\"\nlayers = [\"Enemies\"]\n"
	yard      = `{"entities": [
		{"id": "floor", "name": "Floor", "scale": [20, 1, 20], "components": {"Mesh": {}, "RigidBody": {"mode": "static"}}},
		{"id": "crate", "name": "Crate", "position": [0, 5, 0], "components": {"Mesh": {}, "RigidBody": {}},
		 "scripts": [{"path": "scripts/spin.lua"}]},
		{"id": "arm", "name": "Arm", "position": [4, 1, 0], "rotation": [1.5707963267948966, 0, 0], "scale": [2, 2, 2], "children": [
			{"id": "hand", "name": "Hand", "position": [0, 0, -1], "children": [{"id": "finger", "name": "Finger"}]}]}]}`
	field = `{"entities": [{"id": "ground", "name": "Ground", "components": {"Terrain": {"size": 32}}}]}`
	spin  = `defaults = {
		speed = 2, --@range 0 10
		axis = vec3(0, 1, 0),
	}
	function start(node) log("speed " .. params.speed) end
	function update(node, dt) node.yaw = node.yaw + params.speed * dt end`
)

// desk is a document in a project of its own.
type desk struct {
	*document.Document
	t         testing.TB
	dir       string
	autosaves string
	book      *logbook.Book
}

func ids(ids ...string) []string {
	return ids
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(t, os.WriteFile(path, []byte(text), 0o666))
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newProject takes further files as paths and texts in turn.
func newProject(t testing.TB, scene string, more ...string) string {
	dir := t.TempDir()
	for pair := range slices.Chunk(append([]string{"project.toml", config, mainScene, scene, "scripts/spin.lua", spin}, more...), 2) {
		writeFile(t, filepath.Join(dir, pair[0]), pair[1])
	}
	return dir
}

func openGame(t testing.TB, dir string) (*game.Game, *project.Project, *logbook.Book) {
	t.Helper()
	files, err := project.Open(dir)
	check(t, err)
	book := logbook.New(io.Discard, zerolog.InfoLevel, false)
	played, err := game.Open(t.Context(), files, book, game.Options{Plugins: slots.Consent{EverySlot: true}})
	check(t, err)
	t.Cleanup(func() {
		played.Close()
		_ = files.Close()
	})
	return played, files, book
}

func openProject(t testing.TB, dir, autosaves string) *desk {
	t.Helper()
	played, files, book := openGame(t, dir)
	opened, err := document.Open(played, files, book, document.Options{AutosaveFolder: autosaves})
	check(t, err)
	t.Cleanup(opened.Close)
	return &desk{opened, t, dir, autosaves, book}
}

func openScene(t testing.TB, scene string, more ...string) *desk {
	t.Helper()
	return openProject(t, newProject(t, scene, more...), t.TempDir())
}

func (d *desk) must(record *action.Record) *action.Record {
	d.t.Helper()
	return d.want(record, action.Committed, "")
}

func (d *desk) want(record *action.Record, outcome action.Outcome, reason action.Reason) *action.Record {
	d.t.Helper()
	if record.Outcome != outcome || record.Reason != reason {
		d.t.Fatalf("%s: %s, %q (%s); want %s, %q", record.Name, record.Outcome, record.Reason, record.Detail, outcome, reason)
	}
	return record
}

func (d *desk) refused(record *action.Record, words string) {
	d.t.Helper()
	if record.Outcome != action.Refused || !strings.Contains(record.Detail, words) {
		d.t.Errorf("%s: %s (%s); want a refusal with %q", record.Name, record.Outcome, record.Detail, words)
	}
}

func (d *desk) text() string {
	d.t.Helper()
	text, err := d.Bytes()
	check(d.t, err)
	return string(text)
}

func (d *desk) file(path string) string {
	d.t.Helper()
	text, err := os.ReadFile(filepath.Join(d.dir, path))
	check(d.t, err)
	return string(text)
}

func (d *desk) node(id string) *document.Node {
	d.t.Helper()
	node, found := d.Node(id)
	if !found {
		d.t.Fatalf("there is no node %q", id)
	}
	return &node
}

func (d *desk) at(id string, want geom.Vec3) {
	d.t.Helper()
	if pose, found := d.WorldPose(id); !found || pose.Position.Distance(want) > 1e-9 {
		d.t.Errorf("%s is at %v, want %v", id, pose.Position, want)
	}
}

func (d *desk) frames(count int) {
	for range count {
		d.Frame(frame)
	}
}

func (d *desk) logged(words string) (count int) {
	for _, row := range d.book.Summary().Log {
		if strings.Contains(row.Message, words) {
			count += row.Count
		}
	}
	return count
}

func (d *desk) quiet() {
	d.t.Helper()
	if summary := d.book.Summary(); summary.Errors > 0 {
		d.t.Errorf("the log has errors: %v", summary.Log)
	}
}

// height asks the terrain plugin where the ground is, along the X axis.
func height(t testing.TB, played *game.Game, x float64) float64 {
	t.Helper()
	reply := played.Plugins().Call(&wire.Call{Function: "terrain.height", Arguments: []value.Value{value.Number(x), value.Number(0)}})
	if reply.Error != "" || reply.Results[0].IsNil() {
		t.Fatalf("there is no ground at %v: %s", x, reply.Error)
	}
	return reply.Results[0].Number()
}

// kill ends the process in a slot, and waits until it has gone.
func (d *desk) kill(slot string) {
	d.t.Helper()
	for _, each := range d.Game().Plugins().Slots() {
		if each.Name() == slot {
			process, err := os.FindProcess(each.Child().PID())
			check(d.t, err)
			check(d.t, process.Kill())
			d.await(each.Child().Exited)
		}
	}
}

func (d *desk) await(done func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatal("it did not happen within a minute")
		}
	}
}

func equal[Thing comparable](t testing.TB, what string, got, want Thing) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}
