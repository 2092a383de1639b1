package display

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

const ownerVariable = "BULKHEAD_TEST_DISPLAY_OWNER"

// TestMain doubles as a process that owns a server until its input closes.
func TestMain(m *testing.M) {
	if os.Getenv(ownerVariable) == "" {
		os.Exit(m.Run())
	}
	server, err := Start(64, 64)
	if err != nil {
		panic(err)
	}
	fmt.Println(server.Pid(), server.Name())
	_, _ = io.Copy(io.Discard, os.Stdin)
}

func running(pid int) bool {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err == nil && !strings.Contains(string(status), ") Z ")
}

func TestTwoServersGetTheirOwnDisplaysAndSizes(t *testing.T) {
	for _, width := range []int{320, 640} {
		server, err := Start(width, 200)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(server.Close)
		t.Setenv("DISPLAY", server.Name())
		size, err := exec.Command("xdotool", "getdisplaygeometry").CombinedOutput()
		if want := fmt.Sprintf("%d 200\n", width); err != nil || string(size) != want {
			t.Errorf("display %s is %q (%v), want %q", server.Name(), size, err, want)
		}
	}
}

func TestTheServerDiesWithAKilledOwnerAndLeavesNoFile(t *testing.T) {
	began := time.Now()
	owner := exec.Command(os.Args[0])
	owner.Env = append(os.Environ(), ownerVariable+"=1")
	_, inputErr := owner.StdinPipe()
	output, outputErr := owner.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, owner.Start()); err != nil {
		t.Fatal(err)
	}
	var pid, number int
	if _, err := fmt.Fscanf(bufio.NewReader(output), "%d :%d", &pid, &number); err != nil || !running(pid) {
		t.Fatalf("no server: pid %d, %v", pid, err)
	}
	if err := owner.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = owner.Wait()
	for attempt := 0; running(pid); attempt++ {
		if attempt == 2000 {
			t.Fatalf("Xvfb %d outlived its owner", pid)
		}
		time.Sleep(5 * time.Millisecond)
	}
	for _, pattern := range []string{"/tmp/.X11-unix/X%d", "/tmp/.X%d-lock"} {
		path := fmt.Sprintf(pattern, number)
		if file, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) && (err != nil || file.ModTime().After(began)) {
			t.Errorf("%s was left behind (%v)", path, err)
		}
	}
}

func TestAMissingXvfbNamesItsPackage(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := Start(64, 64); err == nil || !strings.Contains(err.Error(), "apt install xvfb") {
		t.Errorf("got %v", err)
	}
}

func TestAServerThatCannotStartSaysWhy(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(folder+"/Xvfb", []byte("#!/bin/sh\necho no keymap >&2\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder)
	if _, err := Start(0, 64); err == nil || !strings.Contains(err.Error(), "at least 1 pixel") {
		t.Errorf("with no width: %v", err)
	}
	if _, err := Start(64, 64); err == nil || !strings.Contains(err.Error(), "no keymap") {
		t.Errorf("got %v", err)
	}
}
