package repl_test

import "testing"

func (d *desk) write(path, text string) {
	d.t.Helper()
	d.must(d.scene.Files().Replace(path, []byte(text)))
}

func TestAProjectsModuleRunsOnceUntilAFileChanges(t *testing.T) {
	d := newDesk(t)
	d.write("scripts/tools/stairs.lua", "\uFEFF"+`local count = require("sizes") print("loaded", ...)
		return function() for i = 1, count do editor.create("Cube") end end`)
	d.write("sizes.lua", "return 2")
	d.expect(`require("tools.stairs")() return require("tools.stairs") == require("scripts/tools/stairs.lua")`, "loaded\ttools.stairs\ntrue")
	d.expect(`require("tools.stairs")()`, "")
	d.expectNodes(7)
	d.write("sizes.lua", "return 5")
	d.expect(`require("tools.stairs")()`, "loaded\ttools.stairs")
	d.expectNodes(12)
}

func TestAModuleThatCannotRunSaysWhy(t *testing.T) {
	d := newDesk(t)
	d.write("a.lua", `return require("b")`)
	d.write("b.lua", `return require("a")`)
	d.write("bad.lua", "\nreturn (")
	d.write("loud.lua", "\nerror('no')")
	for name, want := range map[string]string{
		"a": "a.lua -> b.lua -> a.lua", "bad": "bad.lua:2", "loud": "loud.lua:2", "gone": "neither scripts/gone.lua nor gone.lua", "../up": "leave", "": "1 to",
	} {
		d.expectIn(`require("`+name+`")`, want)
	}
	d.expect(`pcall(require, "loud") return (select(2, pcall(require, "loud")):find("circle"))`, "nil")
	d.write("loud.lua", "")
	d.expect(`require("loud")`, "true")
}
