package world_test

import (
	"fmt"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestTheChecksumFollowsEachChangeAndNotTheWayThere(t *testing.T) {
	often, once := newWorld(t), newWorld(t)
	seen := map[uint64]bool{often.Checksum(): true}
	var a, b world.Node
	for index, change := range []func(fixture){
		func(f fixture) { a, b = f.add("A", world.Node{}), f.add("B", world.Node{}) },
		func(f fixture) { f.SetPosition(a, geom.V(1e-9, 0, 0)) },
		func(f fixture) { f.SetPosition(a, geom.Vec3{}); f.SetPosition(b, geom.V(1e-9, 0, 0)) },
		func(f fixture) { f.SetScale(a, geom.V(2, 1, 1)) },
		func(f fixture) { f.SetGravity(geom.V(0, 1, 0)) },
		func(f fixture) { f.Destroy(b) },
		func(f fixture) { f.add("C", a) },
	} {
		change(often)
		change(once)
		sum := often.Checksum()
		if seen[sum] {
			t.Errorf("change %d does not show", index)
		}
		seen[sum] = true
	}
	if often.Checksum() != once.Checksum() {
		t.Error("the same world has two sums")
	}
}

func BenchmarkChecksumOfAnIdleWorld(b *testing.B) {
	for _, count := range []int{1000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			nodes, err := world.New()
			if err != nil {
				b.Fatal(err)
			}
			defer nodes.Close()
			var last world.Node
			for range count {
				last, _ = nodes.Create(&world.Blueprint{Scale: geom.V(1, 1, 1)})
			}
			for nodes.Checksum(); b.Loop(); nodes.Checksum() {
				nodes.SetPosition(last, geom.V(1, 2, 3))
			}
		})
	}
}
