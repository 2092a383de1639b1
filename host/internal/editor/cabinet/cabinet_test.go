package cabinet_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
)

func TestEachChangeOfFilesIsOneStepThatLeavesTheSceneClean(t *testing.T) {
	d := newDesk(t)
	for _, each := range []struct {
		label, file, holds string
		work               func()
	}{
		{"Rename scripts/spin.lua", "prefabs/crate.scene.json", "turn.lua", func() { d.move("scripts/spin.lua", "scripts/turn.lua", false) }},
		{"Move scenes/main.scene.json", "project.toml", "'levels/a/main.scene.json' # first", func() { d.move("scenes/main.scene.json", "levels/a/main.scene.json", false) }},
		{"Rename data", "scripts/game.lua", `"texts/words.txt"`, func() { d.move("data", "texts", true) }},
		{"Rename scripts", "the open scene", "code/turn.lua", func() { d.move("scripts", "code", true) }},
		{"Rename prefabs/crate.scene.json", "code/game.lua", "spawn('box')", func() { d.move("prefabs/crate.scene.json", "prefabs/box.scene.json", true) }},
		{"New folder a/b", "a/b", "there", func() { d.MakeFolder("a/b") }},
		{"Import scripts/new.lua", "scripts/new.lua", "-- new", func() { d.bring("new.lua", "-- new", "") }},
		{"Delete 2 items", "code", "there", func() { d.Delete([]string{"texts", "code/game.lua"}) }},
	} {
		before := d.state()
		each.work()
		after := d.state()
		if d.scene.UndoLabel() != each.label || d.scene.Dirty() || !strings.Contains(after[each.file], each.holds) {
			t.Fatalf("%s left the step %q, dirty %v, and %q in %s", each.label, d.scene.UndoLabel(), d.scene.Dirty(), after[each.file], each.file)
		}
		for range 2 {
			d.run("undo")
			d.expect("after undoing "+each.label, before)
			d.run("redo")
			d.expect("after redoing "+each.label, after)
		}
	}
	d.must(d.reports)
}

func TestAStepThatNoLongerFitsIsRefusedByNameAndChangesNothing(t *testing.T) {
	renameData := func(d *desk) { d.move("data", "texts", true) }
	for words, each := range map[string]struct {
		command      string
		work, meddle func(d *desk)
	}{
		"data is in the way":                 {"undo", renameData, func(d *desk) { d.write("data/mine.txt", "mine") }},
		"texts is gone":                      {"undo", renameData, func(d *desk) { d.must(os.Rename(d.at("texts"), d.at(".elsewhere"))) }},
		"scripts/game.lua has changed since": {"undo", renameData, func(d *desk) { d.write("scripts/game.lua", "-- mine") }},
		"it now holds mine.txt":              {"undo", func(d *desk) { d.MakeFolder("a") }, func(d *desk) { d.write("a/mine.txt", "mine") }},
		"scripts/new.lua has changed since":  {"undo", func(d *desk) { d.bring("new.lua", "-- new", "") }, func(d *desk) { d.write("scripts/new.lua", "-- mine") }},
		"data/notes.md is in the way":        {"undo", func(d *desk) { d.Delete([]string{"data/notes.md", "data/words.txt"}) }, func(d *desk) { d.write("data/notes.md", "mine") }},
		"data/mine.txt has been added since": {"redo", func(d *desk) { d.Delete([]string{"data"}) }, func(d *desk) { d.run("undo"); d.write("data/mine.txt", "mine") }},
		"data/b.txt is another file now": {"undo", func(d *desk) { d.move("data/words.txt", "data/b.txt", true) }, func(d *desk) {
			d.must(os.Remove(d.at("data/b.txt")))
			d.state()
			d.must(os.Remove(d.at("data/b.txt.bhid")))
			d.write("data/b.txt", "other")
		}},
	} {
		t.Run(words, func(t *testing.T) {
			d := newDesk(t)
			d.must(d.scene.Rename("top", "Mine").Err())
			each.work(d)
			d.state()
			each.meddle(d)
			before := d.state()
			if record := d.scene.Run(each.command); record.Outcome != action.Refused || !strings.Contains(record.Detail, words) {
				t.Fatalf("%s: %s (%s)", each.command, record.Outcome, record.Detail)
			}
			d.expect("after the refusal", before)
			d.run("skipRefused")
			d.expect("after skipping", before)
			if d.run("undo"); d.scene.Dirty() || d.scene.Enabled("skipRefused") {
				t.Error("history did not get past the step")
			}
		})
	}
}

func TestStepsOfFilesOutlastTheScene(t *testing.T) {
	d := newDesk(t)
	d.Delete([]string{"data"})
	d.settle()
	d.must(d.scene.Rename("top", "Mine").Err())
	d.must(d.scene.OpenScene("two").Err())
	if d.run("undo"); d.state()["data/words.txt"] == "" || d.scene.Dirty() || d.scene.UndoLabel() != "" {
		t.Errorf("the files are not back, or the scene is dirty, or %q is left", d.scene.UndoLabel())
	}
}

func TestRandomChangesOfFilesAndNodesUndoToTheSameBytes(t *testing.T) {
	d, random := newDesk(t), rand.New(rand.NewPCG(10, 2))
	states := []state{d.state()}
	for turn := range 25 {
		index, fresh := d.Library().Index(), fmt.Sprint("n", turn)
		file, folder := index.Assets[random.IntN(len(index.Assets))].Path, index.Folders[random.IntN(len(index.Folders))]
		_, extension := library.SplitName(file)
		[]func(){
			func() { d.move(file, path.Join(folder, fresh+extension), true) },
			func() { d.move(folder, path.Join(fresh, "inner"), true) },
			func() { d.MakeFolder(path.Join(folder, fresh)) },
			func() { d.bring(fresh+".txt", fresh, folder) },
			func() { d.Delete([]string{file}) },
			func() { d.scene.SavePrefab("top", fresh) },
			func() { d.scene.AddScript([]string{"top"}, file) },
		}[random.IntN(7)]()
		if now := d.state(); !maps.Equal(now, states[len(states)-1]) {
			states = append(states, now)
		}
	}
	if len(states) < 15 {
		t.Fatalf("only %d steps were made", len(states)-1)
	}
	for step := len(states) - 2; step >= 0; step-- {
		label := d.scene.UndoLabel()
		d.run("undo")
		d.expect("after undoing "+label, states[step])
	}
}
