package e2e_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
)

// patience only keeps a broken test from hanging; nothing is asserted about time.
const patience = 4 * time.Minute

// host is a running bulkhead whose log a test follows.
type host struct {
	t       *testing.T
	command *exec.Cmd
	stdout  bytes.Buffer
	lines   chan string
}

func newProject(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for _, set := range []map[string]string{files, defaultFiles} {
		if err := writeMissing(folder, set); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func startHost(t *testing.T, env []string, arguments ...string) *host {
	t.Helper()
	started := &host{t: t, command: exec.Command(filepath.Join(binaries, "bulkhead"), arguments...), lines: make(chan string, 1<<16)}
	started.command.Env = append(append(os.Environ(), "HOME="+t.TempDir()), env...)
	started.command.Stdout = &started.stdout
	stderr, err := started.command.StderrPipe()
	if err == nil {
		err = started.command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = started.command.Process.Kill() })
	go func() {
		defer close(started.lines)
		for scanner := bufio.NewScanner(stderr); scanner.Scan(); {
			started.lines <- scanner.Text()
		}
	}()
	return started
}

// await reads the log up to a line that matches, and returns the match.
func (h *host) await(pattern string) []string {
	h.t.Helper()
	wanted := regexp.MustCompile(pattern)
	timeout := time.After(patience)
	var seen []string
	for {
		select {
		case line, open := <-h.lines:
			if match := wanted.FindStringSubmatch(line); match != nil {
				return match
			}
			if open {
				seen = append(seen, line)
				continue
			}
		case <-timeout:
		}
		h.t.Fatalf("no line matches %q in:\n%s", pattern, strings.Join(seen[max(len(seen)-30, 0):], "\n"))
	}
}

func (h *host) signal(pid int, signal syscall.Signal) {
	h.t.Helper()
	if err := syscall.Kill(pid, signal); err != nil {
		h.t.Fatal(err)
	}
}

// end signals the host and returns its exit status.
func (h *host) end(signal syscall.Signal) int {
	h.t.Helper()
	h.signal(h.command.Process.Pid, signal)
	for range h.lines {
		continue
	}
	_ = h.command.Wait() // The status is the result.
	return h.command.ProcessState.ExitCode()
}

func (h *host) report() game.Report {
	h.t.Helper()
	var report game.Report
	if err := json.Unmarshal(h.stdout.Bytes(), &report); err != nil {
		h.t.Fatalf("%v in %q", err, h.stdout.String())
	}
	return report
}

// children returns the host's child processes by the names of their programs.
func (h *host) children() map[string]int {
	found := map[string]int{}
	statuses, _ := filepath.Glob("/proc/[0-9]*/status")
	for _, path := range statuses {
		status, _ := os.ReadFile(path)
		if bytes.Contains(status, fmt.Appendf(nil, "\nPPid:\t%d\n", h.command.Process.Pid)) {
			commandLine, _ := os.ReadFile(filepath.Join(filepath.Dir(path), "cmdline"))
			program, _, _ := strings.Cut(string(commandLine), "\x00")
			found[filepath.Base(program)], _ = strconv.Atoi(filepath.Base(filepath.Dir(path)))
		}
	}
	return found
}

// child returns the process id of the host's one child that runs a program.
func (h *host) child(program string) int {
	h.t.Helper()
	pid := h.children()[program]
	if pid == 0 {
		h.t.Fatalf("the host has no child %s", program)
	}
	return pid
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > patience {
			t.Fatalf("it never happened that %s", what)
		}
	}
}
