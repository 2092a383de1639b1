package windowtest

import (
	"encoding/json"
	"strings"
	"testing"
)

type savedNode struct {
	Name     string
	Position [3]float64
	Children []savedNode
}

func (d *desk) savedNodes() []savedNode {
	d.t.Helper()
	d.press("ctrl+s")
	d.expect("dirty", false)
	var scene struct{ Entities []savedNode }
	d.must(json.Unmarshal([]byte(d.read(mainScene)), &scene))
	return scene.Entities
}

func spellTree(nodes []savedNode) string {
	var names []string
	for _, node := range nodes {
		if names = append(names, node.Name); len(node.Children) > 0 {
			names = append(names, "("+spellTree(node.Children)+")")
		}
	}
	return strings.Join(names, " ")
}

func TestOutlinerRearrangesSearchesAndGroups(t *testing.T) {
	d := newDesk(t, "", yard(""))
	d.open()
	d.click("node/Crate")
	d.clickWith("shift", "node/Barrel")
	d.expect("selected", 2)
	d.drag("node/Crate", "node/Shed")
	d.expect("dirty", true)
	d.dragTo("node/Shed", func() {
		camera := d.find("node/Camera")
		d.moveTo(camera.Left+80, camera.Top+2)
	})
	d.settle()
	if tree := spellTree(d.savedNodes()); tree != "Shed (Crate Barrel) Camera" {
		t.Errorf("the tree is %s", tree)
	}

	d.rightClick("node/Barrel")
	d.find("menu/savePrefab")
	d.shot("outliner-menu")
	d.click("menu/savePrefab")
	d.enter("keg")
	d.expectIn("toast", "prefabs/keg.scene.json")
	d.click("folder/prefabs")
	d.drag("file/prefabs/keg.scene.json", "node/Shed")
	d.expect("nodes", 5)
	d.click("outliner/Archetypes")
	d.expect("archetype/Mesh", 3)
	d.shot("archetypes")

	// Delete in a text field is the field's.
	d.click("outliner/Hierarchy", "search/outliner")
	d.expect("typing", true)
	d.press("Delete")
	d.enter("crate")
	d.expect("outliner rows", 2)
	d.expect("nodes", 5)
	d.click("node/Shed")
	d.expect("primary", "Shed")
	d.press("Delete")
	d.expect("nodes", 1)
}
