package e2e_test

import (
	"testing"
	"time"
)

// slowWindow takes as long over a picture as a software renderer may.
type slowWindow struct {
	*pilot
}

func (slowWindow) Present() { time.Sleep(200 * time.Millisecond) }

// The host draws during each of the script's turns, so the script waits three seconds in all for its answers.
func TestDrawingALateFrameIsNotHeldAgainstTheScript(t *testing.T) {
	folder := t.TempDir()
	err := writeMissing(folder, map[string]string{
		"project.toml":    "name = 'Slow'\nentry_scene = 'main.scene.json'\nscript_budget_ms = 600",
		"main.scene.json": `{"entities": [{"name": "Asker", "scripts": [{"path": "asker.lua"}]}]}`,
		"asker.lua": `function start()
			for _ = 1, 16 do
				local began = os.clock()
				while os.clock() - began < 0.02 do end
				assets.getFile("asker.lua")
			end
			log("done")
		end`,
	})
	if err != nil {
		t.Fatal(err)
	}
	playing := openPilot(t, folder)
	playing.game.Show(slowWindow{playing}, "", func() {})
	playing.hold(1)
	if log := playing.book.Summary().Log; len(log) != 1 || log[0].Message != "done" {
		t.Errorf("the log is %+v", log)
	}
}
