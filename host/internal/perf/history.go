package perf

import (
	"slices"
)

const (
	// KeptFrames and keptHitches are how many of the latest are kept.
	KeptFrames  = 300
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
	frames  []Frame
	count   int
	hitches []Frame
	// buckets is indexed by timing.Bucket.
	buckets []series
}

// next returns the record to fill, with the memory of the one that it replaces.
func (h *history) next() *Frame {
	if h.frames == nil {
		h.frames = make([]Frame, KeptFrames)
	}
	h.count++
	return &h.frames[(h.count-1)%KeptFrames]
}

func (h *history) bucket(index int) *series {
	for len(h.buckets) <= index {
		h.buckets = append(h.buckets, series{})
	}
	return &h.buckets[index]
}

func (p *Profiler) keep(frame *Frame) {
	if frame.Ms >= p.hitchThreshold {
		kept := p.history.hitches
		p.history.hitches = append(kept[max(len(kept)+1-keptHitches, 0):], frame.Clone())
	}
}

// Last returns the last finished frame, or an empty one. It is valid until the next one ends.
func (p *Profiler) Last() *Frame {
	if p.history.count == 0 {
		return &Frame{}
	}
	return &p.history.frames[(p.history.count-1)%KeptFrames]
}

// Frames returns copies of up to that many of the latest frames, oldest first.
func (p *Profiler) Frames(count int) []Frame {
	var frames []Frame
	for index := p.history.count - min(count, p.history.count, KeptFrames); index < p.history.count; index++ {
		frames = append(frames, p.history.frames[index%KeptFrames].Clone())
	}
	return frames
}

// Hitches returns the slow frames that no script has yet taken, oldest first.
func (p *Profiler) Hitches() []Frame {
	return slices.Clone(p.history.hitches)
}

// HitchThreshold returns the length, in milliseconds, from which a frame is a hitch.
func (p *Profiler) HitchThreshold() float64 {
	return p.hitchThreshold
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
