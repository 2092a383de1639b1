package e2e_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
)

// assassin is a window that kills the script process each time that a script says that it is spinning.
type assassin struct {
	*pilot
	kills int
}

func (a *assassin) Present() {
	for _, row := range a.book.Summary().Log {
		if row.Message == "spinning" && row.Count > a.kills {
			a.kills++
			killScriptProcess(a.t, os.Getpid())
		}
	}
}

func TestAScriptIsStoppedOnlyForLossesThatComeCloseTogether(t *testing.T) {
	folder := t.TempDir()
	err := writeMissing(folder, map[string]string{
		"project.toml":    "name = 'Blame'\nentry_scene = 'main.scene.json'\nscript_budget_ms = 60000",
		"main.scene.json": `{"entities": [{"name": "Busy", "scripts": [{"path": "busy.lua"}]}]}`,
		"busy.lua":        `function update() if input.pressed("k") then log("spinning") while true do end end end`,
	})
	if err != nil {
		t.Fatal(err)
	}
	window := &assassin{pilot: openPilot(t, folder)}
	window.game.Show(window, "", func() {})
	stoppedAfter := func(pauses ...int) bool {
		for _, seconds := range pauses {
			window.hold(seconds * 60)
			window.hold(1, "k")
		}
		return slices.ContainsFunc(window.book.Summary().Log, func(row logbook.Row) bool { return strings.Contains(row.Message, "is stopped") })
	}
	if stoppedAfter(1, 61, 61, 1) || window.kills != 4 {
		t.Fatalf("after %d kills, two of them close together, the log is %+v", window.kills, window.book.Summary().Log)
	}
	if !stoppedAfter(1) {
		t.Errorf("a third kill in a row did not stop it: %+v", window.book.Summary().Log)
	}
}
