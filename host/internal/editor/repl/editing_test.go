package repl_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/repl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func TestEntriesShowValuesAndKeepGlobals(t *testing.T) {
	d := newDesk(t)
	d.expect(`1 + 1, "a\n", nil`, `2, "a\n", nil`)
	d.expect("kept = { 1, 2, name = 'x', [true] = {} } kept.self = kept", "")
	d.expect("kept", `{ 1, 2, name = "x", [true] = {}, self = { itself } }`)
	d.expect(`print("a", { b = editor.vec3(1, 2, 3) * 2 })`, "a\t{ b = vec3(2, 4, 6) }")
	d.expect("\xef\xbb\xbflocal a = 1\r\nerror('no')", "error: entry:2: no")
	d.expectIn("local a =\n\n)", "error: entry:3:")
	d.expect("math.clamp(5, 0, 1)", "1")
	d.expectIn("t = {} for i = 1, 1000 do t[i] = i end return t", "... 800 more")
	if shown := d.enter("t = {} for i = 1, 8 do local row = {} for j = 1, 100 do row[j] = t end t = row end return t"); len(shown) > 64<<10 {
		t.Errorf("a vast table was shown in %d bytes", len(shown))
	}
}

func TestThereIsOneGlobalAndNoneOfTheGames(t *testing.T) {
	d := newDesk(t)
	d.expect("for name in pairs(_G) do print(name) end", "_G\neditor")
	for _, name := range strings.Fields("gameObject scene input gameStorage node find spawn vec3 log io debug dofile os.execute") {
		d.expect(name, "nil")
	}
	d.expectIn(`require("@builtin::spin")`, "the editor's own modules are @builtin::")
}

func TestAnEntryIsOneStepEvenOverFrames(t *testing.T) {
	d := newDesk(t)
	d.expect(`for i = 1, 100 do editor.rename(editor.create("Cube").id, "Post") if i % 50 == 0 then editor.wait(2) end end`, "")
	d.expect("editor.delete(editor.findAll('Post')).committed", "100")
	d.scene.Undo()
	d.expectNodes(103)
	d.expect("editor.undo().outcome", `"committed"`)
	d.expectNodes(3)
	if d.scene.Dirty() {
		t.Error("the scene is dirty after both entries were undone")
	}
	d.expect("editor.redo() return #editor.findAll('Post')", "100")
}

func TestEditsReachTheSceneAndReadBack(t *testing.T) {
	d := newDesk(t)
	d.expect(`editor.findAll{ under = "crate" }, editor.find{ tag = "ground" }, editor.find{ script = "scripts/spin.lua" }, editor.find("None")`, `{ "lid" }, "floor", "crate", nil`)
	d.expect(`editor.setPose("crate", { position = { 1, 2, 3 } }) return editor.node("lid").worldPosition`, "vec3(1, 3, 3)")
	d.expect(`editor.setField("crate", "RigidBody", "mass", 4) return editor.node("crate").components.RigidBody.mass`, "4")
	d.expect(`editor.setParam("crate", 1, "axis", editor.vec3(1, 0, 0)) local p = editor.node("crate").scripts[1].params return p.speed, p.axis`, "2, vec3(1, 0, 0)")
	d.expect(`editor.node(editor.create(nil, { components = { RigidBody = { mass = 7 } } }).id).components.RigidBody.mass`, "7")
	d.expect(`editor.create(nil, { components = { Nonesuch = {} } }).outcome`, `"refused"`)
	d.expect(`editor.setField("crate", "RigidBody", "mass", "heavy").reason`, `"writeRefused"`)
	d.expect(`editor.setPose("none", {}).reason, editor.removeScript("none", 1).reason, editor.removeScript("crate", 2).reason`, `"entityMissing", "entityMissing", "writeRefused"`)
	d.expect(`editor.open("main").outcome, editor.open("main", { discard = true }).outcome`, `"refused", "committed"`)
	d.expect(`editor.play() editor.wait(20) local y = editor.node("crate").position.y editor.stop() return y < 5, editor.node("crate").position.y`, "true, 5")
	d.expectIn(`editor.create("Cube", { parents = "x" })`, "did you mean `parent`")
}

