package windowtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// pointOnCanvas puts the pointer some pixels from the canvas's top left corner.
func (d *desk) pointOnCanvas(right, down float32) {
	d.t.Helper()
	canvas := d.find("graph canvas")
	d.moveTo(canvas.Left+right, canvas.Top+down)
	d.settle()
}

func (d *desk) addGraphNode(words string, right, down float32) {
	d.t.Helper()
	d.pointOnCanvas(right, down)
	d.xdotool("click", "3")
	d.find("search/graph")
	d.enter(words)
}

func TestAGraphIsBuiltSavedAttachedAndReloadedInPlay(t *testing.T) {
	d := newDesk(t, "", yard(""))
	d.open()
	d.click("node/Crate", "tab/nodescript")
	d.addGraphNode("set pos", 220, 30)
	d.drag("graph out/1/then", "graph in/2/run")
	d.expect("graph links", 1)

	// A link that is let go on nothing offers a node for its end, and one that is pulled off is gone.
	d.dragTo("graph in/2/position", func() { d.pointOnCanvas(30, 200) })
	d.click("menu/Entity")
	d.hover("menu/graph/getVelocity")
	d.shot("graph-menu")
	d.click("menu/graph/getVelocity")
	d.expectIn("graph lua", "node.pos = node.vel")
	d.dragTo("graph in/2/position", func() { d.pointOnCanvas(300, 300) })
	d.expect("graph links", 1)
	d.rightClick("graph node/3")
	d.click("menu/graph/Delete")
	d.expect("graph nodes", 2)

	d.drag("graph out/1/dt", "graph in/2/position")
	d.expectIn("toast", "Put a Make Vec3 between them")
	d.click("graph field/2/position/y")
	d.enter("7")
	d.expectIn("graph lua", "node.pos = vec3(0, 7, 0)")

	d.press("ctrl+s")
	d.enter("lift")
	d.expect("graph", "lift.graph.json")
	d.click("graph/Attach")
	d.expectIn("toast", "Attached")
	d.press("F1")
	d.expect("primary position", "{0 7 0}")

	d.click("tab/nodescript", "graph field/2/position/y")
	d.settle()
	d.press("ctrl+a", "9", "ctrl+s")
	d.expect("primary position", "{0 9 0}")
	// The keys went to the graph, and not to the scene.
	d.press("F1")
	d.expect("dirty", true)
	if text := d.read("scripts/lift.graph.json"); !strings.Contains(text, `"position":[0,9,0]`) {
		t.Fatal(text)
	}
}

const hoverGraph = `{"format": 1, "nodes": [
	{"id":1,"kind":"onUpdate","at":[0,0]},
	{"id":2,"kind":"branch","at":[230,0]},
	{"id":3,"kind":"getProperty","at":[0,90],"property":"params.height","values":{"default":3}},
	{"id":4,"kind":"getProperty","at":[0,240],"property":"y"},
	{"id":5,"kind":"subtract","at":[200,150]},
	{"id":6,"kind":"applyImpulse","at":[400,0],"values":{"impulse":[0,0.4,0]}}], "links": [
	{"from":1,"output":"then","to":2,"input":"run"}, {"from":2,"output":"true","to":6,"input":"run"},
	{"from":3,"output":"value","to":5,"input":"a"}, {"from":4,"output":"value","to":5,"input":"b"},
	{"from":5,"output":"result","to":2,"input":"condition"}]}`

