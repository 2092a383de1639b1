package e2e_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
)

func runImpostor(t *testing.T, fault, frames string) game.Report {
	t.Helper()
	folder := newProject(t, map[string]string{"scripts/main.lua": fault})
	command := exec.Command(filepath.Join(binaries, "impostor", "bulkhead"), "run", folder, "--json", "--frames", frames, "--script-budget-ms", "20")
	command.Env = append(os.Environ(), "PATH="+binaries)
	output, runErr := command.Output()
	var report game.Report
	if err := json.Unmarshal(output, &report); err != nil {
		t.Fatalf("the host gave no report: %v", runErr)
	}
	return report
}

func TestGarbageInALaneIsRefusedAndChangesNothing(t *testing.T) {
	t.Parallel()
	untouched := runImpostor(t, "honest", "0").Hash
	if honest := runImpostor(t, "honest", "2"); !honest.OK || honest.Hash == untouched {
		t.Fatalf("a well-formed result was not applied: %+v", honest)
	}
	if stale := runImpostor(t, "stale", "2"); stale.Frames != 2 || stale.Hash != untouched {
		t.Errorf("a stale handle reached a node: %+v", stale)
	}
	for fault, cause := range map[string]string{
		"noise":   "malformed",
		"empty":   "malformed",
		"cut":     "malformed",
		"nan":     "not finite",
		"command": "unknown command",
		"overrun": "no right",
		"spin":    "ignored its budget",
	} {
		report := runImpostor(t, fault, "2")
		if report.OK || report.Frames != 2 || report.Hash != untouched || !strings.Contains(report.Log[0].Message, cause) {
			t.Errorf("%s: %+v", fault, report)
		}
	}
}

func TestAGroupThatKeepsDyingBacksOff(t *testing.T) {
	t.Parallel()
	report := runImpostor(t, "noise", "600")
	// Three prompt restarts, and then after 0.5, 1, 2 and 4 of the ten seconds.
	if restarts := report.Processes[len(report.Processes)-1].Restarts; restarts != 7 || report.Frames != 600 {
		t.Fatalf("%d restarts in %d frames", restarts, report.Frames)
	}
}
