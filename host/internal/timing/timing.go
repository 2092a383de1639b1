// Package timing says where each frame went. Time is always charged to exactly
// one bucket, so the buckets never count anything twice and sum to the frame.
package timing

import (
	"slices"
	"time"
)

// Bucket is one kind of work.
type Bucket int

// The buckets that every game has. Each plugin slot adds one with [Meter.Named].
const (
	// Untimed is whatever no other bucket claims.
	Untimed Bucket = iota
	Scripts
	Mirror
	Render
	// GPUWait is waiting for the GPU to finish, and Present handing the picture to the display.
	GPUWait
	Present
)

// Meter times frames. It is not safe for concurrent use.
type Meter struct {
	// Entered, if set, is told each time that the present bucket changes.
	Entered func(bucket Bucket, name string)

	names    []string
	totals   []time.Duration
	current  Bucket
	since    time.Time
	began    time.Time
	crossing time.Duration
	frames   lengths
	// opening is totals as the latest frame began.
	opening    []time.Duration
	lastLength time.Duration
	breakdown
}

// NewMeter returns a meter that has seen no frame.
func NewMeter() *Meter {
	names := []string{"untimed", "scripts", "mirror", "render", "gpuWait", "present"}
	return &Meter{names: names, totals: make([]time.Duration, len(names)), breakdown: breakdown{inParts: make([]time.Duration, len(names))}}
}

// Named returns the bucket with that name, adding it if it is new.
func (m *Meter) Named(name string) Bucket {
	if index := slices.Index(m.names, name); index >= 0 {
		return Bucket(index)
	}
	m.names = append(m.names, name)
	m.totals, m.inParts = append(m.totals, 0), append(m.inParts, 0)
	return Bucket(len(m.names) - 1)
}

// BeginFrame starts a frame, in the Untimed bucket. Time outside frames is not counted.
func (m *Meter) BeginFrame() {
	m.opening = append(m.opening[:0], m.totals...)
	m.beginBreakdown()
	m.current = Untimed
	m.remainder = m.BeginPart("")
	m.began = time.Now()
	m.since = m.began
}

// Enter charges the time from now on to a bucket, and returns the one it
// replaces. To time a function: defer meter.Enter(meter.Enter(bucket)).
func (m *Meter) Enter(bucket Bucket) Bucket {
	previous := m.current
	if !m.began.IsZero() {
		now := time.Now()
		m.totals[previous] += now.Sub(m.since)
		m.since = now
	}
	if m.Entered != nil && bucket != previous {
		m.Entered(bucket, m.names[bucket])
	}
	m.current = bucket
	return previous
}

// Crossed records one round trip to a child: how long the host waited, and how
// much of that the child says it worked. Mirror is the part of that work to
// move from the current bucket to the Mirror bucket. Neither claim is believed
// beyond the wait.
func (m *Meter) Crossed(waited, busy, mirror time.Duration) {
	if m.began.IsZero() {
		return
	}
	m.crossing += waited - min(max(busy, 0), waited)
	mirror = min(max(mirror, 0), waited)
	m.totals[m.current] -= mirror
	m.totals[Mirror] += mirror
}

// EndFrame finishes the frame.
func (m *Meter) EndFrame() {
	if m.remainder.name != "" {
		m.remainder.End()
	}
	m.Enter(Untimed)
	m.lastLength = m.since.Sub(m.began)
	m.frames.add(Milliseconds(m.lastLength))
	m.began = time.Time{}
}

// Summary is every frame so far, in milliseconds.
type Summary struct {
	Frames int    `json:"frames"`
	Timing Spread `json:"timing"`
	// Buckets holds the mean a frame of each bucket that had any time.
	Buckets map[string]float64 `json:"buckets"`
	// Parts splits the buckets further, and Bodies names the costliest if they were timed.
	Parts  map[string]float64 `json:"parts,omitempty"`
	Bodies []Cost             `json:"bodies,omitempty"`
	// CrossingMs is the mean a frame of the time spent waiting for children
	// that were not working. It is part of the buckets, not beside them.
	CrossingMs float64 `json:"crossingMs"`
}

// Summary sums up the finished frames.
func (m *Meter) Summary() Summary {
	summary := Summary{Frames: m.frames.count, Buckets: map[string]float64{}}
	if m.frames.count == 0 {
		return summary
	}
	count := float64(m.frames.count)
	for bucket, total := range m.totals {
		if total > 0 {
			summary.Buckets[m.names[bucket]] = Milliseconds(total) / count
		}
	}
	m.summarizeBreakdown(&summary)
	summary.CrossingMs = Milliseconds(m.crossing) / count
	summary.Timing = m.frames.spread()
	return summary
}

// Milliseconds converts a duration without rounding it.
func Milliseconds(duration time.Duration) float64 {
	return float64(duration) / float64(time.Millisecond)
}
