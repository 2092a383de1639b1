package windowtest

import (
	"errors"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/programtest"
)

// binaries is the folder of the engine's programs.
var binaries string

func TestMain(m *testing.M) {
	programtest.Run(m, func(scratch string) (err error) {
		binaries, err = programtest.Provide(scratch, build)
		return err
	})
}

func build(folder string) error {
	return errors.Join(programtest.BuildWithCgo(folder+"/", programtest.Module+"/host/cmd/..."), programtest.BuildChildren(folder))
}