func TestAGraphIsEditedWithTheKeysAndOutlastsACrash(t *testing.T) {
	files := yard("")
	files["hover.graph.json"] = hoverGraph
	d := newDesk(t, "", files)
	d.open()
	d.click("node/Crate")
	d.doubleClick("file/hover.graph.json")
	d.expect("graph nodes", 6)
	d.click("graph node/5")
	d.expect("graph selected", "[5]")
	d.shot("graph")

	d.press("Delete")
	d.expectIn("graph problems", `Branch #2 needs a link to its input "condition"`)
	d.expect("nodes", 4)
	d.click("graph problem/2")
	d.expect("graph selected", "[2]")
	d.shot("graph-problem")
	d.press("ctrl+z", "ctrl+shift+a", "f")
	d.expect("graph", "hover.graph.json")

	d.settle()
	before := d.find("graph node/5")
	d.dragTo("graph node/5", func() { d.nudge(0, 30) })
	d.expect("graph", "hover.graph.json*")
	if after := d.find("graph node/5"); after.Top != before.Top+30 {
		t.Fatalf("the node went from %v to %v", before, after)
	}
	d.press("ctrl+z")
	d.expect("graph", "hover.graph.json")

	d.pointOnCanvas(6, 6)
	d.holding("mouse", "1", func() { d.nudge(100, 150) })
	d.expect("graph selected", "[1 3]")
	d.press("ctrl+c", "ctrl+v")
	d.expect("graph selected", "[7 8]")
	d.press("ctrl+d")
	d.expect("graph nodes", 10)
	d.expect("graph kept", true)
	before = d.find("graph node/5")
	d.holding("key", "ctrl", func() {
		d.xdotool("click", "--repeat", "4", "5")
		d.settle()
	})
	if after := d.find("graph node/5"); after.Right-after.Left > 0.8*(before.Right-before.Left) {
		t.Fatalf("zooming out took a title from %v to %v", before, after)
	}
	d.shot("graph-zoom")

	d.kill()
	d.open()
	d.click("button/Recover")
	d.expect("graph nodes", 10)
	d.press("ctrl+q")
	d.click("button/Save")
	d.awaitExit()
	if script := d.read("hover.lua"); !strings.Contains(script, "if params.height - node.y > 0 then") {
		t.Fatal(script)
	}
}

func TestQuittingAsksWhereAnUntitledGraphGoes(t *testing.T) {
	d := newDesk(t, "", yard(""))
	d.open()
	d.click("tab/nodescript")
	d.addGraphNode("set prop", 220, 30)
	d.drag("graph out/1/then", "graph in/2/run")
	d.click("graph field/2/property")
	d.enter("vars.on")
	d.click("graph field/2/type", "option/bool")
	d.expectIn("graph lua", "vars.on = false")
	d.click("graph field/2/value")
	d.expectIn("graph lua", "vars.on = true")
	d.press("ctrl+q")
	d.click("button/Save")
	if d.expect("dialog", "Save a graph"); d.seen.Facts["toast"] != "" {
		t.Fatal(d.seen.Facts["toast"])
	}
	d.expect("typing", true)
	d.press("ctrl+a")
	d.xdotool("type", "switch\r")
	d.awaitExit()
	if script := d.read("scripts/switch.lua"); !strings.Contains(script, "vars.on = true") {
		t.Fatal(script)
	}
}

func TestAGraphFollowsItsFileAndPlayRunsWhatIsOnTheCanvas(t *testing.T) {
	const moved = "float.graph.json"
	files := yard("")
	files["hover.graph.json"] = hoverGraph
	d := newDesk(t, "", files)
	edit := func(push string) {
		d.click("tab/nodescript", "graph field/6/impulse/y")
		d.enter(push)
		d.expectIn("graph lua", "vec3(0, "+push+", 0)")
		d.expect("graph kept", true)
	}
	play := func(push string) {
		d.press("F1")
		d.expect("mode", "Playing")
		if script := d.read("float.lua"); !strings.Contains(script, "vec3(0, "+push+", 0)") {
			t.Fatal(script)
		}
		d.press("F1")
		d.expect("mode", "Editing")
	}
	d.open()
	d.doubleClick("file/hover.graph.json")
	d.expect("graph nodes", 6)
	d.click("tick/Lua")
	edit("5")
	d.must(os.Rename(filepath.Join(d.project, "hover.graph.json"), filepath.Join(d.project, moved)))
	d.expect("graph", moved+"*")
	play("5")

	d.write(moved, strings.Replace(hoverGraph, "0.4", "6", 1))
	play("6")

	edit("7")
	d.write(moved, hoverGraph)
	d.press("F1")
	d.expectIn("toast", "changed on disk")
	d.expect("mode", "Editing")
	d.press("ctrl+s")
	d.click("button/Load it")
	d.expectIn("graph lua", "vec3(0, 0.4, 0)")
	d.click("graph/Undo")
	d.expectIn("graph lua", "vec3(0, 7, 0)")
}
