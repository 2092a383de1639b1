package windowtest

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const riser = `function start()
  print("begun as " .. scene.state)
end

function update(dt)
  node.y = node.y + 1
end
`

func TestCreatePickDragUndoSavePlayStopAndReopen(t *testing.T) {
	files := yard(`{"path": "scripts/rise.lua"}`)
	files["scripts/rise.lua"] = riser
	d := newDesk(t, "", files)
	d.open()
	d.click("menu/Create", "menu/create/Sphere")
	d.expect("primary", "Sphere")
	made := d.awaitVector("primary position", "the new node", func(geom.Vec3) bool { return true })

	d.click("mesh/Barrel")
	d.expect("primary", "Barrel")
	d.press("F2")
	d.enter("Cask")
	d.find("node/Cask")
	d.click("mesh/Sphere")
	d.expect("primary", "Sphere")

	d.dragTo("gizmo/x", func() { d.nudge(60, 0) })
	d.expect("last action", "[translate committed ]")
	moved := d.awaitVector("primary position", "a move along X", func(at geom.Vec3) bool { return at.X > made.X && at.Y == made.Y })
	d.dragTo("gizmo/y", func() { d.nudge(0, -60) })
	d.awaitVector("primary position", "a move along Y", func(at geom.Vec3) bool { return at.Y > moved.Y })
	d.settle()
	d.press("ctrl+z")
	d.expect("primary position", moved)
	d.expect("dirty", true)
	if nodes := d.savedNodes(); nodes[len(nodes)-1].Position != [3]float64{moved.X, moved.Y, moved.Z} {
		t.Errorf("the sphere is at %v, and the file has %v", moved, nodes)
	}
	saved := d.read(mainScene)
	for _, part := range []string{"gizmo.tick", "viewport.select", "selection.highlight", "panel.outliner"} {
		if d.seen.Facts["time/"+part] == "" {
			t.Errorf("nothing was timed as %s", part)
		}
	}

	d.click("node/Crate", "toolbar/State")
	d.enter("Trial")
	d.press("F1")
	d.awaitVector("primary position", "the script lifting its node", func(at geom.Vec3) bool { return at.Y > 2 })
	d.click("button/pause")
	d.expect("mode", "Paused")
	paused := d.awaitVector("primary position", "the paused node", func(geom.Vec3) bool { return true })
	d.click("button/step")
	d.expect("primary position", paused.Add(geom.V(0, 1, 0)))
	d.press("Escape")
	d.expect("mode", "Editing")
	d.expect("primary position", geom.V(-2, 0.5, 0))
	d.expect("dirty", false)
	d.expectLogged("begun as Trial")
	d.press("ctrl+s", "ctrl+q")
	d.awaitExit()

	d.open()
	d.click("node/Sphere")
	d.expect("primary position", moved)
	if now := d.read(mainScene); now != saved {
		t.Errorf("playing changed the scene from\n%s\nto\n%s", saved, now)
	}
}

func TestTheIslandOpensPlaysAndStopsWithNoError(t *testing.T) {
	d := newDesk(t, "island", nil)
	d.open("--mute", "--size", "800x500")
	nodes := d.seen.Facts["nodes"]
	d.press("F1")
	d.expect("mode", "Playing")
	d.click("viewport")
	d.expect("mouse captured", true)
	d.press("Escape")
	d.expect("mode", "Editing")
	d.expect("mouse captured", false)
	d.expect("nodes", nodes)
	d.expect("errors", 0)
	d.press("ctrl+q")
	d.awaitExit()
}
