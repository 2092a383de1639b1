package formats_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/cli"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/roomtest"
)

func TestMain(m *testing.M) { roomtest.Main(m) }

// workOnCopy makes a copy of the stored files the working folder, and its home/ the user's configuration.
func workOnCopy(t *testing.T) {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/1")))
	t.Chdir(dir)
	t.Setenv("XDG_CONFIG_HOME", filepath.Join(dir, "home"))
	// A socket's path is short, so the test's name stays out of it.
	sockets, err := os.MkdirTemp("", "run-")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(sockets) })
	t.Setenv("XDG_RUNTIME_DIR", sockets)
}

// bulkhead runs a command, and returns its status with both its outputs.
func bulkhead(t *testing.T, arguments ...string) (int, string) {
	t.Helper()
	output, err := os.CreateTemp(t.TempDir(), "")
	must(t, err)
	// A room whose script has failed would stay open for good.
	self, err := os.FindProcess(os.Getpid())
	must(t, err)
	defer time.AfterFunc(2*time.Minute, func() { _ = self.Signal(os.Interrupt) }).Stop()
	status := cli.Main(arguments, output, output)
	must(t, output.Close())
	return status, string(read(t, output.Name()))
}

func openProject(t *testing.T) *project.Project {
	t.Helper()
	files, err := project.Open("project")
	must(t, err)
	t.Cleanup(func() { _ = files.Close() })
	return files
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// rewrite changes the first place in a file that has some text, and returns the file.
func rewrite(t *testing.T, path, from, to string) []byte {
	t.Helper()
	data := read(t, path)
	if !bytes.Contains(data, []byte(from)) {
		must(t, errors.New(path+" has no "+from))
	}
	data = bytes.Replace(data, []byte(from), []byte(to), 1)
	must(t, os.WriteFile(path, data, 0o666))
	return data
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is not in:\n%s", part, got)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
