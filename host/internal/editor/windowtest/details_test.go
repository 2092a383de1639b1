package windowtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/report"
	"github.com/bulkhead-engine/bulkhead/host/internal/model/modeltest"
	"github.com/bulkhead-engine/bulkhead/host/internal/programtest"
)

const yardScene = "scenes/yard.scene.json"

func yardFiles() map[string]string {
	return map[string]string{
		"project.toml": "name = \"Yard\"\nentry_scene = \"" + yardScene + "\"\n",
		yardScene: `{ "entities": [
			{ "name": "Crate", "position": [1, 2, 3], "components": { "Mesh": {} } },
			{ "name": "Barrel", "position": [4, 5, 6], "components": { "Mesh": { "primitive": "cylinder" } } },
			{ "name": "Mill", "scripts": [ { "path": "scripts/mill.lua" } ] },
			{ "name": "Ground", "position": [0, -9, 0], "enabled": false, "components": { "Terrain": { "size": 16 } } },
			{ "name": "Relic", "components": { "Curse": { "power": 7 } } } ] }`,
		"scripts/mill.lua": `defaults = {
  --@header Motion
  --@range 0 10
  --@units m/s
  speed = 2,
  --@options slow|fast
  gear = 0,
  --@hidden
  secret = 1,
  target = noderef(),
}
function update(node, dt) node.x = 42 end`,
	}
}

// typeInto replaces the content of a field in Details.
func (d *desk) typeInto(field, text string) {
	d.t.Helper()
	d.click("field/" + field)
	d.enter(text)
}

// savedScene saves, and returns the file without its white space.
func (d *desk) savedScene(holding string) string {
	d.t.Helper()
	d.click("toolbar/save")
	var text string
	d.await(holding+" in the saved scene", func(report.Frame) bool {
		text = strings.Join(strings.Fields(d.read(yardScene)), "")
		return strings.Contains(text, holding)
	})
	return text
}

func TestDetailsEditsOneNodeOrSeveral(t *testing.T) {
	d := newDesk(t, "", yardFiles())
	d.open()
	d.expect("details", "scene")
	d.shot("details-scene")
	d.click("node/Crate")
	d.typeInto("node/rotation/y", "90")
	d.typeInto("Mesh/color/x", "25")
	d.expectIn("refusal/Mesh/color", "from 0 to 1")
	d.expectIn("field/Mesh/color", "0.8, 0.8, 0.8")
	d.click("field/node/scale/x")
	d.expect("typing", true)
	d.press("7", "Escape")
	d.expect("typing", false)
	d.click("field/Mesh/primitive", "option/sphere")
	d.expect("field/Mesh/primitive", `"sphere"`)
	d.expect("field/node/scale", "vec3(1, 1, 1)")
	d.shot("details-node")
	d.click("reset/Mesh/primitive")
	d.expect("field/Mesh/primitive", `"box"`)

	// What is typed belongs to its node, even if a click on another ends it.
	d.click("field/node/name")
	d.expect("typing", true)
	d.xdotool("type", "Box")
	d.click("node/Barrel")
	d.expect("field/node/name", "Barrel")
	d.xdotool("keydown", "ctrl")
	d.click("node/Box")
	d.settle()
	d.xdotool("keyup", "ctrl")
	d.typeInto("node/position/y", "8")
	d.hover("field/Mesh/color/z")
	d.xdotool("mousedown", "1")
	for range 3 {
		d.settle()
		d.xdotool("mousemove_relative", "--", "-80", "0")
	}
	d.expectIn("field/Mesh/color", "0.8, 0.8, 0)")
	d.xdotool("mouseup", "1")
	d.shot("details-several")
	d.settle()
	d.press("ctrl+z")
	d.expectIn("field/Mesh/color", "0.8, 0.8, 0.8")
	saved := d.savedScene(`"position":[4,8,6]`)
	if !strings.Contains(saved, `"position":[1,8,3],"rotation":[1.5707963267948966,0,0]`) || strings.Contains(saved, "color") {
		t.Errorf("saved %s", saved)
	}
}

func TestDetailsFollowsTheDeclarationsOfPluginsAndScripts(t *testing.T) {
	files := yardFiles()
	files["project.toml"] += "[plugins.wind]\nuse = \"./wind\"\n"
	d := newDesk(t, "", files)
	d.must(programtest.Build(filepath.Join(d.project, "wind"), programtest.Module+"/sdk/examples/wind"))
	d.open("--allow-plugins")
	d.click("node/Relic")
	d.find("kept/Curse")
	d.click("button/Add component")
	d.enter("sail")
	d.typeInto("Sail/area", "12.5")
	d.expect("field/Sail/area", 12.5)
	d.shot("details-plugin")
	d.savedScene(`"Curse":{"power":7},"Sail":{"area":12.5}`)
	d.click("remove/Curse")

	d.click("node/Ground", "section/Transform", "field/Terrain/layers")
	d.find("remove/Terrain/layers/1")
	d.shot("details-nested")
	d.click("remove/Terrain/layers/1", "section/Transform")

	d.click("node/Mill")
	d.typeInto("mill.lua/speed", "11")
	d.expectIn("refusal/mill.lua/speed", "from 0 to 10")
	d.click("field/mill.lua/gear", "option/fast", "field/mill.lua/target", "option/Barrel")
	d.expect("field/mill.lua/target", `"Barrel"`)
	d.gone("field/mill.lua/secret")
	d.savedScene(`"params":{"gear":1,"target":"Barrel"}`)
	d.shot("details-script")
	d.press("F1")
	d.find("details/read-only")
	d.expectIn("field/node/position", "42")
	d.gone("button/Add component")
	d.shot("details-playing")
}

