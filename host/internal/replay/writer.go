package replay

import (
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// flushAfter is the most of a run that is lost when the host is killed.
const flushAfter = 100 * time.Millisecond

// writer is the half of a tape that records. The tape's mutex guards it.
type writer struct {
	packed  *gzip.Writer
	encoder wire.Encoder
	length  []byte
	// flusher is nil while all that was written is in the file.
	flusher *time.Timer
	// frameBytes counts the present frame's notes, and formerBytes all former texts.
	frameBytes, formerBytes int
	// err is the first failure, after which nothing is written.
	err    error
	closed bool
}

// Record returns a tape that writes a run to a file as it goes. End it with [Tape.Close].
func Record(file io.Writer, header Header) (*Tape, error) {
	text, err := json.Marshal(header)
	if err != nil {
		return nil, err
	}
	if len(text) >= maxHeaderBytes-16 {
		return nil, fmt.Errorf("the names of the project's files are past the limit of %d MB", maxHeaderBytes>>20)
	}
	if _, err := file.Write(binary.LittleEndian.AppendUint32([]byte(magic), format)); err != nil {
		return nil, err
	}
	tape := newTape(header)
	tape.writer = &writer{packed: gzip.NewWriter(file)}
	tape.write(kindHeader, func(e *wire.Encoder) { e.String(string(text)) })
	return tape, tape.flush()
}

func (t *Tape) write(kind wire.Kind, fill func(*wire.Encoder)) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	w := t.writer
	if w.err != nil || w.closed {
		return
	}
	fill(w.encoder.Begin(kind))
	record := w.encoder.Bytes()
	switch kind {
	case kindFrame:
		w.frameBytes = 0
	case kindNote:
		w.frameBytes += len(record)
	case kindFormer:
		w.formerBytes += len(record)
	}
	if w.frameBytes > MaxFrameBytes || w.formerBytes > maxFormerBytes {
		// What has been written so far stays readable.
		w.err = errors.Join(w.packed.Flush(), fmt.Errorf("it passed the limit of %d MB in a frame, or %d MB of reloaded scripts", MaxFrameBytes>>20, maxFormerBytes>>20))
		return
	}
	w.length = binary.AppendUvarint(w.length[:0], uint64(len(record)))
	if _, w.err = w.packed.Write(w.length); w.err == nil {
		_, w.err = w.packed.Write(record)
	}
	if w.flusher == nil {
		w.flusher = time.AfterFunc(flushAfter, func() { _ = t.flush() }) // Close reports the failure.
	}
}

func (t *Tape) flush() error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	w := t.writer
	if w.flusher = nil; w.err == nil && !w.closed {
		w.err = w.packed.Flush()
	}
	return w.err
}

// KeepFormer records what a script was before a hot reload. Only the first for each path counts.
func (t *Tape) KeepFormer(path string, former Former) {
	if _, kept := t.Former(path); !t.Recording() || kept {
		return
	}
	t.formers[path] = Former{}
	t.write(kindFormer, func(e *wire.Encoder) {
		e.String(path)
		e.String(former.Text)
		e.Bool(former.Missing)
	})
}

// Caveat records that something has happened which a replay may not reproduce.
func (t *Tape) Caveat(words string) {
	if t.Recording() && t.addCaveat(words) {
		t.write(kindCaveat, func(e *wire.Encoder) { e.String(words) })
	}
}

func (t *Tape) addCaveat(words string) bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	words = words[:min(len(words), maxCaveatBytes)]
	if len(t.caveats) == maxCaveats || slices.Contains(t.caveats, words) {
		return false
	}
	t.caveats = append(t.caveats, words)
	return true
}

// Close ends a recording, and returns the first failure to write it. It does not close the file.
func (t *Tape) Close() error {
	if !t.Recording() {
		return nil
	}
	t.write(kindEnd, func(*wire.Encoder) {})
	t.mutex.Lock()
	defer t.mutex.Unlock()
	w := t.writer
	if w.err == nil && !w.closed {
		w.err = w.packed.Close()
	}
	w.closed = true
	return w.err
}
