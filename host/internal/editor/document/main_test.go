package document_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/programtest"
	"github.com/bulkhead-engine/bulkhead/sdk"
)

func TestMain(m *testing.M) {
	if name := filepath.Base(os.Args[0]); name == calmPlugin || name == windyPlugin {
		sdk.Serve(weather{name})
		return
	}
	programtest.Main(m)
}
