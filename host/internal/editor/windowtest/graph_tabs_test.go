package windowtest

import "testing"

func TestGraphsKeepTheirEditsAndSelectionsInTabs(t *testing.T) {
	files := yard("")
	files["hover.graph.json"] = hoverGraph
	d := newDesk(t, "", files)
	d.open()
	d.doubleClick("file/hover.graph.json")
	d.expect("graph nodes", 6)
	d.click("graph node/5")
	d.expect("graph selected", "[5]")
	d.click("graph/New")
	d.expect("graph", "Untitled")
	d.addGraphNode("set pos", 220, 30)
	d.expect("graph nodes", 2)
	d.click("graph tab/hover.graph.json")
	d.expect("graph selected", "[5]")
	d.shot("graph-tabs")
	d.press("ctrl+Next")
	d.expect("graph", "Untitled*")
	d.press("ctrl+w")
	d.click("button/Don't save")
	d.expect("graph tabs", 1)
	d.expect("graph", "hover.graph.json")
}
