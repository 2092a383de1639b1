package perf

import (
	"iter"
	"slices"
)

const (
	// keptFrames and keptHitches are how many of the latest are kept.
	keptFrames  = 300
	keptHitches = 64
	// worstFrames is how far back a worst looks.
	worstFrames = 60
	// newestShare is the newest frame's weight in an average.
	newestShare    = 0.1
	defaultHitchMs = 50
)

// series follows one figure from frame to frame, in milliseconds.
type series struct {
	average float64
	recent  [worstFrames]float64
}

func smooth(average, newest float64) float64 {
	return average + newestShare*(newest-average)
}

// add takes the figure of a frame, which is counted from when collection began.
func (s *series) add(ms float64, frame int) {
	s.recent[frame%worstFrames] = ms
	if s.average = smooth(s.average, ms); frame == 0 {
		s.average = ms
	}
}

func (s *series) worst() float64 {
	return slices.Max(s.recent[:])
}

// history is all that is forgotten when collection ends.
type history struct {
	// frames is a ring, and count how many have been put in it.
	frames []Frame
	count  int
	// buckets is indexed by timing.Bucket.
	buckets []series
}

// next returns the record to fill, with the memory of the one that it replaces.
func (h *history) next() *Frame {
	if h.frames == nil {
		h.frames = make([]Frame, keptFrames)
	}
	h.count++
	return &h.frames[(h.count-1)%keptFrames]
}

func (h *history) bucket(index int) *series {
	for len(h.buckets) <= index {
		h.buckets = append(h.buckets, series{})
	}
	return &h.buckets[index]
}

func (p *Profiler) keep(frame *Frame) {
	if p.own != nil && p.IsHitch(frame) {
		p.hitches = append(p.hitches[max(len(p.hitches)+1-keptHitches, 0):], frame.Clone())
	}
}

// IsHitch reports whether a frame is as long as `perf.hitchThreshold` says.
func (p *Profiler) IsHitch(frame *Frame) bool {
	return frame.Ms >= p.hitchThreshold
}

// Frames yields up to that many of the latest frames, oldest first. They are valid until the next one ends.
func (p *Profiler) Frames(count int) iter.Seq[*Frame] {
	return func(yield func(*Frame) bool) {
		for index := p.history.count - min(count, p.history.count, keptFrames); index < p.history.count; index++ {
			if !yield(&p.history.frames[index%keptFrames]) {
				return
			}
		}
	}
}

// Bucket is one bucket's rolling average, and its worst of the last 60 frames.
type Bucket struct {
	Name    string  `json:"name"`
	Ms      float64 `json:"ms"`
	WorstMs float64 `json:"worstMs"`
}

// workBuckets are in the order of a frame, and restBuckets are what is not the engine's own work.
var (
	workBuckets = []string{"scripts", "mirror", "physics", "terrain", "scatter", "particles", "audio", "animation", "models", "ui", "render"}
	restBuckets = []string{"assets", "gpuWait", "present", "untimed"}
)

// Buckets returns every bucket, idle or not, the plugins' slots last. The averages sum to that of the frame.
func (p *Profiler) Buckets() []Bucket {
	metered := p.setup.Meter.Names()
	var buckets []Bucket
	for _, name := range slices.Concat(workBuckets, restBuckets, metered) {
		if slices.ContainsFunc(buckets, func(listed Bucket) bool { return listed.Name == name }) {
			continue
		}
		bucket := Bucket{Name: name}
		if index := slices.Index(metered, name); index >= 0 {
			bucket.Ms, bucket.WorstMs = p.history.bucket(index).average, p.history.bucket(index).worst()
		}
		buckets = append(buckets, bucket)
	}
	return buckets
}
