package conformance

import (
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// A scenario has so many rounds, each of a call of every function and some ticks.
const rounds, ticksInRound = 4, 3

// observation is one thing that a game could notice of a plugin.
type observation struct {
	what string
	seen value.Value
}

// spelled prints the inside of a value's tables too, up to a length.
type spelled struct {
	value.Value
}

func (s spelled) String() string {
	text, err := s.MarshalJSON()
	if err != nil {
		return s.Value.String()
	}
	return fmt.Sprintf("%.600s", text)
}

// populate starts a game with a bare node, and some for each component that the plugin declares or watches.
func (t *trial) populate() *sampler {
	t.start()
	t.Callback(func(...value.Value) value.Value { return value.Number(1) })
	samples := newSampler([]sdk.Node{t.Create(sdktest.Blueprint{Name: "Bare"})})
	var kinds []components
	for _, component := range t.manifest.Components {
		kinds = append(kinds, components{component.Name: samples.table(component.Fields, false)})
	}
	for _, kind := range append(kinds, components{}) {
		bodily := components{"RigidBody": {}}
		maps.Copy(bodily, kind)
		// They lie apart, since no solver's contacts are the same after a restart.
		for _, held := range []components{kind, bodily, bodily} {
			place := float64(len(samples.nodes) - 1)
			samples.nodes = append(samples.nodes, t.Create(sdktest.Blueprint{Name: fmt.Sprint("Node", place), Position: geom.V(1+3*place, 1, 1), Components: held}))
		}
	}
	return samples
}

// offered returns the functions that the plugin does not lack.
func (t *trial) offered() (functions []*decl.Function) {
	for index := range t.manifest.Functions {
		if function := &t.manifest.Functions[index]; t.manifest.Lacking(function.Name) == nil {
			functions = append(functions, function)
		}
	}
	return functions
}

// play runs the same made-up game each time, with an interlude after each round's calls, and returns all that could be seen of it.
func (t *trial) play(interlude func()) (trace []observation) {
	samples := t.populate()
	t.Tick(1)
	for round := range rounds {
		for _, function := range t.offered() {
			arguments := samples.arguments(function)
			results, err := t.TryCall(function.Name, arguments...)
			if err != nil {
				results = []value.Value{value.String(err.Error())}
			}
			trace = append(trace, observation{fmt.Sprintf("in round %d, the result of %s%s", round+1, function.Name, spelled{sdktest.Value(arguments)}), value.List(results...)})
		}
		interlude()
		for tick := range ticksInRound {
			t.Tick(1)
			trace = t.observe(trace, fmt.Sprintf("after tick %d of round %d, ", tick+1, round+1))
		}
	}
	return trace
}

func (t *trial) observe(trace []observation, when string) []observation {
	for _, node := range t.Nodes() {
		force, pose, motion := t.Force(node), t.Transform(node), t.Motion(node)
		pull, _ := t.Pull(node)
		note := func(what string, seen geom.Vec3) {
			trace = append(trace, observation{fmt.Sprintf("%sthe %s of %q", when, what, t.Name(node)), value.Vector(seen)})
		}
		note("force", force.Force)
		note("torque", force.Torque)
		note("gravity", pull)
		note("position", pose.Position)
		note("heading", pose.Rotation.Rotate(geom.V(0, 0, -1)))
		note("velocity", motion.Velocity)
	}
	return trace
}

// observeItems looks at what the plugin publishes for other plugins.
func (t *trial) observeItems(trace []observation) []observation {
	items := t.Items(t.slot.Name)
	for _, key := range slices.Sorted(maps.Keys(items)) {
		if data, _ := item.Encode(items[key]); !item.Drawn(items[key]) {
			trace = append(trace, observation{fmt.Sprintf("the checksum of the item %q", key), value.Number(float64(crc32.ChecksumIEEE(data)))})
		}
	}
	return trace
}

func (t *trial) compare(first, second []observation, tolerance float64, otherwise string) {
	for index := range min(len(first), len(second)) {
		a, b := first[index], second[index]
		t.expect(a.what == b.what, "%s, there is %s in place of %s", otherwise, b.what, a.what)
		t.expect(alike(a.seen, b.seen, tolerance), "%s is %s, but %s it is %s", a.what, spelled{a.seen}, otherwise, spelled{b.seen})
	}
	t.expect(len(first) == len(second), "%s, it makes other nodes or items", otherwise)
}

func alike(a, b value.Value, tolerance float64) bool {
	if a.Kind() != b.Kind() || a.Len() != b.Len() {
		return false
	}
	switch a.Kind() {
	case value.KindNumber:
		return math.Abs(a.Number()-b.Number()) <= tolerance
	case value.KindVector:
		return a.Vector().Distance(b.Vector()) <= tolerance
	case value.KindList, value.KindTable:
		return slices.EqualFunc(parts(a), parts(b), func(a, b value.Value) bool { return alike(a, b, tolerance) })
	default:
		return a.Equal(b)
	}
}

func parts(whole value.Value) []value.Value {
	found := slices.Clone(whole.Items())
	for key, held := range whole.Entries() {
		found = append(found, key, held)
	}
	return found
}
