package conformance_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/conformance"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// magnet is a sound plugin with at most one flaw.
type magnet struct {
	flaw   string
	life   int64
	world  *sdk.World
	irons  []sdk.Node
	pulses byte
}

func (m *magnet) Declare() decl.Manifest {
	number := []decl.Field{{Name: "amount", Type: decl.Integer().Within(0, 100), Default: value.Number(1), Doc: "How much."}}
	manifest := decl.Manifest{
		Name:       "bulkhead-magnet",
		Options:    []decl.Field{{Name: "poles", Type: decl.Integer(), Doc: "It is required."}},
		Components: []decl.Component{{Name: "Iron", Doc: "Is pulled.", Fields: number}},
		Functions: []decl.Function{
			{Name: "magnet.pulse", Doc: "Pulls harder.", Example: "magnet.pulse()", Params: number},
			{Name: "magnet.pulses", Doc: "Counts.", Example: "magnet.pulses()", Results: number, ReadOnly: true},
		},
	}
	switch m.flaw {
	case "is undocumented":
		manifest.Functions[0].Example = ""
	case "wavers":
		manifest.Version = fmt.Sprint(m.life)
	case "misdeclares":
		manifest.Components[0].Name = "not a name"
	}
	return manifest
}

func (m *magnet) Start(engine *sdk.Engine) error {
	m.world = engine.World()
	return nil
}

func (m *magnet) NodeChanged(node sdk.Node, change sdk.Change) {
	if fields, _ := m.world.Component(node, "Iron"); m.flaw == "divides by a field" {
		m.pulses += byte(0 / fields.Get("amount").Int())
	}
	if change&sdk.Added != 0 {
		m.irons = append(m.irons, node)
	}
}

func (m *magnet) NodeRemoved(node sdk.Node) {
	if m.flaw != "clings" {
		m.irons = slices.DeleteFunc(m.irons, func(iron sdk.Node) bool { return iron == node })
	}
}

func (m *magnet) Forces(step *sdk.ForcesStep) {
	pull := geom.V(1, float64(m.pulses), 0)
	if m.flaw == "is random" {
		pull.Z = float64(m.life)
	}
	for _, iron := range m.irons {
		step.Push(sdk.Force{Node: iron, Force: pull})
	}
}

func (m *magnet) Answer(call *sdk.Call) ([]value.Value, error) {
	switch pulsing := call.Function == "magnet.pulse"; {
	case pulsing && m.flaw == "divides by an argument":
		m.pulses += byte(0 / call.Arguments.Get("amount").Int())
	case pulsing:
		m.pulses++
	case m.flaw == "misreports":
		return []value.Value{value.String("many")}, nil
	case m.flaw == "writes as it reads":
		m.pulses++
	default:
		return []value.Value{value.Number(float64(m.pulses))}, nil
	}
	return nil, nil
}

func (m *magnet) CheckpointFormat() sdk.Format {
	return sdk.Format{Name: "magnet", Version: 1}
}

func (m *magnet) Checkpoint(changes *sdk.Changes) {
	if m.flaw != "forgets" {
		changes.Put("pulses", []byte{m.pulses})
	}
}

func (m *magnet) Restore(records []sdk.Record) error {
	m.pulses = records[0].Data[0]
	return nil
}

func run(slot string, create func() sdk.Plugin) map[conformance.Verdict]map[string]string {
	results := map[conformance.Verdict]map[string]string{conformance.Passed: {}, conformance.Failed: {}, conformance.Skipped: {}}
	conformance.Run(sdktest.Slot{Name: slot, Program: sdktest.InProcess(create)}, func(result conformance.Result) bool {
		results[result.Verdict][result.Check] = result.Detail
		return true
	})
	return results
}

func TestEachGeneralCheckFindsItsFlawAndNoOther(t *testing.T) {
	for _, test := range []struct{ flaw, checks, says string }{
		{"none", "", ""},
		{"misdeclares", "handshake", "not a name that Lua can spell"},
		{"is undocumented", "declarations", "an Example for magnet.pulse"},
		{"wavers", "declarations", "does not declare the same"},
		{"misreports", "results", `"many"`},
		{"is random", "checkpoint,determinism,read-only", "in another run"},
		{"writes as it reads", "checkpoint,read-only", "with more read-only calls"},
		{"forgets", "checkpoint", "restarted from its checkpoint"},
		{"clings", "edge fields,removal", "which is disabled"},
		{"divides by an argument", "bad arguments", "magnet.pulse[0]"},
		{"divides by a field", "edge fields", "divide by zero"},
	} {
		var lives atomic.Int64
		failed := run("", func() sdk.Plugin { return &magnet{flaw: test.flaw, life: lives.Add(1)} })[conformance.Failed]
		if strings.Join(slices.Sorted(maps.Keys(failed)), ",") != test.checks || !strings.Contains(fmt.Sprint(failed), test.says) {
			t.Errorf("a plugin that %s should fail %q with %q, and fails %q", test.flaw, test.checks, test.says, failed)
		}
	}
}

type modest struct{}

func (modest) Declare() decl.Manifest {
	return decl.Manifest{Name: "modest", Lacks: []decl.Lack{{Name: "Joint", Reason: "it is young"}, {Name: "fields", Reason: "it is flat"}, {Name: "ray", Reason: "it is no prefix"}}}
}

func (modest) Start(*sdk.Engine) error { return nil }

func TestOnlyTheChecksThatNeedWhatIsLackedAreSkipped(t *testing.T) {
	skipped := run("physics", func() sdk.Plugin { return modest{} })[conformance.Skipped]
	if want := map[string]string{
		"physics/joints": "it lacks Joint (it is young)", "physics/terrain": "it lacks fields (it is flat)", "physics/rays at terrain": "it lacks fields (it is flat)",
	}; !maps.Equal(skipped, want) {
		t.Errorf("skipped %q", skipped)
	}
}
