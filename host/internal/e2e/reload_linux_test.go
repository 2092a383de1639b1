package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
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
	folder := newProject(t, map[string]string{"scripts/main.lua": "local = 1"})
	running := startHost(t, nil, "run", folder, "--realtime", "--seconds", "600", "--script-budget-ms", "100")
	running.await("expected")
	for _, step := range []struct{ file, text, want string }{
		{"main.lua", reloadedScript, "neither scripts/word.lua"},
		{"word.lua", `return "one"`, "started 1 one true 1"},
		{"word.lua", `return "two"`, "started 2 two true 1"},
		{"main.lua", "function start(", "the old version stays"},
		{"main.lua", reloadedScript + " function update() while true do end end", "the script is stopped"},
		{"main.lua", reloadedScript, "started 4 two true 1"},
	} {
		replaceFile(t, folder, "scripts/"+step.file, step.text, 0o666)
		running.await(step.want)
	}
	killScriptProcess(t, running.command.Process.Pid)
	running.await("started 5 two true 1")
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
