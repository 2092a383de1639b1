package document_test

import (
	"path/filepath"
	"runtime"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func (d *desk) dabbed(tool document.Tool, centers ...geom.Vec3) *document.Stroke {
	d.t.Helper()
	stroke := d.BeginStroke()
	if stroke == nil {
		d.t.Fatal(d.Records().Last("").Detail)
	}
	for _, center := range centers {
		check(d.t, stroke.Dab(center, document.Brush{Tool: tool, Radius: 3, Strength: 1, Color: geom.V(1, 0, 0), Slot: 2}))
	}
	return stroke
}

func (d *desk) sculpt(tool document.Tool, centers ...geom.Vec3) {
	d.t.Helper()
	d.must(d.dabbed(tool, centers...).End())
}

func (d *desk) ground() [2]float64 {
	d.t.Helper()
	return [2]float64{height(d.t, d.Game(), 0), height(d.t, d.Game(), 8)}
}

func (d *desk) sculptingFiles() int {
	files, err := filepath.Glob(filepath.Join(d.dir, "terrain", "*.terrain"))
	check(d.t, err)
	return len(files)
}

func TestStrokesAreUndoneAndRedone(t *testing.T) {
	d := openScene(t, field)
	flat := d.ground()
	d.sculpt(document.Raise, geom.V(0, 0, 0), geom.V(1, 0, 0))
	hill := d.ground()
	d.sculpt(document.Lower, geom.V(8, 0, 0))
	both := d.ground()
	if hill[0] < 2.5 || both[1] > -2.5 {
		t.Fatalf("the ground went from %v to %v and %v", flat, hill, both)
	}
	d.sculpt(document.Paint, geom.V(-8, 0, 0))
	d.sculpt(document.Texture, geom.V(-8, 0, 0))
	runtime.GC()
	for _, want := range [][2]float64{both, both, hill, flat} {
		d.must(d.Undo())
		equal(t, "the ground after an undo", d.ground(), want)
	}
	d.must(d.Redo())
	d.must(d.Redo())
	equal(t, "the ground after two redos", d.ground(), both)
	d.sculpt(document.Raise, geom.V(8, 0, 0))
	d.must(d.Undo())
	equal(t, "the ground after another stroke is undone", d.ground(), both)
	d.want(d.dabbed(document.Raise, geom.V(8, 0, 0)).Cancel(), action.Cancelled, action.UserCancelled)
	d.want(d.dabbed(document.Raise, geom.V(0, 500, 0)).End(), action.Noop, action.Unchanged)
	d.must(d.Delete("ground"))
	d.must(d.Undo())
	equal(t, "the ground that was deleted", d.ground(), both)
	equal(t, "the files before a save", d.sculptingFiles(), 0)
	d.quiet()
}

func TestSavedStrokesAreThereInAGame(t *testing.T) {
	d := openScene(t, field)
	d.sculpt(document.Raise, geom.V(0, 0, 0))
	hill := d.ground()
	d.must(d.Save())
	d.must(d.OpenScene("main"))
	d.sculpt(document.Lower, geom.V(8, 0, 0))
	d.must(d.Save())
	equal(t, "the files", d.sculptingFiles(), 1)

	played, _, _ := openGame(t, d.dir)
	check(t, played.Begin())
	equal(t, "the game's ground", [2]float64{height(t, played, 0), height(t, played, 8)}, d.ground())

	runtime.GC()
	d.must(d.Undo())
	equal(t, "the ground whose file was deleted", d.ground(), hill)
	d.must(d.SaveAs("other"))
	equal(t, "the files of two scenes", d.sculptingFiles(), 2)
	d.quiet()
}

func TestAStrokeOutlastsItsPlugin(t *testing.T) {
	d := openScene(t, field)
	stroke := d.dabbed(document.Raise, geom.V(0, 0, 0))
	d.kill("terrain")
	check(t, stroke.Dab(geom.V(8, 0, 0), document.Brush{Tool: document.Raise, Radius: 3, Strength: 1}))
	d.must(stroke.End())
	hills := d.ground()
	if min(hills[0], hills[1]) < 2.5 {
		t.Fatalf("the ground is at %v", hills)
	}
	plugins := d.Game().Plugins()
	for range 6 {
		d.kill("terrain")
		d.frames(20)
	}
	equal(t, "the ground after deaths", d.ground(), hills)
	plugins.Restart("terrain", func(err error) { check(t, err) })
	equal(t, "the ground after a restart", d.ground(), hills)
	d.swap("terrain", "bulkhead-terrain")
	equal(t, "the ground after a swap", d.ground(), hills)
}

func TestEditingGoesOnWhileAPluginIsSwitchedOff(t *testing.T) {
	d := openScene(t, field)
	d.sculpt(document.Raise, geom.V(0, 0, 0))
	d.must(d.Rename("ground", "Hill"))
	hill, stroke := d.ground(), d.dabbed(document.Raise, geom.V(8, 0, 0))
	for range 4 {
		d.kill("terrain")
		d.frames(1)
	}
	d.want(stroke.End(), action.Refused, action.CommitFailed)
	if d.BeginStroke() != nil {
		t.Error("a stroke began with no plugin")
	}
	d.must(d.Create(document.Spec{}))
	d.must(d.Save())
	d.Game().Plugins().Restart("terrain", func(err error) { check(t, err) })
	d.frames(1)
	equal(t, "the ground", d.ground(), hill)
}
