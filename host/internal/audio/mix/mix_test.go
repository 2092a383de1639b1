package mix

import (
	"errors"
	"io"
	"math"
	"runtime"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/clip"
)

// ramp is a clip whose left channel rises from 0 to 1, and whose right is always a half.
type ramp struct{ next, frames int64 }

func (r *ramp) Read(into []clip.Frame) (int, error) {
	if r.next >= r.frames {
		return 0, io.EOF
	}
	into[0] = clip.Frame{float32(r.next) / float32(r.frames), 0.5}
	r.next++
	return 1, nil
}

func (r *ramp) MoveTo(frame int64) error {
	r.next = frame
	return nil
}

func (*ramp) Close() {}

// started returns a mixer that has decoded ramps of some frames, at half its own rate, and is about to play them.
func started(t *testing.T, frames int64, voices ...Voice) *Mixer {
	mixer := New(func(string) (clip.Decoder, clip.Info, error) {
		return &ramp{frames: frames}, clip.Info{Rate: Rate / 2, Frames: frames}, nil
	}, func(_ string, err error) { t.Error(err) }, func() {})
	mixer.Follow(&Cue{Voices: voices})
	for _, playing := range mixer.players {
		for !playing.source.ready() || len(playing.source.chunks) < cap(playing.source.chunks) {
			runtime.Gosched()
		}
		t.Cleanup(func() { mixer.Follow(&Cue{}); mixed(mixer, 1) })
	}
	return mixer
}

func mixed(mixer *Mixer, frames int) []clip.Frame {
	block := make([]clip.Frame, frames)
	mixer.Mix(block)
	return block
}

func near(t *testing.T, got clip.Frame, left, right float64) {
	t.Helper()
	if math.Abs(float64(got[0])-left)+math.Abs(float64(got[1])-right) > 1e-4 {
		t.Errorf("got %v, want %v and %v", got, left, right)
	}
}

func TestAVoiceIsResampledByItsRateAndPitch(t *testing.T) {
	near(t, mixed(started(t, 100, Voice{Gain: clip.Frame{1, 0.5}, Pitch: 1}), 300)[51], 0.255, 0.25)
	near(t, mixed(started(t, 100, Voice{Gain: clip.Frame{1, 1}, Pitch: 3}), 300)[50], 0.75, 0.5)
	near(t, mixed(started(t, 100, Voice{Gain: clip.Frame{1, 0}, Pitch: 1, Mono: true}), 300)[20], 0.3, 0)
}

func TestOnlyALoopStartsAgain(t *testing.T) {
	near(t, mixed(started(t, 100, Voice{Gain: clip.Frame{1, 1}, Pitch: 1}), 300)[240], 0, 0)
	near(t, mixed(started(t, 100, Voice{Gain: clip.Frame{0.5, 1}, Pitch: 1, Loop: true}), 300)[240], 0.1, 0.5)
}

func TestALongClipIsStreamedFromItsPlaceAndLoopsWithNoGap(t *testing.T) {
	const frames = 30 * Rate / 2
	mixer := started(t, frames, Voice{Gain: clip.Frame{1, 1}, Pitch: 2, Loop: true, Seconds: 29.5})
	if kept := mixer.players[0].source.entry.frames; kept != nil {
		t.Errorf("%d frames were kept", len(kept))
	}
	mixed(mixer, 100)
	block := mixed(mixer, Rate/2)
	near(t, block[Rate/4-101], 1, 0.5)
	near(t, block[Rate/4-100], 0, 0.5)
}

func TestAVoiceThatIsLeftOutFadesUnlessItWasEnding(t *testing.T) {
	for ending, want := range map[bool]float64{false: 0, true: 1} {
		mixer := started(t, 100, Voice{Gain: clip.Frame{0, 1}, Pitch: 1, Ending: ending})
		mixer.Follow(&Cue{})
		near(t, mixed(mixer, 100)[49], 0, 0.25+want/4)
		near(t, mixed(mixer, 200)[10], 0, want/2)
		if len(mixer.players) > 0 {
			t.Error("the voice was kept")
		}
	}
}

func TestALoudMixIsTurnedDownAndAllocatesNothing(t *testing.T) {
	mixer := started(t, 100, Voice{Gain: clip.Frame{0, 8}, Pitch: 1, Loop: true}, Voice{ID: 1, Gain: clip.Frame{0, 8}, Pitch: 1, Loop: true})
	block := mixed(mixer, 512)
	near(t, block[100], 0, 1)
	if count := testing.AllocsPerRun(10, func() { mixer.Mix(block) }); count > 0 {
		t.Errorf("%v allocations", count)
	}
}

func TestPreloadingABadFileTellsOfItAndThenAnswers(t *testing.T) {
	said := make(chan string, 2)
	mixer := New(func(string) (clip.Decoder, clip.Info, error) { return nil, clip.Info{}, errors.New(" is torn") },
		func(path string, err error) { said <- path + err.Error() }, func() { said <- "loaded" })
	mixer.Follow(&Cue{Preload: []File{{Path: "a.ogg"}}})
	if first, second := <-said, <-said; first != "a.ogg is torn" || second != "loaded" {
		t.Errorf("heard %q and %q", first, second)
	}
}
