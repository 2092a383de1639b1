package perf

import (
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/app"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// rig is a profiler of a game with no processes, whose costs a test makes up.
type rig struct {
	*Profiler
	group    *Group
	frame    uint64
	warnings []string
}

func newRig(t *testing.T) *rig {
	made := &rig{}
	made.Profiler = New(Setup{
		Meter: timing.NewMeter(), App: &app.App{}, Gauge: &view.Gauge{}, Count: func(*Counts) {},
		Supervisor: supervisor.New(t.Context(), nil, logbook.New(io.Discard, zerolog.InfoLevel, false)),
		Warn:       func(message string) { made.warnings = append(made.warnings, message) },
	})
	made.group = made.Group("main", time.Second, 512)
	return made
}

func (r *rig) play(frames int, work func()) {
	for range frames {
		r.BeginFrame()
		r.setup.Meter.BeginFrame()
		work()
		r.setup.Meter.EndFrame()
		r.EndFrame(Step{Frame: r.frame})
		r.frame++
	}
}

func (r *rig) costing(spent time.Duration) func() {
	return func() { r.group.Ran("scripts/a.lua", spent, 0) }
}

func TestASpikeMovesTheAverageByATenthAndIsTheWorstForSixtyFrames(t *testing.T) {
	r := newRig(t)
	r.Enable(true)
	r.play(5, r.costing(time.Millisecond))
	r.play(1, r.costing(11*time.Millisecond))
	if script := r.Scripts()[0]; script.Name != "a" || math.Abs(script.Ms-2) > 1e-9 {
		t.Errorf("got %+v, want a mean of 2 ms", script)
	}
	for _, want := range []struct{ frames, worst int }{{worstFrames - 1, 11}, {1, 1}} {
		if r.play(want.frames, r.costing(time.Millisecond)); r.Scripts()[0].WorstMs != float64(want.worst) {
			t.Errorf("got %+v, want a worst of %d ms", r.Scripts()[0], want.worst)
		}
	}
	if r.play(worstFrames, func() {}); len(r.Scripts()) > 0 || r.scriptTotals()[0].WorstMs != 11 {
		t.Errorf("once idle: %+v, and in all %+v", r.Scripts(), r.scriptTotals())
	}
}

func TestOnlyTheLatestFramesAndHitchesAreKept(t *testing.T) {
	r := newRig(t)
	r.Enable(true)
	r.hitchThreshold = 0
	r.play(400, func() {})
	frames := slices.Collect(r.Frames(1000))
	if len(frames) != keptFrames || frames[0].Number != 100 || len(r.hitches) != keptHitches || r.hitches[keptHitches-1].Number != 399 {
		t.Errorf("%d frames from %d, and %d hitches", len(frames), frames[0].Number, len(r.hitches))
	}
}

func TestScriptsAndToolsDoNotEndEachOthersCollection(t *testing.T) {
	r := newRig(t)
	seen := 0
	stop := r.Watch(Watch{SampleEvery: time.Millisecond, OnFrame: func(*Frame) { seen++ }})
	r.play(3, func() {})
	r.Enable(true)
	if r.play(2, func() {}); r.ownFrames() != 2 {
		t.Errorf("scripts see %d frames, want 2", r.ownFrames())
	}
	r.Enable(false)
	if r.play(1, func() {}); seen != 6 || r.Wanted().SampleEvery != time.Millisecond {
		t.Errorf("the tool saw %d frames, and samples every %v", seen, r.Wanted().SampleEvery)
	}
	if stop(); r.collecting() || r.Wanted().SampleEvery != 0 {
		t.Error("it still collects")
	}
}

func TestAShownFrameRunsToTheStartOfTheNext(t *testing.T) {
	r := newRig(t)
	r.setup.App.Shown = true
	r.Enable(true)
	r.play(1, func() {})
	r.Shown(app.FrameTimes{Whole: time.Hour, CapSleep: 45 * time.Minute})
	frame := r.ownLast()
	if frame.Ms != 3_600_000 || frame.Top() != "untimed" || frame.Paced != "frameCap" || frame.Parts[0].Name != partFrameCap || frame.Parts[1].Name != partOutside {
		t.Errorf("got %+v", frame)
	}
}

func TestLinesPastTheLimitAreFoldedIntoOne(t *testing.T) {
	var tally Tally
	for line := range keptLines + 10 {
		tally.Add(&Sample{Stack: []Place{PlaceAt("a.lua", line, "")}, N: 1, Spent: time.Millisecond})
	}
	if lines := tally.Hottest(nil, 1000); len(lines) != keptLines+1 || lines[0].Script != otherLines || lines[0].N != 10 {
		t.Errorf("%d lines, the hottest %+v", len(lines), lines[0])
	}
}

func TestAMirrorThatIsAlwaysRebuiltIsWarnedOfOnce(t *testing.T) {
	r := newRig(t)
	rebuild := func() { r.group.Mirrored(0, "the scene was replaced") }
	r.play(rebuildsBeforeWarning-1, rebuild)
	r.play(1, func() {})
	r.play(3*rebuildsBeforeWarning, rebuild)
	if len(r.warnings) != 1 || !strings.Contains(r.warnings[0], "the scene was replaced") {
		t.Errorf("got %q", r.warnings)
	}
}

func TestTicksThatCostMoreThanTheySimulateAreAnOverload(t *testing.T) {
	r := newRig(t)
	for _, cost := range []time.Duration{20 * time.Millisecond, 10 * time.Millisecond} {
		for range 60 {
			r.load.add(&Step{Ticks: 2, Ticking: 2 * cost, TickSeconds: 1.0 / 60})
		}
		if r.overloaded() != (cost > time.Second/60) {
			t.Errorf("at %v a tick, overloaded is %v", cost, r.overloaded())
		}
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	for _, on := range []bool{false, true} {
		r := newRig(t)
		r.Enable(on)
		r.hitchThreshold = math.Inf(1)
		work := r.costing(time.Millisecond)
		r.play(keptFrames, work)
		if allocations := testing.AllocsPerRun(100, func() { r.play(1, work) }); allocations > 0 {
			t.Errorf("with collection %v, a frame allocates %g times", on, allocations)
		}
	}
}
