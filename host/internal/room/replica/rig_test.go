package replica

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/room/packet"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// rig is a server's world and its players', with no processes and a pretended network between them.
type rig struct {
	t       testing.TB
	world   *world.World
	nodes   census
	random  *rand.Rand
	players []*viewer
	// loss is the share of datagrams that are lost, and delay the most ticks that anything takes.
	loss  float64
	delay int
}

type viewer struct {
	*mirror
	feed  *feed
	clock viewClock
	focus *geom.Vec3
	// due holds what is to happen, by tick. streamAt keeps the stream in order.
	due      map[uint64][]func()
	streamAt uint64
	heard    map[uint64]bool
	newest   uint64
	// updates, moves and bytes count what was sent.
	updates, moves, bytes int
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newWorld(t testing.TB) *world.World {
	made, err := world.New()
	must(t, err)
	t.Cleanup(made.Close)
	return made
}

func newRig(t testing.TB, seed uint64) *rig {
	r := &rig{t: t, world: newWorld(t), random: rand.New(rand.NewPCG(seed, 0))}
	r.world.Reserve(protocol.LocalRows)
	catalog, level := component.NewCatalog(), []decl.Field{{Name: "level", Type: decl.Number(), Default: value.Number(0)}}
	must(t, catalog.Add("test", []decl.Component{
		{Name: "Health", Storage: decl.Temporal, Fields: level}, {Name: "Glow", Storage: decl.Volatile, Fields: level},
		{Name: "Tuning", Storage: decl.Cold, Fields: level}, {Name: "RigidBody", Fields: level},
	}))
	r.nodes = census{world: r.world, catalog: catalog, tickSeconds: 1.0 / 60}
	return r
}

func level(number float64) value.Value {
	return value.Table(value.Named("level", value.Number(number)))
}

func (r *rig) make(name string, parent world.Node, components ...table.Component) world.Node {
	slices.SortFunc(components, byName)
	node, err := r.world.Create(&world.Blueprint{Parent: parent, Scale: geom.V(1, 1, 1), Record: table.Record{Name: name, Components: components}})
	must(r.t, err)
	return node
}

func (r *rig) join() *viewer {
	nodes := newWorld(r.t)
	nodes.Mirror(protocol.LocalRows)
	player := &viewer{clock: viewClock{interval: 2}, due: map[uint64][]func(){}, heard: map[uint64]bool{}}
	player.mirror = newMirror(nodes, r.nodes.catalog, func(gone []world.Node) {
		for _, node := range gone {
			if nodes.Alive(node) {
				nodes.Destroy(node)
			}
		}
	})
	r.players = append(r.players, player)
	return player
}

// step ends the server's tick, plays one of each player's, and begins the server's next.
func (r *rig) step(ticks int) {
	for range ticks {
		tick := r.nodes.tick + 1
		update := packet.Update{Tick: tick}
		r.nodes.take(&update)
		for _, player := range r.players {
			r.serve(player, update)
			for index := 0; index < len(player.due[tick]); index++ {
				player.due[tick][index]()
			}
			delete(player.due, tick)
			player.world.BeginTick()
			from := player.clock.view
			player.clock.advance()
			player.show(from, player.clock.view)
		}
		r.world.BeginTick()
	}
}

func (r *rig) serve(player *viewer, update packet.Update) {
	if player.feed == nil {
		player.feed, update.Gone, update.Nodes = &feed{joined: r.nodes.pass}, nil, r.nodes.whole()
		player.clock.start(update.Tick)
	}
	player.feed.owe(r.nodes.moved)
	if len(update.Gone)+len(update.Nodes) > 0 {
		got := r.carry(player, &update).(*packet.Update)
		player.updates++
		player.streamAt = max(player.streamAt, update.Tick+uint64(r.random.IntN(2*r.delay+1)))
		player.due[player.streamAt] = append(player.due[player.streamAt], func() { must(r.t, player.apply(got)) })
	}
	if update.Tick%2 == 0 {
		snapshot := packet.Snapshot{Tick: update.Tick}
		player.feed.fill(&snapshot, &r.nodes, player.focus)
		player.moves += len(snapshot.Moves)
		got := r.carry(player, &snapshot).(*packet.Snapshot)
		r.toss(player, func() { r.arrive(player, got) })
	}
}

func (v *viewer) apply(update *packet.Update) error {
	if err := v.prune(update); err != nil {
		return err
	}
	return v.grow(update)
}

func (r *rig) carry(player *viewer, sent packet.Packet) packet.Packet {
	data := packet.Encode(sent)
	player.bytes += len(data)
	got, err := packet.FromServer(data)
	must(r.t, err)
	return got
}

func (r *rig) toss(player *viewer, arrive func()) {
	if at := r.nodes.tick + uint64(r.random.IntN(r.delay+1)); r.random.Float64() >= r.loss {
		player.due[at] = append(player.due[at], arrive)
	}
}

func (r *rig) arrive(player *viewer, snapshot *packet.Snapshot) {
	player.clock.hear(snapshot.Tick)
	must(r.t, player.hear(snapshot))
	player.heard[snapshot.Serial], player.newest = true, max(player.newest, snapshot.Serial)
	heard, earlier := player.newest, uint64(0)
	for bit := range uint64(window) {
		if player.heard[heard-1-bit] {
			earlier |= 1 << bit
		}
	}
	r.toss(player, func() { player.feed.acknowledge(heard, earlier) })
}

// difference returns the first way in which a player's world is not the server's, or "".
func (r *rig) difference(player *viewer) string {
	truth, shown := r.world.Table(), player.world.Table()
	nodes := slices.Collect(r.world.Subtree(world.Node{}))
	if mirrored := slices.Collect(player.world.Subtree(world.Node{})); !slices.Equal(nodes, mirrored) {
		return fmt.Sprintf("the tree is %v, and the server's %v", mirrored, nodes)
	}
	for _, node := range nodes {
		row := node.Index
		want, got := truth.Local[row], shown.Local[row]
		const flags = packet.SharedFlags | table.FlagActive
		switch {
		case truth.Identity[row].Parent != shown.Identity[row].Parent || (truth.Identity[row].Flags^shown.Identity[row].Flags)&flags != 0:
			return fmt.Sprintf("%v is %+v, and on the server %+v", node, shown.Identity[row], truth.Identity[row])
		case fmt.Sprint(*r.world.Record(node)) != fmt.Sprint(*player.world.Record(node)):
			return fmt.Sprintf("%v has %v, and on the server %v", node, *player.world.Record(node), *r.world.Record(node))
		case want.Position.Distance(got.Position) > 2e-3 || math.Abs(want.Rotation.Dot(got.Rotation)) < 1-1e-7 || want.Scale != got.Scale:
			return fmt.Sprintf("%v is at %v, and on the server at %v", node, got, want)
		case truth.Identity[row].Flags&table.FlagBody != 0 && truth.Motion[row].Velocity.Distance(shown.Motion[row].Velocity) > 0.02:
			return fmt.Sprintf("%v moves at %v, and on the server at %v", node, shown.Motion[row].Velocity, truth.Motion[row].Velocity)
		}
	}
	return ""
}
