package table_test

import (
	"testing"
	"unsafe"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Plugins that were built earlier read these bytes as they lie.
func TestTheLayoutOfProtocolOneStandsStill(t *testing.T) {
	var world *table.Table
	const header, slots = 4096, 1 << 20
	for name, sizes := range map[string][2]uintptr{
		"Identity":  {unsafe.Offsetof(world.Identity), header},
		"Local":     {unsafe.Offsetof(world.Local), header + 48*slots},
		"Angles":    {unsafe.Offsetof(world.Angles), header + 128*slots},
		"Past":      {unsafe.Offsetof(world.Past), header + 152*slots},
		"Motion":    {unsafe.Offsetof(world.Motion), header + 216*slots},
		"Log":       {unsafe.Offsetof(world.Log), header + 344*slots},
		"Heap":      {unsafe.Offsetof(world.Heap), header + 346*slots},
		"Force":     {unsafe.Sizeof(wire.Force{}), 56},
		"Placement": {unsafe.Sizeof(wire.Placement{}), 64},
		"Body":      {unsafe.Sizeof(wire.Body{}), 192},
	} {
		if sizes[0] != sizes[1] {
			t.Errorf("%s: %d, want %d", name, sizes[0], sizes[1])
		}
	}
}
