package world_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

type fixture struct {
	*world.World
	t *testing.T
}

func newWorld(t *testing.T) fixture {
	t.Helper()
	created, err := world.New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(created.Close)
	created.Watch("RigidBody")
	return fixture{created, t}
}

func (f fixture) add(name string, parent world.Node, components ...table.Component) world.Node {
	f.t.Helper()
	node, err := f.Create(&world.Blueprint{Parent: parent, Scale: geom.V(1, 1, 1), Record: table.Record{Name: name, Components: components}})
	if err != nil {
		f.t.Fatal(err)
	}
	return node
}

func (f fixture) names() string {
	var names []string
	for node := range f.Subtree(world.Node{}) {
		names = append(names, f.Table().Record(node.Index).Name)
	}
	return strings.Join(names, " ")
}

func body() table.Component {
	return table.Component{Name: "RigidBody"}
}

func TestAStaleHandleNeverNamesTheNodeThatTookItsRow(t *testing.T) {
	w := newWorld(t)
	w.add("first", world.Node{})
	middle := w.add("middle", world.Node{})
	child := w.add("child", middle)
	w.add("last", world.Node{})
	w.Destroy(middle)
	successor := w.add("successor", world.Node{})
	if successor.Index != middle.Index || w.Alive(middle) || w.Alive(child) || w.Alive(world.Node{}) {
		t.Errorf("middle %v, child %v, successor %v", middle, child, successor)
	}
	if got := w.names(); got != "first last successor" || w.Count() != 3 {
		t.Errorf("%d nodes: %s", w.Count(), got)
	}
}

func TestNestingStopsAtTheLimit(t *testing.T) {
	w := newWorld(t)
	var deepest world.Node
	for range world.MaxDepth {
		deepest = w.add("link", deepest)
	}
	if _, err := w.Create(&world.Blueprint{Parent: deepest}); err == nil || !strings.Contains(err.Error(), "256 levels") {
		t.Fatalf("got %v", err)
	}
}

func TestMovingANodeLogsOnlyTheWatchedNodesItCarries(t *testing.T) {
	w := newWorld(t)
	cart := w.add("cart", world.Node{})
	w.add("flag", cart)
	cargo := w.add("cargo", w.add("deck", cart), body())
	var cursor table.Cursor
	cursor.Read(w.Table(), 0)
	w.SetAngles(cart, geom.Angles{Yaw: 1})
	entries, _ := cursor.Read(w.Table(), math.MaxUint32)
	if want := []table.LogEntry{{Row: cargo.Index, Change: table.ChangePosition | table.ChangeRotation}}; !slices.Equal(entries, want) {
		t.Fatalf("logged %v, want %v", entries, want)
	}
	if allocations := testing.AllocsPerRun(10, func() { w.SetPosition(cart, geom.V(1, 2, 3)) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestNestedBodiesLandWhereTheSolverPutThemInAnyOrder(t *testing.T) {
	w := newWorld(t)
	outer := w.add("outer", w.add("folder", world.Node{}), body())
	inner := w.add("inner", outer, body())
	turned := geom.Angles{Yaw: 2}.Quat()
	revision := w.Table().LogHead.Load()
	w.BeginTick()
	w.ApplyBodies([]wire.Body{
		{Placement: wire.Placement{Node: inner, Position: geom.V(0, 8, 0), Rotation: geom.NoRotation()}},
		{Placement: wire.Placement{Node: outer, Position: geom.V(4, 0, 0), Rotation: turned}},
	})
	if got := w.Table().World(inner.Index).Position; got.Distance(geom.V(0, 8, 0)) > 1e-12 {
		t.Errorf("the inner body is at %v", got)
	}
	if w.Table().LogHead.Load() != revision {
		t.Error("the solver is told of its own results")
	}
	w.SetBlend(0.25)
	if got := w.Table().Shown(outer.Index).Position; got != geom.V(1, 0, 0) {
		t.Errorf("a quarter of the way, the outer body is shown at %v", got)
	}
	w.SetPosition(outer, geom.V(9, 9, 9))
	if got := w.Table().Shown(outer.Index).Position; got != geom.V(9, 9, 9) {
		t.Errorf("after a teleport it is shown at %v", got)
	}
}

func TestTheFirstCameraIsActiveUnlessAnotherSaysSo(t *testing.T) {
	w := newWorld(t)
	first := w.add("first", world.Node{}, table.Component{Name: "Camera"})
	claimant := w.add("second", world.Node{}, table.Component{Name: "Camera", Fields: value.Table(value.Named("active", value.Bool(true)))})
	if w.ElectCamera(); w.Table().Camera != claimant {
		t.Errorf("elected %v", w.Table().Camera)
	}
	w.Destroy(claimant)
	if w.ElectCamera(); w.Table().Camera != first {
		t.Errorf("elected %v", w.Table().Camera)
	}
}

func TestTheHashFollowsTheStateAndNotTheRows(t *testing.T) {
	plain, churned := newWorld(t), newWorld(t)
	gone := churned.add("gone", world.Node{})
	node := churned.add("ball", world.Node{}, body())
	churned.Destroy(gone)
	plain.add("ball", world.Node{}, body())
	if plain.Hash() != churned.Hash() {
		t.Error("equal worlds differ")
	}
	if churned.SetVelocity(node, geom.V(0, 1e-12, 0)); plain.Hash() == churned.Hash() {
		t.Error("a velocity does not count")
	}
}
