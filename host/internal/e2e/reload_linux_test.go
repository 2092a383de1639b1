package e2e_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const reloadedScript = `
	defaults = { starts = 0 }
	local word = require("word")
	function start()
		params.starts += 1
		createNode("Made")
		after(0, function() log("started", params.starts, word, script.restarted, #findAll("Made")) end)
	end`

func TestSavingReloadsARunningScriptAndParamsOutlastARestart(t *testing.T) {
	folder := t.TempDir()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(errors.Join(writeMissing(folder, defaultFiles), writeMissing(folder, map[string]string{"scripts/main.lua": "local = 1"})))
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, filepath.Join(binaries, "bulkhead"), "run", folder, "--realtime", "--seconds", "600", "--script-budget-ms", "100")
	command.Env = append(os.Environ(), "HOME="+t.TempDir())
	log, err := command.StderrPipe()
	check(err)
	check(command.Start())
	defer func() {
		cancel()
		_ = command.Wait()
	}()
	lines := bufio.NewScanner(log)
	await := func(want string) {
		t.Helper()
		for lines.Scan() {
			if t.Log(lines.Text()); strings.Contains(lines.Text(), want) {
				return
			}
		}
		t.Fatalf("the log ended without %q", want)
	}
	save := func(name, text string) {
		check(os.WriteFile(filepath.Join(folder, "scripts", name), []byte(text), 0o600))
	}

	await("expected")
	save("main.lua", reloadedScript)
	await("neither scripts/word.lua")
	save("word.lua", `return "one"`)
	await("started 1 one true 1")
	save("word.new", `return "two"`)
	check(os.Rename(filepath.Join(folder, "scripts/word.new"), filepath.Join(folder, "scripts/word.lua")))
	await("started 2 two true 1")
	save("main.lua", "function start(")
	await("the old version stays")
	save("main.lua", reloadedScript+" function update() while true do end end")
	await("the script is stopped")
	save("main.lua", reloadedScript)
	await("started 4 two true 1")
	killScriptProcess(t, command.Process.Pid)
	await("started 5 two true 1")
}

// killScriptProcess kills the script process that a host has started.
func killScriptProcess(t *testing.T, host int) {
	t.Helper()
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", host))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			line, _ := os.ReadFile("/proc/" + child + "/cmdline")
			if pid, err := strconv.Atoi(child); err == nil && strings.Contains(string(line), "bulkhead-scripthost") {
				if err := syscall.Kill(pid, syscall.SIGKILL); err != nil {
					t.Fatal(err)
				}
				return
			}
		}
	}
	t.Fatal("the host has no script process")
}
