// Package audio owns a game's sounds: where each is, how far it has played and
// how loud it is. All of that follows the frames, so it is the same with and
// without an [Output], which is only told what to make heard.
package audio

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/clip"
	"github.com/bulkhead-engine/bulkhead/host/internal/audio/mix"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// maxSounds is how many sounds one script group may have playing, heard or not.
const maxSounds = 1024

// Setup is what sounds play in.
type Setup struct {
	Files *project.Project
	World *world.World
	// Output is nil for a silent game.
	Output Output
	// Destroy removes a node before the next frame's scripts.
	Destroy func(world.Node)
}

// System is the sounds of one game. The frame's goroutine drives it.
type System struct {
	Setup

	// Muted keeps the sounds from the output. They play on.
	Muted bool

	clips  map[string]*recording
	tracks []track
	// sounds is in order of id.
	sounds []*sound
	lastID uint64
	// music is the id of the sound that playMusic started.
	music                  uint64
	musicVolume, sfxVolume float64
	gamePaused             bool
	frame                  uint64

	heard []*sound
	cue   mix.Cue
	// sounding says that the last cue that the output took had voices.
	sounding bool
}

// recording is a file that has passed its checks.
type recording struct {
	file    mix.File
	seconds float64
}

// New returns a system with nothing playing.
func New(setup Setup) *System {
	tracks := make([]track, len(setup.Files.Config.Audio.Tracks))
	return &System{Setup: setup, clips: map[string]*recording{}, tracks: tracks, musicVolume: 1, sfxVolume: 1}
}

// Close ends the output.
func (s *System) Close() {
	if s.Output != nil {
		s.Output.Close()
	}
}

// IsSound reports whether a path is named as a sound file is.
func IsSound(name string) bool {
	return slices.Contains([]string{".ogg", ".oga", ".wav", ".wave"}, strings.ToLower(path.Ext(name)))
}

// Preload checks a file, and has it decoded in the background. See [System.Loading].
func (s *System) Preload(name string) error {
	found, err := s.find(name)
	if err == nil && s.Output != nil && !slices.Contains(s.cue.Preload, found.file) {
		s.cue.Preload = append(s.cue.Preload, found.file)
	}
	return err
}

// Loading reports whether any preloaded file has yet to be decoded.
func (s *System) Loading() bool {
	return s.Output != nil && (len(s.cue.Preload) > 0 || s.Output.Loading())
}

// Voices returns how many sounds were within hearing and the voice limit in the last frame.
func (s *System) Voices() int {
	return len(s.heard)
}

// Idle reports whether [System.Advance] has nothing to do.
func (s *System) Idle() bool {
	return len(s.sounds) == 0 && len(s.heard) == 0 && len(s.cue.Preload) == 0 && !s.sounding
}

// find checks a file the first time that it is asked for, and again once it has been saved.
func (s *System) find(name string) (*recording, error) {
	name, err := project.CleanPath(name)
	if err != nil {
		return nil, err
	}
	file, err := s.Files.OpenFile(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	status, err := file.Stat()
	if err != nil {
		return nil, err
	}
	version := mix.File{Path: name, Size: status.Size(), Modified: status.ModTime().UnixNano()}
	if known := s.clips[name]; known != nil && known.file == version {
		return known, nil
	}
	info, err := clip.Probe(file, status.Size())
	if err != nil {
		return nil, fmt.Errorf("the sound %q cannot be played: %w", name, err)
	}
	s.clips[name] = &recording{version, info.Seconds()}
	return s.clips[name], nil
}

// SetGamePaused holds or releases the sounds of the world. Music, the UI track and sounds that start meanwhile go on.
func (s *System) SetGamePaused(paused bool) {
	if paused == s.gamePaused {
		return
	}
	s.gamePaused = paused
	for _, playing := range s.sounds {
		playing.held = paused && playing.track != project.TrackMusic && playing.track != project.TrackUI
	}
}

// Advance plays a frame of the given length, as heard from the active camera.
func (s *System) Advance(seconds float64) {
	s.frame++
	shared := s.World.Table()
	ears := geom.Identity()
	if s.World.Alive(shared.Camera) {
		ears = shared.ShownWorld(shared.Camera.Index)
	}
	soloing := slices.ContainsFunc(s.tracks, func(each track) bool { return each.soloed })
	s.heard = s.heard[:0]
	for _, playing := range s.sounds {
		playing.follow(s.World)
		if playing.running() {
			s.weigh(playing, &ears, soloing)
			playing.advance(seconds)
			if playing.loudness > 0 {
				s.heard = append(s.heard, playing)
			}
		}
	}
	s.limitVoices()
	s.send()
	s.sounds = slices.DeleteFunc(s.sounds, func(playing *sound) bool {
		if playing.ended && playing.destroys && s.World.Alive(playing.node) {
			s.Destroy(playing.node)
		}
		return playing.ended || playing.stopped
	})
}

// limitVoices keeps the sounds of highest priority, and of those the loudest and then the newest.
func (s *System) limitVoices() {
	if limit := s.Files.Config.Audio.Voices; len(s.heard) > limit {
		slices.SortFunc(s.heard, func(a, b *sound) int {
			return cmp.Or(cmp.Compare(b.priority, a.priority), cmp.Compare(b.loudness, a.loudness), cmp.Compare(b.id, a.id))
		})
		s.heard = s.heard[:limit]
	}
}

func (s *System) send() {
	heard := s.heard
	if s.Muted {
		heard = nil
	}
	if s.Output == nil || len(heard) == 0 && len(s.cue.Preload) == 0 && !s.sounding {
		return
	}
	s.cue.Voices = s.cue.Voices[:0]
	for _, playing := range heard {
		s.cue.Voices = append(s.cue.Voices, playing.voice)
	}
	if s.Output.Send(&s.cue) {
		s.sounding, s.cue.Preload = len(heard) > 0, nil
	}
}

// start adds a sound. At the limit it takes the place of its group's oldest that does not loop.
func (s *System) start(added *sound) error {
	count, oldest := 0, -1
	for index, playing := range s.sounds {
		if playing.group != added.group {
			continue
		}
		// A script that is reloaded or restarted runs `start` again, which must not double its loops.
		if added.starter != "" && playing.starter == added.starter && playing.owner == added.owner && playing.born != s.frame {
			playing.stopped = true
		}
		if count++; oldest < 0 && (!playing.voice.Loop || playing.stopped) {
			oldest = index
		}
	}
	if count >= maxSounds {
		if oldest < 0 {
			return fmt.Errorf("%d sounds are looping, which is the limit; stop one first", maxSounds)
		}
		s.sounds = slices.Delete(s.sounds, oldest, oldest+1)
	}
	added.id, added.born = s.newID(), s.frame
	added.voice.ID = added.id
	s.sounds = append(s.sounds, added)
	return nil
}

func (s *System) newID() uint64 {
	s.lastID++
	return s.lastID
}

// lookUp returns a sound that has neither ended nor been stopped, or nil.
func (s *System) lookUp(id uint64) *sound {
	index, found := slices.BinarySearchFunc(s.sounds, id, func(playing *sound, id uint64) int { return cmp.Compare(playing.id, id) })
	if !found || s.sounds[index].stopped {
		return nil
	}
	return s.sounds[index]
}

func (s *System) seek(playing *sound, seconds float64) {
	if playing.voice.Loop {
		seconds = math.Mod(seconds, playing.length)
	}
	playing.seconds = min(seconds, playing.length)
	playing.voice.ID = s.newID()
}
