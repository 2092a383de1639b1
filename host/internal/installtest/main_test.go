package installtest_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

const (
	module     = "github.com/bulkhead-engine/bulkhead"
	repository = "../../.."
	patience   = 3 * time.Minute
)

// release is the unpacked tarball, and bulkhead the host in it.
var release, bulkhead string

func TestMain(m *testing.M) {
	os.Exit(unpackAndRun(m))
}

func unpackAndRun(m *testing.M) int {
	scratch, err := os.MkdirTemp("", "install-")
	if err == nil {
		defer func() { _ = os.RemoveAll(scratch) }()
		err = unpack(scratch)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return m.Run()
}

func unpack(scratch string) error {
	tarball := os.Getenv("BULKHEAD_TEST_RELEASE")
	if tarball == "" {
		if output, err := exec.Command("make", "-C", repository, "dist", "DIST="+scratch).CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, output)
		}
		made, _ := filepath.Glob(filepath.Join(scratch, "*"))
		if len(made) != 1 || !strings.HasSuffix(made[0], "-linux-"+runtime.GOARCH+".tar.gz") {
			return fmt.Errorf("make dist made %q", made)
		}
		tarball = made[0]
	}
	// Spaces and the separators of search paths are what a folder's name can break.
	home := filepath.Join(scratch, "my programs; all of them")
	if err := errors.Join(os.Mkdir(home, 0o777), exec.Command("tar", "-C", home, "-xzf", tarball).Run()); err != nil {
		return err
	}
	release = filepath.Join(home, strings.TrimSuffix(filepath.Base(tarball), ".tar.gz"))
	bulkhead = filepath.Join(release, "bin", "bulkhead")
	if entries, err := os.ReadDir(home); err != nil || len(entries) != 1 {
		return fmt.Errorf("the tarball holds %v, and not one folder", entries)
	}
	return nil
}

// account is someone with a home folder, who works in it. Nothing else is in the environment, but for a place for sockets.
type account struct {
	t    *testing.T
	home string
	env  []string
}

func newAccount(t *testing.T) *account {
	t.Helper()
	// A socket's path is short, so the test's name stays out of it.
	home, err := os.MkdirTemp("", "home-")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	return &account{t, home, []string{"HOME=" + home, "XDG_RUNTIME_DIR=" + home}}
}

// newAuthor has the system's programs on PATH, and no Go.
func newAuthor(t *testing.T) *account {
	t.Helper()
	author := newAccount(t)
	must(t, os.Mkdir(author.path("bin"), 0o777))
	must(t, os.Symlink(bulkhead, author.path("bin/bulkhead")))
	for _, name := range []string{"ldd", "Xvfb", "cat", "mkdir", "rm"} {
		program, err := exec.LookPath(name)
		must(t, err)
		must(t, os.Symlink(program, author.path("bin/"+name)))
	}
	author.env = append(author.env, "PATH="+author.path("bin"))
	return author
}

func (a *account) path(name string) string {
	return filepath.Join(a.home, name)
}

func (a *account) write(files map[string]string) {
	a.t.Helper()
	for name, text := range files {
		must(a.t, errors.Join(os.MkdirAll(filepath.Dir(a.path(name)), 0o777), os.WriteFile(a.path(name), []byte(text), 0o666)))
	}
}

func (a *account) command(program string, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(a.t.Context(), program, arguments...)
	command.Dir, command.Env = a.home, a.env
	return command
}

// run returns both outputs of a program, which must end with the given status.
func (a *account) run(status int, program string, arguments ...string) string {
	a.t.Helper()
	command := a.command(program, arguments...)
	output, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != status {
		a.t.Fatalf("%s %q: %v, want status %d\n%s", program, arguments, err, status, output)
	}
	return string(output)
}

// report runs a command with --json, and returns the names of its processes and the lines of its log.
func (a *account) report(program string, arguments ...string) (processes, log []string) {
	a.t.Helper()
	output, err := a.command(program, append(arguments, "--json")...).Output()
	var report struct {
		Processes []struct{ Name string }
		Log       []struct{ Message string }
	}
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		a.t.Fatalf("%s %q: %v\n%s", program, arguments, err, exit.Stderr)
	}
	must(a.t, errors.Join(err, json.Unmarshal(output, &report)))
	for _, process := range report.Processes {
		processes = append(processes, process.Name)
	}
	for _, row := range report.Log {
		log = append(log, row.Message)
	}
	return processes, log
}

// start leaves a program running until the test ends, and returns a function that waits for it to print something.
func (a *account) start(program string, arguments ...string) (await func(text string)) {
	a.t.Helper()
	output, err := os.CreateTemp(a.home, "output-")
	must(a.t, err)
	command := a.command(program, arguments...)
	command.Stdout, command.Stderr = output, output
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(os.Interrupt) }, patience
	must(a.t, errors.Join(command.Start(), output.Close()))
	a.t.Cleanup(func() {
		if _ = command.Wait(); a.t.Failed() {
			a.t.Logf("%s printed:\n%s", program, read(output.Name()))
		}
	})
	return func(text string) {
		a.t.Helper()
		eventually(a.t, text, func() bool { return strings.Contains(read(output.Name()), text) })
	}
}

// goTool runs Go in a folder with this machine's caches, and with no network.
func goTool(t *testing.T, dir string, env []string, arguments ...string) string {
	t.Helper()
	command := exec.Command("go", arguments...)
	command.Dir, command.Env = dir, append(append(os.Environ(), "GOPROXY=off", "GOSUMDB=off", "GOTOOLCHAIN=local", "GOWORK=off"), env...)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go %q: %v\n%s", arguments, err, output)
	}
	return strings.TrimSpace(string(output))
}

// read returns "" for a file that is not there.
func read(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}

// filesBelow lists all but folders, in order.
func filesBelow(t *testing.T, folder string) (names []string) {
	t.Helper()
	must(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func wantFiles(t *testing.T, folder string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if found, _ := fs.Glob(os.DirFS(folder), pattern); len(found) == 0 {
			t.Errorf("%s has no %s", folder, pattern)
		}
	}
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is not in:\n%s", part, got)
		}
	}
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %q", what)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
