package bind_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rig"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

func windConfig() protocol.Config {
	options := decl.TableOf(
		decl.Field{Name: "ignore", Type: decl.ListOf(decl.Node()), Optional: true},
		decl.Field{Name: "via", Type: decl.ListOf(decl.Vector()), Optional: true},
	).OrJust("ignore")
	return protocol.Config{Services: []protocol.Service{{Slot: "wind", Functions: []decl.Function{
		{Name: "probe", ReadOnly: true, Results: []decl.Field{{Name: "hit", Type: decl.Data()}}, Params: []decl.Field{
			{Name: "origin", Type: decl.Vector()},
			{Name: "direction", Type: decl.Vector()},
			{Name: "max", Type: decl.Number().Within(0, 100)},
			{Name: "options", Type: options, Optional: true},
		}},
		{Name: "wind.keep", Params: []decl.Field{{Name: "data", Type: decl.Data()}}},
	}}}}
}

func TestArgumentsAreConvertedByTheirDeclaredTypes(t *testing.T) {
	game := rig.New(t, windConfig())
	node := game.Scripted("s", `node.y = 7
		probe(1, 2, 3, 4, 5, 6, 7)
		probe(node, { x = 1, y = 2, z = 3, extra = log }, 7, node)
		probe(vec3(1), 0, 0, -1, 7, { via = { node } }, nil)`)
	var got []value.Value
	game.OnQuery = func(call *wire.Call) ([]value.Value, error) {
		if call.Caller != node {
			t.Errorf("the caller is %v", call.Caller)
		}
		got = append(got, value.List(slices.Clone(call.Arguments)...))
		return nil, nil
	}
	game.Frames(1)
	game.Expect()
	vector := func(x, y, z float64) value.Value { return value.Vector(geom.V(x, y, z)) }
	want := []value.Value{
		value.List(vector(1, 2, 3), vector(4, 5, 6), value.Number(7)),
		value.List(vector(0, 7, 0), vector(1, 2, 3), value.Number(7), value.Table(value.Named("ignore", value.List(value.NodeRef(node))))),
		value.List(vector(1, 1, 1), vector(0, 0, -1), value.Number(7), value.Table(value.Named("via", value.List(vector(0, 7, 0))))),
	}
	if !slices.EqualFunc(got, want, value.Value.Equal) {
		t.Errorf("the plugin got %v, want %v", got, want)
	}
}

func TestOnlyReadOnlyCallsBypassTheHostAndOnlyWhileLinked(t *testing.T) {
	game := rig.New(t, windConfig())
	game.Scripted("s", `function update() log(probe(node, node, 1), wind.keep(1)) end`)
	answer := func(word string) rig.Answer {
		return func(*wire.Call) ([]value.Value, error) { return []value.Value{value.String(word)}, nil }
	}
	game.OnCall = answer("host")
	game.Frames(1)
	game.OnQuery = answer("plugin")
	game.Frames(1)
	game.OnQuery = func(*wire.Call) ([]value.Value, error) { return nil, errors.New("probe: no wind today") }
	game.Frames(1)
	game.Expect("host host", "plugin host", "s.lua:1: probe: no wind today")
}

func TestDataComesBackAsItWent(t *testing.T) {
	game := rig.New(t, windConfig())
	game.Scripted("s", `local back = wind.keep({ list = { 1, "two", { false } }, [5] = vec3(1), who = node, [true] = {} })
		log(#back.list, back.list[2], back.list[3][1], back[5], back.who == node, next(back[true]))`)
	game.OnCall = func(call *wire.Call) ([]value.Value, error) { return call.Arguments, nil }
	game.Frames(1)
	game.Expect("3 two false vec3(1, 1, 1) true nil")
}

func TestWrongArgumentsNeverLeaveTheProcess(t *testing.T) {
	expectRefusals(t, windConfig(), map[string]string{
		`probe(node, node)`:                                           "probe: `max` is missing",
		`probe(node, node, 101)`:                                      "`max = 101` is not accepted; it takes a number from 0 to 100",
		`probe(1, 2, node, 1)`:                                        "`origin = 1` is not accepted",
		`probe(node, node, 1, { ignor = node })`:                      "did you mean `ignore`?",
		`probe(node, node, 1, nil, 5)`:                                "got 5 arguments",
		`wind.keep({ log })`:                                          "wind.keep: `data` holds a function",
		`wind.keep({ [node] = 1 })`:                                   "as a key",
		`local t = {} t.self = t wind.keep(t)`:                        "holds itself",
		`wind.keep = nil`:                                             "read-only",
		`local t = {} for i = 1, 25 do t = { t, t } end wind.keep(t)`: "more than the limit",
	})
}

// BenchmarkQuery is the script process's own share of a call shaped like a raycast that hits.
func BenchmarkQuery(b *testing.B) {
	game := rig.New(b, windConfig())
	node := game.Scripted("s", `function update() for i = 1, params.count do probe(0, 5, 0, 0, -1, 0, 10) end end`)
	game.SetParams(node, value.Named("count", value.Number(float64(b.N))))
	entries := []value.Entry{value.Named("node", value.NodeRef(node))}
	for _, name := range []string{"x", "y", "z", "nx", "ny", "nz", "distance"} {
		entries = append(entries, value.Named(name, value.Number(0.5)))
	}
	hit := []value.Value{value.Table(entries...)}
	game.OnQuery = func(*wire.Call) ([]value.Value, error) { return hit, nil }
	game.Run(protocol.StageStart)
	b.ReportAllocs()
	b.ResetTimer()
	game.Run(protocol.StageUpdate)
	game.Expect()
}
