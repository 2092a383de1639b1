package windowtest

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/report"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// newRoomDesk has a project in which each player walks a box, and every side says who has left its place.
func newRoomDesk(t *testing.T) *desk {
	return newDesk(t, "", map[string]string{
		"project.toml": "name = \"Room\"\nentry_scene = \"scenes/main.scene.json\"\nscript_style = \"object\"\nscript_budget_ms = 600000\n",
		"scenes/main.scene.json": `{"entities": [
			{"name": "One", "position": [0, 1, 0], "components": {"Mesh": {}, "Multiplayer": {"playerSlot": 1}}, "scripts": [{"path": "scripts/walk.lua"}]},
			{"name": "Two", "position": [0, -1, 0], "components": {"Mesh": {}, "Multiplayer": {"playerSlot": 2}}, "scripts": [{"path": "scripts/walk.lua"}]},
			{"name": "Eye", "position": [0, 0, 8], "components": {"Camera": {}}, "scripts": [{"path": "scripts/watch.lua"}]}]}`,
		"scripts/walk.lua": `function update(dt)
			local at = gameObject.getPosition()
			gameObject.setPosition(math.min(at.x + 4 * input.moveAxisX * dt, 2), at.y, 0)
		end`,
		"scripts/watch.lua": `local said = {}
		function update()
			for _, name in ipairs({"One", "Two"}) do
				local box = gameObject.getObjectByName(name)
				if box and box.getPosition().x > 1 and not said[name] then said[name] = true log(name .. " moved") end
			end
		end`,
	})
}

func (d *desk) playWithTwo() {
	d.t.Helper()
	d.click("toolbar/players", "menu/room.players.2")
	d.expect("players", "2 Players")
	d.press("F1")
	d.expect("room seated", 2)
	d.expect("room keyboard", "Client 1")
}

func TestTwoClientsPlaySideBySideAndOnlyTheFocusedOneMoves(t *testing.T) {
	d := newRoomDesk(t)
	d.open()
	d.click("tab/log")
	d.playWithTwo()
	if first, second := d.find("viewport/Client 1"), d.find("viewport/Client 2"); first.Right > second.Left || first.Top != second.Top {
		t.Errorf("the clients are at %v and %v", first, second)
	}
	d.xdotool("keydown", "d")
	d.expect("log/client 2/One moved", true)
	d.xdotool("keyup", "d")
	if d.seen.Facts["log/client 2/Two moved"] != "" {
		t.Error("the client without the keyboard moved too")
	}
	d.hover("viewport/Client 2")
	d.press("shift+F1")
	d.expect("mouse captured", true)
	d.xdotool("click", "1")
	d.settle()
	d.expect("room keyboard", "Client 1")
	d.press("shift+F1")
	d.expect("mouse captured", false)

	d.click("viewport/Client 2")
	d.expect("room keyboard", "Client 2")
	d.xdotool("keydown", "d")
	d.expect("log/client 1/Two moved", true)
	d.xdotool("keyup", "d")
	d.click("tab/debugger", "page/Network")
	d.expect("network/Channels", "2 active")
	d.find("network/client 2")
	d.click("menu/Play", "menu/room.showServer")
	d.find("viewport")
	d.click("menu/Play", "menu/room.add")
	d.expect("network/Channels", "3 active")
	d.shot("room")

	d.press("Escape")
	d.expect("mode", "Editing")
	d.gone("viewport/Client 1")
	d.click("mesh/One")
	d.expect("primary position", geom.V(0, 1, 0))
	d.expect("dirty", false)
	d.press("ctrl+q")
	d.awaitExit()
	d.open()
	d.expect("players", "2 Players")
}

// spin saves a script that never returns, and waits until frames are being drawn in spite of it, with a fact that says so.
func (d *desk) spin(script, fact string) {
	d.t.Helper()
	d.write(script, "function update() while true do end end")
	since := 0
	d.await("frames being drawn while the script spins", func(frame report.Frame) bool {
		if since == 0 || frame.Facts[fact] != "true" {
			since = frame.Number
		}
		return frame.Number > since+10
	})
}

func TestARunawayScriptOnEitherSideLeavesTheEditorAlive(t *testing.T) {
	d := newRoomDesk(t)
	d.open()
	d.playWithTwo()
	d.spin("scripts/watch.lua", "Client 1 late")
	d.write("scripts/watch.lua", "")
	d.hover("tab/Client 1")
	tab := d.find("tab/Client 1")
	d.moveTo(tab.Right-(tab.Bottom-tab.Top)*0.7, (tab.Top+tab.Bottom)/2)
	d.settle()
	d.xdotool("click", "1")
	d.expect("room seated", 1)

	d.spin("scripts/walk.lua", "busy")
	d.press("Escape")
	d.expect("mode", "Editing")
	d.write("scripts/walk.lua", "")
	d.press("F1")
	d.expect("room seated", 2)
	d.press("F2")
	d.expect("mode", "Paused")
	d.click("menu/File", "menu/quit")
	d.awaitExit()
}
