package timing

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func TestPartsAndBodiesAreKeptByFrameAndAsMeans(t *testing.T) {
	meter := NewMeter()
	meter.TimeBodies(true)
	crate, twin := Body{value.Node{Index: 1}, "Crate"}, Body{value.Node{Index: 2}, "Crate"}
	for _, charged := range [][]Body{{crate, twin, twin}, {twin}} {
		meter.BeginFrame()
		for _, body := range charged {
			meter.ChargePart("pairs", 2*time.Millisecond)
			meter.ChargeBody(body, time.Millisecond)
		}
		meter.EndFrame()
	}
	if parts, bodies := meter.LastParts(nil), meter.LastBodies(nil); !slices.Equal(parts, []Cost{{"pairs", 2}}) || !slices.Equal(bodies, []Cost{{"Crate", 1}}) {
		t.Errorf("the last frame has %v and %v", parts, bodies)
	}
	if summary := meter.Summary(); summary.Parts["pairs"] != 4 || !slices.Equal(summary.Bodies, []Cost{{"Crate", 1.5}, {"Crate", 0.5}}) {
		t.Errorf("the means are %v and %v", summary.Parts, summary.Bodies)
	}
}

// The hours are made up, and dwarf any time that the test takes.
func TestATimedPartLeavesOutOtherBucketsAndParts(t *testing.T) {
	meter := NewMeter()
	pass := func(spent time.Duration) { meter.since = meter.since.Add(-spent) }
	meter.BeginFrame()
	meter.NameUntimed("rest")
	pass(time.Hour)
	part := meter.BeginPart("outer")
	pass(30 * time.Hour)
	meter.ChargePart("inner", 4*time.Hour)
	meter.ChargeAsset("a.png", "upload", 6*time.Hour)
	meter.ChargeAsset("a.png", "upload", 2*time.Hour)
	outside := meter.Enter(Scripts)
	pass(100 * time.Hour)
	meter.Enter(outside)
	part.End()
	meter.EndFrame()
	var hours []Cost
	for _, cost := range meter.LastParts(nil) {
		hours = append(hours, Cost{cost.Name, math.Round(cost.Ms / Milliseconds(time.Hour))})
	}
	if !slices.Equal(hours, []Cost{{"outer", 18}, {"upload", 8}, {"inner", 4}, {"rest", 1}}) || len(meter.LastAssets()) != 1 {
		t.Errorf("the hours are %v, and the files %v", hours, meter.LastAssets())
	}
	meter.BeginFrame()
	if meter.EndFrame(); len(meter.LastParts(nil)) > 0 {
		t.Errorf("the next frame has %v", meter.LastParts(nil))
	}
}
