// Package perf says where a game's frames went: by bucket, process, script and
// line. It keeps the recent frames, and offers them to Lua as `perf` and to tools
// as the methods of [Profiler].
package perf

import (
	"cmp"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/app"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

// DefaultSampleEvery is the script time between two samples, unless another is asked for.
const DefaultSampleEvery = 250 * time.Microsecond

// Setup is what a profiler reads.
type Setup struct {
	Meter      *timing.Meter
	Supervisor *supervisor.Supervisor
	App        *app.App
	Gauge      *view.Gauge
	// Count fills in the counts that the rest of the game keeps.
	Count func(counts *Counts)
	Warn  func(message string)
}

// Profiler follows one game. It belongs to the frame's goroutine.
type Profiler struct {
	setup Setup
	// own is the watch of Enable, and nil while that is off.
	own *Watch
	// ownFrom is history.count as own began. The hitches and the samples are those that no script has yet taken.
	ownFrom int
	hitches []Frame
	sampled Tally

	watches []*Watch
	wanted  Watch

	roll    roll
	history history
	marks   marks
	load    load
	editor  editorWork
	// hitchThreshold is in milliseconds.
	hitchThreshold float64
	// step is the frame that has ended, until it is recorded.
	step    Step
	pending bool
}

// Watch says what a tool wants collected, beyond the frames themselves.
type Watch struct {
	// Bodies slows the solver, SampleEvery slows Lua unless it is 0, and Allocations slows every pass.
	Bodies, GPU, Allocations bool
	SampleEvery              time.Duration
	// OnFrame, if set, is given each finished frame, which is valid only during the call.
	OnFrame func(frame *Frame)
	// OnSample, if set, is given the sampler's stacks as each pass ends.
	OnSample func(sample *Sample)
}

// New returns a profiler that collects nothing yet.
func New(setup Setup) *Profiler {
	return &Profiler{setup: setup, hitchThreshold: defaultHitchMs}
}

// Watch collects until stop is called. Scripts cannot tell, and cannot end it.
func (p *Profiler) Watch(wanted Watch) (stop func()) {
	p.add(&wanted)
	return func() { p.remove(&wanted) }
}

// Enable is `perf.enable`: it collects, and lets scripts read the timings. Turning it off stops their sampler.
func (p *Profiler) Enable(on bool) {
	switch {
	case on && p.own == nil:
		p.own = &Watch{Bodies: true, GPU: true}
		p.add(p.own)
		p.ownFrom = p.history.count
	case !on && p.own != nil:
		p.remove(p.own)
		p.own, p.sampled, p.hitches = nil, Tally{}, nil
	}
}

// SampleScripts is `perf.sampleScripts`, with 0 for off. It needs Enable.
func (p *Profiler) SampleScripts(every time.Duration) {
	p.own.SampleEvery = every
	p.retune()
}

// collecting reports whether frames are being kept, for scripts or for a tool.
func (p *Profiler) collecting() bool {
	return len(p.watches) > 0
}

// Wanted returns what all the watches ask for between them.
func (p *Profiler) Wanted() *Watch {
	return &p.wanted
}

func (p *Profiler) add(watch *Watch) {
	if !p.collecting() {
		p.marks.restart(p.setup.Supervisor)
	}
	p.watches = append(p.watches, watch)
	p.retune()
}

func (p *Profiler) remove(watch *Watch) {
	// A copy, since a watch may stop itself while it is being called.
	p.watches = slices.DeleteFunc(slices.Clone(p.watches), func(other *Watch) bool { return other == watch })
	p.retune()
	if !p.collecting() {
		p.history = history{}
		p.roll.forget()
	}
}

func (p *Profiler) retune() {
	var wanted Watch
	for _, watch := range p.watches {
		wanted.Bodies = wanted.Bodies || watch.Bodies
		wanted.GPU = wanted.GPU || watch.GPU
		wanted.Allocations = wanted.Allocations || watch.Allocations
		if watch.SampleEvery > 0 {
			wanted.SampleEvery = min(watch.SampleEvery, cmp.Or(wanted.SampleEvery, watch.SampleEvery))
		}
	}
	p.wanted = wanted
	p.setup.Meter.WatchBodies(wanted.Bodies)
	if p.setup.Gauge.TimeGPU = wanted.GPU; !wanted.GPU {
		p.setup.Gauge.Passes = nil
	}
}

// GPU returns the GPU's time by pass in the latest picture that it has timed, and their sum. It returns nil if there is none.
func (p *Profiler) GPU() (passes []timing.Cost, totalMs float64) {
	for _, pass := range p.setup.Gauge.Passes {
		passes = append(passes, timing.Cost{Name: pass.Name, Ms: timing.Milliseconds(pass.Spent)})
		totalMs += timing.Milliseconds(pass.Spent)
	}
	return passes, totalMs
}
