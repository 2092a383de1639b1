// Package mix turns the cues that the host sends into a stream of stereo frames.
// It decodes on goroutines of its own, so mixing never waits for a file.
package mix

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/clip"
)

// Rate is the frames a second of the mix.
const Rate = 48_000

const (
	// maxVoices bounds the cues' voices together with those that are playing out.
	maxVoices = 512
	// release is the share of the way back to full level that the limiter goes in a frame: about 0.2 s in all.
	release = 1e-4
)

// The first bytes of the lines that the speaker writes to the host.
const (
	// SaysLoaded answers one entry of [Cue.Preload].
	SaysLoaded = 'L'
	// SaysError is followed by what is wrong with a file.
	SaysError = 'E'
	// SaysNoDevice is the speaker's last line.
	SaysNoDevice = 'D'
)

// File names one version of a sound file.
type File struct {
	Path           string
	Size, Modified int64
}

// Cue is all that is to be heard from now on. A voice that it leaves out is
// faded out, unless it was last seen Ending. So a cue can be lost without harm.
type Cue struct {
	Voices  []Voice
	Preload []File
}

// Voice is one sound that is heard.
type Voice struct {
	// ID changes with a seek.
	ID   uint64
	File File
	// Seconds is where to begin, if the voice is new.
	Seconds float64
	Gain    clip.Frame
	Pitch   float64
	Loop    bool
	// Mono folds the two channels together before Gain.
	Mono bool
	// Ending says that the game's clock has reached the end, and what is left is to play out.
	Ending bool
}

// Opener opens a file for decoding. It is called on several goroutines at once.
type Opener func(path string) (clip.Decoder, clip.Info, error)

// Mixer plays cues. One goroutine drives it.
type Mixer struct {
	library *library
	players []*player
	// level is the limiter's gain.
	level float32
}

// New returns a silent mixer. failed and loaded are called on any goroutine.
func New(open Opener, failed func(path string, err error), loaded func()) *Mixer {
	return &Mixer{library: newLibrary(open, failed, loaded), level: 1}
}

// Follow starts, changes and stops voices to match a cue.
func (m *Mixer) Follow(cue *Cue) {
	for _, file := range cue.Preload {
		m.library.preload(file)
	}
	for _, playing := range m.players {
		playing.wanted = playing.wanted && playing.Ending
	}
	for _, voice := range cue.Voices {
		index := slices.IndexFunc(m.players, func(playing *player) bool { return playing.ID == voice.ID })
		switch {
		case index >= 0:
			m.players[index].Voice, m.players[index].wanted = voice, true
		case len(m.players) < maxVoices:
			m.players = append(m.players, newPlayer(voice, m.library))
		}
	}
}

// Mix fills a block with what comes next. Gains glide to their new values across it.
func (m *Mixer) Mix(block []clip.Frame) {
	clear(block)
	m.players = slices.DeleteFunc(m.players, func(playing *player) bool {
		playing.addTo(block)
		over := !playing.wanted || playing.Ending && playing.finished()
		if over {
			playing.source.close()
		}
		return over
	})
	// The limiter turns a loud mix down, where clipping would make it crackle.
	for index := range block {
		frame := &block[index]
		peak := float32(max(math.Abs(float64(frame[0])), math.Abs(float64(frame[1]))))
		m.level = min(m.level+(1-m.level)*release, 1/max(peak, 1))
		frame[0] *= m.level
		frame[1] *= m.level
	}
}