func TestNoIdsNeverMeansTheSelection(t *testing.T) {
	d := newDesk(t)
	d.expect(`editor.select("crate") return editor.delete(editor.findAll("None")).reason`, `"selectionEmpty"`)
	d.expectIn(`editor.delete(editor.find("None"))`, "error: entry:1: editor.delete")
	d.expectNodes(3)
}

func TestDragsSayWhatWasAskedAndWhyTheyEnded(t *testing.T) {
	d := newDesk(t)
	d.expect(`editor.drag{ scale = 2 }.action, editor.Gizmo.lastGrab().reason`, `"grab", "selectionEmpty"`)
	d.expect(`editor.select("floor") local r = editor.drag{ translate = { 1.2, 0, 0 }, snap = 0.5 }
		return r.unit, r.pointerAsked.x, r.applied.x, r.entities[1].after.position.x`, `"metres", 1.2, 1, 1`)
	d.expect(`editor.drag{ rotate = 1, cancel = true }.reason`, `"userCancelled"`)
	d.expect(`editor.drag{ rotate = 1, held = function() editor.select() end }.reason`, `"pivotLost"`)
	d.expectIn(`editor.drag{ rotate = 1, scale = 2 }`, "exactly one")
}

func TestModulesHaveEveryExport(t *testing.T) {
	d := newDesk(t)
	d.expect(`S = require("@builtin::modules.api.editor.selection") O = require("@builtin::modules.api.editor.editor_observe")
		marks, a, b = S.scope("marks"), { kind = "mark", id = "a" }, { kind = "mark", id = "b" }
		handle = S.subscribe(marks, function() print("now", S.count(marks)) end)`, "")
	d.expect(`S.set(marks, { a, b }) print(S.primary(marks).id) S.toggle(marks, b) return S.contains(marks, b), S.context().scope`, "now\t2\nb\nnow\t1\nfalse, \"marks\"")
	d.scene.Selection().Scope("marks").Clear()
	if heard := d.finish(); heard != "now\t0" {
		t.Errorf("a change from outside was heard as %q", heard)
	}
	d.expect(`S.unsubscribe("entity", handle), S.unsubscribe(marks, handle), S.unsubscribe(marks, handle)`, "false, true, false")
	d.expect(`S.add(marks, { a, b }) S.remove(marks, { b }) return S.get(marks)`, `{ { kind = "mark", id = "a" } }`)
	d.expect(`S.set("entity", { { kind = "entity", id = "lid" } }) local r = editor.run("delete")
		return O.last().seq == r.seq, O.last("delete").id, #O.history(), editor.tools.use("editor", "observe").counts.committed, type(O.REASONS.pivotLost)`,
		`true, "lid", 2, 2, "string"`)
	d.expect(`next(editor.profiler.stats()) ~= nil`, "true")
	d.expectIn(`S.subscribe(marks, function() S.toggle(marks, b) end) S.clear(marks)`, "nested more than")
}

func TestEveryExampleRuns(t *testing.T) {
	d := newDesk(t)
	for _, declared := range repl.Declarations() {
		shown := d.enter(fmt.Sprintf("%s\neditor.stop() editor.open('main', { discard = true })", declared.Example))
		if strings.Contains(shown, "error:") || !strings.Contains(declared.Example, declared.Name) {
			t.Errorf("%s: %s gave %s", declared.Name, declared.Example, shown)
		}
	}
}

func TestCompletionKnowsTheEditorTheLibraryAndGlobals(t *testing.T) {
	d := newDesk(t)
	d.enter("Sel = editor.selection")
	for before, want := range map[string]string{
		"x = editor.setP": "setParam setPose", "Sel.su": "subscribe", "math.cla": "clamp", "edi": "editor",
		"local total = 1 print(tot": "total", "f().se": "", "x = ": "",
	} {
		var names []string
		_, found := d.Complete(before)
		for _, completion := range found {
			names = append(names, completion.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s completes to %s, want %s", value.String(before), got, want)
		}
	}
}
