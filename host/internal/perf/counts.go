package perf

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// rebuildsBeforeWarning is how many frames in a row may rebuild a mirror in silence.
const rebuildsBeforeWarning = 30

// Counts is how much there is of things. They are kept whether or not anything is collecting.
type Counts struct {
	Nodes int
	// Drawn is of the latest picture.
	Drawn          view.Counts
	Particles      int
	Effects        int
	EffectsDropped int
	Voices         int
	Widgets        int
	ScriptCounts
}

// ScriptCounts is what all the script groups did in one frame.
type ScriptCounts struct {
	MirrorRebuilds  int
	MirrorRefreshed int
	Rays            int
	RayMs           float64
	Sweeps          int
	SweepMs         float64
}

func (p *Profiler) count(counts *Counts) {
	*counts = Counts{ScriptCounts: p.roll.counted}
	p.setup.Count(counts)
}

func (p *Profiler) closeCounts() {
	roll := &p.roll
	roll.counted, roll.counting = roll.counting, ScriptCounts{}
	if roll.rebuilding++; roll.counted.MirrorRebuilds == 0 {
		roll.rebuilding = 0
	}
	if roll.rebuilding == rebuildsBeforeWarning {
		p.setup.Warn(fmt.Sprintf("the scripts' copy of the scene has been rebuilt in each of the last %d frames, because %s", rebuildsBeforeWarning, roll.mirrorCause))
	}
}
