package perf

import (
	"maps"
	"math"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/app"
)

func TestEditorWorkIsABucketWithNamedParts(t *testing.T) {
	r := newRig(t)
	r.setup.App.Shown = true
	var costs map[string]float64
	var sum, whole float64
	defer r.Watch(Watch{OnFrame: func(frame *Frame) {
		costs, sum, whole = map[string]float64{}, 0, frame.Ms
		for _, bucket := range frame.Buckets {
			costs[bucket.Name] = bucket.Ms
			sum += bucket.Ms
		}
		for _, part := range frame.Parts {
			costs[part.Name] = part.Ms
		}
		delete(costs, "untimed")
		delete(costs, partOutside)
	}})()

	for range 2 {
		r.play(1, func() { r.Edited("gizmo.tick", time.Millisecond) })
		r.Edited("gizmo.tick", 2*time.Millisecond)
		r.Edited("panel.log", 4*time.Millisecond)
		r.EditedBetween(8 * time.Millisecond)
		r.Shown(app.FrameTimes{Whole: time.Hour})
	}

	want := map[string]float64{"editor": 8, "script.editor.gizmo.tick": 3, "script.editor.panel.log": 4}
	if !maps.Equal(costs, want) || math.Abs(sum-whole) > 1e-3 {
		t.Errorf("got %v, want %v; the buckets sum to %v of %v ms", costs, want, sum, whole)
	}
}
