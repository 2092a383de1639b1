package replay

import (
	"fmt"
	"io"
	"os"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// reader is the half of a tape that replays. It holds the notes of one frame.
type reader struct {
	records *records
	// notes holds each topic's, each as its place and its bytes.
	notes map[Topic]*queue
	// seconds is the length of the frame after the present one.
	seconds float64
	// frames is how many can be played, and whole says that the run was recorded to its end.
	frames uint64
	whole  bool
}

// queue is one topic's notes. It keeps them packed, so that they take no more memory than they took in the file.
type queue struct {
	packed wire.Encoder
	rest   wire.Decoder
	left   int
	// place is the next note's, once opened is set.
	place  uint64
	opened bool
}

// Open checks a recording from end to end, which may be hostile, and returns a tape at its start.
// One that was cut short opens with the frames that are whole. The file must stay open while the tape is used.
func Open(file io.ReadSeeker) (*Tape, error) {
	survey, err := begin(file)
	if err == nil {
		err = survey.survey()
	}
	if err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	if err != nil {
		return nil, err
	}
	tape, err := begin(file)
	if err != nil {
		return nil, err
	}
	tape.formers, tape.caveats = survey.formers, survey.caveats
	tape.reader.frames, tape.reader.whole = survey.reader.frames, survey.reader.whole
	tape.loadFrame()
	return tape, nil
}

func begin(file io.Reader) (*Tape, error) {
	opened, err := openRecords(file)
	if err != nil {
		return nil, err
	}
	header, err := opened.header()
	tape := newTape(header)
	tape.reader = &reader{records: opened, notes: map[Topic]*queue{}}
	return tape, err
}

// survey counts the frames, and gathers what holds for the whole run.
func (t *Tape) survey() error {
	r := t.reader
	var begun, frameBytes, formerBytes uint64
	topics := map[Topic]bool{}
	for {
		kind, body, err := r.records.next(MaxFrameBytes)
		if isCut(err) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%w after frame %d: %w", errDamaged, r.frames, err)
		}
		switch kind {
		case kindFrame:
			if seconds := body.Float(); !(seconds >= 0 && seconds <= longestFrame) {
				body.Fail()
			}
			begun, frameBytes = begun+1, 0
			clear(topics)
		case kindPlayed:
			r.frames = begun
		case kindNote:
			topic, _, _ := readNote(&body)
			topics[topic] = true
			frameBytes += uint64(len(r.records.body))
		case kindFormer:
			path := body.String()
			t.formers[path] = Former{Text: body.String(), Missing: body.Bool()}
			formerBytes += uint64(len(r.records.body))
		case kindCaveat:
			t.addCaveat(body.String())
		case kindEnd:
			// A host that failed in a frame has that frame played too, since it is the one in question.
			r.frames, r.whole = begun, true
			// Reading on has gzip check its sum.
			if _, err := r.records.from.ReadByte(); isCut(err) {
				return nil
			}
			body.Fail()
		default:
			body.Fail()
		}
		if body.Finish() != nil || frameBytes > MaxFrameBytes || formerBytes > maxFormerBytes || max(len(topics), len(t.formers)) > maxTopics {
			return fmt.Errorf("%w after frame %d", errDamaged, r.frames)
		}
	}
}

func readNote(body *wire.Decoder) (topic Topic, place uint64, data string) {
	return Topic{body.String(), body.String()}, body.Uint(), body.String()
}

// loadFrame reads the notes up to the start of the next frame. It keeps the limits again, as the file may have changed.
func (t *Tape) loadFrame() {
	r := t.reader
	clear(r.notes)
	r.seconds = 0
	for size := 0; size <= MaxFrameBytes && len(r.notes) <= maxTopics; {
		kind, body, err := r.records.next(MaxFrameBytes)
		if err != nil {
			return
		}
		if kind == kindFrame {
			if seconds := body.Float(); seconds >= 0 && seconds <= longestFrame {
				r.seconds = seconds
			}
			return
		}
		if kind == kindNote {
			size += len(r.records.body)
			r.add(readNote(&body))
		}
	}
}

func (r *reader) add(topic Topic, place uint64, data string) {
	notes := r.notes[topic]
	if notes == nil {
		notes = &queue{}
		r.notes[topic] = notes
	}
	notes.packed.Uint(place)
	notes.packed.String(data)
	notes.left++
}

// take returns the next note if it is at the place. It drops those that have been passed.
func (q *queue) take(place uint64) (data string, found bool) {
	if q == nil {
		return "", false
	}
	if !q.opened {
		q.rest, q.opened = wire.NewDecoder(q.packed.Bytes()), true
		q.place = q.rest.Uint()
	}
	for !found && q.left > 0 && q.place <= place {
		data, found = q.rest.String(), q.place == place
		q.place = q.rest.Uint()
		q.left--
	}
	return data, found
}

// Frames returns how many frames a replay has, and whether the recording reaches the end of its run.
func (t *Tape) Frames() (frames uint64, whole bool) {
	return t.reader.frames, t.reader.whole
}

// Ended reports whether a replay has played its last frame, or has gone another way than the recording.
func (t *Tape) Ended() bool {
	return t.Replaying() && (t.frame >= t.reader.frames || t.Difference() != nil)
}

// NextSeconds returns the length of a replay's next frame.
func (t *Tape) NextSeconds() float64 {
	return t.reader.seconds
}

// IsRecording reports whether a file begins as a recording does.
func IsRecording(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	var start [len(magic)]byte
	_, err = io.ReadFull(file, start[:])
	return err == nil && string(start[:]) == magic
}
