package e2e_test

import (
	"strings"
	"testing"
)

const fellingScript = `
	function start(node)
		local forest = scatter.create{ asset = "box", settleOn = "none" }
		log("field", forest, "has lost", #scatter.removed(forest), "and the last is gone:", scatter.cost(forest - 1).chunks == nil)
		scatter.remove(forest, scatter.near(forest, vec3(0, 0, 0), 30)[1].id)
	end`

func TestReloadEndsAFieldBeforeItsSuccessorTakesUpTheRemovals(t *testing.T) {
	folder := newProject(t, map[string]string{"scripts/main.lua": fellingScript})
	running := startHost(t, nil, "run", folder, "--realtime", "--seconds", "600")
	for round, want := range []string{"field 1 has lost 0", "field 2 has lost 1", "field 3 has lost 2"} {
		if got := running.await(`field \S+ has lost.*`)[0]; got != want+" and the last is gone: true" {
			t.Fatalf("got %q, want %q", got, want)
		}
		replaceFile(t, folder, "scripts/main.lua", fellingScript+strings.Repeat("\n", round+1), 0o666)
	}
}
