package document_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
)

func TestPlayGivesOneWorldWithAnyNumberOfWorkersAndStopUndoesIt(t *testing.T) {
	const (
		mover    = `{"name": "Mover", "scripts": [{"path": "scripts/mover.lua"}]}`
		settings = "name = \"Crowd\"\nentry_scene = \"scenes/main.scene.json\"\n[[script_group]]\nname = \"crowd\"\nscripts = [\"scripts/**\"]\nworkers = %d\n"
		script   = `
			function start(node) log("started") spawn("pebble", vec3(math.random(), 0, 0)) end
			function update(node, dt) node.x += math.random() + find("Mover").x * dt end`
	)
	hashes := map[string]bool{}
	for _, workers := range []int{1, 3} {
		d := openScene(t, `{"entities": [`+strings.Repeat(mover+",", 4)+mover+`]}`, "project.toml", fmt.Sprintf(settings, workers),
			"scripts/mover.lua", script, "prefabs/pebble.scene.json", `{"entities": [{"name": "Pebble"}]}`)
		edited := d.World().Hash()
		for range 2 {
			d.must(d.Play(document.PlayOptions{}))
			d.frames(10)
			running := 0
			for _, process := range d.Game().Perf().ProcessTotals() {
				if strings.HasPrefix(process.Name, "crowd.") && process.PID != 0 {
					running++
				}
			}
			equal(t, "the workers", running, workers)
			equal(t, "the movers, their pebbles and the light", len(d.Children("")), 11)
			hashes[d.World().Hash()] = true
			d.must(d.Stop())
			equal(t, "the world after Stop", d.World().Hash(), edited)
		}
		equal(t, "the starts", d.logged("started"), 10)
		d.quiet()
	}
	equal(t, "the different worlds", len(hashes), 1)
}
