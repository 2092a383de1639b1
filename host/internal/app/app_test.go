package app_test

import (
	"testing"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/app"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
)

func TestPacingNamesWhatLimitsAFrame(t *testing.T) {
	const ms = time.Millisecond
	for _, test := range []struct {
		vsync bool
		times app.FrameTimes
		want  string
	}{
		{true, app.FrameTimes{Whole: 33 * ms, CapSleep: 15 * ms, Wait: 15 * ms}, "frameCap"},
		{true, app.FrameTimes{Whole: 33 * ms, Wait: 10 * ms}, ""},
		{true, app.FrameTimes{Whole: 33 * ms, Wait: 20 * ms, GPU: 30 * ms}, "gpu"},
		{false, app.FrameTimes{Whole: 33 * ms, Wait: 20 * ms}, "gpu"},
		{false, app.FrameTimes{Whole: 17 * ms, Wait: 15 * ms, GPU: ms}, "compositor"},
		{true, app.FrameTimes{Whole: 17 * ms, Wait: 15 * ms}, "display"},
		{true, app.FrameTimes{Whole: 50 * ms, Wait: 45 * ms}, "compositor"},
	} {
		state := app.App{Window: project.Window{VSync: test.vsync}, RefreshHz: 60, Shown: true}
		for range 70 {
			state.RecordFrame(test.times)
		}
		if got := state.Pacing(); got.LimitedBy != test.want || got.Frames != 60 || (got.PacedFrames == 60) != (test.want != "") {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}
