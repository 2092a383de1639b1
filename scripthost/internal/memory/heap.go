// Package memory is the Go heap of a script process: how big it is, when it is
// collected, and marks by address for those who walk it. It knows nothing of Lua.
package memory

import (
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// Megabyte is the unit of limits, in bytes.
const Megabyte = 1 << 20

// nursery is the least garbage that is left to gather between collections, where
// the limit has room for it. Every collection marks the whole live heap, so a
// small heap under Go's own rule, which lets it double, is marked every few frames.
const nursery = 96 * Megabyte

// The runtime's figures.
const (
	metricUsed     = "/memory/classes/heap/objects:bytes"
	metricLive     = "/gc/heap/live:bytes"
	metricTotal    = "/memory/classes/total:bytes"
	metricReleased = "/memory/classes/heap/released:bytes"
)

func read(name string) int {
	samples := []metrics.Sample{{Name: name}}
	metrics.Read(samples)
	return int(samples[0].Value.Uint64())
}

// Used returns the bytes in the heap, garbage included.
func Used() int {
	return read(metricUsed)
}

// Collect frees all garbage and returns the bytes that are left.
func Collect() int {
	runtime.GC()
	return read(metricLive)
}

// Aside runs work on another goroutine and waits for it. A script process meters
// the thread that runs Lua, so what is done aside is on no script's CPU budget.
func Aside(work func()) {
	var done sync.WaitGroup
	done.Go(work)
	done.Wait()
}

// Watch paces the collector for a limit, and tells when a collection finds the
// heap past it. Collections alone wake it, so it costs an idle process nothing.
// The pace is the whole process's, so there must be only one at a time.
type Watch struct {
	// Baseline is what was live when the watch began. The limit comes on top of it.
	Baseline int

	limit int
	alarm func()

	lock    sync.Mutex
	closed  bool
	percent int
	// formerPercent and formerLimit are the collector's settings from before.
	formerPercent int
	formerLimit   int64
}

// NewWatch starts watching. It calls alarm from another goroutine, and may do so
// wrongly, since a collection takes what is allocated while it runs to be live.
func NewWatch(limit int, alarm func()) *Watch {
	watch := &Watch{Baseline: Collect(), limit: limit, alarm: alarm}
	watch.percent = pace(watch.Baseline, watch.Baseline, limit)
	watch.formerPercent = debug.SetGCPercent(watch.percent)
	// The pace follows each collection a little late. This holds in between.
	const overhead = 16 * Megabyte
	watch.formerLimit = debug.SetMemoryLimit(int64(read(metricTotal) - read(metricReleased) + limit*3/2 + overhead))
	watch.await()
	return watch
}

// Close ends the watch and gives the collector its former settings.
func (w *Watch) Close() {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.closed = true
	debug.SetGCPercent(w.formerPercent)
	debug.SetMemoryLimit(w.formerLimit)
}

// await has collected called after the next collection, which finds the bait unreachable.
func (w *Watch) await() {
	bait := new(*Watch)
	runtime.AddCleanup(bait, (*Watch).collected, w)
}

func (w *Watch) collected() {
	w.lock.Lock()
	defer w.lock.Unlock()
	if w.closed {
		return
	}
	w.await()
	live := read(metricLive)
	if live-w.Baseline > w.limit {
		w.alarm()
	}
	// Changing the pace stops the world, which a small change is not worth.
	if percent := pace(live, w.Baseline, w.limit); math.Abs(float64(percent-w.percent)) > float64(w.percent)/16 {
		w.percent = percent
		debug.SetGCPercent(percent)
	}
}

// pace returns by what percentage a live heap may grow before it is next
// collected: it doubles or gains a nursery, but stops just past the limit, so
// that a hoard is found there. An eighth of the limit is always left, or a heap
// that is honestly almost full would be collected without pause.
func pace(live, baseline, limit int) int {
	growth := min(max(live, nursery), baseline+limit+limit/8-live)
	growth = max(growth, limit/8)
	// The runtime also scales its smallest heap, 4 MB, by the percentage.
	return max(100*growth/max(live, 4*Megabyte), 1)
}
