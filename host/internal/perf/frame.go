package perf

import (
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/app"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
)

// How many of its costliest a frame keeps.
const (
	frameLines  = 10
	frameAssets = 5
)

// The parts of `untimed` that follow a frame which was shown.
const (
	partFrameCap = "frameCap"
	partOutside  = "outsideFrame"
)

// Frame is one frame's own figures. Every list is costliest first.
type Frame struct {
	Number uint64 `json:"frame"`
	// Ms is the sum of Buckets, which leaves out the idle ones. In a window it runs to the start of the next frame.
	Ms      float64            `json:"ms"`
	Buckets []timing.Cost      `json:"buckets"`
	Parts   []timing.Cost      `json:"parts"`
	Scripts []timing.Cost      `json:"scripts"`
	Calls   []Call             `json:"calls"`
	Samples []Line             `json:"samples"`
	Bodies  []timing.Cost      `json:"bodies"`
	Assets  []timing.AssetCost `json:"assets"`
	Counts  Counts             `json:"-"`
	// Paced is what held the frame back, or "" for the engine's own work.
	Paced        string `json:"paced,omitempty"`
	Ticks        int    `json:"ticks"`
	TicksDropped int    `json:"ticksDropped"`
	// TickingMs is how long the ticks took between them.
	TickingMs float64 `json:"-"`
}

// Top returns the costliest bucket.
func (f *Frame) Top() string {
	if len(f.Buckets) == 0 {
		return ""
	}
	return f.Buckets[0].Name
}

// Clone returns a copy that shares nothing.
func (f *Frame) Clone() Frame {
	clone := *f
	clone.Buckets, clone.Parts, clone.Scripts = slices.Clone(f.Buckets), slices.Clone(f.Parts), slices.Clone(f.Scripts)
	clone.Calls, clone.Samples = slices.Clone(f.Calls), slices.Clone(f.Samples)
	clone.Bodies, clone.Assets = slices.Clone(f.Bodies), slices.Clone(f.Assets)
	return clone
}

// Step is what the frame loop says of a frame.
type Step struct {
	Frame               uint64
	Ticks, TicksDropped int
	// Ticking is how long the ticks took, and TickSeconds the game time that each covered.
	Ticking     time.Duration
	TickSeconds float64
}

// BeginFrame comes before the meter's.
func (p *Profiler) BeginFrame() {
	p.record(nil)
	p.marks.begin(p.setup.Supervisor)
}

// EndFrame comes after the meter's. A frame in a window is not recorded until Shown.
func (p *Profiler) EndFrame(step Step) {
	p.step, p.pending = step, true
	p.load.add(&step)
	if !p.setup.App.Shown {
		p.record(nil)
	}
}

// Shown gives the pacing and the last frame's record the time that followed that frame.
func (p *Profiler) Shown(times app.FrameTimes) {
	for _, pass := range p.setup.Gauge.Passes {
		times.GPU += pass.Spent
	}
	p.setup.App.RecordFrame(times)
	p.record(&times)
}

func (p *Profiler) record(shown *app.FrameTimes) {
	if !p.pending {
		return
	}
	p.pending = false
	p.marks.frames++
	p.closeCounts()
	if p.collecting() {
		frame := p.history.next()
		p.fill(frame, shown)
		p.roll.fill(frame, p.history.count-1)
		p.keep(frame)
		p.marks.advance(p.setup.Supervisor)
		for _, watch := range p.watches {
			if watch.OnFrame != nil {
				watch.OnFrame(frame)
			}
		}
	}
	p.roll.endFrame()
	p.editor.forget()
}

func (p *Profiler) fill(frame *Frame, shown *app.FrameTimes) {
	meter := p.setup.Meter
	length := meter.LastFrame()
	frame.Number, frame.Paced = p.step.Frame, ""
	frame.Ticks, frame.TicksDropped = p.step.Ticks, p.step.TicksDropped
	frame.TickingMs = timing.Milliseconds(p.step.Ticking)
	frame.Parts, frame.Bodies = meter.LastParts(frame.Parts), meter.LastBodies(frame.Bodies)
	frame.Assets = meter.LastAssets()
	frame.Assets = frame.Assets[:min(len(frame.Assets), frameAssets)]
	p.count(&frame.Counts)

	var after, editing time.Duration
	if shown != nil {
		after = max(shown.Whole-length, 0)
		capped := min(shown.CapSleep, after)
		editing = min(p.editor.between, after-capped)
		frame.Parts = appendCost(appendCost(frame.Parts, partFrameCap, capped), partOutside, after-capped-editing)
		frame.Parts = append(frame.Parts, p.editor.parts...)
		timing.Rank(frame.Parts)
		frame.Paced = p.setup.App.Pacing().LimitedBy
	}
	frame.Ms, frame.Buckets = timing.Milliseconds(length+after), frame.Buckets[:0]
	for index, name := range meter.Names() {
		spent := meter.Last(timing.Bucket(index))
		if timing.Bucket(index) == timing.Untimed {
			spent += after - editing
		} else if timing.Bucket(index) == p.editor.bucket {
			spent += editing
		}
		frame.Buckets = appendCost(frame.Buckets, name, spent)
		p.history.bucket(index).add(timing.Milliseconds(spent), p.history.count-1)
	}
	timing.Rank(frame.Buckets)
}

func appendCost(costs []timing.Cost, name string, spent time.Duration) []timing.Cost {
	if spent == 0 {
		return costs
	}
	return append(costs, timing.Cost{Name: name, Ms: timing.Milliseconds(spent)})
}

// load smooths what a tick costs against what it simulates, both in seconds.
type load struct {
	cost, simulated float64
}

func (l *load) add(step *Step) {
	if step.Ticks > 0 {
		l.cost = smooth(l.cost, step.Ticking.Seconds()/float64(step.Ticks))
		l.simulated = step.TickSeconds
	}
}

// overloaded reports whether ticks have lately cost more time than they simulate.
func (p *Profiler) overloaded() bool {
	return p.load.cost > p.load.simulated
}
