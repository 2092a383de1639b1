package predict_test

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
)

func TestWorkersRunAuthorityScriptsAndRefuseControlScripts(t *testing.T) {
	lift := func(name string) string { return `{"name": "` + name + `", "scripts": [{"path": "scripts/lift.lua"}]}` }
	room := roomtest.Open(t, roomtest.Options{Files: map[string]string{
		"project.toml": `
			name = "Test"
			entry_scene = "scenes/main.scene.json"
			[[script_group]]
			name = "crew"
			scripts = ["scripts/**"]
			workers = 2`,
		"scenes/main.scene.json": scene(floor, bound(1, character), bound(2, character), lift("A"), lift("B"), lift("C")),
		"scripts/control.lua":    `log("the control script ran")`,
		"scripts/lift.lua":       "--@style object\nfunction update() gameObject.y = 3 * #multiplayer.getParticipants() end",
	}})
	player := room.Join()
	room.Until("the player sees every lift rise", func() bool {
		return player.Position("A").Y == 3 && player.Position("B").Y == 3 && player.Position("C").Y == 3
	})
	if refusals := room.Server.Logged("has `workers`, so its scripts cannot be control scripts"); refusals != 1 || room.Server.Logged("script ran") != 0 {
		t.Errorf("the server logged %q", room.Server.Log())
	}
}
