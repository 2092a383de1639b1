package framing_test

import (
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/framing"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/guides"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/lens"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/programtest"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/render/plan"
	"github.com/bulkhead-engine/bulkhead/host/internal/slots"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func TestMain(m *testing.M) {
	programtest.Main(m)
}

// easel is a viewport that stops short of OpenGL.
type easel struct {
	*document.Document
	framing *framing.Framing
	survey  *guides.Survey
	plan    *plan.Plan
	camera  view.Camera
	// given and selected count the instances of the latest picture and of its outline.
	given, selected int
	props           int
	lights          []view.PointLight
}

// newEasel opens a scene with a crowd that is far behind the camera.
func newEasel(t testing.TB, crowd int) *easel {
	entities := []string{
		`{"id": "near", "name": "Near", "position": [0, 0, -10], "components": {"Mesh": {}, "RigidBody": {}}, "children": [
			{"name": "Lamp", "position": [0, 1, 0], "components": {"PointLight": {}}},
			{"name": "Tail", "position": [0, 0, 400], "components": {"Mesh": {"primitive": "sphere"}}}]}`,
		`{"id": "other", "name": "Other", "position": [2, 0, -12], "components": {"Mesh": {}}}`,
		`{"name": "Post", "position": [1, 1, -9], "components": {"PointLight": {}}}`,
		`{"name": "Shade", "position": [0, 30, -10], "components": {"Mesh": {"primitive": "cylinder"}}}`,
		`{"name": "Sun", "components": {"Light": {"directionX": 0, "directionY": 1, "directionZ": 0}}}`,
	}
	for index := range crowd {
		entities = append(entities, fmt.Sprintf(`{"name": "Crate", "position": [%d, 0, %d], "components": {"Mesh": {}}}`, index%300, 300+index/300))
	}
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	must(os.WriteFile(filepath.Join(dir, "project.toml"), []byte("name = 'Test'\nentry_scene = 'a.scene.json'\n"), 0o600))
	must(os.WriteFile(filepath.Join(dir, "a.scene.json"), []byte(`{"entities": [`+strings.Join(entities, ",")+`]}`), 0o600))
	files, err := project.Open(dir)
	must(err)
	t.Cleanup(func() { _ = files.Close() })
	book := logbook.New(io.Discard, zerolog.InfoLevel, false)
	played, err := game.Open(t.Context(), files, book, game.Options{Plugins: slots.Consent{EverySlot: true}})
	must(err)
	t.Cleanup(played.Close)
	scene, err := document.Open(played, files, book, document.Options{})
	must(err)
	t.Cleanup(scene.Close)
	e := &easel{Document: scene, framing: framing.New(scene), plan: plan.New(2048), camera: view.DefaultCamera()}
	e.survey = guides.NewSurvey(played.World(), played.Catalog(), played.Models())
	played.Show(e, "", func() {})
	played.LookThrough(&e.camera)
	e.Select(document.Replace, "near")
	e.Frame(0)
	return e
}

func (*easel) Poll(*protocol.Input) {}
func (*easel) SetMouseLocked(bool)  {}
func (*easel) Present()             {}
func (*easel) Closed() bool         { return false }

func (e *easel) Draw(whole *view.Frame) view.Counts {
	narrow := e.framing.Narrow(whole, image.Pt(800, 600))
	e.survey.Look(&lens.Sight{Camera: whole.Camera, Width: 800, Height: 600}, guides.Options{Markers: true, Selected: e.framing.IsLit, Steady: e.framing.Steady})
	e.plan.Build(narrow, 800, 600)
	e.given, e.selected, e.lights = len(narrow.Instances), 0, narrow.PointLights
	e.props = e.plan.Counts().Props
	if selection := e.framing.Selection(whole); selection != nil {
		e.selected = len(selection.Instances)
	}
	return view.Counts{}
}

// drawn spells all that the latest picture shows.
func (e *easel) drawn() []string {
	shown := []string{fmt.Sprint(e.plan.Opaque.Batches), fmt.Sprint(e.lights, e.selected), fmt.Sprint(e.survey.Markers), fmt.Sprint(e.survey.Lines)}
	for _, cascade := range e.plan.Shadows.Cascades {
		shown = append(shown, fmt.Sprint(cascade.Casters.Batches))
	}
	return shown
}

func TestADragDrawsWhatTheWholeSceneWouldAndHandlesOnlyWhatShows(t *testing.T) {
	for name, meanwhile := range map[string]func(*easel){
		"nothing":               func(*easel) {},
		"the camera turns":      func(e *easel) { e.camera.Rotation = geom.Angles{Yaw: 3}.Quat() },
		"another node moves":    func(e *easel) { e.SetPose("other", document.Pose{Position: geom.V(-2, 0, -9), Scale: geom.V(1, 1, 1)}) },
		"another is deleted":    func(e *easel) { e.Delete("other") },
		"the selection changes": func(e *easel) { e.Select(document.Add, "other") },
	} {
		e := newEasel(t, 600)
		drag := e.BeginDrag(document.DragOptions{})
		for step, offset := range []geom.Vec3{{X: 1}, {X: 2}, {Z: -2}, {Z: -420}, {X: -1, Y: 1}} {
			if step == 2 {
				meanwhile(e)
			}
			drag.Translate(offset)
			if e.Frame(0); step == 1 && (e.given != 4 || !e.framing.Steady) {
				t.Fatalf("a drag handles %d instances, want the 2 that move, the 1 in sight and the 1 that casts a shadow there", e.given)
			}
			if step < 3 {
				continue
			}
			held := e.drawn()
			e.Game().ShowEdits()
			if e.Frame(0); e.given < 600 || !slices.Equal(held, e.drawn()) {
				t.Fatalf("when %s, step %d drew\n%v\nand all %d instances\n%v", name, step, held, e.given, e.drawn())
			}
			drag.Translate(geom.Vec3{})
			e.Frame(0)
		}
		drag.Cancel()
	}
}

func TestAScatterComponentShowsWhileEditing(t *testing.T) {
	e := newEasel(t, 0)
	shown := func() int {
		for e.Frame(0); e.Game().Plugins().Unfinished(); {
			e.Frame(0)
		}
		return e.props
	}
	rule := value.Table(value.Named("asset", value.String("sphere")), value.Named("settleOn", value.String("none")), value.Named("range", value.Number(40)))
	if err := e.AddComponent([]string{"other"}, "Scatter", rule).Err(); err != nil || shown() == 0 {
		t.Fatalf("no props show: %v", err)
	}
	edited := shown()
	e.Play(document.PlayOptions{Paused: true})
	e.Step()
	if played := shown(); played != edited {
		t.Errorf("play shows %d props, and the editor %d", played, edited)
	}
	if e.Stop(); shown() != edited {
		t.Errorf("after play %d props show, want %d", e.props, edited)
	}
	if e.Undo(); shown() != 0 {
		t.Errorf("%d props outlast their component", e.props)
	}
}

// BenchmarkDrag is the CPU's work for a frame of a drag among 100,000 meshes, and for one that looks at them all.
func BenchmarkDrag(b *testing.B) {
	e, step := newEasel(b, 100_000), 0.0
	drag := e.BeginDrag(document.DragOptions{})
	for name, after := range map[string]func(){"held": func() {}, "whole": e.Game().ShowEdits} {
		b.Run(name, func(b *testing.B) {
			began := cpuTime()
			for b.Loop() {
				step++
				drag.Translate(geom.V(step/1e6, 0, 0))
				after()
				e.Frame(0)
			}
			b.ReportMetric((cpuTime()-began).Seconds()*1000/float64(b.N), "cpu-ms/op")
		})
	}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for a bad argument.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
