package timing

import "slices"

// keptLengths is how many frames' lengths are kept for percentiles: over an hour's, at 60 a second.
const keptLengths = 1 << 18

// Spread describes the lengths of whole frames, in milliseconds.
type Spread struct {
	Mean  float64 `json:"mean"`
	P50   float64 `json:"p50"`
	P95   float64 `json:"p95"`
	P99   float64 `json:"p99"`
	Worst float64 `json:"worst"`
}

// lengths sums up frames in bounded memory, since a server plays for months.
type lengths struct {
	count      int
	sum, worst float64
	// kept has the first frame of every 2^thinned.
	kept    []float32
	thinned int
}

func (l *lengths) add(ms float64) {
	if len(l.kept) == keptLengths {
		for index := range keptLengths / 2 {
			l.kept[index] = l.kept[2*index]
		}
		l.kept, l.thinned = l.kept[:keptLengths/2], l.thinned+1
	}
	if l.count%(1<<l.thinned) == 0 {
		l.kept = append(l.kept, float32(ms))
	}
	l.count, l.sum, l.worst = l.count+1, l.sum+ms, max(l.worst, ms)
}

// spread needs a frame.
func (l *lengths) spread() Spread {
	sorted := slices.Sorted(slices.Values(l.kept))
	// A length that was rounded up to be kept must not pass the worst.
	percentile := func(share int) float64 { return min(float64(sorted[(len(sorted)*share+99)/100-1]), l.worst) }
	return Spread{l.sum / float64(l.count), percentile(50), percentile(95), percentile(99), l.worst}
}
