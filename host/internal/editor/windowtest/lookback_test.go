package windowtest

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/report"
)

func TestShiftF3LooksBackButInAScriptFindsThePreviousMatch(t *testing.T) {
	d := scriptedYard(t, "local ticks = 0\nfunction fixedUpdate(node) ticks = ticks + 1 if ticks == 10 then node.x = 77 end end\n")
	d.open()
	d.click("node/Crate")
	d.expect("primary", "Crate")
	d.press("F1")
	d.expect("mode", "Playing")
	d.expectIn("primary position", "77")
	d.click("button/stepBack")
	d.expect("ticks back", 1)
	d.expect("mode", "Paused")
	d.click("button/step")
	d.expect("ticks back", 0)
	// A key that is let go late repeats, so its steps are not counted.
	d.press("shift+F3")
	d.await("an earlier tick", func(seen report.Frame) bool { return seen.Facts["ticks back"] != "0" })
	d.click("button/pause")
	d.expect("mode", "Playing")
	d.expect("ticks back", 0)

	d.openMainScript()
	d.press("ctrl+f")
	d.settle()
	d.typeCode("ticks")
	d.expect("scripting/matches", "1 of 4")
	d.press("shift+F3")
	d.await("another match", func(seen report.Frame) bool { return seen.Facts["scripting/matches"] != "1 of 4" })
	d.settle()
	d.expect("mode", "Playing")
}
