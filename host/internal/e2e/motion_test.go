//go:build cgo

package e2e_test

import (
	"image/color"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/model/modeltest"
)

func TestPosesReachThePicture(t *testing.T) {
	s := newScreening(t, game.Options{}, `
		{"name": "Arm", "components": {"Mesh": {"model": "models/arm.glb"}}, "scripts": [{"path": "scripts/main.lua"}]},
		{"name": "Twin", "position": [0, -3.4, 0], "components": {"Mesh": {"model": "models/arm.glb"}, "Animator": {"clip": "unfurl", "loop": false}}},
		{"name": "Unseen", "position": [90, 0, 0], "components": {"Mesh": {"model": "models/arm.glb", "castShadow": false}, "Animator": {}}},
		{"name": "Torch", "scale": [0.4, 0.4, 0.4], "components": {"Mesh": {"color": [0, 0, 1]}}}`,
		map[string]string{"models/arm.glb": string(modeltest.Encode(t, modeltest.Arm())), "scripts/main.lua": `
			function start(node)
				node:playAnimation("bend", { loop = false })
				find("Torch"):attachToBone(node, "Hand", { offset = vec3(0, 0.5, 0) })
			end
			function onAnimationFinished(node, name)
				if name == "bend" then node:playAnimation("slide", { loop = false, fade = 1 }) end
			end`})
	s.play(0)
	s.expect("the skin at rest", 0, 1.8, red)
	s.expect("the socket at rest", 0, 2.5, blue)
	s.expect("the node at rest", -2, 0, green)
	s.expect("beside the morph at rest", -3.2, -3.4, black)

	s.play(1)
	s.expect("the bent skin", 0.8, 1, red)
	s.expect("where the skin was", 0, 1.8, black)
	s.expect("the socket", 1.5, 1, blue)
	s.expect("the morph", -3.2, -3.4, green)
	s.expect("another node's morph", -3.2, 0, black)
	s.expect("another node's skin", 0, -1.6, red)
	if drawn := s.game.DrawStill(t.Context(), 0); drawn.Animators != 2 || drawn.AnimatorsCulled != 1 {
		t.Errorf("%d were posed and %d culled", drawn.Animators, drawn.AnimatorsCulled)
	}

	s.play(0.5)
	s.expect("the skin halfway through a fade", 0.6, 1.6, red)
	s.play(0.5)
	s.expect("the moved node", -2, 2, green)
	s.expect("where the node was", -2, 0, black)
}

func TestParticlesReachThePicture(t *testing.T) {
	const still = `"rate": 0, "variation": 0, "spread": 0, "speed": 0, "size": 1, "lifetime": 2, "endOpacity": 1, "texture": "white.png"`
	s := newScreening(t, game.Options{}, `
		{"name": "Jet", "position": [-3, 0, 0], "components": {"Particles": {"rate": 0, "burst": 1, "variation": 0, "spread": 0, "size": 2, "lifetime": 2, "endOpacity": 1, "color": [0, 1, 0]}}},
		{"name": "Cover", "components": {"Particles": {`+still+`}}, "scripts": [{"path": "scripts/main.lua"}]},
		{"name": "Glow", "components": {"Particles": {`+still+`, "blend": "additive"}}},
		{"name": "Wall", "position": [0, -2, 3], "components": {"Mesh": {"color": [0, 1, 0]}}},
		{"name": "Lost", "position": [3, 3, 0], "components": {"Particles": {"rate": 0, "burst": 1, "size": 2, "speed": 0, "texture": "lost.png"}}}`,
		map[string]string{"white.png": plainPNG(t, color.White), "scripts/main.lua": `
			function start(node)
				for emitter, x in pairs({ [node] = 0, [find("Glow")] = 2 }) do
					emitter:emitParticles(1, { at = vec3(x, 0, 1), tint = { 1, 0, 0 } })
					emitter:emitParticles(1, { at = vec3(x, 0, 0), tint = { 0, 0, 1 } })
				end
				node:emitParticles(500, { at = vec3(0, -2, 0) })
				createNode("Puff", function(puff)
					puff:setParticles{ rate = 0, speed = 0, size = 2, variation = 0, lifetime = 2, endOpacity = 1, color = { 0, 0, 1 } }
					after(0.005, function()
						puff.y = 3
						puff:emitParticles(1)
						puff:destroy()
					end)
				end)
			end`})
	for range 3 {
		s.play(0.01)
	}
	s.expect("a dot's middle", -3, 0.05, green)
	s.expect("a dot's corner", -2.2, 0.8, black)
	s.expect("the nearer covers the later", 0.4, 0.4, red)
	s.expect("light adds up", 2, 0, magenta)
	s.expect("a wall hides them", 0, -2, green)
	s.expect("a burst from a node that went at once", 0, 3, blue)
	if !s.logged("lost.png") {
		t.Error("a missing texture is not reported")
	}
	before := s.game.DrawStill(t.Context(), 0)
	s.play(1)
	s.expect("where a dot has flown", -3, 2.05, green)
	s.expect("where it was", -3, 0, black)
	s.play(1.1)
	s.expect("after its life", 0, 0, black)
	if after := s.game.DrawStill(t.Context(), 0); before.Particles != 507 || after.Particles != 0 || before.Draws-after.Draws != 5 {
		t.Errorf("%d particles took %d draws, and %d are left", before.Particles, before.Draws-after.Draws, after.Particles)
	}
}
