package windowtest

import (
	"os/exec"
	"strings"
	"testing"
)

func TestAGeneratedComponentCompilesAndShowsInDetails(t *testing.T) {
	d := newDesk(t, "", yard(""))
	// The editor builds with the cache of whoever runs the test, whose settings are not in the desk's home.
	settings, err := exec.Command("go", "env", "GOENV").Output()
	d.must(err)
	d.env = append(d.env, "GOENV="+strings.TrimSpace(string(settings)))
	fill := func(field, text string) {
		d.click("generator/" + field)
		d.enter(text)
	}
	d.open()
	d.run("Component Generator")
	fill("name", "Mesh")
	d.expectIn("generator", "the game has a component named Mesh")
	fill("name", "Armour")
	d.click("generator/phase", "option/Forces", "button/Add field", "generator/2/type", "option/enum")
	fill("2/name", "metal")
	fill("2/default", "iron|gold")
	d.expectIn("code/component", `decl.Enum("iron", "gold")`)
	d.click("button/Add field", "generator/3/type", "option/node", "button/Add field", "generator/4/type", "option/list")
	fill("4/default", "1|2")
	d.expectIn("code/component", `value.List(value.Number(1), value.Number(2))`)
	d.click("button/Write and build")
	d.expect("dialog", "Run this plugin?")
	d.shot("generator")
	d.click("button/Allow this time")
	d.expectIn("generator", "The plugin is running")
	d.click("node/Shed", "button/Add component")
	d.enter("armour")
	d.expect("field/Armour/points", 100)
	d.expect("field/Armour/metal", `"iron"`)

	d.click("generator/edit/Armour", "button/Add field")
	fill("5/default", "7")
	d.click("button/Write and build")
	d.expectIn("generator", "It reloads by itself")
	d.expect("field/Armour/field5", 7)
	d.shot("generator-details")

	d.click("generator/5/type", "option/string", "button/Write")
	d.expect("dialog", "Replace Armour")
	d.click("button/Replace")
	d.expectIn("generator", "Wrote armour_gen.go")
}
