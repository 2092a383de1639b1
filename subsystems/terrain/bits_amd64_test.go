package terrain

import (
	"encoding/binary"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

// Only edits are stored, so a change to any of these would move the ground under saved games.
func TestGroundKeepsItsBits(t *testing.T) {
	for name, want := range map[string]uint64{"flat": 0xaec0c0ee3b91cbaf, "hills": 0x3eea5e98e05a3ed2, "island": 0x4ac231fcf8344c5, "planet": 0x244be1967c911678} {
		sum, field := fnv.New64a(), New(lands()[name], strata())
		note := func(data ...any) {
			for _, datum := range data {
				if err := binary.Write(sum, binary.LittleEndian, datum); err != nil {
					t.Fatal(err)
				}
			}
		}
		view, screen := watch(field)
		eye, random := top(field), rand.New(rand.NewPCG(1, 1))
		look := func() {
			view.Update(eye, always)
			for _, chunk := range slices.SortedFunc(maps.Keys(screen.meshes), compareChunks) {
				note(screen.meshes[chunk].Vertices, screen.meshes[chunk].Indices)
			}
			for range 300 {
				place := eye.Add(scatter(random, 40))
				for _, direction := range []geom.Vec3{{Y: -1}, scatter(random, 1).Normalized()} {
					distance, normal, hit := field.Cast(place, direction, 200)
					note(distance, normal, hit, field.SlotAt(place), field.Distance(place))
				}
			}
			var grid nets.Grid
			field.Sample(around(eye, 20), &grid)
			note(grid.Values)
		}
		look()
		roughen(t, field, 30, func(result Result) {
			note(result.Added, result.Removed)
			view.Edited(result.Redrawn)
			view.Update(eye, always)
		})
		look()
		if got := sum.Sum64(); got != want {
			t.Errorf("%s has the hash %#x, want %#x", name, got, want)
		}
	}
}
