package windowtest

import "testing"

func TestTheDocsPageSearchesAndFollowsLinks(t *testing.T) {
	d := newDesk(t, "", yard(""))
	d.open()
	d.run("Scripting Docs")
	d.expect("docs", "shortcuts.md")
	d.click("docs/page/editor-components.md")
	d.expect("docs", "editor-components.md")
	d.shot("manual-guide")
	d.click("docs/link/plugin")
	d.expect("docs", "plugins.md")
	d.click("button/Back")
	d.expect("docs", "editor-components.md")
	d.click("search/docs")
	d.enter("tween")
	d.expect("docs", "reference/scheduling.md")
	d.shot("manual-search")
	d.click("docs/hit/Waiting")
	d.expect("docs", "scripting.md")
}
