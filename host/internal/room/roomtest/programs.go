package roomtest

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

const module = "github.com/bulkhead-engine/bulkhead"

// Main is the TestMain of a package that opens rooms. It builds the script host and the plugins,
// unless BULKHEAD_TEST_BIN names a folder that has them, and puts them on PATH.
func Main(m *testing.M) {
	os.Exit(buildAndRun(m))
}

func buildAndRun(m *testing.M) int {
	binaries := os.Getenv("BULKHEAD_TEST_BIN")
	var err error
	if binaries == "" {
		if binaries, err = os.MkdirTemp("", "room-"); err == nil {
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
