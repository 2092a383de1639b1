package graph_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph/graphtest"
)

func link(from int, output string, to int, input string) graph.Link {
	return graph.Link{From: graph.End{Node: from, Pin: output}, To: graph.End{Node: to, Pin: input}}
}

func TestRefusedEditsSayWhyAndChangeNothing(t *testing.T) {
	draft := graph.NewDraft(graphtest.Sketch(t, "onUpdate; add a<1.dt; add a<2.result; getPosition; setPosition"))
	wantError(t, draft.Connect(link(4, "position", 2, "b")), "is vec3, but \"b\" of Add #2 takes number. Put a Break Vec3")
	wantError(t, draft.Connect(link(1, "dt", 5, "run")), "takes flow")
	wantError(t, draft.Connect(link(3, "result", 2, "b")), "cycle")
	wantError(t, draft.Connect(link(2, "result", 2, "b")), "cycle")
	wantError(t, draft.SetValue(2, "b", graph.Literal{Numbers: [3]float64{math.Inf(1)}}), "finite")
	wantError(t, draft.SetType(2, graph.Text), "cannot have the type")
	_, err := draft.Paste([]byte("hello"), [2]int{})
	wantError(t, err, "clipboard")
	if draft.CanUndo() {
		t.Error("a refusal made a step")
	}
	_, err = graph.NewDraft(graphtest.Sketch(t, graphtest.Chain(1, graph.MaxNodes, "add"))).Add("add", [2]int{})
	wantError(t, err, "1000 nodes")
}

func TestALinkReplacesTheOldOneAndTypesAFreshMathNode(t *testing.T) {
	draft := graph.NewDraft(graphtest.Sketch(t, "getPosition; getVelocity; add"))
	must(t, draft.Connect(link(1, "position", 3, "a")))
	must(t, draft.Connect(link(2, "velocity", 3, "a")))
	if g := draft.Graph(); g.Node(3).Type != graph.Vector || !slices.Equal(g.Links, []graph.Link{link(2, "velocity", 3, "a")}) {
		t.Fatalf("%s", g.Bytes())
	}
	must(t, draft.SetType(3, graph.Number))
	if len(draft.Graph().Links) != 0 {
		t.Error("a link that no longer fits was kept")
	}
}

func TestEveryEditIsOneStep(t *testing.T) {
	draft := graph.NewDraft(graphtest.Sketch(t, "onUpdate; setProperty run<1.then"))
	var states [][]byte
	for _, edit := range []func(){
		func() { _, _ = draft.Add("lerp", [2]int{5, 5}) },
		func() { _ = draft.Connect(link(3, "result", 2, "value")) },
		func() { _, _ = draft.SetProperty(2, "ya"), draft.SetProperty(2, "yaw") },
		func() { _ = draft.SetValue(3, "t", graph.Literal{Numbers: [3]float64{4}}) },
		func() { _ = draft.SetValue(3, "t", graph.Literal{Numbers: [3]float64{5}}) },
		func() {
			draft.Move(map[int][2]int{1: {1, 1}})
			draft.Move(map[int][2]int{1: {9, 9}})
		},
		func() { _, _ = draft.Duplicate([]int{2, 3}) },
		func() { draft.Delete([]int{3}, link(1, "then", 2, "run")) },
	} {
		states = append(states, draft.Graph().Bytes())
		edit()
		draft.EndMerge()
	}
	last := draft.Graph()
	if !slices.Equal(last.Links, []graph.Link{link(5, "result", 4, "value")}) {
		t.Fatalf("%s", last.Bytes())
	}
	for _, want := range slices.Backward(states) {
		if draft.Undo(); !bytes.Equal(draft.Graph().Bytes(), want) {
			t.Fatalf("got %s, want %s", draft.Graph().Bytes(), want)
		}
	}
	for draft.CanRedo() {
		draft.Redo()
	}
	if draft.Graph() != last {
		t.Error("redoing did not come back")
	}
}

func TestSearchPutsTitlesThatStartWithTheWordsFirst(t *testing.T) {
	if found := graph.Search("sca"); len(graph.Search("")) != 25 || found[0].Name != "scale" || len(graph.Search("vel set")) != 1 {
		t.Fatal(found)
	}
}

func TestNodesThatReadOneNameShareItsDefault(t *testing.T) {
	draft := graph.NewDraft(graphtest.Sketch(t, "getProperty @vars.n; getProperty @vars.n default=3; getProperty @vars.m"))
	defaults := func() (numbers []float64) {
		for _, node := range draft.Graph().Nodes {
			numbers = append(numbers, draft.Graph().Default(&node).Numbers[0])
		}
		return numbers
	}
	before := defaults()
	must(t, draft.SetValue(1, graph.DefaultValue, graph.Literal{Numbers: [3]float64{4}}))
	if !slices.Equal(before, []float64{3, 3, 0}) || !slices.Equal(defaults(), []float64{4, 4, 0}) {
		t.Fatal(before, defaults())
	}
}
