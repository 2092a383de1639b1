package mirror_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/mirror"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rig"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

func TestFindAgreesWithAScanThroughRandomChanges(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := []string{"a", "b", "c", "d"}
	world := rig.NewWorld(t)
	view := mirror.New(world.Table)
	var live []value.Node
	for round := range 300 {
		for range random.IntN(8) {
			name := names[random.IntN(len(names))]
			switch action := random.IntN(3); {
			case action == 0 || len(live) == 0:
				live = append(live, world.Add(name))
			case action == 1:
				world.SetRecord(live[random.IntN(len(live))], &table.Record{Name: name})
			default:
				place := random.IntN(len(live))
				world.Remove(live[place])
				live = slices.Delete(live, place, place+1)
			}
		}
		if round%100 == 99 {
			world.Table.LogHead.Add(table.LogSize + 1)
		}
		view.Begin(false)
		for _, name := range names {
			var want value.Node
			if first := slices.IndexFunc(live, func(node value.Node) bool { return world.Table.Record(node.Index).Name == name }); first >= 0 {
				want = live[first]
			}
			if got := view.Find(name, false); got != want {
				t.Fatalf("round %d: %q is %v, want %v", round, name, got, want)
			}
		}
	}
}

func TestASteadyPassAllocatesNothing(t *testing.T) {
	world := rig.NewWorld(t)
	node := world.Add("a")
	view := mirror.New(world.Table)
	allocations := testing.AllocsPerRun(10, func() {
		view.Begin(false)
		view.EditPosition(node).Y = view.World(node).Position.Y + 1
		view.EditAngles(node).Yaw = view.Angles(node).Yaw + 1
		view.EditVector(node, protocol.PropertyScale).X = 2
	})
	if poses, vectors := view.Writes(); allocations != 0 || len(poses) != 1 || len(vectors) != 1 {
		t.Errorf("%v allocations, %d poses and %d vectors, want 0, 1 and 1", allocations, len(poses), len(vectors))
	}
}
