package monitor

import (
	"reflect"
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
)

func TestABudgetTurnsAtFourFifthsAndPastTheWhole(t *testing.T) {
	for cost, want := range map[float64]Grade{0: Within, 7.99: Within, 8: Near, 10: Near, 10.01: Over} {
		if got := GradeOf(cost, 10); got != want {
			t.Errorf("%v of 10 has the grade %d, not %d", cost, got, want)
		}
	}
}

func TestRatesFollowTheWallClockAndLeaveOutWaiting(t *testing.T) {
	var history History
	now := time.Unix(0, 0)
	frame := perf.Frame{
		Ms: 20, Ticks: 2, TickingMs: 3, Parts: []timing.Cost{{Name: "frameCap", Ms: 1}},
		Buckets: []timing.Cost{{Name: "present", Ms: 10}, {Name: "render", Ms: 3}, {Name: perf.EditorBucket, Ms: 2}},
	}
	for range 2 * HistoryFrames {
		frame.Number, now = frame.Number+1, now.Add(20*time.Millisecond)
		history.Add(&frame, now)
	}
	want := Rates{Frame: Rate{50, 20}, Work: Rate{50, 9}, Render: Rate{50, 3}, Logic: Rate{50, 4}, Fixed: Rate{100, 1.5}}
	if got := history.Rates(); got != want || len(history.Moments) != HistoryFrames {
		t.Errorf("%d frames give %+v, not %+v", len(history.Moments), got, want)
	}
	frame.Ticks = 0
	history.Add(&frame, now.Add(2*time.Second))
	if got := history.Rates(); got.Render.Hz != 0.5 || got.Logic != (Rate{}) || got.Fixed != (Rate{}) {
		t.Errorf("a game that stands still gives %+v", got)
	}
}

func TestPartsAndScriptsAreListedUnderTheirBuckets(t *testing.T) {
	const gizmo = perf.EditorPart + "gizmo"
	got := breakdown([]*perf.Frame{
		{Buckets: []timing.Cost{{Name: "wind", Ms: 2}, {Name: "editor", Ms: 8}}, Parts: []timing.Cost{{Name: "gusts", Ms: 1}, {Name: gizmo, Ms: 6}}},
		{Buckets: []timing.Cost{{Name: "wind", Ms: 4}, {Name: "scripts", Ms: 2}}, Scripts: []timing.Cost{{Name: "radar", Ms: 1}}},
	}, map[string]string{"gusts": "wind"})
	want := []Share{
		{"editor", 4, 8, []Share{{gizmo, 3, 6, nil}}},
		{"wind", 3, 4, []Share{{"gusts", 0.5, 1, nil}}},
		{"scripts", 1, 2, []Share{{"radar", 0.5, 1, nil}}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, not %v", got, want)
	}
	if KeepOrder(got, []Share{{Name: "scripts"}, {Name: "wind"}}); !reflect.DeepEqual(got, []Share{want[2], want[1], want[0]}) {
		t.Errorf("in an earlier order, got %v", got)
	}
}

func TestOnlyTheLatestSpikesAreKept(t *testing.T) {
	var spikes Spikes
	for number := range uint64(2 * keptSpikes) {
		spikes.Add(&perf.Frame{Number: number, Ms: 60, Buckets: []timing.Cost{{Name: "scripts", Ms: 55}, {Name: "render", Ms: 5}}})
	}
	if len(spikes.Latest) != keptSpikes || spikes.Count != 2*keptSpikes || spikes.Latest[0] != (Spike{2*keptSpikes - 1, 60, "scripts 55.0"}) {
		t.Errorf("got %+v", spikes)
	}
}
