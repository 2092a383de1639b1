package monitor

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
)

const (
	// A first reading waits for so many frames, or for so long and one frame, so that its means have something to cover.
	warmFrames = 30
	warmTime   = time.Second
	// lease is how long a feed goes on collecting after it was last read.
	lease = 5 * time.Second
)

// Request is what a reader in another process asks for.
type Request struct {
	// Lines runs the sampler, and Weigh counts what each script keeps.
	Lines bool `json:"lines,omitempty"`
	Weigh bool `json:"weigh,omitempty"`
}

// Feed serves readers in other processes. It collects only while one keeps asking.
type Feed struct {
	Profiler *perf.Profiler
	// Weigh tells the profiler what each script keeps.
	Weigh func()

	// One monitor samples lines and one does not, so that two readers do not undo each other's choice.
	plain, sampling tap
}

type tap struct {
	monitor      *Monitor
	opened, read time.Time
	warm, weigh  bool
	waiting      []func(Reading)
}

// Ask has reply called with a reading, from Advance.
func (f *Feed) Ask(request Request, now time.Time, reply func(Reading)) {
	chosen, wanted := &f.plain, perf.Watch{GPU: true}
	if request.Lines {
		chosen, wanted.SampleEvery = &f.sampling, perf.DefaultSampleEvery
	}
	if chosen.monitor == nil {
		*chosen = tap{monitor: Open(f.Profiler, wanted), opened: now}
	}
	chosen.weigh = chosen.weigh || request.Weigh
	chosen.waiting = append(chosen.waiting, reply)
}

// Advance answers those that can be answered. Call it after every frame.
func (f *Feed) Advance(now time.Time) {
	f.plain.advance(now, f.Weigh)
	f.sampling.advance(now, f.Weigh)
}

func (t *tap) advance(now time.Time, weigh func()) {
	if t.monitor == nil {
		return
	}
	// The frame in which the monitor was opened was not sampled, and does not count.
	t.warm = t.warm || t.monitor.unread > warmFrames || t.monitor.unread > 1 && now.Sub(t.opened) > warmTime
	switch {
	case len(t.waiting) > 0 && t.warm:
		if t.weigh {
			weigh()
		}
		reading := t.monitor.Read()
		t.monitor.profiler.ForgetWeights()
		for _, reply := range t.waiting {
			reply(reading)
		}
		t.waiting, t.weigh, t.read = nil, false, now
	case len(t.waiting) == 0 && now.Sub(t.read) > lease:
		t.monitor.Close()
		*t = tap{}
	}
}
