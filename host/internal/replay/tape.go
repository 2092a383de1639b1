// Package replay owns recordings: the file, and the tape through which the parts of the host note
// what timing or the outside has decided in a run, and are told the same when it is replayed.
//
// Each such part counts the places, in a frame, at which something could be decided, by calling
// [Tape.Reach]. While recording it calls [Tape.Note] when something is. In a replay [Tape.Take]
// then gives that note at the same place. So nothing is stored for the places where nothing happened.
package replay

import (
	"encoding/json"
	"fmt"
	"sync"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Topic is one source of notes: what they are about, and whose they are. The names are part of the file's format.
type Topic struct {
	What, Whose string
}

// Tape is a run that is being recorded or replayed. A nil tape is neither, and its methods do nothing.
// Any goroutine may reach, note and take, but each topic belongs to one.
type Tape struct {
	header Header
	// Exactly one of these is not nil.
	writer *writer
	reader *reader

	formers map[string]Former
	// frame counts the frames that have begun, and tick the ticks.
	frame, tick uint64

	mutex      sync.Mutex
	places     map[Topic]uint64
	caveats    []string
	difference *Difference
	// excused says that no more differences count.
	excused bool
}

// Difference is where a replay first went another way than its recording.
type Difference struct {
	// Tick counts from 1, and is the latest that had begun. Frame counts from 0, as the log's do.
	Tick  uint64 `json:"tick"`
	Frame uint64 `json:"frame"`
	What  string `json:"what"`
}

func newTape(header Header) *Tape {
	return &Tape{header: header, formers: map[string]Former{}, places: map[Topic]uint64{}}
}

// Header returns how the run began.
func (t *Tape) Header() Header {
	return t.header
}

// Recording reports whether notes are being written.
func (t *Tape) Recording() bool {
	return t != nil && t.writer != nil
}

// Replaying reports whether notes are being read.
func (t *Tape) Replaying() bool {
	return t != nil && t.reader != nil
}

// BeginFrame starts every topic's count of places again. It returns the frame's length, which in a replay is the recorded one.
func (t *Tape) BeginFrame(seconds float64) float64 {
	switch {
	case t == nil:
		return seconds
	case t.Recording():
		t.write(kindFrame, func(e *wire.Encoder) { e.Float(seconds) })
	default:
		seconds = t.reader.seconds
		t.loadFrame()
	}
	t.frame++
	clear(t.places)
	if _, cut := t.Take(signalTopic()); cut {
		t.excused = true
	}
	return seconds
}

// EndFrame says that all which the frame itself decides has been noted.
func (t *Tape) EndFrame() {
	if t.Recording() {
		t.write(kindPlayed, func(*wire.Encoder) {})
	}
}

func signalTopic() Topic { return Topic{"signal", "the host"} }

// CutShort says that the host, on its way out, has stopped waiting for a child. A replay does not check that frame.
func (t *Tape) CutShort() {
	if t.Note(signalTopic(), nil); t.Replaying() {
		t.excused = true
	}
}

// BeginTick counts a tick.
func (t *Tape) BeginTick() {
	if t != nil {
		t.tick++
	}
}

// Reach moves a topic on to its next place.
func (t *Tape) Reach(topic Topic) {
	if t != nil {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.places[topic]++
	}
}

// Note records something at the topic's present place. A place may have several notes.
func (t *Tape) Note(topic Topic, data []byte) {
	if t.Recording() {
		t.write(kindNote, func(e *wire.Encoder) {
			e.String(topic.What)
			e.String(topic.Whose)
			e.Uint(t.places[topic])
			e.String(string(data))
		})
	}
}

// Take returns, in a replay, the next note at the topic's present place. The bytes are not to be trusted.
func (t *Tape) Take(topic Topic) (data []byte, found bool) {
	if !t.Replaying() {
		return nil, false
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	text, found := t.reader.notes[topic].take(t.places[topic])
	if !found {
		return nil, false
	}
	return []byte(text), true
}

// Happens reaches a place at which something either happens or does not. A replay ignores what does now, and says what did.
func (t *Tape) Happens(topic Topic, now bool) bool {
	if t.Reach(topic); t.Replaying() {
		_, now = t.Take(topic)
	} else if now {
		t.Note(topic, nil)
	}
	return now
}

// Read reaches a place that always has a note, and returns it: what read gives, or in a replay what it gave.
// If the recording has none there, the replay has gone another way.
func (t *Tape) Read(topic Topic, read func() []byte) (data []byte, found bool) {
	if t.Reach(topic); !t.Replaying() {
		data = read()
		t.Note(topic, data)
		return data, true
	}
	if data, found = t.Take(topic); !found {
		t.Differ(fmt.Sprintf("the recording has no %s of %s here", topic.What, topic.Whose))
	}
	return data, found
}

// Check records a hash of the world at some moment, or compares it with the recorded one.
func (t *Tape) Check(moment string, hash []byte) {
	if recorded, found := t.Read(Topic{"hash", moment}, func() []byte { return hash }); found && string(recorded) != string(hash) {
		t.Differ("the world is not as it was at " + moment)
	}
}

// Differ says that a replay has gone another way. Only the first time counts.
func (t *Tape) Differ(what string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.difference == nil && !t.excused {
		t.difference = &Difference{Tick: t.tick, Frame: max(t.frame, 1) - 1, What: what}
	}
}

// Refuse says that a note is not one that a run could have made.
func (t *Tape) Refuse(topic Topic) {
	t.Differ(fmt.Sprintf("the recording's %s of %s is damaged", topic.What, topic.Whose))
}

// Difference returns nil while a replay is as the recording was.
func (t *Tape) Difference() *Difference {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.difference
}

// Progress returns how many frames and ticks have begun.
func (t *Tape) Progress() (frames, ticks uint64) {
	return t.frame, t.tick
}

// Former returns what a script was when the run began, if it was reloaded later. The path is only ever compared.
func (t *Tape) Former(path string) (former Former, reloaded bool) {
	if t != nil {
		former, reloaded = t.formers[path]
	}
	return former, reloaded
}

// Caveats returns what happened in the run that a replay may not reproduce.
func (t *Tape) Caveats() []string {
	return t.caveats
}

// NoteRare is [Tape.Note] for a struct, which is stored as JSON so that it can gain fields.
func NoteRare[Note any](t *Tape, topic Topic, note Note) {
	if t.Recording() {
		data, _ := json.Marshal(note) // Notes hold only text, flags and finite numbers.
		t.Note(topic, data)
	}
}

// TakeRare reads what [NoteRare] recorded.
func TakeRare[Note any](t *Tape, topic Topic) (_ Note, found bool) {
	data, found := t.Take(topic)
	if !found {
		return *new(Note), false
	}
	var note Note
	if json.Unmarshal(data, &note) != nil {
		t.Refuse(topic)
		return note, false
	}
	return note, true
}
