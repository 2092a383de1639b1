package vm

import (
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

// BenchmarkCensus walks a hoard of a million small tables.
func BenchmarkCensus(b *testing.B) {
	scripts := newTenants()
	hoard := machine.NewTable(0)
	for index := range 1_000_000 {
		item := machine.NewTable(1)
		item.Append(lua.LNumber(index))
		hoard.Append(item)
	}
	scripts.first.Set("hoard", hoard)
	b.ReportAllocs()
	for b.Loop() {
		scripts.state.takeCensus(Nobody, nil)
	}
}
