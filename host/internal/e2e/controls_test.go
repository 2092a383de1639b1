package e2e_test

import (
	"slices"
	"testing"
)

func (p *pilot) logged(want ...string) {
	p.t.Helper()
	var got []string
	for _, line := range p.book.Summary().Log {
		got = append(got, line.Message)
	}
	if !slices.Equal(got, want) {
		p.t.Errorf("the log is %q, want %q", got, want)
	}
}

func TestACapturedKeyRebindsEveryGroupAndFiresNoAction(t *testing.T) {
	p := openPilot(t, newProject(t, map[string]string{
		"project.toml":           "name = 'Game'\nentry_scene = 'scenes/main.scene.json'\n[[script_group]]\nname = 'other'\nscripts = ['other.lua']",
		"scenes/main.scene.json": `{"entities": [{"name": "A", "scripts": [{"path": "scripts/main.lua"}, {"path": "other.lua"}]}]}`,
		"other.lua":              `function update() if input.justPressed("jump") then log("other jumped", input.key("e")) end end`,
		"scripts/main.lua": `
		function start() input.captureKey(function(key) input.bind("jump", key) log("bound", key) end) end
		function update()
			if input.justPressed("jump") then log("jumped") end
			if input.justPressed("interact") then log("used") end
		end`,
	}))
	p.hold(3)
	p.hold(3, "e")
	p.hold(2, "space")
	p.logged("bound e")
	p.hold(2, "e")
	p.logged("bound e", "jumped", "used", "other jumped true")
}

func TestAKeyPressedInAPauseReachesNoTick(t *testing.T) {
	p := openPilot(t, newProject(t, map[string]string{"scripts/main.lua": `
		function update() if input.justPressed("pause") then app.setPaused(not app.isPaused()) log(app.isPaused()) end end
		function fixedUpdate() if input.justPressed("jump") then log("jumped") end end`}))
	for _, key := range []string{"escape", "space", "escape"} {
		p.hold(2, key)
	}
	p.logged("true", "false")
	p.hold(1, "space")
	p.logged("true", "false", "jumped")
}
