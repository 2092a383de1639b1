package perf

import (
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
)

// The editor's work is the bucket EditorBucket, and the name of each part of it begins with EditorPart.
const (
	EditorBucket = "editor"
	EditorPart   = "script.editor."
)

// editorWork is what the editor has done since the last frame was recorded.
type editorWork struct {
	// bucket is Untimed in a game that has no editor.
	bucket  timing.Bucket
	between time.Duration
	parts   []timing.Cost
}

func (e *editorWork) forget() {
	e.between, e.parts = 0, e.parts[:0]
}

// EditedBetween enters time that the editor took between the end of a frame and [Profiler.Shown].
func (p *Profiler) EditedBetween(spent time.Duration) {
	p.editor.bucket = p.setup.Meter.Named(EditorBucket)
	p.editor.between += spent
}

// Edited enters a named part of the editor's work, in a frame or after it. The name follows [EditorPart].
func (p *Profiler) Edited(name string, spent time.Duration) {
	place := slices.IndexFunc(p.editor.parts, func(part timing.Cost) bool { return part.Name[len(EditorPart):] == name })
	if place < 0 {
		place = len(p.editor.parts)
		p.editor.parts = append(p.editor.parts, timing.Cost{Name: EditorPart + name})
	}
	p.editor.parts[place].Ms += timing.Milliseconds(spent)
}
