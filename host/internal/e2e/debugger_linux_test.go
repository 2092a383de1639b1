package e2e_test

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// hold stops every thread of a process for a while, as a debugger does at a breakpoint.
func hold(t *testing.T, pid int, pause time.Duration) {
	t.Helper()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var held []int
	for thread := anotherThread(t, pid, held); thread != 0; thread = anotherThread(t, pid, held) {
		held = append(held, thread)
		// PTRACE_ATTACH would send a SIGSTOP, which outlives the debugger if another signal stops the thread first.
		if err := unix.PtraceSeize(thread); err != nil {
			t.Skipf("this machine lets no debugger attach: %v", err)
		}
		if err := unix.PtraceInterrupt(thread); err != nil {
			t.Fatal(err)
		}
		defer func() { _ = syscall.PtraceDetach(thread) }()
		if _, err := syscall.Wait4(thread, nil, syscall.WALL, nil); err != nil {
			t.Fatal(err)
		}
	}
	time.Sleep(pause)
}

// anotherThread returns a thread that is not among some, or 0. One that still runs may start more at any time.
func anotherThread(t *testing.T, pid int, known []int) int {
	t.Helper()
	tasks, err := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	if err != nil {
		t.Fatal(err)
	}
	for _, task := range tasks {
		if thread, _ := strconv.Atoi(task.Name()); !slices.Contains(known, thread) {
			return thread
		}
	}
	return 0
}

func TestAPluginThatADebuggerHoldsIsWaitedForAndSoIsTheScriptThatAsksIt(t *testing.T) {
	t.Parallel()
	folder := newProject(t, map[string]string{
		"project.toml":     defaultFiles["project.toml"] + "script_budget_ms = 200\n[plugins.physics]\ntimeout_ms = 2000\n",
		"scripts/main.lua": `local n = 0 function update() n += 1 raycast(vec3(0, 0, 0), vec3(0, 1, 0), 1) if n % 30 == 0 then log("frame", n) end end`,
	})
	running := startHost(t, nil, "run", folder, "--realtime", "--seconds", "600", "--json", "--debug-plugin", "physics")
	pid, _ := strconv.Atoi(running.await(`waiting for a debugger: dlv attach (\d+)`)[1])
	hold(t, pid, 3*time.Second)
	running.await(`frame\s+30`)
	hold(t, pid, 6*time.Second)
	running.await(`frame\s+120`)
	running.end(syscall.SIGINT)
	if report := running.report(); !report.OK || restartsOf(running, "physics")+restartsOf(running, "main") > 0 {
		t.Errorf("got %+v with %+v", report.Log, report.Processes)
	}
}
