package logbook

import (
	"slices"
	"sync"
	"time"

	"github.com/rs/zerolog"
)

// What a tail holds. Past either, it forgets its older half,
// but for as many of the latest warnings and errors as fit in an eighth.
const (
	tailRows  = 10_000
	tailBytes = 8 << 20
)

// Line is a row of a tail, with when it first came.
type Line struct {
	Row
	Time time.Time
	// Serial tells a line from every other, and rises.
	Serial uint64
}

// Tail is the latest entries in the order that they came, for a window to show.
// An entry that repeats the one before it is counted. It is safe for concurrent use.
type Tail struct {
	mutex    sync.Mutex
	lines    []Line
	bytes    int
	dropped  int
	revision uint64
	// cuts counts the times that lines were forgotten.
	cuts int
}

// Tail returns the book's tail, which begins at the first call.
func (b *Book) Tail() *Tail {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.tail == nil {
		b.tail = &Tail{}
	}
	return b.tail
}

func (t *Tail) add(entry Entry, frame uint64) {
	if t == nil {
		return
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.revision++
	if last := len(t.lines) - 1; last >= 0 && t.lines[last].Entry == entry {
		t.lines[last].Count++
		return
	}
	if len(t.lines) == tailRows || t.bytes > tailBytes {
		t.forget()
	}
	t.bytes += len(entry.Message) + len(entry.Trace)
	t.lines = append(t.lines, Line{Row{entry, frame, 1}, time.Now(), t.revision})
}

func (t *Tail) forget() {
	half := (len(t.lines) + 1) / 2
	first, spared := half, 0
	for _, line := range slices.Backward(t.lines[:half]) {
		size := len(line.Message) + len(line.Trace)
		if line.Level >= zerolog.WarnLevel && half-first < len(t.lines)/8 && spared+size <= tailBytes/8 {
			first, spared = first-1, spared+size
			t.lines[first] = line
		} else {
			t.bytes, t.dropped = t.bytes-size, t.dropped+line.Count
		}
	}
	t.lines = slices.Delete(t.lines, 0, first)
	t.cuts++
}

// Clear forgets every line.
func (t *Tail) Clear() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.lines, t.bytes, t.dropped = nil, 0, 0
	t.revision++
	t.cuts++
}
