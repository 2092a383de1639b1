package e2e_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// A script's folder gets these files unless it has its own.
var defaultFiles = map[string]string{
	"project.toml":           "name = \"Test\"\nentry_scene = \"scenes/main.scene.json\"\n",
	"scenes/main.scene.json": `{"entities": [{"name": "Main", "scripts": [{"path": "scripts/main.lua"}]}]}`,
}

func TestScripts(t *testing.T) {
	configs, err := filepath.Abs("../../../configs")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", binaries+string(filepath.ListSeparator)+env.Getenv("PATH"))
			env.Setenv("XDG_RUNTIME_DIR", env.WorkDir)
			env.Setenv("BIN", binaries)
			env.Setenv("CONFIGS", configs)
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			return writeMissing(env.WorkDir, defaultFiles)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status},
	})
}

// status is `status CODE PROGRAM ARGUMENT...`: exec, with the exact exit status.
func status(script *testscript.TestScript, _ bool, arguments []string) {
	want, err := strconv.Atoi(arguments[0])
	script.Check(err)
	got := 0
	var exit *exec.ExitError
	if err := script.Exec(arguments[1], arguments[2:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if got != want {
		script.Fatalf("exit status %d, want %d", got, want)
	}
}

func writeMissing(folder string, files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(folder, name)
		if _, err := os.Stat(path); err == nil {
			continue
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			return err
		}
	}
	return nil
}
