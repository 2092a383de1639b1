package perf

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
)

// Script is what one script file costs, over all its instances.
type Script struct {
	// Name is the file's stem.
	Name  string `json:"name"`
	Path  string `json:"path"`
	Group string `json:"group"`
	// Ms is a rolling average, and WorstMs the worst of the last 60 frames. In totals, both are of the whole game.
	Ms      float64 `json:"ms"`
	WorstMs float64 `json:"worstMs"`
	// EngineMs is the sum of Calls, which are the last frame's.
	EngineMs float64 `json:"engineMs"`
	Calls    []Call  `json:"calls,omitempty"`
	// AllocatedKB is the mean a frame, in totals only. It counts while a watch asks for allocations.
	AllocatedKB float64 `json:"allocatedKB,omitempty"`
	// KeptKB is what it held when it was last weighed.
	KeptKB float64 `json:"keptKB,omitempty"`
}

// Call is one script's calls of one function of the host or of a plugin, in one frame.
type Call struct {
	Script string  `json:"script"`
	Call   string  `json:"call"`
	N      int     `json:"n"`
	Ms     float64 `json:"ms"`
}

// account follows one script file.
type account struct {
	name, path string
	group      *Group
	// ran, spent and calls are of the present frame.
	ran   bool
	spent time.Duration
	calls []Call

	total, worst    time.Duration
	allocated, kept uint64

	// listed says that it is in roll.listed, and idle for how many frames it has not run.
	listed    bool
	idle      int
	series    series
	lastCalls []Call
}

// roll is every script that has run.
type roll struct {
	groups   []*Group
	accounts []*account
	// running ran in the present frame, and listed within the last worstFrames that were collected.
	running, listed []*account
	lines           Tally

	counting, counted ScriptCounts
	mirrorCause       string
	// rebuilding counts the frames in a row that rebuilt a mirror.
	rebuilding int
}

// ScriptName returns a file's name without its folder and extension.
func ScriptName(file string) string {
	return strings.TrimSuffix(path.Base(file), path.Ext(file))
}

// fill gives a frame its scripts, calls and lines, and moves each script's series on.
func (r *roll) fill(frame *Frame, collected int) {
	frame.Scripts, frame.Calls = frame.Scripts[:0], frame.Calls[:0]
	for _, script := range r.running {
		frame.Scripts = appendCost(frame.Scripts, script.name, script.spent)
		rankCalls(script.calls)
		frame.Calls = append(frame.Calls, script.calls...)
		if script.idle = 0; !script.listed {
			script.listed = true
			r.listed = append(r.listed, script)
		}
	}
	timing.Rank(frame.Scripts)
	rankCalls(frame.Calls)
	for _, group := range r.groups {
		group.passes.add(timing.Milliseconds(group.longestNow), collected)
	}
	frame.Samples = r.lines.Hottest(frame.Samples, frameLines)
	r.listed = slices.DeleteFunc(r.listed, func(script *account) bool {
		script.series.add(timing.Milliseconds(script.spent), collected)
		script.lastCalls = append(script.lastCalls[:0], script.calls...)
		if script.idle++; script.idle > worstFrames {
			script.listed, script.series = false, series{}
		}
		return !script.listed
	})
}

func rankCalls(calls []Call) {
	slices.SortStableFunc(calls, func(a, b Call) int { return cmp.Compare(b.Ms, a.Ms) })
}

func (r *roll) endFrame() {
	for _, script := range r.running {
		script.worst = max(script.worst, script.spent)
		script.ran, script.spent, script.calls = false, 0, script.calls[:0]
	}
	r.running = r.running[:0]
	for _, group := range r.groups {
		group.longest, group.longestNow = max(group.longest, group.longestNow), 0
	}
	r.lines.Empty()
}

func (r *roll) forget() {
	for _, script := range r.listed {
		script.listed, script.series = false, series{}
	}
	r.listed = nil
	for _, group := range r.groups {
		group.passes = series{}
	}
}

const kilobyte = 1024

func (a *account) row() Script {
	return Script{Name: a.name, Path: a.path, Group: a.group.name, KeptKB: float64(a.kept) / kilobyte}
}

func (a *account) recent() Script {
	row := a.row()
	if a.listed {
		row.Ms, row.WorstMs, row.Calls = a.series.average, a.series.worst(), slices.Clone(a.lastCalls)
	}
	for _, call := range row.Calls {
		row.EngineMs += call.Ms
	}
	return row
}

func rankScripts(scripts []Script) []Script {
	slices.SortStableFunc(scripts, func(a, b Script) int { return cmp.Compare(b.Ms, a.Ms) })
	return scripts
}

// Scripts returns the scripts that ran in the last 60 collected frames, costliest first.
func (p *Profiler) Scripts() []Script {
	var scripts []Script
	for _, script := range p.roll.listed {
		scripts = append(scripts, script.recent())
	}
	return rankScripts(scripts)
}

// ForgetWeights keeps what was weighed from being shown again once it is stale.
func (p *Profiler) ForgetWeights() {
	for _, script := range p.roll.accounts {
		script.kept = 0
	}
}

// idleKeepers returns the scripts that Scripts leaves out, and that held memory when they were weighed.
func (p *Profiler) idleKeepers() []Script {
	var scripts []Script
	for _, script := range p.roll.accounts {
		if !script.listed && script.kept > 0 {
			scripts = append(scripts, script.row())
		}
	}
	return scripts
}

// scriptTotals returns every script that has ever run, costliest first. They are kept whether or not anything is collecting.
func (p *Profiler) scriptTotals() []Script {
	frames := float64(max(p.marks.frames, 1))
	var scripts []Script
	for _, script := range p.roll.accounts {
		row := script.row()
		row.Ms, row.WorstMs = timing.Milliseconds(script.total)/frames, timing.Milliseconds(script.worst)
		row.AllocatedKB = float64(script.allocated) / kilobyte / frames
		scripts = append(scripts, row)
	}
	return rankScripts(scripts)
}
