// Package programtest builds the engine's programs for the tests that run them.
package programtest

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// Module begins the import path of each program.
const Module = "github.com/bulkhead-engine/bulkhead"

// Main is the TestMain of a package whose tests start games. It puts the script host and the plugins on PATH.
func Main(m *testing.M) {
	Run(m, func(scratch string) error {
		folder, err := Provide(scratch, BuildChildren)
		if err != nil {
			return err
		}
		return os.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	})
}

// Run is a TestMain that first has prepare fill a scratch folder, which lasts until the tests have run. It does not return.
func Run(m *testing.M, prepare func(scratch string) error) {
	status := 1
	scratch, err := os.MkdirTemp("", "programs-")
	if err == nil {
		err = prepare(scratch)
	}
	if err == nil {
		status = m.Run()
	} else {
		fmt.Fprintln(os.Stderr, err)
	}
	_ = os.RemoveAll(scratch)
	os.Exit(status)
}

// Provide returns the folder of programs that BULKHEAD_TEST_BIN names. If it names none, they are built in scratch.
func Provide(scratch string, build func(folder string) error) (string, error) {
	if built := os.Getenv("BULKHEAD_TEST_BIN"); built != "" {
		return built, nil
	}
	return scratch, build(scratch)
}

// BuildChildren builds the script host and the plugins in a folder.
func BuildChildren(folder string) error {
	return Build(folder+"/", Module+"/scripthost/cmd/...", Module+"/plugins/...")
}

// Build runs `go build` without cgo, as children are built. Output is a program's path, or a folder's with a final slash.
func Build(output string, arguments ...string) error {
	return build("CGO_ENABLED=0", output, arguments)
}

// BuildWithCgo is [Build] for programs that need C libraries.
func BuildWithCgo(output string, arguments ...string) error {
	return build("CGO_ENABLED=1", output, arguments)
}

func build(setting, output string, arguments []string) error {
	command := exec.Command("go", append([]string{"build", "-ldflags=-s -w", "-o", output}, arguments...)...)
	command.Env = append(os.Environ(), setting)
	if printed, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, printed)
	}
	return nil
}
