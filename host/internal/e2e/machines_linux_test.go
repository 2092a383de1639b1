package e2e_test

import (
	"syscall"
	"testing"
)

func TestAKilledPhysicsPluginRebuildsJointsAndAssembliesAsTheyWere(t *testing.T) {
	t.Parallel()
	running := runForever(t, map[string]string{
		"scenes/main.scene.json": `{"entities": [
			{"name": "Frame", "position": [0, 0, 5], "rotation": [1, 0, 0], "components": {"RigidBody": {"mode": "static"}}},
			{"name": "Door", "scripts": [{"path": "scripts/main.lua"}], "components": {"RigidBody": {"assembly": true},
				"Joint": {"kind": "hinge", "base": "Frame", "axis": [0, 1, 0], "maxAngle": 1, "motorSpin": 5, "motorTorque": 500}},
			 "children": [{"name": "Leaf", "position": [1, 0, 0], "components": {"RigidBody": {"mass": 7}}}]}]}`,
		"scripts/main.lua": `
			function start(node) after(0.1, function() find("Frame").name = "Renamed" end) end
			function fixedUpdate(node, dt)
				log(("at %.2f s: angle %.2f, yaw %.2f, mass %g"):format(time, joint.state(node).angle, node.yaw, assembly.info(node).mass))
			end`,
	})
	running.await("angle 1.00, yaw 1.00, mass 7")
	running.signal(running.child("bulkhead-physics"), syscall.SIGKILL)
	running.await("slot physics was lost")
	for range 30 {
		if state := running.await("s: (angle.*)")[1]; state != "angle 1.00, yaw 1.00, mass 7" {
			t.Fatalf("after the restart the door has %s", state)
		}
	}
}
