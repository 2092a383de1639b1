package e2e_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/model/modeltest"
)

const collidersScene = `{"entities": [
	{"name": "Level", "rotation": [0, -1.5707963, 0], "components": {"RigidBody": {"mode": "static", "shape": "mesh", "model": "./level.glb"}}},
	{"name": "Crate", "position": [-2, 1.2, 0], "components": {"RigidBody": {"halfExtents": [0.2, 0.2, 0.2]}}, "scripts": [{"path": "scripts/main.lua"}]}]}`

const collidersScript = `
	local tree, said
	function start()
		local wood = scatter.create{ asset = "tree.glb", center = vec3(99, 0, 0), halfX = 16, halfZ = 16, perChunk = 1, settleOn = "none", scaleMin = 1, scaleMax = 1, collider = true }
		tree = scatter.near(wood, vec3(99, 0, 0), 30)[1]
	end
	local function below(x, z) return raycast(vec3(x, 20, z), vec3(0, -1, 0), 40) end
	function update(node)
		if not node.asleep then return end
		local seen = ("crate at %.1f on %s, beside %s, tree of %.1f"):format(node.y, below(-2, 0).material, below(0, -0.5).material, below(tree.pos.x, tree.pos.z).y)
		if seen ~= said then log(seen) end
		said = seen
	end`

func TestCollidersAndTheirMaterialsFollowASavedModel(t *testing.T) {
	arm := func(material string, flagAt [3]float64) string {
		document := modeltest.Arm()
		document.Materials[0].Name, document.Materials[1].Name = "cloth", material
		document.Nodes[len(document.Nodes)-1].Translation = flagAt
		return string(modeltest.Encode(t, document))
	}
	folder := newProject(t, map[string]string{
		"scenes/main.scene.json": collidersScene, "scripts/main.lua": collidersScript,
		"level.glb": arm("ice", [3]float64{-2, 0, 1}), "tree.glb": arm("", [3]float64{0, 3, 0}),
	})
	pilotOptions.RealTime = true
	defer func() { pilotOptions = game.Options{} }()
	p := openPilot(t, folder)
	await := func(message string) {
		t.Helper()
		for began := time.Now(); !strings.Contains(fmt.Sprint(p.book.Summary().Log), message); time.Sleep(time.Millisecond) {
			if p.hold(1); time.Since(began) > patience {
				t.Fatalf("%q is not in the log: %+v", message, p.book.Summary().Log)
			}
		}
	}
	await("crate at 1.2 on ice, beside cloth, tree of 3.5")
	for _, step := range []struct{ file, text, want string }{
		{"level.glb", "no model", "level.glb: "},
		{"tree.glb", arm("", [3]float64{0, 5, 0}), "crate at 1.2 on ice, beside cloth, tree of 5.5"},
		{"level.glb", arm("mud", [3]float64{-2, 0, 0.5}), "crate at 0.7 on mud, beside cloth, tree of 5.5"},
	} {
		replaceFile(t, folder, step.file, step.text, 0o666)
		await(step.want)
	}
}
