package document_test

import (
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	gate = `{"entities": [
		{"id": "post", "name": "Post", "components": {"RigidBody": {"mode": "static"}}, "children": [
			{"id": "door", "name": "Door", "components": {"RigidBody": {}, "Joint": {"kind": "hinge", "base": "Post"}}}]},
		{"id": "guard", "name": "Guard", "scripts": [{"path": "scripts/guard.lua", "params": {"watch": "Post", "says": "Post"}}]},
		{"id": "sun", "name": "Sun", "components": {"CelestialBody": {}}},
		{"id": "moon", "name": "Moon", "components": {"CelestialBody": {"parent": "Sun", "a": 5000}}}]}`
	guard = `defaults = { watch = noderef(), says = "" }`
)

func (d *desk) fieldText(id, component, name string) string {
	fields, _ := d.node(id).Component(component)
	return fields.Get(name).Text()
}

// base returns what the joint of a node's first child is tied to.
func (d *desk) base(id string) string {
	return d.fieldText(d.Children(id)[0], "Joint", "base")
}

func TestFieldsAndParamsFollowARename(t *testing.T) {
	d := openScene(t, gate, "scripts/guard.lua", guard)
	before := d.text()
	d.must(d.Rename("post", "Pil"))
	d.must(d.Rename("post", "Pillar"))
	equal(t, "the base", d.base("post"), "Pillar")
	equal(t, "the reference", d.node("guard").Scripts[0].Params.Get("watch").Text(), "Pillar")
	equal(t, "plain text", d.node("guard").Scripts[0].Params.Get("says").Text(), "Post")
	d.must(d.Undo())
	equal(t, "the scene after one undo", d.text(), before)
	d.must(d.Rename("sun", "Star"))
	equal(t, "what the moon orbits", d.fieldText("moon", "CelestialBody", "parent"), "Star")
}

func TestEditingAMoonThatItsPluginPlacesDoesNotDiverge(t *testing.T) {
	d := openScene(t, gate, "scripts/guard.lua", guard)
	d.must(d.Rename("moon", "Luna"))
	d.must(d.SetField(ids("moon"), "CelestialBody", "a", value.Number(9000)))
	d.must(d.Undo())
}

func TestOfTwoNodesWithOneNameOnlyTheNearerIsFollowed(t *testing.T) {
	d := openScene(t, gate, "scripts/guard.lua", guard)
	d.must(d.Duplicate("post"))
	twin := d.Primary()
	equal(t, "the copy's base", d.base(twin), "Post 2")
	d.must(d.Rename(twin, "Post"))
	d.must(d.Rename(twin, "Pillar"))
	equal(t, "the copy's base", d.base(twin), "Pillar")
	equal(t, "the original's base", d.base("post"), "Post")
	equal(t, "the reference", d.node("guard").Scripts[0].Params.Get("watch").Text(), "Post")
}

func TestAnInstanceAndItsPrefabEachNameTheirOwnRoot(t *testing.T) {
	d := openScene(t, gate, "scripts/guard.lua", guard)
	d.must(d.SavePrefab("post", "gate"))
	d.must(d.Instantiate("gate", document.Spec{}))
	second := d.Primary()
	equal(t, "the instance's base", d.base(second), "Post 2")
	d.must(d.SetTags(ids("door"), ids("oak")))
	d.must(d.ApplyPrefab("post"))
	equal(t, "the tags that followed", len(d.node(d.Children(second)[0]).Tags), 1)
	equal(t, "the base after following", d.base(second), "Post 2")
	d.must(d.ApplyPrefab(second))
	equal(t, "the prefab names the instance", strings.Contains(d.file("prefabs/gate.scene.json"), "Post 2"), false)
}
