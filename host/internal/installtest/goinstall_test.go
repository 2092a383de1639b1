package installtest_test

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/shipping"
)

// testVersion is no release's. It is the same in every run, so that Go's build cache serves the next.
const testVersion = "v0.0.1-installtest"

// commitCheckout returns a repository with the checkout's files as they are now, tagged testVersion.
func commitCheckout(t *testing.T) string {
	t.Helper()
	origin := t.TempDir()
	// The patterns are read by Git, so a checkout that is no repository is copied alike.
	git := func(arguments ...string) {
		command := exec.Command("git", append([]string{"--git-dir", filepath.Join(origin, ".git")}, arguments...)...)
		command.Dir = repository
		command.Env = []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=Test", "GIT_COMMITTER_NAME=Test", "EMAIL=test@example.invalid"}
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("git %q: %v\n%s", arguments, err, output)
		}
	}
	git("init", "--quiet")
	git("--work-tree", ".", "add", "--all")
	git("--work-tree", ".", "commit", "--quiet", "--message", "Everything")
	git("tag", testVersion)
	return origin
}

// fetch has Go make the module from a git URL, in a cache of its own, and returns that cache as a GOPROXY.
func fetch(t *testing.T, origin string) string {
	t.Helper()
	cache := t.TempDir()
	goTool(t, t.TempDir(), []string{
		"GOMODCACHE=" + cache, "GOPRIVATE=" + module, "GONOPROXY=" + module, "GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + origin + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
	}, "mod", "download", "-modcacherw", module+"@"+testVersion)
	return "file://" + filepath.Join(cache, "cache", "download")
}

// forget takes testVersion out of the machine's module cache, and the folders that held nothing else.
func forget(t *testing.T, cache string) {
	t.Helper()
	versions := filepath.Join(cache, "cache", "download", module, "@v")
	files, err := filepath.Glob(filepath.Join(versions, testVersion+".*"))
	for _, path := range append(files, filepath.Join(cache, module+"@"+testVersion)) {
		err = errors.Join(err, os.RemoveAll(path))
	}
	list := filepath.Join(versions, "list")
	if others := strings.ReplaceAll(read(list), testVersion+"\n", ""); others != "" {
		err = errors.Join(err, os.WriteFile(list, []byte(others), 0o666))
	} else if removed := os.Remove(list); !errors.Is(removed, fs.ErrNotExist) {
		err = errors.Join(err, removed)
	}
	must(t, err)
	for _, folder := range []string{versions, filepath.Dir(versions), filepath.Dir(filepath.Dir(versions)), filepath.Join(cache, filepath.Dir(module))} {
		_ = os.Remove(folder) // One that holds something else stays.
	}
}

// The install itself uses the machine's module cache: in another, every dependency would be compiled again.
func TestGoInstallFromAGitURLGivesAWorkingEngine(t *testing.T) {
	proxy := fetch(t, commitCheckout(t))
	cache := goTool(t, ".", nil, "env", "GOMODCACHE")
	forget(t, cache)
	t.Cleanup(func() { forget(t, cache) })
	user := newAccount(t)
	install := []string{"install", "-modcacherw", "-ldflags=-s -w"}
	for _, programs := range []string{"host/cmd", "scripthost/cmd", "plugins"} {
		install = append(install, module+"/"+programs+"/...@"+testVersion)
	}
	// Go's index would take the module's list of files from an earlier run, since a version is not meant to change.
	goTool(t, user.home, []string{"GODEBUG=goindex=0", "GOBIN=" + user.path("go/bin"), "GOPROXY=" + proxy, "GOPRIVATE=", "GONOPROXY=none"}, install...)
	forget(t, cache)

	want := slices.DeleteFunc(filesBelow(t, filepath.Join(release, "bin")), func(name string) bool { return strings.Contains(name, "/") })
	if got := filesBelow(t, user.path("go/bin")); !slices.Equal(got, want) {
		t.Errorf("installed %q, and a release has %q", got, want)
	}
	installed := user.path("go/bin/bulkhead")
	user.run(0, installed, "new", "game")
	user.run(0, installed, "plugin", "new", "wind")
	wantFiles(t, user.home, "game/.gitignore", "wind/third_party/bulkhead/sdk/serve.go")
	if processes, _ := user.report(installed, "run", "game", "--frames", "5"); !slices.Contains(processes, "physics") {
		t.Errorf("the processes were %q", processes)
	}

	// With no release around it, an export takes its notices from Go and the system.
	user.env = append(user.env, "PATH="+os.Getenv("PATH"), "GOMODCACHE="+cache, "GOTOOLCHAIN=local", "XDG_CONFIG_HOME="+t.TempDir())
	user.run(0, installed, "export", "game", "--out", "out")
	wantFiles(t, user.path("out/"+shipping.NoticesFolder), "go/*", "google.golang.org/grpc@*/LICENSE", "libvorbis.so.*/*")
}
