package windowtest

import "testing"

func TestDetailsShowsAScriptsAboutAndItsButtonWorksInPlay(t *testing.T) {
	files := yardFiles()
	files["scripts/mill.lua"] = `--@about Grinds corn while the wind blows.
--@editorButton Move away leave
--@editorButton Nothing nonesuch
defaults = { reach = 7 }
function leave(node) node.x = params.reach end`
	d := newDesk(t, "", files)
	d.open()
	d.click("node/Mill")
	d.expect("about/scripts/mill.lua", "Grinds corn while the wind blows.")
	d.click("button/play")
	d.expect("mode", "Playing")
	d.click("script button/leave")
	d.expect("field/node/position", "vec3(7, 0, 0)")
	d.shot("details-preface")
	d.click("script button/nonesuch", "tab/log")
	d.find("log/line/--@editorButton names `nonesuch`, which is not a global function of this script")
}
