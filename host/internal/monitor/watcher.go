package monitor

import (
	"cmp"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/app"
	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
)

// Watcher has a profiler collect only while some window shows its figures.
type Watcher struct {
	Profiler *perf.Profiler
	Wanted   perf.Watch

	stop func()
	read time.Time
}

// Follow starts or stops collecting. It costs nothing if that is how things are.
func (w *Watcher) Follow(on bool) {
	switch {
	case on && w.stop == nil:
		w.stop, w.read = w.Profiler.Watch(w.Wanted), time.Time{}
	case !on && w.stop != nil:
		w.stop()
		w.stop = nil
	}
}

// Due reports true as often as figures can change and still be read.
func (w *Watcher) Due(now time.Time) bool {
	if now.Sub(w.read) < panelRefresh {
		return false
	}
	w.read = now
	return true
}

// FrameBudget is the milliseconds that a frame has: at the frame cap, or else the display's rate, or else 60 a second.
func FrameBudget(pacing app.Pacing) float64 {
	return 1000 / cmp.Or(pacing.FrameCap, pacing.RefreshHz, 60)
}
