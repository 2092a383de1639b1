//go:build bench

package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
)

const (
	agentCount, agentFrames = 100, 3600
	// agentScript sends its node from one random place to the next. It is not among the sources,
	// which every benchmark is given, since it would start the navigation plugin in them all.
	agentScript = `defaults = { reportAt = 0 }
local frame = 0
local function go(node)
  local goal = nav.nearestPoint(vec3(math.random() * 70 - 35, 0, math.random() * 70 - 35))
  nav.moveTo(node, goal, {
    onArrive = function() node:addTag("arrived"); go(node) end,
    onFail = function() node:addTag("failed"); go(node) end,
  })
end
function start(node) go(node) end
function update(node)
  frame += 1
  if frame == params.reportAt then log("outcome " .. #findTagged("arrived") - #findTagged("failed")) end
end`
)

func agents(shop workshop) (contest, error) {
	roaming := func(body *rigidBody) func() (sample, error) {
		return func() (sample, error) {
			made, err := shop.newProject(agentsScene(body), 0)
			if err == nil {
				err = os.WriteFile(filepath.Join(made.folder, "agent.lua"), []byte(agentScript), 0o644)
			}
			if err != nil {
				return sample{}, err
			}
			return made.measure(agentFrames)
		}
	}
	return contest{
		about:      fmt.Sprintf("A frame of %d agents that roam among walls, the mean of %d with the building of the mesh.", agentCount, agentFrames),
		peer:       contender{name: "Nodes with no body", measure: roaming(nil)},
		contenders: []contender{{name: "Characters", limit: 2, measure: roaming(&rigidBody{Shape: "capsule", Mass: 70, Friction: 0.3})}},
		outcome:    outcome{"agents that arrived and never failed =", agentCount, 0.5},
	}, nil
}

// agentsScene has a grid of walls that lie alternately along x and z, and an agent beside each.
func agentsScene(body *rigidBody) []entity {
	slab := floor(0.3)
	slab.Components.RigidBody.HalfExtents = [3]float64{40, 1, 40}
	scene, side := []entity{slab}, int(math.Sqrt(agentCount))
	for index := range agentCount {
		x, z := float64(index%side)*7-32, float64(index/side)*7-32
		half := [3]float64{2.5, 1.5, 0.2}
		if (index%side+index/side)%2 == 1 {
			half[0], half[2] = half[2], half[0]
		}
		scene = append(scene,
			entity{Name: "Wall", Position: [3]float64{x, 1.5, z}, Components: components{&rigidBody{Mode: "static", HalfExtents: half}}},
			entity{Name: "Agent", Position: [3]float64{x + 2, 1, z + 2}, Components: components{body}, Scripts: []script{{"agent.lua", nil}}})
	}
	scene[len(scene)-1].Scripts[0].Params = map[string]float64{"reportAt": agentFrames}
	return scene
}
