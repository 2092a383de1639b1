package windowtest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/report"
)

const commentedProject = "# The yard.\r\nname = \"yard\"   # on the title bar\r\nentry_scene = \"scenes/main.scene.json\"\r\n"

// scriptedYard is the yard with one script, scripts/main.lua.
func scriptedYard(t *testing.T, script string) *desk {
	t.Helper()
	files := yard(`{"path": "scripts/main.lua"}`)
	files["project.toml"], files["scripts/main.lua"] = commentedProject, script
	return newDesk(t, "", files)
}

func (d *desk) expectFile(name, want string) {
	d.t.Helper()
	d.await(name+" holding "+want, func(report.Frame) bool {
		text, _ := os.ReadFile(filepath.Join(d.project, name))
		return string(text) == want
	})
}

func TestTheLogShowsTextAsTextAndLeadsToItsSource(t *testing.T) {
	const odd = `100%s %n##hidden \x1b[2J`
	d := scriptedYard(t, `function start()
  for _ = 1, 3 do log("100%s %n##hidden \27[2J") end
end
local frames = 0
function update()
  frames = frames + 1
  if frames == 3 then error("the door is stuck") end
end
`)
	d.open()
	d.click("tab/log", "button/play")
	d.expect("log/line/"+odd, "×3  scripts/main.lua:2")
	d.expect("log/Error", 1)
	d.click("log/line/the door is stuck")
	d.settle()
	d.shot("log")
	d.click("button/stop", "log/Error")
	d.gone("log/line/the door is stuck")
	d.doubleClick("log/line/" + odd)
	d.expect("scripting/file", "scripts/main.lua")
	d.expect("code/script/line", 2)
	d.expect("scripting/error", "Line 7: the door is stuck")

	d.click("log/Error", "search/log")
	d.enter("DOOR")
	d.expect("log/lines", 1)
	d.click("button/Clear")
	d.expect("log/Error", 0)
}

func TestTheLogFollowsAFloodToItsEnd(t *testing.T) {
	d := scriptedYard(t, `local count = 0
function update()
  for _ = 1, 500 do
    if count < 15000 then count = count + 1 log("line " .. count) end
  end
end
`)
	d.open()
	d.click("tab/log", "button/play")
	d.find("log/line/line 15000")
	d.shot("log-flood")
}

func TestMonitorsNameWhatMakesAGameSlow(t *testing.T) {
	d := scriptedYard(t, `function fixedUpdate()
  local sum, began = 0, os.clock()
  repeat for index = 1, 100000 do sum = sum + index % 7 end until os.clock() - began > 0.1
end
`)
	d.open("--script-budget-ms", "3600000")
	d.expect("stats/Fixed step runs", false)
	d.click("tab/profiler", "page/Buckets", "profiler/editor")
	d.expect("profiler/script.editor.panel.profiler", "listed")
	d.click("profiler/editor", "tab/stats")
	d.click("button/play")
	d.expect("stats/Fixed step runs", true)
	d.expect("stats/Nodes", d.seen.Facts["nodes"])
	d.expect("stats/Archetypes", 4) // A camera, meshes, an empty node and the lighting.
	d.shot("stats")

	d.click("tab/debugger", "debugger/Fixed step")
	d.expect("debugger/Fixed step over budget", true)
	d.find("plot/Fixed step")
	d.shot("debugger")

	d.click("tab/profiler", "page/Buckets", "profiler/scripts")
	d.expect("profiler/main", "listed")
	d.shot("profiler-buckets")
	d.click("page/Spikes")
	d.expectIn("profiler/spike", "main.lua")
	d.shot("profiler-spikes")
	d.click("page/Lines")
	d.find("profiler/scripts/main.lua:3")
	d.click("button/stop")
	d.click("page/Processes")
	d.find("profiler/physics")
	d.shot("profiler-processes")
}

func TestAPluginIsRestartedAndSwappedWithConsent(t *testing.T) {
	d := scriptedYard(t, "")
	program, err := os.ReadFile(filepath.Join(binaries, "bulkhead-physics"))
	d.must(err)
	d.must(os.WriteFile(filepath.Join(d.project, "own-physics"), program, 0o700))
	d.must(os.WriteFile(filepath.Join(d.project, "broken"), []byte("#!/bin/sh\nexit 3\n"), 0o700))
	d.open()
	d.click("tab/plugins", "plugins/physics/restart")
	d.expect("plugins/physics", "bulkhead-physics, running, 1 restarts")

	d.click("button/play")
	d.expect("mode", "Playing")
	d.click("plugins/physics/swap", "tick/Keep in project.toml")
	d.find("program/bulkhead-physics")
	d.shot("plugins-swap")
	d.click("plugins/browse")
	d.enter("broken")
	d.expect("dialog", "Run this plugin?")
	d.shot("plugins-consent")
	d.click("button/Allow this time")
	d.expectIn("plugins/physics/error", "goes on running")
	d.shot("plugins-error")
	d.expectFile("project.toml", commentedProject)

	d.click("plugins/physics/swap", "plugins/browse")
	d.enter("own-physics")
	d.click("button/Allow this time")
	d.expectIn("plugins/physics", "own-physics, running")
	d.expectFile("project.toml", commentedProject+"\r\n[plugins.physics]\r\nuse = \"./own-physics\"\r\n")
}

func TestSettingsAreCheckedAndSavedAmongTheComments(t *testing.T) {
	d := scriptedYard(t, "")
	d.open()
	d.run("show project settings")
	d.click("setting/tick_rate")
	d.enter("0")
	d.expectIn("settings", "tick_rate = 0")
	d.shot("settings-refused")
	d.click("setting/tick_rate")
	d.enter("30")
	d.click("button/add to layers", "setting/layers.0")
	d.enter("Ghosts")
	d.write("project.toml", commentedProject+"# Added meanwhile.\r\n")
	d.click("button/Save settings")
	d.expectIn("settings", "Open the project again to use tick_rate, layers")
	saved := commentedProject + "tick_rate = 30\r\nlayers = [\"Ghosts\"]\r\n# Added meanwhile.\r\n"
	d.expectFile("project.toml", saved)
	d.shot("settings")

	d.click("settings/Plugins")
	d.find("setting/plugins.physics.options.threads")
	d.shot("settings-plugins")
	d.click("settings/Script groups", "settings/new name")
	d.enter("mods")
	d.click("button/Add group")
	d.find("setting/script_group.0.name")
	d.shot("settings-groups")
	d.press("ctrl+q")
	d.click("button/Save")
	d.awaitExit()
	if text := d.read("project.toml"); text != saved+"\r\n[[script_group]]\r\nname = \"mods\"\r\nscripts = []\r\n" {
		t.Errorf("after quitting, the file is %q", text)
	}
}
