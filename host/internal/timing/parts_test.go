package timing

import (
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
