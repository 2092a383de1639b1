package e2e_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/programtest"
)

// binaries is the folder of the engine's programs and the test plugins. Its
// subfolder "impostor" has a host whose script host misbehaves.
var binaries string

func TestMain(m *testing.M) {
	programtest.Run(m, func(scratch string) error {
		binaries = scratch
		// The hosts' control sockets stay out of the way of the user's own.
		return errors.Join(build(), os.Mkdir(binaries+"/run", 0o700), os.Setenv("XDG_RUNTIME_DIR", binaries+"/run"))
	})
}

func build() error {
	impostor := filepath.Join(binaries, "impostor")
	if err := errors.Join(
		programtest.BuildWithCgo(binaries+"/", programtest.Module+"/host/cmd/bulkhead", programtest.Module+"/host/cmd/bulkhead-speaker"),
		programtest.BuildChildren(binaries),
		programtest.Build(binaries+"/", "./testdata/plugins"),
		programtest.Build(filepath.Join(impostor, "bulkhead-scripthost"), "./testdata/impostor"),
	); err != nil {
		return err
	}
	for _, role := range []string{"fan", "dozer", "gauge", "rail", "meadow", "mason", "faulty", "vault", "vault2", "frail", "ping", "pong"} {
		if err := os.Link(filepath.Join(binaries, "plugins"), filepath.Join(binaries, "bulkhead-"+role)); err != nil {
			return err
		}
	}
	return os.Link(filepath.Join(binaries, "bulkhead"), filepath.Join(impostor, "bulkhead"))
}
