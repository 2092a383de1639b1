package windowtest

import (
	"fmt"
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/report"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestALocalGizmoMovesAlongTheNodesAxisAndDetailsKeepsUp(t *testing.T) {
	d := viewportDesk(t, 0, fmt.Sprintf(`{"name": "Tilted", "rotation": [0, 0, %v], "components": {"Mesh": {}}}`, math.Pi/4), nil)
	d.clickAt(0.4, 0)
	d.expect("primary", "Tilted")
	d.pointAt(-4, 3)
	d.press("x")
	d.settle()
	d.hover("gizmo/x")
	resting := d.seen.Facts["field/node/position"]
	d.holding("mouse", "1", func() {
		d.nudge(70, 0)
		d.await("Details following the drag", func(frame report.Frame) bool { return frame.Facts["field/node/position"] != resting })
	})
	d.expect("undo", "Move")
	d.awaitVector("primary position", "a diagonal move", func(at geom.Vec3) bool { return at.X > 0.2 && math.Abs(at.X-at.Y) < 1e-5 && at.Z == 0 })

	d.pointAt(-4, 3)
	d.holding("mouse", "2", func() { d.nudge(80, 0) })
	d.awaitVector("viewport camera", "a pan to the left", func(at geom.Vec3) bool { return at.X < -0.5 && at.Y == 0 && at.Z == 10 })
}

func TestSmoothAndFlattenEachChangeAHill(t *testing.T) {
	d := viewportDesk(t, 0, `{"name": "Ground", "position": [0, -3, 0], "components": {"Terrain": {"shape": "flat", "size": 40}}}`, nil)
	d.expect("terrain in sight", true)
	d.click("tool/Terrain")
	for _, tool := range []string{"Raise", "Smooth", "Flatten"} {
		d.click("tool/" + tool)
		d.pointAt(-1, -2.8)
		d.holding("mouse", "1", func() { d.pointAt(1, -2.8) })
		d.expect("dirty", true)
		d.shot("brush-" + tool)
		d.press("ctrl+s")
		d.expect("dirty", false)
	}
}

func TestADragInTheColourPickerIsOneStep(t *testing.T) {
	d := newDesk(t, "", yard(""))
	d.open()
	d.click("node/Crate", "field/Mesh/color/swatch")
	d.expect("popup", true)
	grey, swatch := d.seen.Facts["field/Mesh/color"], d.find("field/Mesh/color/swatch")
	d.moveTo(swatch.Left+40, swatch.Bottom+100)
	d.holding("mouse", "1", func() {
		d.nudge(20, 10)
		d.nudge(20, 10)
	})
	d.shot("colour-picker")
	d.expect("undo", "Set Mesh.color")
	d.press("Escape")
	d.expect("popup", false)
	d.press("ctrl+z")
	d.expect("field/Mesh/color", grey)
	d.expect("dirty", false)

	d.press("ctrl+equal", "ctrl+equal", "ctrl+equal", "ctrl+equal", "ctrl+equal")
	d.expect("zoom", 1.5)
	d.settle()
	d.shot("narrow-details")
	if x, y := d.find("field/node/position/x"), d.find("field/node/position/y"); y.Top < x.Bottom {
		t.Errorf("in a narrow panel the axes share a line: %v and %v", x, y)
	}
}
