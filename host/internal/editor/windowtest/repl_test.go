package windowtest

import "testing"

func (d *desk) openREPL() {
	d.t.Helper()
	d.press("ctrl+shift+l")
	d.expect("code/repl/focused", true)
}

// lua types an entry, and waits for the last piece of output to have a part.
func (d *desk) lua(entry, part string) {
	d.t.Helper()
	d.xdotool("type", "--", entry)
	d.press("Return")
	d.expectIn("repl/last", part)
}

func TestREPLCompletesEditsUndoesAndRemembers(t *testing.T) {
	d := newDesk(t, "", yard(""))
	d.open()
	d.openREPL()
	before := d.seen.Facts["nodes"]
	d.xdotool("type", "for i = 1, 3 do")
	d.press("Return")
	d.expect("code/repl/line", 2)
	d.xdotool("type", "editor.cr")
	d.expect("repl/suggested", "create")
	d.settle()
	d.shot("repl-completion")
	d.press("Tab")
	d.lua(`("Cube", { name = "Post" .. i }) end`, "Post")
	d.find("node/Post3")
	d.expect("undo", "Lua entry 1")
	d.lua(`editor.node(editor.find("Post2")).scale`, "vec3(1, 1, 1)")
	d.lua(`editor.rename(7)`, "entry 3:1: editor.rename")
	d.settle()
	d.shot("repl")
	d.press("ctrl+z")
	d.expect("nodes", before)
	d.expect("dirty", false)

	d.press("ctrl+q")
	d.awaitExit()
	d.open()
	d.openREPL()
	d.press("Up", "Up")
	d.expectIn("code/repl", "Post2")
}

func TestREPLSurvivesALoopAndAddsCommandsToThePalette(t *testing.T) {
	d := newDesk(t, "", yard(""))
	d.open()
	d.openREPL()
	d.lua(`editor.create(nil, { name = "Kept" }) while true do end`, "Kept")
	d.click("node/Barrel")
	d.expect("primary", "Barrel")
	d.expect("repl/running", true)
	d.click("button/Interrupt")
	d.expectIn("repl/last", "interrupted")
	d.find("node/Kept")

	d.openREPL()
	d.lua(`editor.register{ name = "x", title = "Brand", enabled = function(c) return c.primary end, run = function(c) editor.rename(c.primary.id, "Cask") end } return 6 * 7`, "42")
	d.run("Brand")
	d.find("node/Cask")
	d.expect("undo", "Brand")
	d.openREPL()
	d.lua(`editor.profiler.stats()["script.editor.panel.outliner"]`, "worstMs")
}
