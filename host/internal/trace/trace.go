// Package trace writes what a game's processes do, and when, in Chrome's trace
// format, which Perfetto opens. Each process is a track, and all are on the host's clock.
package trace

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"
)

const (
	// Events go to the file once there are so many bytes of them, or the oldest has waited so long.
	flushBytes = 256 << 10
	flushAfter = time.Second

	header  = `{"displayTimeUnit":"ms","otherData":{"writer":"bulkhead","format":1},"traceEvents":[`
	trailer = "\n]}\n"
)

// Track is the process that a span belongs to.
type Track struct {
	PID        int
	Name, Kind string
}

// Category is a kind of span.
type Category string

// The host has frames, ticks and buckets; a plugin has phases and calls; a script group has passes and scripts.
const (
	Frame  Category = "frame"
	Tick   Category = "tick"
	Bucket Category = "bucket"
	Phase  Category = "phase"
	Call   Category = "call"
	Pass   Category = "pass"
	Script Category = "script"
)

// Span is one stretch of work. Two on one track must lie apart, or one inside the other.
type Span struct {
	Category Category
	Name     string
	Began    time.Time
	Length   time.Duration
}

// Writer streams spans to a file. It is not safe for concurrent use.
type Writer struct {
	file *os.File
	// rewrites says that the file is no pipe. It then ends in a trailer after every
	// write, which the next overwrites, so that a host that is killed leaves whole JSON.
	rewrites bool
	written  int64
	pending  []byte
	err      error

	epoch, flushed time.Time
	frame          uint64
	tracks         map[int]Track
}

// Create begins a trace, whose clock starts now.
func Create(path string) (*Writer, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return nil, err
	}
	about, err := file.Stat()
	writer := &Writer{file: file, rewrites: err == nil && about.Mode().IsRegular(), pending: []byte(header), epoch: time.Now(), tracks: map[int]Track{}}
	if writer.flush(); writer.err != nil {
		return nil, writer.Close()
	}
	return writer, nil
}

// BeginFrame gives the number that later spans carry, and writes out those that have waited.
func (w *Writer) BeginFrame(frame uint64) {
	w.frame = frame
	if time.Since(w.flushed) > flushAfter {
		w.flush()
	}
}

// Add records a span.
func (w *Writer) Add(track Track, span Span) {
	if w.tracks[track.PID] != track {
		w.announce(track)
	}
	event := append(w.pending, ",\n"+`{"ph":"X","cat":"`...)
	event = append(event, span.Category...)
	event = appendString(append(event, `","name":`...), span.Name)
	event = strconv.AppendInt(append(event, `,"pid":`...), int64(track.PID), 10)
	event = strconv.AppendInt(append(event, `,"tid":`...), int64(track.PID), 10)
	event = appendMicroseconds(append(event, `,"ts":`...), span.Began.Sub(w.epoch))
	event = appendMicroseconds(append(event, `,"dur":`...), span.Length)
	event = strconv.AppendUint(append(event, `,"args":{"frame":`...), w.frame, 10)
	w.pending = append(event, "}}"...)
	if len(w.pending) >= flushBytes {
		w.flush()
	}
}

func (w *Writer) announce(track Track) {
	if len(w.tracks) > 0 {
		w.pending = append(w.pending, ',')
	}
	const event = "\n" + `{"ph":"M","name":"%s","pid":%d,"tid":%[2]d,"args":{"name":%s}}`
	w.pending = fmt.Appendf(w.pending, event+",", "process_name", track.PID, appendString(nil, track.Name))
	w.pending = fmt.Appendf(w.pending, event, "thread_name", track.PID, appendString(nil, track.Kind))
	w.tracks[track.PID] = track
}

func (w *Writer) flush() {
	switch {
	case w.err != nil:
	case w.rewrites:
		if _, w.err = w.file.WriteAt(append(w.pending, trailer...), w.written); w.err == nil {
			w.written += int64(len(w.pending))
		} else if w.written > 0 {
			// On a full disk, what was written before stays whole: the trailer had this room.
			_, _ = w.file.WriteAt([]byte(trailer), w.written)
			_ = w.file.Truncate(w.written + int64(len(trailer)))
		}
	default:
		_, w.err = w.file.Write(w.pending)
	}
	w.pending, w.flushed = w.pending[:0], time.Now()
}

// Close finishes the file, and returns the first error that writing it met.
func (w *Writer) Close() error {
	if !w.rewrites {
		w.pending = append(w.pending, trailer...)
	}
	w.flush()
	return errors.Join(w.err, w.file.Close())
}

// appendString allocates nothing for a name that needs no escapes, as nearly all do.
func appendString(to []byte, text string) []byte {
	for _, letter := range text {
		if letter < ' ' || letter > '~' || letter == '"' || letter == '\\' {
			quoted, _ := json.Marshal(text) // Every string has an encoding.
			return append(to, quoted...)
		}
	}
	return append(append(append(to, '"'), text...), '"')
}

// appendMicroseconds keeps every nanosecond, so that rounding never pushes a span out of its parent.
func appendMicroseconds(to []byte, duration time.Duration) []byte {
	nanoseconds := max(duration.Nanoseconds(), 0)
	to = strconv.AppendInt(to, nanoseconds/1000, 10)
	return append(to, '.', byte('0'+nanoseconds/100%10), byte('0'+nanoseconds/10%10), byte('0'+nanoseconds%10))
}
