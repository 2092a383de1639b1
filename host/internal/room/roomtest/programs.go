package roomtest

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/programtest"
)

// Main is the TestMain of a package that opens rooms.
func Main(m *testing.M) {
	programtest.Main(m)
}
