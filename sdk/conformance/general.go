package conformance

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func generalChecks() []check {
	return []check{
		{name: "declarations", run: isDocumented},
		{name: "results", run: returnsWhatItDeclares},
		{name: "determinism", run: isDeterministic},
		{name: "read-only", run: readsChangeNothing},
		{name: "checkpoint", run: survivesRestarts},
		{name: "removal", run: letsNodesGo},
		{name: "bad arguments", run: survivesBadArguments},
		{name: "edge fields", run: survivesEdgeFields},
	}
}

func isDocumented(t *trial) {
	var missing []string
	need := func(text, what string) {
		if text == "" {
			missing = append(missing, what)
		}
	}
	needFields := func(owner string, declared []decl.Field) {
		for _, field := range declared {
			need(field.Doc, fmt.Sprintf("a Doc for `%s` of %s", field.Name, owner))
		}
	}
	needFields("the options", t.manifest.Options)
	for _, component := range t.manifest.Components {
		need(component.Doc, "a Doc for "+component.Name)
		needFields(component.Name, component.Fields)
	}
	for _, function := range t.manifest.Functions {
		need(function.Doc, "a Doc for "+function.Name)
		need(function.Example, "an Example for "+function.Name)
		needFields(function.Name, slices.Concat(function.Params, function.Results))
	}
	t.expect(len(missing) == 0, "the reference needs %s", strings.Join(missing, ", "))
	// A list that is made from a map may come out the same a few times.
	for range 8 {
		again, err := sdktest.Describe(t.slot.Program)
		t.expect(err == nil && reflect.DeepEqual(again, t.manifest), "it does not declare the same each time that it starts, so it could not be restarted")
	}
}

func returnsWhatItDeclares(t *trial) {
	samples := t.populate()
	for range rounds {
		for _, function := range t.offered() {
			arguments := samples.arguments(function)
			results, err := t.TryCall(function.Name, arguments...)
			if err != nil {
				continue
			}
			returning := decl.Function{Name: function.Name + sdktest.Value(arguments).String(), Params: function.Results}
			_, err = returning.Bind(results)
			t.expect(err == nil, "the results do not fit their declaration: %v", err)
		}
		t.Tick(ticksInRound)
	}
}

func isDeterministic(t *trial) {
	first := t.observeItems(t.play(func() {}))
	for range 2 {
		t.compare(first, t.observeItems(t.play(func() {})), 0, "in another run of the same game")
	}
}

func readsChangeNothing(t *trial) {
	plain := t.play(func() {})
	t.compare(plain, t.play(func() {
		samples := newSampler(t.Nodes())
		for _, function := range t.offered() {
			if function.ReadOnly {
				_, _ = t.TryCall(function.Name, samples.arguments(function)...) // Only what it does to the rest counts.
			}
		}
		t.View(geom.V(0, 1e4, 0))
	}), 0, "with more read-only calls and a View")
}

func survivesRestarts(t *trial) {
	// A solver begins again from poses and velocities alone.
	tolerance := 0.0
	if t.slot.Name == "physics" {
		tolerance = 0.02
	}
	unbroken := t.play(func() {})
	t.compare(unbroken, t.play(func() { t.Restart(t.slot.Name) }), tolerance, "when the plugin is restarted from its checkpoint (see sdk.Checkpointer)")
}

// letsNodesGo relies on the harness, which refuses whatever names a node that is gone.
func letsNodesGo(t *trial) {
	t.play(func() {})
	for _, node := range t.Nodes() {
		t.SetEnabled(node, false)
	}
	t.Tick(2)
	for _, node := range t.Nodes() {
		t.expect(t.Force(node).Force == geom.Vec3{}, "it pushes %q, which is disabled", t.Name(node))
		t.SetEnabled(node, true)
	}
	t.Tick(2)
	for nodes := t.Nodes(); len(nodes) > 0; nodes = t.Nodes() {
		t.Destroy(nodes[0])
		t.Tick(1)
	}
	t.EndScript()
	t.Tick(1)
}

func survivesBadArguments(t *trial) {
	for _, function := range t.offered() {
		samples := t.populate()
		dead := t.Create(sdktest.Blueprint{Name: "Dead"})
		t.Destroy(dead)
		try := func(index int, given value.Value) error {
			arguments := samples.arguments(function)
			arguments[index] = given
			t.doing = fmt.Sprintf("after %s%s: ", function.Name, spelled{sdktest.Value(arguments)})
			_, err := t.TryCall(function.Name, arguments...)
			t.Tick(1)
			return err
		}
		for index := range function.Params {
			param := &function.Params[index]
			for _, wrong := range []value.Value{value.Number(math.NaN()), value.Bool(true), value.Table(value.Named("?", value.List()))} {
				if _, refusal := param.Type.Check(param.Name, wrong); refusal != nil {
					t.expect(try(index, wrong) != nil, "it was not refused")
				}
			}
			for _, edge := range samples.edges(&param.Type, dead) {
				_ = try(index, edge) // It may refuse, but must live.
			}
		}
	}
}

func survivesEdgeFields(t *trial) {
	for _, component := range t.manifest.Components {
		samples := t.populate()
		dead := t.Create(sdktest.Blueprint{Name: "Dead"})
		t.Destroy(dead)
		whole := decl.TableOf(component.Fields...)
		for _, edge := range samples.edges(&whole, dead) {
			given := fields{}
			for name, held := range edge.Entries() {
				given[name.Text()] = held
			}
			t.doing = fmt.Sprintf("with a %s of %s: ", component.Name, spelled{edge})
			bodily := components{"RigidBody": {}}
			bodily[component.Name] = given
			node := t.Create(sdktest.Blueprint{Name: "Edge", Position: geom.V(0, 5, 0), Components: bodily})
			t.Tick(2)
			t.Destroy(node)
		}
	}
}
