package audio

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/mix"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// studio is a system whose listener is at the origin, and the output that takes its cues.
type studio struct {
	t      *testing.T
	system *System
	last   mix.Cue
}

func (s *studio) Send(cue *mix.Cue) bool {
	s.last = mix.Cue{Voices: append(s.last.Voices[:0], cue.Voices...), Preload: cue.Preload}
	return true
}

func (*studio) Loading() bool { return false }
func (*studio) Close()        {}

func newStudio(t *testing.T) *studio {
	folder := t.TempDir()
	// One second of 8-bit samples.
	wave := "RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\xe8\x03\x00\x00\xe8\x03\x00\x00\x01\x00\x08\x00data\xe8\x03\x00\x00" + strings.Repeat("a", 1000)
	config := "name = 'Studio'\nentry_scene = 'main.scene.json'\n[audio]\nvoices = 3"
	written := errors.Join(os.WriteFile(filepath.Join(folder, "a.wav"), []byte(wave), 0o666), os.WriteFile(filepath.Join(folder, "project.toml"), []byte(config), 0o666))
	files, opened := project.Open(folder)
	nodes, made := world.New()
	if err := errors.Join(written, opened, made); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { nodes.Close(); _ = files.Close() })
	s := &studio{t: t}
	s.system = New(Setup{Files: files, World: nodes, Output: s})
	return s
}

func (s *studio) call(name string, arguments ...value.Value) value.Value {
	s.t.Helper()
	functions := s.system.Table().Functions
	function := functions[slices.IndexFunc(functions, func(each service.Function) bool { return each.Name == name })]
	checked, err := function.Bind(arguments)
	if err != nil {
		s.t.Fatal(err)
	}
	results, err := function.Run(&service.Call{Group: &s.system.Files.Config.Groups[0], Arguments: checked})
	if err != nil {
		s.t.Fatal(err)
	}
	return append(results, value.Value{})[0]
}

func (s *studio) play(at value.Value, options ...value.Entry) value.Value {
	return s.call("audio.play", value.String("a.wav"), at, value.Table(options...))
}

// hear takes a frame, and compares the left and right gain of each voice in turn.
func (s *studio) hear(want ...float64) {
	s.t.Helper()
	s.system.Advance(0.01)
	var got []float64
	for _, voice := range s.last.Voices {
		got = append(got, float64(voice.Gain[0]), float64(voice.Gain[1]))
	}
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-3 }) {
		s.t.Errorf("heard %v, want %v", got, want)
	}
}

func text(name, held string) value.Entry           { return value.Named(name, value.String(held)) }
func amount(name string, held float64) value.Entry { return value.Named(name, value.Number(held)) }

func TestGainFollowsTheFalloffAndEasesOut(t *testing.T) {
	for falloff, gains := range map[string][4]float64{
		"Inverse": {1, 0.25, 0.5 * 2 / 45.2, 0}, "linear": {1, 42.0 / 48, 0.05, 0}, "exponential": {1, 0.0625, 0.001, 0},
	} {
		for index, distance := range []float64{2, 8, 45.2, 50} {
			s := newStudio(t)
			s.play(value.Vector(geom.V(0, 0, -distance)), text("falloff", falloff))
			if gain := gains[index]; gain > 0 {
				s.hear(gain, gain)
			} else {
				s.hear()
			}
		}
	}
}

func TestModesDifferInWhatCounts(t *testing.T) {
	s := newStudio(t)
	for _, mode := range []string{"3D", "distance", "flat"} {
		s.play(value.Vector(geom.V(4, 0, 0)), text("mode", mode))
	}
	s.hear(0.078, 0.5, 0.5, 0.5, 1, 1)
}

func TestAMutedGamePlaysOnUnheard(t *testing.T) {
	s := newStudio(t)
	s.play(value.Value{})
	s.hear(1, 1)
	s.system.Muted = true
	s.hear()
	s.system.Muted = false
	s.hear(1, 1)
}

func TestTracksAndVolumesMultiply(t *testing.T) {
	s := newStudio(t)
	master, effects := s.call("audio.track", value.String("master")), s.call("audio.track", value.String("sfx"))
	s.play(value.Value{}, text("track", "SFX"), amount("volume", 0.5))
	s.call("audio.playMusic", value.String("a.wav"))
	s.call("track:setVolume", master, value.Number(-20))
	s.call("track:setPan", effects, value.Number(-1))
	s.call("audio.setMusicVolume", value.Number(0.3))
	s.call("audio.setSfxVolume", value.Number(0.8))
	s.hear(0.04, 0, 0.03, 0.03)
	s.call("track:setSoloed", effects, value.Bool(true))
	s.hear(0.04, 0)
	s.call("track:setMuted", master, value.Bool(true))
	s.hear()
}

func TestPastTheVoiceLimitTheQuietestWaitUnheard(t *testing.T) {
	s := newStudio(t)
	s.play(value.Value{}, amount("volume", 0.1), amount("priority", 1))
	s.play(value.Value{}, amount("volume", 0.2))
	s.play(value.Value{}, amount("volume", 0.3))
	loudest := s.play(value.Value{}, amount("volume", 0.4))
	s.hear(0.1, 0.1, 0.4, 0.4, 0.3, 0.3)
	s.call("sound:stop", loudest)
	s.hear(0.1, 0.1, 0.2, 0.2, 0.3, 0.3)
	if seconds := s.last.Voices[1].Seconds; seconds != 0.01 {
		t.Errorf("it came back at %v s", seconds)
	}
	if count := testing.AllocsPerRun(10, func() { s.system.Advance(0.01) }); count > 0 {
		t.Errorf("%v allocations in a frame", count)
	}
}

func TestMusicFadesIntoItsSuccessor(t *testing.T) {
	s := newStudio(t)
	first := s.call("audio.playMusic", value.String("a.wav"))
	if again := s.call("audio.playMusic", value.String("./a.wav")); !again.Equal(first) {
		t.Error("the same piece began again")
	}
	s.call("audio.playMusic", value.String("a.wav"), value.Table(amount("fade", 0.04), value.Named("loop", value.Bool(false))))
	s.hear(1, 1)
	s.hear(0.75, 0.75, 0.25, 0.25)
	s.system.Advance(0.03)
	s.hear(1, 1)
}

func TestALoopFromStartIsNotDoubledByAReload(t *testing.T) {
	s := newStudio(t)
	for range 2 {
		for range 2 {
			s.call("audio.play", value.String("a.wav"), value.Value{}, value.Table(text("endBehavior", "Loop")), value.Value{}, value.String("hum.lua"))
		}
		s.hear(1, 1, 1, 1)
	}
}

func TestPreloadingAsksTheOutputOnce(t *testing.T) {
	s := newStudio(t)
	if err := errors.Join(s.system.Preload("a.wav"), s.system.Preload("a.wav")); err != nil || !s.system.Loading() {
		t.Fatal("it is not loading:", err)
	}
	s.hear()
	if len(s.last.Preload) != 1 || s.system.Loading() || !s.system.Idle() {
		t.Errorf("the cue was %+v", s.last)
	}
	if err := s.system.Preload("project.toml"); err == nil {
		t.Error("a file that is no sound was taken")
	}
}
