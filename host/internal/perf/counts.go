package perf

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// rebuildsBeforeWarning is how many frames in a row may rebuild a mirror in silence.
const rebuildsBeforeWarning = 30

// Counts is how much there is of things. They are kept whether or not anything is collecting.
type Counts struct {
	Nodes int `json:"nodes"`
	// Drawn is of the latest picture.
	Drawn           view.Counts `json:"drawn"`
	Particles       int         `json:"particles"`
	Effects         int         `json:"effects"`
	EffectsDropped  int         `json:"effectsDropped"`
	Animators       int         `json:"animators"`
	AnimatorsCulled int         `json:"animatorsCulled"`
	Voices          int         `json:"voices"`
	Widgets         int         `json:"widgets"`
	ScriptCounts
}

// ScriptCounts is what all the script groups did in one frame.
type ScriptCounts struct {
	MirrorRebuilds  int     `json:"mirrorRebuilds"`
	MirrorRefreshed int     `json:"mirrorRefreshed"`
	Rays            int     `json:"rays"`
	RayMs           float64 `json:"rayMs"`
	Sweeps          int     `json:"sweeps"`
	SweepMs         float64 `json:"sweepMs"`
}

// Counts returns what the world holds now, with the last finished frame's work.
func (p *Profiler) Counts() Counts {
	var counts Counts
	p.count(&counts)
	return counts
}

func (p *Profiler) count(counts *Counts) {
	*counts = Counts{ScriptCounts: p.roll.counted}
	p.setup.Count(counts)
}

// MirrorCause returns what last forced a script group to read the whole scene again, or "".
func (p *Profiler) MirrorCause() string {
	return p.roll.mirrorCause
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
