package e2e_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

const module = "github.com/bulkhead-engine/bulkhead"

// binaries is the folder of the engine's programs and the test plugins. Its
// subfolder "impostor" has a host whose script host misbehaves.
var binaries string

func TestMain(m *testing.M) {
	os.Exit(buildAndRun(m))
}

func buildAndRun(m *testing.M) int {
	var err error
	if binaries, err = os.MkdirTemp("", "e2e-"); err == nil {
		defer func() { _ = os.RemoveAll(binaries) }()
		// The hosts' control sockets stay out of the way of the user's own.
		err = errors.Join(build(), os.Mkdir(binaries+"/run", 0o700), os.Setenv("XDG_RUNTIME_DIR", binaries+"/run"))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return m.Run()
}

func build() error {
	impostor := filepath.Join(binaries, "impostor")
	for _, job := range [][]string{
		{"CGO_ENABLED=1", binaries + "/", module + "/host/cmd/bulkhead", module + "/host/cmd/bulkhead-speaker"},
		{"CGO_ENABLED=0", binaries + "/", module + "/scripthost/cmd/...", module + "/plugins/...", "./testdata/plugins"},
		{"CGO_ENABLED=0", filepath.Join(impostor, "bulkhead-scripthost"), "./testdata/impostor"},
	} {
		command := exec.Command("go", append([]string{"build", "-ldflags=-s -w", "-o"}, job[1:]...)...)
		command.Env = append(os.Environ(), job[0])
		if output, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, output)
		}
	}
	for _, role := range []string{"fan", "dozer", "gauge", "rail", "meadow", "mason", "faulty", "vault", "vault2", "frail", "ping", "pong"} {
		if err := os.Link(filepath.Join(binaries, "plugins"), filepath.Join(binaries, "bulkhead-"+role)); err != nil {
			return err
		}
	}
	return os.Link(filepath.Join(binaries, "bulkhead"), filepath.Join(impostor, "bulkhead"))
}
