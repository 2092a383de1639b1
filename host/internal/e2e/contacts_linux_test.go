package e2e_test

import (
	"syscall"
	"testing"
)

func TestARestartOfPhysicsRepeatsNoContact(t *testing.T) {
	t.Parallel()
	running := runForever(t, map[string]string{
		"scenes/main.scene.json": `{"entities": [
			{"name": "Floor", "position": [0, -1, 0], "components": {"RigidBody": {"mode": "static", "halfExtents": [9, 1, 9]}}},
			{"name": "Box", "position": [0, 0.5, 0], "components": {"RigidBody": {}}, "scripts": [{"path": "scripts/main.lua"}]}]}`,
		"scripts/main.lua": `
			local enters, exits, stays = 0, 0, 0
			function onCollisionEnter() enters += 1 end
			function onCollisionExit() exits += 1 end
			function onCollisionStay(node)
				stays += 1
				if stays % 20 == 0 then log("stay", stays, "enters", enters, "exits", exits, "asleep", node.asleep) end
			end`,
	})
	running.await(`asleep\s+true`)
	running.signal(running.child("bulkhead-physics"), syscall.SIGKILL)
	running.await("slot physics was lost")
	running.await("stay")
	if counts := running.await(`enters\s+(\d+)\s+exits\s+(\d+)`); counts[1] != "1" || counts[2] != "0" {
		t.Errorf("after the restart: %s", counts[0])
	}
}
