package world_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// portrait spells out all that a reader of the past may look at.
func portrait(nodes *world.World) string {
	shared := nodes.Table()
	lines := []string{fmt.Sprint(nodes.Hash(), nodes.Count(), shared.Tick, shared.Camera, nodes.Cameras())}
	for node := range nodes.Subtree(world.Node{}) {
		lines = append(lines, fmt.Sprint(node, shared.Identity[node.Index], shared.Angles[node.Index]))
	}
	return strings.Join(lines, "\n")
}

// meddle makes one change of any kind.
func (f fixture) meddle(random *rand.Rand) {
	nodes := slices.Collect(f.Subtree(world.Node{}))
	if len(nodes) < 12 {
		f.add("Body", world.Node{}, body())
		return
	}
	node, other := nodes[random.IntN(len(nodes))], nodes[random.IntN(len(nodes))]
	vector, angles := geom.V(random.Float64()+0.5, 1, 2), geom.Angles{Yaw: random.Float64()}
	placement := wire.Placement{Node: node, Position: vector, Rotation: angles.Quat()}
	changes := []func(){
		func() { f.add("Child", node) },
		func() { f.Destroy(node) },
		func() { f.SetPosition(node, vector) },
		func() { f.SetAngles(node, angles) },
		func() { f.SetWorldRotation(node, angles.Quat()) },
		func() { f.SetScale(node, vector) },
		func() { f.SetVelocity(node, vector) },
		func() { f.SetAsleep(node, random.IntN(2) == 0) },
		func() { f.SetGravity(vector) },
		func() { f.SetFlag(node, table.FlagEnabled, random.IntN(2) == 0) },
		func() { _ = f.SetParentInPlace(node, other) },
		func() { f.MoveBefore(node, world.Node{}) },
		func() { _ = f.SetComponent(node, "Camera", value.Value{}) },
		func() { _ = f.SetRecord(node, table.Record{Name: fmt.Sprint(vector)}) },
		func() { f.ApplyPlacements([]wire.Placement{placement}) },
		func() { f.ApplyBodies([]wire.Body{{Placement: placement, Motion: wire.Motion{Velocity: vector}}}) },
		func() { f.SetFrames([]wire.Frame{{Node: nodes[0], Center: vector, Reach: 100}}) },
	}
	changes[random.IntN(len(changes))]()
	f.ElectCamera()
}

func TestEveryKindOfChangeIsSeenUndoneAndTheWorldIsLeftAlone(t *testing.T) {
	const kept = 30
	live, past, random := newWorld(t), newWorld(t), rand.New(rand.NewPCG(1, 2))
	history, portraits := live.KeepHistory(kept, 1<<20), []string{portrait(live.World)}
	for range 40 {
		for range 1 + random.IntN(20) {
			live.BeginTick()
			for range random.IntN(5) {
				live.meddle(random)
			}
			history.Mark()
			portraits = append(portraits, portrait(live.World))
		}
		// As a frame does that has no tick.
		live.meddle(random)
		history.Mark()
		present, head := portrait(live.World), live.Table().LogHead.Load()
		if want := min(kept, len(portraits)-1); history.Reach() != want {
			t.Fatalf("the reach is %d, want %d", history.Reach(), want)
		}
		for range 8 {
			back := 1 + random.IntN(history.Reach())
			history.Seek(back, past.World)
			if got, want := portrait(past.World), portraits[len(portraits)-1-back]; got != want {
				t.Fatalf("%d ticks back there is\n%s\nwant\n%s", back, got, want)
			}
		}
		if portrait(live.World) != present || live.Table().LogHead.Load() != head {
			t.Fatal("looking back has changed the world")
		}
		history.Seek(0, past.World)
	}
}

func crowd(f fixture, count int) (nodes []world.Node) {
	for range count {
		nodes = append(nodes, f.add("Node", world.Node{}))
	}
	return nodes
}

func tickMoving(nodes *world.World, history *world.History, moving []world.Node) {
	nodes.BeginTick()
	for _, node := range moving {
		nodes.SetPosition(node, geom.V(float64(nodes.Table().Tick), 0, 0))
	}
	history.Mark()
}

func TestHistoryIsAsLongAsWhatMovesLeavesRoomFor(t *testing.T) {
	f := newWorld(t)
	nodes := crowd(f, 5000)
	history := f.KeepHistory(100, 200_000)
	for _, stage := range []struct{ moving, least, most int }{{2, 100, 100}, {100, 4, 7}, {5000, 0, 0}, {2, 100, 100}} {
		for range 120 {
			tickMoving(f.World, history, nodes[:stage.moving])
		}
		if reach := history.Reach(); reach < stage.least || reach > stage.most {
			t.Errorf("with %d moving the reach is %d, want %d to %d", stage.moving, reach, stage.least, stage.most)
		}
	}
	if made := testing.AllocsPerRun(50, func() { tickMoving(f.World, history, nodes[:2]) }); made != 0 {
		t.Errorf("a tick of a full history allocates %v times", made)
	}
}

func TestHistoryBeginsAgainWithAnotherSceneOrALoadedWorld(t *testing.T) {
	f := newWorld(t)
	nodes := crowd(f, 2)
	history, image := f.KeepHistory(100, 1<<20), f.Image()
	for _, replace := range []func(){f.BeginScene, func() { f.Restore(&image) }} {
		tickMoving(f.World, history, nodes)
		replace()
		before := history.Reach()
		history.Mark()
		tickMoving(f.World, history, nodes)
		if before != 0 || history.Reach() != 1 {
			t.Errorf("the reach is %d and then %d, want 0 and 1", before, history.Reach())
		}
	}
}

func BenchmarkTickWithHistory(b *testing.B) {
	for _, size := range []struct{ nodes, moving int }{{1000, 1}, {100_000, 1}, {100_000, 1000}} {
		for _, kept := range []bool{false, true} {
			b.Run(fmt.Sprintf("%d of %d moving, kept %v", size.moving, size.nodes, kept), func(b *testing.B) {
				nodes, err := world.New()
				if err != nil {
					b.Fatal(err)
				}
				defer nodes.Close()
				all := make([]world.Node, size.nodes)
				for index := range all {
					all[index], _ = nodes.Create(&world.Blueprint{Scale: geom.V(1, 1, 1)})
				}
				var history *world.History
				if kept {
					history = nodes.KeepHistory(300, 64<<20)
				}
				for b.Loop() {
					tickMoving(nodes, history, all[:size.moving])
				}
			})
		}
	}
}
