package windowtest

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/report"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// viewportDesk opens a scene whose camera is 10 m before a point at the given X, with more nodes under a node at that point.
func viewportDesk(t *testing.T, x float64, nodes string, files map[string]string) *desk {
	t.Helper()
	d := newDesk(t, "", files)
	d.write("project.toml", "name = \"Yard\"\nentry_scene = \"scenes/main.scene.json\"\n")
	d.write("scenes/main.scene.json", fmt.Sprintf(`{"format": 1, "name": "Yard", "entities": [
		{"name": "Camera", "position": [%[1]v, 0, 10], "components": {"Camera": {}, "Light": {"shadows": false}}},
		{"name": "Yard", "position": [%[1]v, 0, 0], "children": [%[2]s]}]}`, x, nodes))
	d.open()
	return d
}

const twoCrates = `{"name": "Left", "position": [-3, 0, 0], "components": {"Mesh": {}}},
	{"name": "Right", "position": [3, 0, 0], "components": {"Mesh": {}}}`

// pointAt puts the pointer on the place that is so many metres from the middle of the picture, 10 m ahead.
func (d *desk) pointAt(right, up float32) {
	d.t.Helper()
	rect := d.find("viewport")
	perMetre := (rect.Bottom - rect.Top) / 2 / float32(10*math.Tan(math.Pi/6))
	d.moveTo((rect.Left+rect.Right)/2+right*perMetre, (rect.Top+rect.Bottom)/2-up*perMetre)
	d.settle()
}

func (d *desk) clickAt(right, up float32) {
	d.t.Helper()
	d.pointAt(right, up)
	d.xdotool("click", "1")
	d.settle()
}

// holding does something while a key or a button is down. Press is "key" or "mouse".
func (d *desk) holding(press, name string, do func()) {
	d.t.Helper()
	d.xdotool(press+"down", name)
	d.settle()
	do()
	d.settle()
	d.xdotool(press+"up", name)
	d.settle()
}

func (d *desk) nudge(across, down int) {
	d.xdotool("mousemove_relative", "--", strconv.Itoa(across), strconv.Itoa(down))
	d.settle()
}

func (d *desk) awaitVector(fact, what string, met func(geom.Vec3) bool) (read geom.Vec3) {
	d.t.Helper()
	d.await(what, func(frame report.Frame) bool {
		_, err := fmt.Sscanf(frame.Facts[fact], "{%g %g %g}", &read.X, &read.Y, &read.Z)
		return err == nil && met(read)
	})
	return read
}

func TestClicksInTheViewportSelectMeshesAndMarkers(t *testing.T) {
	d := viewportDesk(t, 0, twoCrates, nil)
	d.clickAt(-3, 0)
	d.expect("primary", "Left")
	d.holding("key", "shift", func() { d.clickAt(3, 0) })
	d.expect("selected", 2)
	d.holding("key", "ctrl", func() { d.clickAt(-3, 0) })
	d.expect("selected", 1)
	d.expect("primary", "Right")
	d.clickAt(-3, 4)
	d.expectIn("last action", "hitNothing")
	d.expect("selected", 0)
	d.click("marker/Yard")
	d.expect("primary", "Yard")

	d.expect("resting", true)
	drawn := d.seen.Facts["viewport pictures"]
	d.pointAt(1, 3)
	if now := d.seen.Facts["viewport pictures"]; now != drawn {
		t.Errorf("moving the pointer took the count of pictures from %s to %s", drawn, now)
	}
}

func TestAGizmoFarFromTheOriginSnapsCancelsTurnsAndScales(t *testing.T) {
	d := viewportDesk(t, 1e8, twoCrates, nil)
	d.clickAt(-3, 0)
	d.click("tool/Snap")
	d.hover("gizmo/x")
	d.holding("mouse", "1", func() { d.nudge(70, 25) })
	d.expectIn("last action", "committed")
	moved := d.awaitVector("primary position", "a snapped move along X alone", func(at geom.Vec3) bool {
		return at.X > -3 && math.Mod(at.X, 0.5) == 0 && at.Y == 0 && at.Z == 0
	})

	resting := d.find("mesh/Left")
	d.hover("gizmo/y")
	d.holding("mouse", "1", func() {
		d.nudge(0, -70)
		d.await("the picture of the node rising", func(frame report.Frame) bool { return frame.Widgets["mesh/Left"].Top < resting.Top-30 })
		d.press("Escape")
		d.expectIn("last action", "userCancelled")
		d.nudge(0, -20)
	})
	d.expect("primary position", moved)
	d.press("ctrl+z")
	d.expect("primary position", geom.V(-3, 0, 0))

	d.holding("key", "shift", func() { d.clickAt(3, 0) })
	d.press("e")
	d.pointAt(3, 0)
	rect := d.find("viewport")
	ring := 100 * float32(20*math.Tan(math.Pi/6)) / (rect.Bottom - rect.Top)
	d.pointAt(3-0.7*ring, 0.7*ring)
	d.holding("mouse", "1", func() { d.pointAt(3+0.7*ring, 0.7*ring) })
	d.click("node/Left")
	d.awaitVector("primary position", "Left a quarter turn about Right", func(at geom.Vec3) bool { return at.Distance(geom.V(3, 6, 0)) < 1e-6 })

	d.press("ctrl+z", "r")
	d.expect("primary position", geom.V(-3, 0, 0))
	d.settle()
	d.hover("gizmo/x")
	d.holding("mouse", "1", func() { d.nudge(67, 9) })
	d.expect("field/node/scale", "vec3(2, 1, 1)")
}

