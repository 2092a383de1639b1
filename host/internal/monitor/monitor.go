// Package monitor shows a profiler's figures to a person: as the text of `bulkhead top`
// and `bulkhead run`, and as a panel over the game's picture.
package monitor

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
)

// How many of each a reading has.
const (
	shownFrames  = 90
	shownHitches = 3
	shownLines   = 8
)

// Reading is a game's figures at one moment. Its JSON is what `bulkhead top --json` prints.
type Reading struct {
	Processes []perf.Process `json:"processes"`
	// Frame is the latest frame's number, and FrameMs the latest lengths, oldest first.
	Frame   uint64    `json:"frame"`
	FrameMs []float64 `json:"frameMs"`
	// LimitedBy is what held the latest frame back, or "" for the engine's own work.
	LimitedBy string `json:"limitedBy,omitempty"`
	// Buckets holds the rolling averages of those that are not idle, costliest first.
	Buckets []timing.Cost `json:"buckets"`
	GPU     []timing.Cost `json:"gpu,omitempty"`
	// Counts is for the panel.
	Counts perf.Counts `json:"-"`
	// Slowest is the worst of the Hitches since the monitor was opened.
	Hitches int          `json:"hitches"`
	Slowest []perf.Frame `json:"slowest,omitempty"`
	// Lines is the hottest since the last reading. Their times are means a frame.
	Lines []perf.Line `json:"lines,omitempty"`
}

// Monitor has a profiler collect for as long as it is open.
type Monitor struct {
	profiler *perf.Profiler
	stop     func()
	hitches  int
	slowest  []perf.Frame
	// lines covers the unread frames.
	lines  perf.Tally
	unread int
}

// Open starts to collect what is wanted.
func Open(profiler *perf.Profiler, wanted perf.Watch) *Monitor {
	opened := &Monitor{profiler: profiler}
	wanted.OnFrame = opened.note
	if wanted.SampleEvery > 0 {
		wanted.OnSample = opened.lines.Add
	}
	opened.stop = profiler.Watch(wanted)
	return opened
}

// Close stops collecting.
func (m *Monitor) Close() {
	m.stop()
}

func (m *Monitor) note(frame *perf.Frame) {
	m.unread++
	if !m.profiler.IsHitch(frame) {
		return
	}
	m.hitches++
	m.slowest = append(m.slowest, frame.Clone())
	slices.SortStableFunc(m.slowest, func(a, b perf.Frame) int { return cmp.Compare(b.Ms, a.Ms) })
	m.slowest = m.slowest[:min(len(m.slowest), shownHitches)]
}

// Read returns the present figures.
func (m *Monitor) Read() Reading {
	reading := Reading{Processes: m.profiler.Processes(), Hitches: m.hitches, Slowest: slices.Clone(m.slowest), Lines: m.lines.Hottest(nil, shownLines)}
	for frame := range m.profiler.Frames(shownFrames) {
		reading.FrameMs = append(reading.FrameMs, frame.Ms)
		reading.Frame, reading.LimitedBy, reading.Counts = frame.Number, frame.Paced, frame.Counts
	}
	for _, bucket := range m.profiler.Buckets() {
		if bucket.WorstMs > 0 {
			reading.Buckets = append(reading.Buckets, timing.Cost{Name: bucket.Name, Ms: bucket.Ms})
		}
	}
	timing.Rank(reading.Buckets)
	reading.GPU, _ = m.profiler.GPU()
	for index := range reading.Lines {
		reading.Lines[index].Ms /= float64(max(m.unread, 1))
	}
	m.lines.Empty()
	m.unread = 0
	return reading
}
