package e2e_test

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const fellingScript = `
	function start(node)
		local forest = scatter.create{ asset = "box", settleOn = "none" }
		log("field", forest, "has lost", #scatter.removed(forest), "and the last is gone:", scatter.cost(forest - 1).chunks == nil)
		scatter.remove(forest, scatter.near(forest, vec3(0, 0, 0), 30)[1].id)
	end`

func TestReloadEndsAFieldBeforeItsSuccessorTakesUpTheRemovals(t *testing.T) {
	folder := t.TempDir()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(errors.Join(writeMissing(folder, defaultFiles), writeMissing(folder, map[string]string{"scripts/main.lua": fellingScript})))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	command := exec.CommandContext(ctx, filepath.Join(binaries, "bulkhead"), "run", folder, "--realtime", "--seconds", "600")
	command.Env = append(os.Environ(), "HOME="+t.TempDir())
	defer func() {
		cancel()
		_ = command.Wait()
	}()
	log, err := command.StderrPipe()
	check(err)
	check(command.Start())
	lines := bufio.NewScanner(log)
	for round, want := range []string{"field 1 has lost 0", "field 2 has lost 1", "field 3 has lost 2"} {
		for lines.Scan() && !strings.Contains(lines.Text(), "has lost") {
			t.Log(lines.Text())
		}
		if !strings.HasSuffix(lines.Text(), want+" and the last is gone: true") {
			t.Fatalf("got %q, want %q", lines.Text(), want)
		}
		// A rename is one change, where a write may be seen as two.
		saved := filepath.Join(folder, "scripts/main")
		check(os.WriteFile(saved+".new", []byte(fellingScript+strings.Repeat("\n", round+1)), 0o600))
		check(os.Rename(saved+".new", saved+".lua"))
	}
}