func TestContentBrowserFollowsFilesIntoTheOpenScene(t *testing.T) {
	files := yardFiles()
	files["models/arm.glb"] = string(modeltest.Encode(t, modeltest.Arm()))
	d := newDesk(t, "", files)
	d.open()
	d.click("node/Crate", "folder/models")
	d.drag("file/models/arm.glb", "field/Mesh/material")
	d.expectIn("refusal/Mesh/material", "is not a file of the type")
	d.drag("file/models/arm.glb", "field/Mesh/model")
	d.expect("field/Mesh/model", `"models/arm.glb"`)

	d.click("button/New folder")
	d.enter("props")
	d.find("file/models/props")
	d.drag("file/models/arm.glb", "file/models/props")
	d.expect("field/Mesh/model", `"models/props/arm.glb"`)
	d.expect("undo", "Move models/arm.glb")
	d.click("reset/Mesh/model")
	d.expect("field/Mesh/model", "nil")
	d.press("ctrl+z")
	d.expect("field/Mesh/model", `"models/props/arm.glb"`)
	d.must(os.Rename(filepath.Join(d.project, "models"), filepath.Join(d.project, "art")))
	d.expect("field/Mesh/model", `"art/props/arm.glb"`)
	d.press("ctrl+y")
	d.expect("field/Mesh/model", "nil")
	d.press("ctrl+z")
	d.expect("field/Mesh/model", `"art/props/arm.glb"`)

	d.click("content/filter", "option/Scene", "file/"+yardScene)
	d.expect("details/Type", "Scene")
	d.press("F2")
	d.enter("garden")
	d.expect("details/Path", "scenes/garden.scene.json")
	d.find("link/project.toml")
	d.click("content/filter", "option/All types", "search/content")
	d.enter("lua")
	d.click("file/scripts/mill.lua")
	d.find("link/scenes/garden.scene.json")
	d.press("Delete")
	d.find("button/Delete")
	d.shot("content-delete")
	d.press("Return")
	d.expect("content/rows", 0)
	d.find("node/Crate")
	d.press("ctrl+s")
	d.await("the scene under its new name", func(report.Frame) bool {
		return strings.Contains(d.read("scenes/garden.scene.json"), "art/props/arm.glb")
	})
	d.write("scenes/other.scene.json", `{ "entities": [ { "name": "Fence" } ] }`)
	d.click("folder/scenes")
	d.doubleClick("file/scenes/other.scene.json")
	d.find("node/Fence")
}

func TestImportCopiesAFileIntoTheFolderOfItsType(t *testing.T) {
	d := newDesk(t, "", yardFiles())
	source := filepath.Join(t.TempDir(), "arm.glb")
	d.must(os.WriteFile(source, modeltest.Encode(t, modeltest.Arm()), 0o600))
	d.open()
	d.click("button/Import")
	d.enter(source)
	d.expect("details/Path", "models/arm.glb")
	d.find("file/models/arm.glb")
	d.shot("content-imported")
}

func TestTheEditorOpensAProjectWhoseFilesMovedWhileItWasClosed(t *testing.T) {
	d := newDesk(t, "", yardFiles())
	d.open()
	d.expect("assets", 2)
	d.kill()
	for from, to := range map[string]string{"scenes": "levels", "scripts/mill.lua": "scripts/wheel.lua"} {
		d.must(os.Rename(filepath.Join(d.project, from), filepath.Join(d.project, to)))
	}
	d.open()
	d.click("node/Mill")
	d.expect("field/wheel.lua/speed", 2)
	d.click("outliner/Archetypes", "node/Mesh")
	d.expect("details/Nodes", 2)
	d.shot("details-archetype")
}

func TestDetailsAppliesAndRevertsAPrefabAndTakesScripts(t *testing.T) {
	const prefab = "prefabs/lamp.scene.json"
	files := yardFiles()
	files[prefab] = `{ "entities": [ { "name": "Lamp", "components": { "Mesh": { "primitive": "sphere" } } } ] }`
	d := newDesk(t, "", files)
	d.open()
	d.click("folder/prefabs")
	d.drag("file/"+prefab, "outliner/space")
	d.click("field/Mesh/primitive", "option/plane")
	d.expect("field/Mesh/primitive", `"plane"`)
	d.click("button/Revert")
	d.expect("field/Mesh/primitive", `"sphere"`)
	d.click("section/Mesh", "folder/scripts")
	d.drag("file/scripts/mill.lua", "button/Add script")
	d.click("button/Apply", "button/Replace")
	d.await("the script in the prefab", func(report.Frame) bool { return strings.Contains(d.read(prefab), "scripts/mill.lua") })
	d.shot("details-prefab")
	d.click("remove/mill.lua")
	d.gone("section/mill.lua")
}
