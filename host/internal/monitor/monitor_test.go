package monitor

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/app"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

func crowdedGroup() []perf.Process {
	group := perf.Process{Name: "main", Kind: supervisor.KindScripts, PID: 4194303, MemoryMB: 300, MemoryLimitMB: 512, BudgetMs: 2000, WorstPassMs: 2500}
	for index := range 20 {
		group.Scripts = append(group.Scripts, perf.Script{Path: fmt.Sprintf("scripts/s%d.lua", index), Ms: float64(20 - index)})
	}
	group.Scripts[0].Path = "a\n\x1b[2J.lua"
	group.Scripts[19].KeptKB = 2048
	return []perf.Process{group}
}

func TestATableShowsACheapHoarderAndKeepsNamesAsText(t *testing.T) {
	text := strings.Join(Table(crowdedGroup(), 0), "\n")
	for _, want := range []string{`a\n\x1b[2J.lua`, "scripts/s19.lua", "and 11 more", "█████ 2500.0/2000", "███░░ 300.0/512"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
	if strings.Contains(text, "ALLOC") {
		t.Errorf("an empty column is in\n%s", text)
	}
}

func TestAReadingFitsANarrowTerminal(t *testing.T) {
	reading := Reading{Processes: crowdedGroup(), FrameMs: make([]float64, shownFrames)}
	for _, line := range reading.Text(80) {
		if utf8.RuneCountInString(line) > 80 {
			t.Errorf("too wide: %s", line)
		}
	}
}

func TestASparklineIsScaledToItsWorst(t *testing.T) {
	if line := sparkline([]float64{0, 1, 7, 4}); line != "▁▂█▅" {
		t.Errorf("got %s", line)
	}
}

func newProfiler(t *testing.T, meter *timing.Meter) *perf.Profiler {
	return perf.New(perf.Setup{
		Meter: meter, App: &app.App{}, Gauge: &view.Gauge{}, Count: func(*perf.Counts) {},
		Supervisor: supervisor.New(t.Context(), nil, logbook.New(io.Discard, zerolog.InfoLevel, false)),
	})
}

func TestThePanelTurnsBothWaysAndCollectsOnlyForItsPage(t *testing.T) {
	panel := Panel{Profiler: newProfiler(t, timing.NewMeter())}
	for index, turn := range []struct{ back, shown, sampling bool }{
		{false, true, false}, {false, true, true}, {true, true, false}, {true, false, false}, {true, true, true}, {false, false, false},
	} {
		panel.Turn(turn.back)
		if wanted := panel.Profiler.Wanted(); wanted.GPU != turn.shown || wanted.SampleEvery > 0 != turn.sampling {
			t.Errorf("after turn %d it wants %+v", index, wanted)
		}
	}
}

func TestAFeedCollectsOnlyWhileItIsRead(t *testing.T) {
	meter, now := timing.NewMeter(), time.Now()
	profiler := newProfiler(t, meter)
	feed := Feed{Profiler: profiler}
	play := func(length time.Duration) {
		for end := now.Add(length); now.Before(end); now = now.Add(10 * time.Millisecond) {
			profiler.BeginFrame()
			meter.BeginFrame()
			feed.Advance(now)
			meter.EndFrame()
			profiler.EndFrame(perf.Step{})
		}
	}
	var readings []Reading
	feed.Ask(Request{Lines: true}, now, func(reading Reading) { readings = append(readings, reading) })
	if play(lease); len(readings) != 1 || len(readings[0].FrameMs) < warmFrames || profiler.Wanted().SampleEvery == 0 {
		t.Fatalf("got %+v, and it wants %+v", readings, profiler.Wanted())
	}
	if play(lease); profiler.Wanted().SampleEvery != 0 || profiler.Wanted().GPU {
		t.Errorf("after the lease it wants %+v", profiler.Wanted())
	}
}
