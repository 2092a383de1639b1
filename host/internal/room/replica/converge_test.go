package replica

import (
	"fmt"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

func (r *rig) vector(size float64) geom.Vec3 {
	return geom.V(r.random.NormFloat64(), r.random.NormFloat64(), r.random.NormFloat64()).Scale(size)
}

// meddle makes one random change to the server's world.
func (r *rig) meddle() {
	nodes := append(slices.Collect(r.world.Subtree(world.Node{})), world.Node{})
	node, other := nodes[r.random.IntN(len(nodes))], nodes[r.random.IntN(len(nodes))]
	switch choice := r.random.IntN(16); {
	case node.IsZero() || choice < 2:
		r.make(fmt.Sprint("node", r.random.IntN(100)), other, table.Component{Name: "RigidBody", Fields: level(1)})
	case choice == 2 && r.random.IntN(2) == 0:
		r.world.Destroy(node)
	case choice == 3:
		_ = r.world.SetParent(node, other) // A circle is refused.
	case choice == 4:
		r.world.SetFlag(node, []table.Flags{table.FlagEnabled, table.FlagVisible, table.FlagPersistent}[r.random.IntN(3)], r.random.IntN(2) == 0)
	case choice == 5:
		must(r.t, r.world.SetComponent(node, "Health", level(float64(r.random.IntN(3)))))
	case choice == 6:
		record := *r.world.Record(node)
		record.Name, record.Tags = fmt.Sprint("renamed", r.random.IntN(3)), []string{"a", "b"}[:r.random.IntN(3)]
		record.Components = record.Components[len(record.Components)-1:]
		must(r.t, r.world.SetRecord(node, record))
	case choice == 7:
		r.world.SetScale(node, geom.V(1, 1+r.random.Float64(), 1))
	case choice == 8:
		r.world.SetAngles(node, geom.Angles{Yaw: r.random.Float64() * 3, Pitch: r.random.Float64()})
	case choice == 9:
		r.world.SetVelocity(node, r.vector(5))
	case choice < 13:
		r.world.SetPosition(node, r.vector(30))
	default:
		placed := wire.Placement{Node: node, Position: r.vector(1), Rotation: geom.Identity().Rotation}
		r.world.ApplyBodies([]wire.Body{{Placement: placed, Motion: wire.Motion{Velocity: r.vector(3)}}})
	}
}

func TestRandomChangesConvergeThroughLossAndReordering(t *testing.T) {
	for seed := range uint64(40) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := newRig(t, seed)
			r.loss, r.delay = float64(seed%5)*0.12, int(seed%13)
			r.join()
			var saved world.Image
			for tick := range 300 {
				for range r.random.IntN(12) {
					r.meddle()
				}
				switch {
				case tick == 100:
					saved = r.world.Image()
					must(t, saved.Check())
				case tick == 150:
					r.join()
				case tick == 200 && seed%3 == 0:
					r.world.Restore(&saved)
				}
				r.step(1)
			}
			r.step(300)
			for _, player := range r.players {
				if difference := r.difference(player); difference != "" {
					t.Fatal(difference)
				}
				if len(player.early)+len(player.moving)+len(player.feed.owed) > 0 {
					t.Errorf("at rest, %d moves wait, %d tracks move and %d rows are owed", len(player.early), len(player.moving), len(player.feed.owed))
				}
			}
		})
	}
}

func TestARestingWorldCostsNothing(t *testing.T) {
	r := newRig(t, 1)
	player := r.join()
	var nodes []world.Node
	for range 500 {
		nodes = append(nodes, r.make("crate", world.Node{}))
	}
	r.step(10)
	updates := player.updates
	for range 60 {
		r.world.SetPosition(nodes[0], geom.Vec3{})
		must(t, r.world.SetRecord(nodes[1], *r.world.Record(nodes[1])))
		r.step(1)
	}
	if player.moves != 0 || player.updates != updates {
		t.Errorf("writes that change nothing sent %d moves and %d updates", player.moves, player.updates-updates)
	}
	var snapshot packet.Snapshot
	update := packet.Update{Tick: r.nodes.tick}
	if count := testing.AllocsPerRun(20, func() {
		r.nodes.take(&update)
		player.feed.fill(&snapshot, &r.nodes, nil)
	}); count > 0 {
		t.Errorf("a tick at rest allocates %v times", count)
	}
}

func TestACrowdKeepsToTheBudgetAndTheNearComeFirst(t *testing.T) {
	r := newRig(t, 1)
	player := r.join()
	player.focus = &geom.Vec3{}
	var nodes []world.Node
	for range 600 {
		nodes = append(nodes, r.make("bird", world.Node{}))
	}
	r.step(2)
	player.bytes = 0
	const ticks = 600
	lag := make([]float64, len(nodes))
	for tick := range ticks {
		for index, node := range nodes {
			r.world.SetPosition(node, geom.V(float64(index), 0, float64(tick)/100))
			lag[index] += float64(tick) - 100*player.world.Table().Local[node.Index].Position.Z
		}
		r.step(1)
	}
	if most := ticks / 2 * snapshotBytes; player.bytes > most || player.bytes < most*9/10 {
		t.Errorf("%d bytes were sent, with a budget of %d", player.bytes, most)
	}
	if near, far := lag[0]/ticks, lag[len(lag)-1]/ticks; near > far/2 || far > 60 {
		t.Errorf("the nearest node is %.1f ticks behind, and the farthest %.1f", near, far)
	}
	r.step(60)
	if difference := r.difference(player); difference != "" {
		t.Error(difference)
	}
}

func TestALongSilenceHeals(t *testing.T) {
	r := newRig(t, 1)
	player, node := r.join(), r.make("crate", world.Node{})
	r.step(4)
	r.loss = 1
	r.world.SetPosition(node, geom.V(1, 2, 3))
	r.step(1000)
	player.feed.acknowledge(1<<50, 1<<64-1)
	r.loss = 0
	r.step(30)
	if difference := r.difference(player); difference != "" {
		t.Error(difference)
	}
}

// BenchmarkThirtyTwoPlayers is the server's work in a tick, with 10,000 nodes of which some move.
func BenchmarkThirtyTwoPlayers(b *testing.B) {
	for _, moving := range []int{32, 1000, 10_000} {
		b.Run(fmt.Sprint(moving, " moving"), func(b *testing.B) {
			r := newRig(b, 1)
			var nodes []world.Node
			for range 10_000 {
				nodes = append(nodes, r.make("crate", world.Node{}))
			}
			r.step(1)
			feeds := make([]feed, 32)
			for b.Loop() {
				update := packet.Update{Tick: r.nodes.tick + 1}
				for index, node := range nodes[:moving] {
					r.world.SetPosition(node, geom.V(float64(index%100), float64(update.Tick%100)/10, float64(index/100)))
				}
				r.nodes.take(&update)
				for index := range feeds {
					each := &feeds[index]
					if each.owe(r.nodes.moved); (update.Tick+uint64(index))%2 == 0 {
						var snapshot packet.Snapshot
						each.fill(&snapshot, &r.nodes, &geom.Vec3{X: float64(index)})
						packet.Encode(&snapshot)
						each.acknowledge(each.serial, 1<<64-1)
					}
				}
			}
		})
	}
}

// BenchmarkJoining is how long a player who joins holds up the server's frame, with 10,000 nodes.
func BenchmarkJoining(b *testing.B) {
	r := newRig(b, 1)
	for range 10_000 {
		r.make("crate", world.Node{})
	}
	r.step(1)
	for b.Loop() {
		r.nodes.whole()
	}
}
