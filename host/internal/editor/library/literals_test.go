package library

import "testing"

func TestOnlyStringsThatNameAMovedFileExactlyAreRewritten(t *testing.T) {
	for _, each := range []struct{ from, to, before, after string }{
		{"textures/skin.png", "art/it's.png", "\uFEFFa('textures/skin.png', \"./textures/skin.png\")\r\n", "\uFEFFa('art/it\\'s.png', \"./art/it's.png\")\r\n"},
		{"textures", "art", `a("textures/skin.png") -- "textures/skin.png"`, `a("art/skin.png") -- "textures/skin.png"`},
		{"textures", "art", `a("see textures/skin.png", b .. "textures/skin.png", "textures/" .. c, "textures")`, ""},
		{"textures", "art", `a("textures/skin.png", "unfinished)`, ""},
		{"prefabs/crate.scene.json", "prefabs/big/box.scene.json", `spawn "crate"; find("crate"); my.spawn("crate")`, `spawn "big/box"; find("crate"); my.spawn("crate")`},
		{"prefabs/crate.scene.json", "things/box.scene.json", `spawn("crate")`, `spawn("things/box.scene.json")`},
		{"scenes/main.scene.json", "scenes/one.scene.json", `scene.load("main"); load("main")`, `scene.load("one"); load("main")`},
		{"scripts/mods", "scripts/more/mods", `require "mods.hat"; require("mods/hat"); require("scripts/mods/hat.lua")`,
			`require "more.mods.hat"; require("more/mods/hat"); require("scripts/more/mods/hat.lua")`},
		{"scripts/spin.lua", "lib/spin.v2.lua", `require("spin")`, `require("./lib/spin.v2.lua")`},
	} {
		f := newFixture(t)
		f.write("scripts/game.lua", each.before)
		f.Refresh()
		moves, offered := []Move{{each.from, each.to}}, 0
		f.Literals(moves, func(found []Literal) { offered = len(found) })
		f.Move(moves, true, func(_ *Change, err error) { f.must(err) })
		f.Wait()
		if each.after == "" {
			each.after = each.before
		}
		if got := f.read("scripts/game.lua"); got != each.after || (offered > 0) != (each.after != each.before) {
			t.Errorf("moving %s offered %d and gave %q, want %q", each.from, offered, got, each.after)
		}
	}
}
