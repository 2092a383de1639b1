package room_test

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
)

func TestAPlayersSideAddsASceneOfItsOwnButCannotReplaceTheServers(t *testing.T) {
	room := roomtest.Open(t, roomtest.Options{Files: map[string]string{
		"scenes/main.scene.json": `{"entities": [
			{"name": "Eye", "components": {"Camera": {}}, "scripts": [{"path": "eye.lua"}]},
			{"name": "Hero", "components": {"Multiplayer": {"playerSlot": 1}}, "scripts": [{"path": "hero.lua"}]}]}`,
		"scenes/menu.scene.json": `{"entities": [{"name": "Menu", "scripts": [{"path": "menu.lua"}]}]}`,
		"eye.lua":                `function start() log(pcall(scene.load, "menu")) scene.load("menu", { additive = true }) end`,
		"menu.lua":               `function start() log("the menu is open") scene.unload("menu") end function onDestroy() log("the menu is shut") end`,
		"hero.lua":               `function start() log(pcall(input.player(2).action, "jump")) end`,
	}})
	player := room.Join()
	room.Until("the menu has come and gone", func() bool { return player.Logged("the menu is shut") > 0 })
	room.Until("the hero has started", func() bool { return room.Server.Logged("no local player 2") > 0 })
	if player.Logged("scene.load cannot be used in the presentation runtime") != 1 || player.Logged("the menu is open") != 1 || player.Errors() > 0 {
		t.Errorf("the player has logged %q", player.Log())
	}
	if room.Server.Logged("the menu") > 0 || !player.Node("Menu").IsZero() {
		t.Errorf("the menu is left over, or the server has logged %q", room.Server.Log())
	}
}
