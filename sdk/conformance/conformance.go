// Package conformance checks that a plugin keeps the promises that the engine relies on.
// `bulkhead plugin test` runs the same checks that [Test] does.
//
// Every plugin gets the general checks, which are driven by its declarations. One for
// the slot physics, terrain, water, scatter or space also gets that slot's contract.
//
// A check that needs something which the manifest lists under Lacks is skipped. Beside
// functions, components and fields, a physics plugin may lack these features:
//
//	sleep      reporting sleepers, and resting when all bodies sleep
//	contacts   telling of the contacts of nodes that listen
//	materials  naming the material that a query hits
//	layers     the collision matrix
//	pulls      gravity that other plugins replace
//	frames     carried frames
//	fields     colliding with terrain
//	obstacles  colliding with published obstacles
//	rays       being an sdk.RayTarget
//	census     being an sdk.BodySource
//
// Later releases add checks and features.
package conformance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/sdktest"
)

// Verdict is how a check came out.
type Verdict string

// The verdicts.
const (
	Passed  Verdict = "passed"
	Failed  Verdict = "failed"
	Skipped Verdict = "skipped"
)

// Result is one check's outcome.
type Result struct {
	// Check is a general check's name, or the slot's, a slash and a name.
	Check   string  `json:"check"`
	Verdict Verdict `json:"verdict"`
	// Detail says why it failed or was skipped.
	Detail string `json:"detail,omitempty"`
}

type check struct {
	name string
	run  func(*trial)
	// needs is what the check is skipped for lacking, with spaces between.
	needs string
}

func contract(slot string) []check {
	switch slot {
	case "physics":
		return slices.Concat(motionChecks(), meetingChecks(), surroundingChecks())
	case "terrain":
		return terrainChecks()
	case "water":
		return waterChecks()
	case "scatter":
		return scatterChecks()
	case "space":
		return spaceChecks()
	default:
		return nil
	}
}

// Test runs every check, and fails the test for each that fails.
func Test(t interface {
	Helper()
	Errorf(format string, arguments ...any)
	Logf(format string, arguments ...any)
}, slot sdktest.Slot,
) {
	t.Helper()
	Run(slot, func(result Result) bool {
		t.Helper()
		switch result.Verdict {
		case Failed:
			t.Errorf("%s: %s", result.Check, result.Detail)
		case Skipped:
			t.Logf("%s was skipped: %s", result.Check, result.Detail)
		}
		return true
	})
}

// Run reports each check as it ends, until report returns false. If the handshake fails there are no others.
//
// A slot with no name takes the word after "bulkhead-" in the manifest's. Options that are required and not given are made up.
func Run(slot sdktest.Slot, report func(Result) bool) {
	var manifest *decl.Manifest
	handshake := attempt("handshake", &trial{}, func(t *trial) {
		var err error
		if manifest, err = sdktest.Describe(slot.Program); err != nil {
			t.Fatalf("%v", err)
		}
		if slot.Name == "" {
			slot.Name, _, _ = strings.Cut(strings.TrimPrefix(manifest.Name, "bulkhead-"), "-")
		}
		slot.Options = completeOptions(manifest.Options, slot.Options)
		t.slot, t.manifest = slot, manifest
		t.start().Tick(1)
	})
	if !report(handshake) || handshake.Verdict == Failed {
		return
	}
	checks := generalChecks()
	for _, own := range contract(slot.Name) {
		own.name = slot.Name + "/" + own.name
		checks = append(checks, own)
	}
	for _, next := range checks {
		if !report(next.judge(&trial{slot: slot, manifest: manifest})) {
			return
		}
	}
}

func (c check) judge(t *trial) Result {
	for need := range strings.FieldsSeq(c.needs) {
		if lack := t.manifest.Lacking(need); lack != nil {
			return Result{c.name, Skipped, fmt.Sprintf("it lacks %s", lack)}
		}
	}
	return attempt(c.name, t, c.run)
}
