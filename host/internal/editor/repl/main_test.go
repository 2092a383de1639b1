package repl_test

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

const module = "github.com/bulkhead-engine/bulkhead"

func TestMain(m *testing.M) {
	if slices.Contains(os.Args, protocol.EditorFlag) {
		impersonate()
		return
	}
	os.Exit(buildAndRun(m))
}

// buildAndRun puts the engine's children on PATH. BULKHEAD_TEST_BIN names a folder that has them already.
func buildAndRun(m *testing.M) int {
	binaries := os.Getenv("BULKHEAD_TEST_BIN")
	var err error
	if binaries == "" {
		if binaries, err = os.MkdirTemp("", "repl-"); err == nil {
			defer func() { _ = os.RemoveAll(binaries) }()
			err = build(binaries)
		}
	}
	if err == nil {
		err = os.Setenv("PATH", binaries+string(os.PathListSeparator)+os.Getenv("PATH"))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return m.Run()
}

func build(binaries string) error {
	command := exec.Command("go", "build", "-ldflags=-s -w", "-o", binaries+"/", module+"/scripthost/cmd/...", module+"/plugins/...")
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
}