func TestAPressOnAHandleThatAMenuTakesIsRecorded(t *testing.T) {
	d := viewportDesk(t, 0, twoCrates, nil)
	d.clickAt(-3, 0)
	d.click("tool/More")
	d.expect("popup", true)
	d.click("gizmo/x")
	d.expectIn("last action", "pointerBlocked")
	d.expect("dirty", false)
}

func TestTheCameraFliesOrbitsFocusesAndIsRemembered(t *testing.T) {
	d := viewportDesk(t, 0, twoCrates, nil)
	d.clickAt(3, 0)
	d.press("f")
	crate := geom.V(3, 0, 0)
	focused := d.awaitVector("viewport camera", "the camera by the crate", func(at geom.Vec3) bool { return at.Distance(crate) < 4 })
	d.pointAt(-4, 3)
	d.holding("key", "alt", func() { d.holding("mouse", "1", func() { d.nudge(200, 0) }) })
	d.awaitVector("viewport camera", "an orbit", func(at geom.Vec3) bool {
		return at.Distance(focused) > 1 && math.Abs(at.Distance(crate)-focused.Distance(crate)) < 1e-6
	})
	d.holding("mouse", "3", func() {
		d.holding("key", "e", func() { d.awaitVector("viewport camera", "a climb", func(at geom.Vec3) bool { return at.Y > 5 }) })
	})
	left := d.seen.Facts["viewport camera"]
	d.press("ctrl+q")
	d.awaitExit()
	d.open()
	d.expect("viewport camera", left)
}

func TestABrushStrokeIsOneStep(t *testing.T) {
	d := viewportDesk(t, 0, `{"name": "Ground", "position": [0, -3, 0], "components": {"Terrain": {"shape": "flat", "size": 40}}}`, nil)
	d.expect("terrain in sight", true)
	d.click("tool/Terrain", "tool/Lower")
	if lower, raise := d.find("tool/Lower"), d.find("tool/Raise"); lower.Top != raise.Top {
		t.Errorf("the brushes are not in one row: %v and %v", raise, lower)
	}
	d.pointAt(-2, -3)
	d.holding("mouse", "1", func() { d.pointAt(2, -3) })
	d.expect("dirty", true)
	d.expect("undo", "Sculpt terrain")
	d.press("ctrl+z")
	d.expect("dirty", false)
}

func TestAPrefabLandsOnTheSurfaceThatItIsDroppedOn(t *testing.T) {
	d := viewportDesk(t, 0, `{"name": "Wall", "position": [0, 0, -0.5], "scale": [20, 20, 1], "components": {"Mesh": {}}}`,
		map[string]string{"prefabs/barrel.scene.json": `{"format": 1, "entities": [{"name": "Barrel", "components": {"Mesh": {}}}]}`})
	d.click("folder/prefabs")
	row := d.find("file/prefabs/barrel.scene.json")
	d.moveTo(row.Left+40, (row.Top+row.Bottom)/2) // Its middle may be the border of a column.
	d.holding("mouse", "1", func() {
		d.nudge(12, 0)
		d.pointAt(2, 3)
	})
	d.expect("primary", "Barrel")
	d.awaitVector("primary position", "the barrel on the wall", func(at geom.Vec3) bool { return at.Distance(geom.V(2, 3, 0)) < 0.1 })
}

func TestAPlayingGameHearsThePanelAndGivesUpTheMouse(t *testing.T) {
	script := strings.Join([]string{
		`function start(node) input.lockMouse() end`,
		`function update(node) if input.pressed("w") then node.x = 7 end end`,
	}, "\n")
	d := viewportDesk(t, 0, `{"name": "Hero", "components": {"Mesh": {}}, "scripts": [{"path": "hero.lua"}]}`, map[string]string{"hero.lua": script})
	d.clickAt(0.3, 0.3)
	d.press("F1")
	d.expect("mouse captured", true)
	d.press("w")
	d.expect("primary position", geom.V(7, 0, 0))
	d.press("shift+F1")
	d.expect("mouse captured", false)
	d.press("shift+F1")
	d.expect("mouse captured", true)
	d.press("Escape")
	d.expect("primary position", geom.Vec3{})
	d.expect("mouse captured", false)
}
