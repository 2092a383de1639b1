package mirror_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/mirror"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rig"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

func crowd(tb testing.TB, count int) (*rig.World, *mirror.Mirror, []value.Node) {
	world := rig.NewWorld(tb)
	nodes := make([]value.Node, count)
	for index := range nodes {
		nodes[index] = world.Add("a")
	}
	view := mirror.New(world.Table)
	view.Begin(false)
	return world, view, nodes
}

func TestLookupsAgreeWithAScanThroughAPassOfEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	_, view, nodes := crowd(t, 1500)
	pick := func() value.Node { return nodes[random.IntN(len(nodes))] }
	scan := func(wanted func(value.Node) bool) []value.Node {
		return slices.DeleteFunc(slices.Clone(nodes), func(node value.Node) bool { return !wanted(node) })
	}
	lineHas := func(node value.Node, wanted func(value.Node) bool) bool {
		for !node.IsZero() && !wanted(node) {
			node = view.Parent(node)
		}
		return !node.IsZero()
	}
	for round := range 200 {
		for range 10 {
			view.SetName(pick(), []string{"a", "b"}[random.IntN(2)])
			view.SetFlag(pick(), table.FlagEnabled, random.IntN(4) > 0)
			tagged := pick()
			view.SetTag(tagged, "t", len(view.Record(tagged).Tags) == 0)
			if node, parent := pick(), nodes[random.IntN(20)]; view.CheckParent(node, parent) == nil {
				view.SetParent(node, parent)
			}
		}
		root := nodes[random.IntN(20)]
		enabled := func(node value.Node) bool {
			return !lineHas(node, func(above value.Node) bool { return !view.Flag(above, table.FlagEnabled) })
		}
		below := append(scan(func(node value.Node) bool {
			return view.Record(node).Name == "b" && lineHas(view.Parent(node), func(above value.Node) bool { return above == root })
		}), value.Node{})
		for name, pair := range map[string][2][]value.Node{
			"FindAll":    {view.FindAll("a", false), scan(func(node value.Node) bool { return view.Record(node).Name == "a" && enabled(node) })},
			"FindTagged": {view.FindTagged("t", true), scan(func(node value.Node) bool { return len(view.Record(node).Tags) > 0 })},
			"Children":   {view.Children(root), scan(func(node value.Node) bool { return view.Parent(node) == root })},
			"FindBelow":  {{view.FindBelow(root, "b", 256)}, below[:1]},
		} {
			if !slices.Equal(pair[0], pair[1]) {
				t.Fatalf("round %d: %s gives %v, want %v", round, name, pair[0], pair[1])
			}
		}
	}
	view.Begin(false)
	if got := view.FindAll("a", false); !slices.Equal(got, nodes) || view.Children(nodes[0]) != nil || view.FindTagged("t", true) != nil {
		t.Errorf("edits that the host never made outlast the pass: %d nodes are found", len(got))
	}
}

func TestOnlyMoreThanTheLimitOfChangesRebuilds(t *testing.T) {
	world, view, nodes := crowd(t, mirror.MaxPatches+1)
	change := func(changed []value.Node) mirror.Counters {
		for _, node := range changed {
			world.Note(node, table.ChangeRecord)
		}
		view.Begin(false)
		return view.Counters
	}
	want := mirror.Counters{Rebuilds: 1, Refreshed: mirror.MaxPatches, Cause: mirror.CauseFirstSync}
	if got := change(nodes[1:]); got != want {
		t.Errorf("at the limit: %+v, want %+v", got, want)
	}
	want.Rebuilds, want.Cause = 2, mirror.CauseChanges
	if got := change(nodes); got != want {
		t.Errorf("past the limit: %+v, want %+v", got, want)
	}
}

func BenchmarkChangingOneOfManyNamesakes(b *testing.B) {
	for name, count := range map[string]int{"1000": 1000, "100000": 100_000} {
		b.Run(name, func(b *testing.B) {
			world, view, nodes := crowd(b, count)
			for b.Loop() {
				world.Note(nodes[0], table.ChangeRecord)
				view.Begin(false)
			}
		})
	}
}
