package predict_test

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// rambler walks at right angles to its gravity, wherever that points.
const rambler = `function fixedUpdate(node)
  local up = node.up
  local rise = input.justPressed("jump") and node.grounded and 4 or node.vel:dot(up)
  node.vel = vec3(0, 0, 1):cross(up) * (input.key("w") and 5 or 0) + up * rise
end`

func TestPredictionHoldsOnTerrainAndOnAMovingPlanet(t *testing.T) {
	hero := func(position string) string {
		return `{"name": "Player1", "position": ` + position + `, "components": {` + character + ` "Multiplayer": {"playerSlot": 1}}, "scripts": [{"path": "scripts/control.lua"}]}`
	}
	const sun = `{"name": "Sun", "components": {"CelestialBody": {"mu": 2e9, "bodyRadius": 5000}}}`
	planet := func(children string) string {
		return `{"name": "Ground", "components": {"CelestialBody": {"parent": "Sun", "a": 200000, "mu": 16000, "bodyRadius": 40},
			"Terrain": {"shape": "planet", "radius": 40, "relief": 0}}, "children": [` + children + `]}`
	}
	for name, entities := range map[string][]string{
		"terrain":        {`{"name": "Ground", "components": {"Terrain": {"shape": "flat", "size": 128}}}`, hero("[0, 1.5, 0]")},
		"a planet":       {sun, planet(""), hero("[200000, 41.5, 0]")},
		"under a planet": {sun, planet(hero("[0, 41.5, 0]"))},
	} {
		t.Run(name, func(t *testing.T) {
			room := roomtest.Open(t, roomtest.Options{Files: map[string]string{"scenes/main.scene.json": scene(entities...), "scripts/control.lua": rambler}})
			player := join(room)
			seen := func() geom.Vec3 {
				return shown(player).Sub(player.Game.World().Table().ShownWorld(player.Node("Ground").Index).Position)
			}
			actual := func() geom.Vec3 { return room.Server.Position("Player1").Sub(room.Server.Position("Ground")) }
			began, corrections := seen(), player.Counters.Corrections
			forward, _ := protocol.KeyNamed("w")
			space, _ := protocol.KeyNamed("space")
			player.Input.Held.Set(forward, true)
			last, longest := began, 0.0
			walk := func(frames int) {
				for frame := range frames {
					player.Input.Held.Set(space, frame == 20)
					player.Input.Pressed.Set(space, frame == 20)
					room.Step(1)
					longest, last = max(longest, seen().Distance(last)), seen()
				}
			}
			walk(120)
			if made := player.Counters.Corrections - corrections; made > 0 || last.Distance(began) < 8 {
				t.Errorf("walking %g m took %d corrections", last.Distance(began), made)
			}
			nodes, node := onServer(room)
			nodes.SetPosition(node, nodes.Table().Local[node.Index].Position.Add(geom.V(0, 0, 0.5)))
			walk(90)
			if made := player.Counters.Corrections - corrections; made < 1 || made > 3 || longest > 2*walkSpeed*tick {
				t.Errorf("one shove took %d corrections, and the player was seen to move %g m in a frame", made, longest)
			}
			player.Input = protocol.Steer{}
			if room.Step(90); seen().Distance(actual()) > 0.01 {
				t.Errorf("the player is seen at %v from the ground's centre, and is at %v", seen(), actual())
			}
			expectNoErrors(t, room)
		})
	}
}
