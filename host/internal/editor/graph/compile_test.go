package graph_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph/graphtest"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax/format"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax/lint"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want an error with %q", err, part)
	}
}

// wantClean lints as a project in object style would, which a graph's script must not follow.
func wantClean(t testing.TB, lua string) {
	t.Helper()
	if findings := lint.New(lint.Options{ObjectStyle: true}).Source("graph.lua", lua); len(findings) > 0 {
		t.Fatalf("%v in\n%s", findings, lua)
	}
	if formatted, err := format.Source("graph.lua", lua); err != nil || formatted != lua {
		t.Fatalf("formatting (%v) changes\n%s\nto\n%s", err, lua, formatted)
	}
}

func TestTheScriptReadsAsIfWrittenByHand(t *testing.T) {
	script := graph.Compile(graphtest.Sketch(t, `onUpdate; getProperty @params.speed default=2; getProperty @y
		add a<2.value b=1; multiply a<4.result b<1.dt; subtract a<3.value b<5.result
		branch run<1.then condition<6.result
		makeVec3 x<5.result z<5.result; setPosition run<7.true position<8.result
		setProperty :bool @vars.done run<7.false run<9.then value=true; length`))
	const want = `
defaults = {
  speed = 2,
}

local vars = {
  done = false,
}

local steps = {}

function update(node, dt)
  if node.y - (params.speed + 1) * dt > 0 then
    local product5 = (params.speed + 1) * dt
    node.pos = vec3(product5, 0, product5)
    steps.setProperty_10(node, dt)
  else
    steps.setProperty_10(node, dt)
  end
end

function steps.setProperty_10(node, dt)
  vars.done = true
end
`
	if !strings.HasSuffix(script.Lua, want) || script.Used[11] {
		t.Fatal(script)
	}
	wantClean(t, script.Lua)
}

func TestProblemsPointAtTheirNodes(t *testing.T) {
	for sketch, want := range map[string]string{
		"onPrePhysics; getProperty @y; branch run<1.then condition<2.value":                                              "Branch #3 runs from On Pre-Physics",
		"onPostPhysics; sequence run<1.then; onUpdate; branch run<2.second run<3.then condition<5.value; getProperty @y": "Branch #4 runs from On Post-Physics",
		"onUpdate; branch run<1.then":                                                   `Branch #2 needs a link to its input "condition"`,
		"onUpdate; normalize; setPosition run<1.then position<2.result":                 `Normalize #2 needs a link to its input "vector"`,
		"onUpdate; setProperty run<1.then":                                              "Set Property #2 needs a property",
		"add a<2.result; add a<1.result":                                                "Add #1 is on a cycle",
		"onSpawn; setPosition run<1.then run<3.then; setVelocity run<2.then":            "Set Position #2 is on a cycle",
		"onSpawn; onUpdate; setProperty @x run<1.then value<2.dt":                       "Set Property #3 reads dt from On Update #2",
		"onSpawn; setProperty @time run<1.then":                                         "Set Property #2 cannot write time",
		"onSpawn; setProperty @pos run<1.then":                                          "Set Property #2 has the type number, but pos is vec3",
		"onSpawn; setProperty @vars.a run<1.then; setProperty :text @vars.a run<2.then": `Set Property #3 has "vars.a" as text`,
	} {
		g := graphtest.Sketch(t, sketch)
		script := graph.Compile(g)
		if len(script.Problems) != 1 || script.Lua != "" || !strings.HasPrefix(script.Problems[0].Message, want) ||
			!strings.HasPrefix(want, g.Node(script.Problems[0].Node).Label()) {
			t.Errorf("%s: got %v, want %s", sketch, script.Problems, want)
		}
	}
}

func TestAScriptThatWouldBeHugeIsRefused(t *testing.T) {
	script := graph.Compile(graphtest.Sketch(t, "add"+graphtest.Chain(2, 499, "add a<^.result b<^.result")+"onSpawn"+
		graphtest.Chain(501, 1000, "setProperty @x run<^.then value<499.result")))
	if len(script.Problems) != 1 || !strings.Contains(script.Problems[0].Message, "past 1 MB") {
		t.Fatal(script.Problems)
	}
}

func TestRandomGraphsGiveCleanScriptsAndTheSameFile(t *testing.T) {
	random, kinds, compiled := rand.New(rand.NewPCG(1, 2)), graph.Kinds(), 0
	for range 40 {
		draft := graph.NewDraft(graphtest.Sketch(t, "onUpdate; onSpawn"))
		for range 25 {
			id, err := draft.Add(kinds[5+random.IntN(len(kinds)-5)].Name, [2]int{})
			must(t, err)
			_ = draft.SetProperty(id, []string{"vars.a", "params.b", "Light.range", "y"}[random.IntN(4)])
		}
		for range 400 {
			nodes := draft.Graph().Nodes
			from, to := nodes[random.IntN(len(nodes))], nodes[random.IntN(len(nodes))]
			if outputs, inputs := from.Outputs(), to.Inputs(); len(inputs) > 0 {
				_ = draft.Connect(link(from.ID, outputs[random.IntN(len(outputs))].Name, to.ID, inputs[random.IntN(len(inputs))].Name))
			}
		}
		read, err := graph.Parse(draft.Graph().Bytes())
		must(t, err)
		script := graph.Compile(draft.Graph())
		if graph.Compile(read).Lua != script.Lua {
			t.Fatalf("the file gives another script:\n%s", read.Bytes())
		}
		if strings.Contains(script.Lua, "function") {
			compiled++
			wantClean(t, script.Lua)
		}
	}
	if compiled < 10 {
		t.Fatalf("only %d graphs had a script", compiled)
	}
}

// FuzzTypedTextStaysText wants no statement but the one assignment, no call but getComponent, and the text back as it was.
func FuzzTypedTextStaysText(f *testing.F) {
	for _, seed := range []string{`x"] = 1 os.exit() --`, "end", "a\nb\r\x00\\", "vars.a = 1, b", "params.]]--@nolint", `Mesh"):destroy(".x`, "größe\u202e", "--@noformat"} {
		f.Add(seed, seed)
	}
	f.Fuzz(func(t *testing.T, property, text string) {
		draft := graph.NewDraft(graphtest.Sketch(t, "onSpawn; setProperty :text run<1.then"))
		if draft.SetValue(2, "value", graph.Literal{Text: text}) != nil || draft.SetProperty(2, property) != nil {
			return
		}
		read, err := graph.Parse(draft.Graph().Bytes())
		must(t, err)
		script := graph.Compile(read)
		if len(script.Problems) > 0 {
			return
		}
		wantClean(t, script.Lua)
		chunk, err := syntax.Parse("graph.lua", script.Lua)
		must(t, err)
		var texts []string
		syntax.Walk(chunk.Main, func(node syntax.Node) bool {
			if literal, isText := node.(*syntax.String); isText {
				texts = append(texts, literal.Value)
			}
			return true
		})
		tokens := 0
		must(t, syntax.Scan("graph.lua", script.Lua, func(syntax.Token) { tokens++ }))
		owner, _, dotted := strings.Cut(property, ".")
		if texts[len(texts)-1] != text || tokens > 30 || strings.Count(script.Lua, "--@") != 1 || dotted && !read.Node(2).Declares() && !slices.Contains(texts, owner) {
			t.Fatalf("%d tokens and the texts %q in\n%s", tokens, texts, script.Lua)
		}
	})
}
