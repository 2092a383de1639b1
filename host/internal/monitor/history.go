package monitor

import (
	"cmp"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
)

const (
	// HistoryFrames is how many frames a history holds.
	HistoryFrames = 240
	// rateSpan is how far back a rate looks.
	rateSpan = time.Second
	// nearShare is how much of a budget is too near to it.
	nearShare = 0.8
)

// Grade is how a cost stands against its budget.
type Grade int

// The grades.
const (
	Within Grade = iota
	Near
	Over
)

// GradeOf is Near from 80% of a budget, and Over past all of it. Without a budget, all is Within.
func GradeOf(cost, budget float64) Grade {
	switch {
	case budget <= 0 || cost < nearShare*budget:
		return Within
	case cost <= budget:
		return Near
	}
	return Over
}

// Moment is one frame of a history. Its times are in milliseconds.
type Moment struct {
	// Whole is the frame's length, and Work that without the waits for the GPU, the display and the frame cap.
	Whole, Work float64
	// Render is the CPU's side of drawing, and Logic the work that is neither that nor the editor's.
	Render, Logic float64
	// Tick is the mean of the frame's Ticks.
	Tick  float64
	Ticks int

	at     time.Time
	played bool
}

// History is the latest frames, for plots and rates. The zero History is empty.
type History struct {
	// Moments is oldest first.
	Moments []Moment
	// Frame and Counts are the latest frame's, and TicksDropped is of them all.
	Frame        uint64
	Counts       perf.Counts
	TicksDropped int
}

// Add enters a frame that has just ended.
func (h *History) Add(frame *perf.Frame, now time.Time) {
	moment := Moment{Whole: frame.Ms, Work: frame.Ms, Ticks: frame.Ticks, at: now, played: frame.Number != h.Frame || frame.Ticks > 0}
	var editor float64
	for _, bucket := range frame.Buckets {
		switch bucket.Name {
		case "gpuWait", "present":
			moment.Work -= bucket.Ms
		case "render":
			moment.Render = bucket.Ms
		case perf.EditorBucket:
			editor = bucket.Ms
		}
	}
	for _, part := range frame.Parts {
		if part.Name == "frameCap" || part.Name == "outsideFrame" {
			moment.Work -= part.Ms
		}
	}
	// While a child is late the window draws again, and that time goes to other buckets though the child works on.
	var scripts float64
	for _, script := range frame.Scripts {
		scripts += script.Ms
	}
	moment.Logic = max(moment.Work-moment.Render-editor, frame.TickingMs, scripts)
	moment.Work, moment.Tick = max(moment.Work, moment.Logic), frame.TickingMs/float64(max(frame.Ticks, 1))
	if len(h.Moments) == HistoryFrames {
		h.Moments = slices.Delete(h.Moments, 0, 1)
	}
	h.Moments = append(h.Moments, moment)
	h.Frame, h.Counts, h.TicksDropped = frame.Number, frame.Counts, h.TicksDropped+frame.TicksDropped
}

// Rate is how often something happens in a second of the wall clock, and its mean length.
type Rate struct {
	Hz, Ms float64
}

// Rates covers about the last second. Logic counts the frames in which the game moved on, and Fixed its ticks.
type Rates struct {
	Frame, Work, Render, Logic, Fixed Rate
}

// Rates is all 0 until there are two frames.
func (h *History) Rates() Rates {
	if len(h.Moments) < 2 {
		return Rates{}
	}
	first, end := len(h.Moments)-2, h.Moments[len(h.Moments)-1].at
	for first > 0 && end.Sub(h.Moments[first-1].at) <= rateSpan {
		first--
	}
	// Until the end, Hz holds a count and Ms a sum.
	var rates Rates
	add := func(rate *Rate, count int, each float64) {
		rate.Hz, rate.Ms = rate.Hz+float64(count), rate.Ms+float64(count)*each
	}
	for _, moment := range h.Moments[first+1:] {
		add(&rates.Frame, 1, moment.Whole)
		add(&rates.Work, 1, moment.Work)
		add(&rates.Render, 1, moment.Render)
		add(&rates.Fixed, moment.Ticks, moment.Tick)
		if moment.played {
			add(&rates.Logic, 1, moment.Logic)
		}
	}
	seconds := cmp.Or(end.Sub(h.Moments[first].at), rateSpan).Seconds()
	for _, rate := range []*Rate{&rates.Frame, &rates.Work, &rates.Render, &rates.Logic, &rates.Fixed} {
		*rate = Rate{Hz: rate.Hz / seconds, Ms: rate.Ms / max(rate.Hz, 1)}
	}
	return rates
}
