package windowtest

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

const module = "github.com/bulkhead-engine/bulkhead"

// binaries is the folder of the engine's programs. BULKHEAD_TEST_BIN names one that is already built.
var binaries = os.Getenv("BULKHEAD_TEST_BIN")

func TestMain(m *testing.M) {
	os.Exit(buildAndRun(m))
}

func buildAndRun(m *testing.M) int {
	if binaries == "" {
		var err error
		if binaries, err = os.MkdirTemp("", "editor-"); err == nil {
			defer func() { _ = os.RemoveAll(binaries) }()
			err = build()
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			return 1
		}
	}
	return m.Run()
}

func build() error {
	for _, job := range [][]string{
		{"CGO_ENABLED=1", module + "/host/cmd/..."},
		{"CGO_ENABLED=0", module + "/scripthost/cmd/...", module + "/plugins/..."},
	} {
		command := exec.Command("go", append([]string{"build", "-ldflags=-s -w", "-o", binaries + "/"}, job[1:]...)...)
		command.Env = append(os.Environ(), job[0])
		if output, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, output)
		}
	}
	return nil
}
