package game

import (
	"os"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/trace"
)

// tracer writes the host's own track. A nil tracer does nothing.
type tracer struct {
	writer *trace.Writer
	host   trace.Track
	// bucket is the stretch in a bucket that is going on. It has no name while the time is untimed.
	bucket trace.Span
}

// Trace has the work of every process written to a trace from now on. Call it between
// frames. The writer stays the caller's to close, after the last.
func (g *Game) Trace(writer *trace.Writer) {
	g.tracer = &tracer{writer: writer, host: trace.Track{PID: os.Getpid(), Name: "host", Kind: string(supervisor.KindHost)}}
	g.supervisor.Trace = writer
	g.meter.Entered = g.tracer.enter
}

func (t *tracer) enter(bucket timing.Bucket, name string) {
	now := time.Now()
	if t.bucket.Name != "" {
		t.bucket.Length = now.Sub(t.bucket.Began)
		t.writer.Add(t.host, t.bucket)
	}
	if bucket == timing.Untimed {
		name = ""
	}
	t.bucket = trace.Span{Category: trace.Bucket, Name: name, Began: now}
}

// begin returns what end needs. To trace a function: defer t.end(category, t.begin()).
func (t *tracer) begin() time.Time {
	if t == nil {
		return time.Time{}
	}
	return time.Now()
}

func (t *tracer) beginFrame(frame uint64) time.Time {
	if t != nil {
		t.writer.BeginFrame(frame)
	}
	return t.begin()
}

func (t *tracer) end(category trace.Category, began time.Time) {
	if t != nil {
		t.writer.Add(t.host, trace.Span{Category: category, Name: string(category), Began: began, Length: time.Since(began)})
	}
}
