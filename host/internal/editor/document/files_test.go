package document_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func TestASavedSceneOpensAsTheSameBytes(t *testing.T) {
	d := openScene(t, "\uFEFF"+`{"entities": [{"name": "A \"quoted\"\nname"},`+"\r\n"+`{"name": "B", "components": {"Mesh": {"primitive": "plane", "color": [1, 0, 0]}}}]}`)
	first := d.text()
	d.must(d.OpenScene("main"))
	equal(t, "the ids of a file that has none", d.text(), first)
	d.must(d.AddScript(d.Children("")[:1], "scripts/spin.lua"))
	d.must(d.SetParam(d.Children("")[0], 0, "axis", value.Vector(geom.V(1e-9, 0.1, -3e17))))
	d.must(d.Save())
	saved := d.file(mainScene)
	d.must(d.OpenScene("main"))
	equal(t, "the scene", d.text(), saved)
}

func TestWhatNoLoadedPluginDeclaresSurvives(t *testing.T) {
	d := openScene(t, `{"entities": [{"id": "mill", "name": "Mill", "scripts": [{"path": "scripts/lost.lua", "params": {"x": [1, null]}}],
		"components": {"Wind": {"gusts": [{"at": 1.5}], "none": {}, "empty": []}}}]}`)
	equal(t, "the warnings", d.logged("no loaded plugin declares: Wind"), 1)
	d.must(d.Rename("mill", "Windmill"))
	d.must(d.Duplicate("mill"))
	d.must(d.Play(document.PlayOptions{}))
	d.frames(1)
	d.must(d.Stop())
	d.must(d.Save())
	saved := strings.Join(strings.Fields(d.file(mainScene)), "")
	equal(t, "the components kept", strings.Count(saved, `"Wind":{"empty":[],"gusts":[{"at":1.5}],"none":{}}`), 2)
	equal(t, "the scripts kept", strings.Count(saved, `{"path":"scripts/lost.lua","params":{"x":[1,null]}}`), 2)
}

func TestASceneThatDoesNotLoadLeavesTheOpenOne(t *testing.T) {
	d := openScene(t, yard, "scenes/bad.scene.json", `{"entities": [,]}`, "scenes/new.scene.json", `{"format": 2, "entities": []}`)
	d.must(d.Delete("arm"))
	before := d.text()
	d.refused(d.OpenScene("bad"), "scenes/bad.scene.json:1")
	d.refused(d.OpenScene("new"), "newer")
	equal(t, "the scene", d.text(), before)
	equal(t, "the title", d.Title(), "main *")
	d.must(d.Undo())
}

func TestANewSceneIsSavedUnderAName(t *testing.T) {
	d := openScene(t, yard)
	d.must(d.NewScene())
	equal(t, "the title", d.Title(), "Untitled")
	d.must(d.Play(document.PlayOptions{}))
	d.must(d.Stop())
	d.refused(d.Save(), "Save As")
	d.refused(d.SaveAs("../out"), "../out")
	d.refused(d.SaveAs("package.json"), ".scene.json")
	d.must(d.SaveAs("caves/deep"))
	equal(t, "the file", d.file("scenes/caves/deep.scene.json"), d.text())
	equal(t, "the title", d.Title(), "deep")
}

func TestUnsavedWorkIsOfferedOnlyOnceItsEditorHasGone(t *testing.T) {
	d := openScene(t, field)
	d.sculpt(document.Raise, geom.V(0, 0, 0))
	raised := height(t, d.Game(), 0)
	d.Frame(document.DefaultAutosaveEvery.Seconds())
	var kept []string
	d.await(func() bool {
		kept, _ = filepath.Glob(filepath.Join(d.autosaves, "*.autosave"))
		return len(kept) == 1
	})
	equal(t, "the scene's file", d.file(mainScene), field)

	second := openProject(t, d.dir, d.autosaves)
	equal(t, "the offers while the editor lives", len(second.Offers()), 0)
	// A crash leaves the file with nobody holding its lock.
	check(t, os.Rename(kept[0], filepath.Join(d.autosaves, "crashed.autosave")))
	offers := second.Offers()
	if len(offers) != 1 || offers[0].Scene != mainScene {
		t.Fatalf("the offers are %v", offers)
	}
	second.must(second.Recover(offers[0]))
	equal(t, "the scene", second.text(), d.text())
	equal(t, "the ground", height(t, second.Game(), 0), raised)
	equal(t, "dirty", second.Dirty(), true)
	equal(t, "the offers left", len(d.Offers()), 0)
	second.must(second.Save())
	second.Close()
	equal(t, "the offers after a save", len(d.Offers()), 0)
}

func TestClosingKeepsUnsavedWorkUnlessItIsDiscarded(t *testing.T) {
	d := openScene(t, yard)
	d.must(d.Delete("arm"))
	d.Close()
	second := openProject(t, d.dir, d.autosaves)
	offers := second.Offers()
	if len(offers) != 1 {
		t.Fatalf("the offers are %v", offers)
	}
	check(t, offers[0].Delete())
	second.must(second.Delete("arm"))
	check(t, second.Autosave())
	second.DiscardChanges()
	second.Close()
	left, err := os.ReadDir(d.autosaves)
	check(t, err)
	equal(t, "the files left", len(left), 0)
}

func TestUndoDoesNotBringBackAPathThatHasMoved(t *testing.T) {
	d := openScene(t, yard)
	d.must(d.AddScript(ids("finger"), "scripts/spin.lua"))
	d.must(d.Delete("arm"))
	d.must(d.Rename("crate", "scripts/spin.lua"))
	d.must(d.Save())
	check(t, os.Rename(filepath.Join(d.dir, "scripts"), filepath.Join(d.dir, "code")))
	d.must(d.RewritePaths(map[string]string{"scripts": "code", mainScene: "scenes/yard.scene.json"}))
	equal(t, "dirty", d.Dirty(), false)
	equal(t, "the path", d.Path(), "scenes/yard.scene.json")
	equal(t, "a name like a path", d.node("crate").Name, "scripts/spin.lua")
	handle, _ := d.Handle("crate")
	equal(t, "the world's script", d.World().Record(handle).Scripts[0].Path, "code/spin.lua")
	d.must(d.Undo())
	d.must(d.Undo())
	equal(t, "the new paths", strings.Count(d.text(), "code/spin.lua"), 2)
}
