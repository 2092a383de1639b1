package document_test

import (
	"math"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func TestNothingRunsOrFallsWhileEditing(t *testing.T) {
	d := openScene(t, yard)
	before := d.World().Hash()
	d.frames(30)
	equal(t, "the world", d.World().Hash(), before)
	equal(t, "the scripts started", d.logged("speed"), 0)
}

func TestEveryTemplateMakesANodeOfItsOwnName(t *testing.T) {
	d := openScene(t, `{"entities": []}`)
	equal(t, "the templates", len(d.Templates()), 24)
	for _, template := range d.Templates() {
		id := d.must(d.Create(document.Spec{Template: template.Name})).ID()
		equal(t, "the selection", d.Primary(), id)
		equal(t, "the copy's name", d.node(d.must(d.Duplicate()).ID()).Name, template.Name+" 2")
	}
	d.frames(2)
	d.quiet()
}

func TestReparentingKeepsThePoseAndTheOrder(t *testing.T) {
	d := openScene(t, yard)
	d.must(d.Reparent(ids("crate", "floor"), "arm", "hand"))
	d.at("crate", geom.V(0, 5, 0))
	equal(t, "the crate's scale", d.node("crate").Scale, geom.V(0.5, 0.5, 0.5))
	equal(t, "the order", strings.Join(d.Children("arm"), " "), "crate floor hand")
	d.must(d.Reparent(ids("hand"), "arm", "crate"))
	equal(t, "the order", strings.Join(d.Children("arm"), " "), "hand crate floor")
	d.want(d.Reparent(ids("hand"), "arm", "hand"), action.Noop, action.Unchanged)
}

func TestBadEditsAreRefusedAndChangeNothing(t *testing.T) {
	d := openScene(t, yard, "scripts/a.lua", "--@style object\n", "scripts/b.lua", "--@style object\n")
	d.must(d.AddScript(ids("arm"), "scripts/a.lua"))
	before, world := d.text(), d.World().Hash()
	d.refused(d.Reparent(ids("arm"), "finger", ""), "under itself")
	d.refused(d.Reparent(ids("arm"), "nobody", ""), "nobody")
	d.refused(d.SetPose("crate", document.Pose{Position: geom.V(math.NaN(), 0, 0)}), "finite")
	d.refused(d.Rename("crate", "\xff"), "UTF-8")
	d.refused(d.SetLayer(ids("crate"), "enemies"), "Enemies")
	d.refused(d.SetField(ids("crate"), "Mesh", "primitive", value.String("shpere")), "sphere")
	d.refused(d.SetField(ids("crate"), "Mesh", "colour", value.Number(1)), "color")
	d.refused(d.AddComponent(ids("crate"), "Msh", value.Value{}), "Mesh")
	d.refused(d.AddScript(ids("crate"), "../outside.lua"), "outside.lua")
	d.refused(d.AddScript(ids("crate"), "project.toml"), ".lua")
	d.refused(d.AddScript(ids("arm"), "scripts/b.lua"), "one object-style script")
	d.refused(d.SetParam("crate", 0, "sped", value.Number(1)), "speed")
	d.refused(d.SetParam("crate", 0, "speed", value.Number(11)), "0 to 10")
	d.refused(d.SetParam("arm", 0, "any", value.Number(math.Inf(1))), "Inf")
	d.refused(d.RemoveScript("crate", 1), "index 1")
	d.refused(d.Create(document.Spec{Template: "Cueb"}), "Cube")
	d.refused(d.Instantiate("none", document.Spec{}), "prefabs/none.scene.json")
	d.refused(d.SetSettings(document.Settings{Script: "scripts/none.lua"}), "none.lua")
	equal(t, "the scene", d.text(), before)
	equal(t, "the world", d.World().Hash(), world)
	equal(t, "the last step", d.UndoLabel(), "Add script")
}

func TestNodesNestNoDeeperThanAFileCanHold(t *testing.T) {
	d := openScene(t, `{"entities": []}`)
	parent := ""
	for range 256 {
		parent = d.must(d.Create(document.Spec{Parent: parent})).ID()
	}
	d.refused(d.Create(document.Spec{Parent: parent}), "256")
	d.must(d.Save())
	d.must(d.OpenScene("main"))
	equal(t, "the nodes", d.Count(), 256)
}

func TestEditsOfOneFieldMergeUntilLetGo(t *testing.T) {
	d := openScene(t, yard)
	mass := func(kilograms float64) {
		d.must(d.SetField(ids("crate"), "RigidBody", "mass", value.Number(kilograms)))
	}
	current := func() float64 {
		fields, _ := d.node("crate").Component("RigidBody")
		return fields.Get("mass").Number()
	}
	mass(2)
	mass(3)
	d.EndMerge()
	mass(4)
	d.must(d.Save())
	mass(5)
	mass(6)
	for _, want := range []float64{4, 3, 0} {
		d.must(d.Undo())
		equal(t, "the mass", current(), want)
		equal(t, "dirty", d.Dirty(), want != 4)
	}
	d.must(d.Rename("crate", "Box"))
	d.must(d.Rename("crate", "Crate"))
	equal(t, "the step that came back to its start", d.UndoLabel(), "")
}

func TestHistoryKeepsFiftyStepsUnlessToldOtherwise(t *testing.T) {
	d := openScene(t, `{"entities": []}`)
	for range 60 {
		d.Create(document.Spec{})
	}
	for d.UndoLabel() != "" {
		d.must(d.Undo())
	}
	equal(t, "the nodes left", d.Count(), 10)
	equal(t, "dirty", d.Dirty(), true)
	d.SetUndoDepth(5)
	for d.RedoLabel() != "" {
		d.must(d.Redo())
	}
	equal(t, "the nodes redone", d.Count(), 15)
}

func TestSelectingFollowsClicksAndDeletions(t *testing.T) {
	d := openScene(t, yard)
	selected := func(want string) {
		t.Helper()
		equal(t, "the selection", strings.Join(d.Selected(), " ")+" / "+d.Primary(), want)
	}
	handle, _ := d.Handle("hand")
	d.must(d.Click(document.Replace, handle))
	d.must(d.Select(document.Toggle, "crate", "floor"))
	d.must(d.Select(document.Add, "crate"))
	selected("hand crate floor / crate")
	d.want(d.Select(document.Add, "crate"), action.Noop, action.Unchanged)
	d.want(d.Select(document.Replace, "gone"), action.Refused, action.EntityMissing)
	d.must(d.Select(document.Toggle, "floor"))
	d.must(d.Delete("arm"))
	selected("crate / crate")
	d.must(d.Undo())
	selected("hand crate / crate")
	d.want(d.Miss(document.Replace, action.PointerBlocked), action.Refused, action.PointerBlocked)
	selected("hand crate / crate")
	equal(t, "the nodes let go", d.Miss(document.Replace, action.HitNothing).Changed, 2)
	selected(" / ")
}

func TestPrefabsAreSavedAppliedAndReverted(t *testing.T) {
	d := openScene(t, yard)
	d.must(d.SavePrefab("arm", "arm"))
	d.refused(d.SavePrefab("crate", "arm"), "exists already")
	plain := d.must(d.Instantiate("arm", document.Spec{Position: new(geom.V(0, 9, 0))})).ID()
	altered := d.must(d.Instantiate("prefabs/arm.scene.json", document.Spec{})).ID()
	d.must(d.SetTags(ids(altered), []string{"odd"}))
	d.must(d.Create(document.Spec{Name: "Elbow", Parent: "arm"}))
	d.must(d.ApplyPrefab("arm"))
	equal(t, "the file has the elbow", strings.Contains(d.file("prefabs/arm.scene.json"), "Elbow"), true)
	equal(t, "the plain instance's children", len(d.Children(plain)), 2)
	equal(t, "the altered instance's children", len(d.Children(altered)), 1)
	d.at(plain, geom.V(0, 9, 0))
	d.must(d.RevertPrefab(altered))
	equal(t, "the reverted instance", [2]int{len(d.Children(altered)), len(d.node(altered).Tags)}, [2]int{2, 0})
	d.want(d.RevertPrefab(altered), action.Noop, action.Unchanged)
	d.refused(d.RevertPrefab("crate"), "not made from a prefab")
}

func TestEveryTypeAcceptsItsPlainValue(t *testing.T) {
	for _, kind := range []decl.Type{
		decl.Bool(), decl.Number().Within(2, 3), decl.Integer().Within(-9, -1), decl.String(), decl.Path(), decl.Enum("a", "b"),
		decl.Vector().Within(0.1, 1), decl.Color(), decl.ListOf(decl.Number()), decl.Data(), decl.OneOf(decl.Node(), decl.Color()),
		decl.TableOf(decl.Field{Name: "needed", Type: decl.Number().Within(1, 2)}),
	} {
		if _, err := kind.Check("field", document.PlainValue(kind)); err != nil {
			t.Error(err)
		}
	}
}
