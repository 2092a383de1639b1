package replay

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"io"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

const sampleFrames = 40

// play is a run in which something happens at one place of every third frame. It returns how often that did.
func play(tape *Tape, frames int, live bool) (happened int) {
	for frame := range frames {
		tape.BeginFrame(0.01)
		tape.BeginTick()
		for place := range 4 {
			if tape.Happens(Topic{"luck", "test"}, live && frame%3 == 0 && place == 2) {
				happened += place
			}
		}
		tape.Check("the end", []byte{byte(happened)})
		tape.EndFrame()
	}
	return happened
}

func sample(t testing.TB, more func(*Tape)) []byte {
	var file bytes.Buffer
	tape, err := Record(&file, Header{Project: "Test", Seed: math.MaxUint64})
	if err != nil {
		t.Fatal(err)
	}
	tape.KeepFormer("a.lua", Former{Text: "first"})
	tape.KeepFormer("a.lua", Former{Text: "second"})
	tape.Caveat("it rained")
	play(tape, sampleFrames, true)
	if more(tape); tape.Close() != nil {
		t.Fatal(tape.Close())
	}
	return file.Bytes()
}

func TestAReplayIsToldWhatHappenedAtTheSamePlaces(t *testing.T) {
	tape, err := Open(bytes.NewReader(sample(t, func(*Tape) {})))
	if err != nil {
		t.Fatal(err)
	}
	former, _ := tape.Former("a.lua")
	if tape.Header().Seed != math.MaxUint64 || former.Text != "first" || len(tape.Caveats()) != 1 || tape.NextSeconds() != 0.01 {
		t.Errorf("got %+v, %+v and %q", tape.Header(), former, tape.Caveats())
	}
	if got := play(tape, sampleFrames, false); got != 28 || tape.Difference() != nil || !tape.Ended() {
		t.Errorf("got %d; %+v", got, tape.Difference())
	}
	if play(tape, 2, false); *tape.Difference() != (Difference{sampleFrames + 1, sampleFrames, "the recording has no hash of the end here"}) {
		t.Errorf("past the end: %+v", tape.Difference())
	}
}

func TestAFileCutAnywhereIsRefusedOrPlaysItsWholeFrames(t *testing.T) {
	file := sample(t, func(*Tape) {})
	lengths := map[uint64]bool{}
	for size := range file {
		tape, err := Open(bytes.NewReader(file[:size]))
		if err != nil {
			continue
		}
		frames, _ := tape.Frames()
		if play(tape, int(frames), false); tape.Difference() != nil {
			t.Fatalf("cut at %d: %+v", size, tape.Difference())
		}
		lengths[frames] = true
	}
	if len(lengths) < 3 {
		t.Errorf("the cuts gave only %v", lengths)
	}
}

func TestAFrameThatTheHostFailedInIsPlayedToo(t *testing.T) {
	tape, err := Open(bytes.NewReader(sample(t, func(tape *Tape) { tape.BeginFrame(0.5) })))
	if err != nil {
		t.Fatal(err)
	}
	if frames, whole := tape.Frames(); frames != sampleFrames+1 || !whole {
		t.Errorf("got %d, %t", frames, whole)
	}
}

func unpack(t testing.TB, file []byte) []byte {
	unpacked, err := gzip.NewReader(bytes.NewReader(file[len(magic)+4:]))
	if err != nil {
		t.Fatal(err)
	}
	records, _ := io.ReadAll(unpacked)
	return records
}

func pack(records []byte) []byte {
	file := bytes.NewBuffer(binary.LittleEndian.AppendUint32([]byte(magic), format))
	packed, _ := gzip.NewWriterLevel(file, gzip.NoCompression)
	_, _ = packed.Write(records)
	_ = packed.Close()
	return file.Bytes()
}

func TestWhatNoRunWroteIsRefused(t *testing.T) {
	sound := sample(t, func(*Tape) {})
	newer, flipped := bytes.Clone(sound), bytes.Clone(sound)
	newer[len(magic)]++
	flipped[len(flipped)-6]++
	for want, files := range map[string][][]byte{
		"not a recording":    {nil, []byte("name = \"Test\"\n")},
		"newer release":      {newer},
		"the limit is 16 MB": {pack(binary.AppendUvarint(nil, 1<<40))},
		"damaged": {
			flipped,
			sample(t, func(tape *Tape) { tape.BeginFrame(math.NaN()) }),
			sample(t, func(tape *Tape) { tape.BeginFrame(1e9) }),
			sample(t, func(tape *Tape) { tape.write(99, func(*wire.Encoder) {}) }),
			sample(t, func(tape *Tape) {
				for index := range maxTopics {
					tape.Note(Topic{What: strconv.Itoa(index)}, nil)
				}
			}),
		},
	} {
		for index, file := range files {
			if _, err := Open(bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("file %d of %q: %v", index, want, err)
			}
		}
	}
}

// FuzzOpen works below the compression, whose sum would stop nearly every change.
func FuzzOpen(f *testing.F) {
	f.Add(unpack(f, sample(f, func(tape *Tape) { NoteRare(tape, Topic{"luck", "test"}, Former{Missing: true}) })))
	f.Fuzz(func(t *testing.T, records []byte) {
		tape, err := Open(bytes.NewReader(pack(records)))
		if err != nil {
			return
		}
		for frames, _ := tape.Frames(); frames > 0; frames-- {
			if seconds := tape.NextSeconds(); !(seconds >= 0 && seconds <= longestFrame) {
				t.Fatalf("a frame of %v s", seconds)
			}
			play(tape, 1, false)
			TakeRare[Former](tape, Topic{"luck", "test"})
		}
	})
}
