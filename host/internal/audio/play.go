package audio

import (
	"errors"
	"fmt"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/audio/mix"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// musicPriority is above what a script can give, so that effects never silence the music.
const musicPriority = 1e6

func (s *System) play(call *service.Call) ([]value.Value, error) {
	options, err := decl.Check(api.SoundOptions(), foldNames(call.Arguments.Get("options")))
	if err != nil {
		return nil, err
	}
	added, err := s.newSound(call, options)
	if err != nil {
		return nil, err
	}
	if added.track, err = s.findTrack(options.Get("track")); err != nil {
		return nil, err
	}
	if added.reach, err = readReach(options); err != nil {
		return nil, err
	}
	ending := options.Get("endBehavior").Text()
	added.voice.Pitch, added.pan, added.priority = options.Get("pitch").Number(), options.Get("pan").Number(), options.Get("priority").Number()
	added.voice.Loop = added.voice.Loop || ending == "loop"
	at := call.Arguments.Get("at")
	added.placed, added.position, added.node = !at.IsNil(), at.Vector(), at.Node()
	added.follow(s.World)
	if added.destroys = ending == "destroy" && !added.node.IsZero(); added.destroys && !call.Group.Allows(protocol.RightWorld) {
		return nil, errors.New("`endBehavior = \"destroy\"` needs \"world\" in the script group's `allow`")
	}
	if added.voice.Loop {
		added.starter = call.Arguments.Get("starter").Text()
		if added.node.IsZero() {
			added.owner = call.Arguments.Get("owner").Node()
		}
	}
	if err := s.start(added); err != nil {
		return nil, err
	}
	return number(float64(added.id))
}

// newSound reads what audio.play and audio.playMusic have in common.
func (s *System) newSound(call *service.Call, options decl.Values) (*sound, error) {
	found, err := s.find(call.Arguments.Get("clip").Text())
	if err != nil {
		return nil, err
	}
	added := &sound{
		voice: mix.Voice{File: found.file, Pitch: 1, Loop: options.Get("loop").Bool()},
		group: call.Group, length: found.seconds, volume: options.Get("volume").Number(), fade: 1,
	}
	added.fadeIn(options.Get("fade").Number())
	return added, nil
}

// foldNames puts the options that are names in lower case.
func foldNames(options value.Value) value.Value {
	for _, key := range []string{"mode", "falloff", "endBehavior"} {
		if name := options.Get(key); name.Kind() == value.KindString {
			options = options.With(key, value.String(strings.ToLower(name.Text())))
		}
	}
	return options
}

func readReach(options decl.Values) (reach, error) {
	mode := options.Get("mode").Text()
	read := reach{
		fades: mode != "flat" && mode != "2d", pans: mode == "spatial" || mode == "3d", falloff: options.Get("falloff").Text(),
		minDistance: options.Get("minDistance").Number(), maxDistance: options.Get("maxDistance").Number(),
	}
	if read.maxDistance < read.minDistance {
		return read, fmt.Errorf("`maxDistance = %g` is not accepted; it takes a number from `minDistance`, which is %g", read.maxDistance, read.minDistance)
	}
	return read, nil
}

func (s *System) findTrack(name value.Value) (int, error) {
	config := &s.Files.Config.Audio
	place := config.FindTrack(name.Text())
	if place < 0 {
		return 0, fmt.Errorf("`track = %s` is not a track%s; it takes %s, and `tracks` under [audio] in project.toml adds more",
			name, decl.DidYouMean(name.Text(), config.Tracks), strings.Join(config.Tracks, ", "))
	}
	return place, nil
}

func (s *System) playMusic(call *service.Call) ([]value.Value, error) {
	options := call.Arguments.Table("options")
	added, err := s.newSound(call, options)
	if err != nil {
		return nil, err
	}
	if current := s.lookUp(s.music); current != nil && current.voice.File == added.voice.File && current.voice.Loop == added.voice.Loop && current.group == added.group {
		current.volume, current.paused = added.volume, false
		return number(float64(current.id))
	}
	added.track, added.priority = project.TrackMusic, musicPriority
	if err := s.start(added); err != nil {
		return nil, err
	}
	s.stopMusic(options.Get("fade").Number())
	s.music = added.id
	return number(float64(added.id))
}

func (s *System) stopMusic(fade float64) {
	if current := s.lookUp(s.music); current != nil {
		current.fadeOut(fade)
	}
	s.music = 0
}

// soundsAt returns the calling group's sounds that follow a node, of one clip if it names one.
func (s *System) soundsAt(call *service.Call) ([]*sound, error) {
	name := call.Arguments.Get("clip").Text()
	if name != "" {
		var err error
		if name, err = s.Files.Find(name); err != nil {
			return nil, err
		}
	}
	var found []*sound
	node := call.Arguments.Get("node").Node()
	for _, playing := range s.sounds {
		if playing.node == node && playing.group == call.Group && (name == "" || playing.voice.File.Path == name) {
			found = append(found, playing)
		}
	}
	return found, nil
}
