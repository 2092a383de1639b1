package timing_test

import (
	"math"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
)

func TestBucketsSumToTheFrameWhateverAChildClaims(t *testing.T) {
	meter := timing.NewMeter()
	physics := meter.Named("physics")
	meter.Enter(meter.Enter(timing.Render)) // Outside a frame.
	for range 3 {
		meter.BeginFrame()
		outside := meter.Enter(timing.Scripts)
		time.Sleep(time.Millisecond)
		meter.Crossed(time.Millisecond, -time.Hour, time.Hour)
		meter.Enter(meter.Enter(physics))
		meter.Enter(outside)
		meter.EndFrame()
	}
	summary := meter.Summary()
	sum := 0.0
	for _, mean := range summary.Buckets {
		sum += mean
	}
	if math.Abs(sum-summary.Timing.Mean) > 1e-4*sum || summary.Frames != 3 {
		t.Errorf("the buckets sum to %v in %+v", sum, summary)
	}
	if summary.Buckets["mirror"] != 1 || summary.CrossingMs != 1 || summary.Buckets["render"] != 0 {
		t.Errorf("got %+v", summary)
	}
}
