package conformance

import (
	"fmt"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
)

type (
	fields     = sdktest.Fields
	components = sdktest.Components
)

// Every game here has the standard tick rate and gravity.
const (
	second  = 60
	gravity = 9.81
)

// trial is one run of one check. It embeds the game that it started last.
type trial struct {
	*sdktest.Game
	slot     sdktest.Slot
	manifest *decl.Manifest
	setup    sdktest.Setup
	// doing goes ahead of a failure's message.
	doing    string
	cleanups []func()
}

// failure is the panic that ends a trial.
type failure string

func attempt(name string, t *trial, run func(*trial)) (result Result) {
	defer func() {
		t.cleanUp()
		if cause := recover(); cause != nil {
			result = Result{name, Failed, fmt.Sprint(cause)}
		}
	}()
	run(t)
	return Result{Check: name, Verdict: Passed}
}

func (t *trial) Helper() {}

func (t *trial) Fatalf(format string, arguments ...any) {
	panic(failure(t.doing + fmt.Sprintf(format, arguments...)))
}

func (t *trial) Cleanup(cleanup func()) {
	t.cleanups = append(t.cleanups, cleanup)
}

func (t *trial) cleanUp() {
	for _, cleanup := range slices.Backward(t.cleanups) {
		cleanup()
	}
	t.cleanups = nil
}

// start begins a new game with the plugin, some others, and stand-ins for the slots that it uses.
func (t *trial) start(others ...sdktest.Slot) *trial {
	t.cleanUp()
	slots := append([]sdktest.Slot{t.slot}, others...)
	for _, standIn := range []sdktest.Slot{new(solver).slot(), new(ground).slot()} {
		taken := slices.ContainsFunc(slots, func(slot sdktest.Slot) bool { return slot.Name == standIn.Name })
		if !taken && slices.Contains(t.manifest.Uses, standIn.Name) {
			slots = append(slots, standIn)
		}
	}
	t.Game = sdktest.Start(t, t.setup, slots...)
	return t
}

// place makes a node with one component.
func (t *trial) place(at geom.Vec3, component string, given fields) sdk.Node {
	return t.Create(sdktest.Blueprint{Name: component, Position: at, Components: components{component: given}})
}

func (t *trial) position(node sdk.Node) geom.Vec3 {
	return t.Transform(node).Position
}

func (t *trial) expect(holds bool, format string, arguments ...any) {
	if !holds {
		t.Fatalf(format, arguments...)
	}
}

func (t *trial) near(what string, got, want, tolerance float64) {
	t.expect(math.Abs(got-want) <= tolerance, "%s is %.5g; it should be within %.3g of %.5g", what, got, tolerance, want)
}

func (t *trial) nearVector(what string, got, want geom.Vec3, tolerance float64) {
	t.expect(got.Distance(want) <= tolerance, "%s is %.5g; it should be within %.3g of %.5g", what, got, tolerance, want)
}

// published returns the plugin's items of one type, in no order.
func published[Kind item.Item](t *trial) (found []Kind) {
	for _, held := range t.Items(t.slot.Name) {
		if wanted, is := held.(Kind); is {
			found = append(found, wanted)
		}
	}
	return found
}

// idles is part of every slot's contract, since they are all on by default.
func idles(t *trial) {
	t.start().Tick(3)
	t.expect(t.Resting(t.slot.Name), "it does not call Rest in an empty world, so every project pays for it each tick")
}
