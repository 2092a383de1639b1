package monitor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
)

const (
	// costFrames is how many frames a breakdown covers.
	costFrames = 60
	keptSpikes = 50
)

// Share is what a bucket, or something in one, costs: its mean a frame and its worst.
type Share struct {
	Name        string
	Ms, WorstMs float64
	// Parts is costliest first. Those of `scripts` are the scripts.
	Parts []Share
}

// Breakdown returns the buckets of a profiler's last 60 frames that were not idle, costliest first.
// The map gives the slot of each part that a plugin declares.
func Breakdown(profiler *perf.Profiler, slotOf map[string]string) []Share {
	return breakdown(slices.Collect(profiler.Frames(costFrames)), slotOf)
}

func breakdown(frames []*perf.Frame, slotOf map[string]string) []Share {
	var buckets []Share
	charge := func(into *[]Share, cost timing.Cost) *Share {
		place := slices.IndexFunc(*into, func(share Share) bool { return share.Name == cost.Name })
		if place < 0 {
			place, *into = len(*into), append(*into, Share{Name: cost.Name})
		}
		share := &(*into)[place]
		share.Ms, share.WorstMs = share.Ms+cost.Ms/float64(len(frames)), max(share.WorstMs, cost.Ms)
		return share
	}
	for _, frame := range frames {
		for _, bucket := range frame.Buckets {
			charge(&buckets, bucket)
		}
		for _, part := range frame.Parts {
			charge(&charge(&buckets, timing.Cost{Name: cmp.Or(slotOf[part.Name], bucketOf(part.Name))}).Parts, part)
		}
		for _, script := range frame.Scripts {
			charge(&charge(&buckets, timing.Cost{Name: "scripts"}).Parts, script)
		}
	}
	rank(buckets)
	return buckets
}

func rank(shares []Share) {
	slices.SortStableFunc(shares, func(a, b Share) int { return cmp.Compare(b.Ms, a.Ms) })
	for _, share := range shares {
		rank(share.Parts)
	}
}

// KeepOrder sorts shares as some earlier ones were, with any that are new last.
func KeepOrder(shares, earlier []Share) {
	place := func(share Share) int {
		if index := slices.IndexFunc(earlier, func(other Share) bool { return other.Name == share.Name }); index >= 0 {
			return index
		}
		return len(earlier)
	}
	slices.SortStableFunc(shares, func(a, b Share) int { return place(a) - place(b) })
}

func bucketOf(part string) string {
	switch {
	case strings.HasPrefix(part, perf.EditorPart):
		return perf.EditorBucket
	case strings.HasPrefix(part, "render"):
		return "render"
	case slices.Contains([]string{view.ChoreDecode, view.ChoreUpload, view.ChoreCompile, view.ChorePipeline, view.ChoreBind}, part):
		return "assets"
	case strings.HasPrefix(part, "script"):
		return "scripts"
	}
	return "untimed"
}

// Spike is a frame that was a hitch, and Cause what took a fifth of it or more.
type Spike struct {
	Frame uint64
	Ms    float64
	Cause string
}

// Spikes is the latest hitches. The zero Spikes is empty.
type Spikes struct {
	// Latest is newest first, and Count includes those that it has let go.
	Latest []Spike
	Count  int
}

// Add enters a hitch.
func (s *Spikes) Add(frame *perf.Frame) {
	s.Latest = slices.Insert(s.Latest[:min(len(s.Latest), keptSpikes-1)], 0, Spike{frame.Number, frame.Ms, blameFor(frame)})
	s.Count++
}
