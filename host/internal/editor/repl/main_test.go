package repl_test

import (
	"os"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/programtest"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

func TestMain(m *testing.M) {
	if slices.Contains(os.Args, protocol.EditorFlag) {
		impersonate()
		return
	}
	programtest.Main(m)
}
