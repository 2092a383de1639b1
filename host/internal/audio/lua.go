package audio

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/service"
	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// mixingRight is what a script group needs to change what is heard of other groups' sounds.
const mixingRight = protocol.RightScene

type runner = func(call *service.Call) ([]value.Value, error)

// Table returns the host's half of Lua's `audio`, which package api declares.
func (s *System) Table() service.Table {
	return service.Table{Name: "audio", Internal: true, Functions: slices.Concat(s.tableFunctions(), s.soundMethods(), s.trackMethods())}
}

func declare(name, right string, run runner, params ...decl.Field) service.Function {
	return service.Function{Right: right, Run: run, Function: decl.Function{
		Name: name, Params: params, Results: []decl.Field{{Name: "result", Type: decl.Data(), Optional: true}},
	}}
}

func number(result float64) ([]value.Value, error) {
	return []value.Value{value.Number(result)}, nil
}

func flag(result bool) ([]value.Value, error) {
	return []value.Value{value.Bool(result)}, nil
}

// option returns the declaration of one of audio.play's options.
func option(name string) decl.Field {
	options := api.SoundOptions()
	return options[slices.IndexFunc(options, func(field decl.Field) bool { return field.Name == name })]
}

func (s *System) tableFunctions() []service.Function {
	file, node := service.Required("clip", decl.Path()), service.Required("node", decl.Node())
	setVolume := func(name string, volume *float64) service.Function {
		return declare(name, mixingRight, func(call *service.Call) ([]value.Value, error) {
			*volume = call.Arguments.Get("volume").Number()
			return nil, nil
		}, service.Required("volume", decl.Number().Within(0, 1)))
	}
	return []service.Function{
		declare("audio.play", "", s.play, file, service.Optional("at", decl.OneOf(decl.Node(), decl.Vector())), service.Optional("options", decl.Data()),
			service.Optional("owner", decl.Node()), service.Optional("starter", decl.String())),
		declare("audio.playMusic", mixingRight, s.playMusic, file, service.Optional("options", decl.TableOf(api.MusicOptions()...))),
		declare("audio.stopMusic", mixingRight, func(call *service.Call) ([]value.Value, error) {
			s.stopMusic(call.Arguments.Get("fade").Number())
			return nil, nil
		}, option("fade")),
		declare("audio.stopAll", "", func(call *service.Call) ([]value.Value, error) {
			for _, playing := range s.sounds {
				playing.stopped = playing.stopped || playing.group == call.Group || call.Group.Allows(mixingRight)
			}
			return nil, nil
		}),
		declare("audio.stopAt", "", func(call *service.Call) ([]value.Value, error) {
			found, err := s.soundsAt(call)
			for _, playing := range found {
				playing.stopped = true
			}
			return nil, err
		}, node, service.Optional("clip", decl.Path())),
		declare("audio.isPlayingAt", "", func(call *service.Call) ([]value.Value, error) {
			found, err := s.soundsAt(call)
			return []value.Value{value.Bool(slices.ContainsFunc(found, (*sound).isPlaying))}, err
		}, node, service.Optional("clip", decl.Path())),
		declare("audio.duration", "", func(call *service.Call) ([]value.Value, error) {
			found, err := s.find(call.Arguments.Get("clip").Text())
			if err != nil {
				return nil, err
			}
			return number(found.seconds)
		}, file),
		declare("audio.track", "", func(call *service.Call) ([]value.Value, error) {
			place, err := s.findTrack(call.Arguments.Get("name"))
			return []value.Value{value.Number(float64(place))}, err
		}, service.Required("name", decl.String())),
		setVolume("audio.setMusicVolume", &s.musicVolume),
		setVolume("audio.setSfxVolume", &s.sfxVolume),
		declare("audio.musicVolume", "", func(*service.Call) ([]value.Value, error) { return number(s.musicVolume) }),
		declare("audio.sfxVolume", "", func(*service.Call) ([]value.Value, error) { return number(s.sfxVolume) }),
	}
}

func (s *sound) isPlaying() bool {
	return !s.paused && !s.stopped
}

// handled returns the sound that a method is called on. One that is over gives a stand-in, which nothing hears.
func (s *System) handled(call *service.Call) *sound {
	if playing := s.lookUp(uint64(call.Arguments.Get("self").Number())); playing != nil && playing.group == call.Group {
		return playing
	}
	return &sound{stopped: true}
}

func (s *System) soundMethods() []service.Function {
	self := service.Required("self", decl.Integer().Within(0, 1<<53))
	change := func(name string, apply func(playing *sound, to value.Value), params ...decl.Field) service.Function {
		return declare("sound:"+name, "", func(call *service.Call) ([]value.Value, error) {
			var to value.Value
			if len(params) > 0 {
				to = call.Arguments.Get(params[0].Name)
			}
			apply(s.handled(call), to)
			return nil, nil
		}, append([]decl.Field{self}, params...)...)
	}
	asOption := func(name string) decl.Field { return service.Required(name, option(name).Type) }
	return []service.Function{
		change("stop", func(playing *sound, fade value.Value) { playing.fadeOut(fade.Number()) }, option("fade")),
		change("pause", func(playing *sound, _ value.Value) { playing.paused = true }),
		change("resume", func(playing *sound, _ value.Value) { playing.paused = false }),
		change("setVolume", func(playing *sound, to value.Value) { playing.volume = to.Number() }, asOption("volume")),
		change("setPitch", func(playing *sound, to value.Value) { playing.voice.Pitch = to.Number() }, asOption("pitch")),
		change("setPan", func(playing *sound, to value.Value) { playing.pan = to.Number() }, asOption("pan")),
		change("setPosition", func(playing *sound, to value.Value) {
			if playing.voice.Loop && !playing.node.IsZero() {
				playing.owner = playing.node
			}
			playing.placed, playing.position, playing.node = true, to.Vector(), value.Node{}
		}, service.Required("position", decl.Vector())),
		change("seek", func(playing *sound, to value.Value) { s.seek(playing, to.Number()) }, service.Required("seconds", decl.Number().Within(0, 1e9))),
		declare("sound:setTrack", "", func(call *service.Call) ([]value.Value, error) {
			place, err := s.findTrack(call.Arguments.Get("name"))
			if err == nil {
				s.handled(call).track = place
			}
			return nil, err
		}, self, service.Required("name", decl.String())),
		declare("sound:isPlaying", "", func(call *service.Call) ([]value.Value, error) { return flag(s.handled(call).isPlaying()) }, self),
		declare("sound:position", "", func(call *service.Call) ([]value.Value, error) { return number(s.handled(call).seconds) }, self),
	}
}

func (s *System) trackMethods() []service.Function {
	self := service.Required("self", decl.Integer().Within(0, float64(len(s.tracks)-1)))
	change := func(name string, setting decl.Field, apply func(changed *track, to value.Value)) service.Function {
		return declare("track:"+name, mixingRight, func(call *service.Call) ([]value.Value, error) {
			apply(&s.tracks[call.Arguments.Get("self").Int()], call.Arguments.Get(setting.Name))
			return nil, nil
		}, self, setting)
	}
	return []service.Function{
		change("setVolume", service.Required("decibels", decl.Number().Within(-200, 24)), func(changed *track, to value.Value) { changed.decibels = to.Number() }),
		change("setPan", service.Required("pan", option("pan").Type), func(changed *track, to value.Value) { changed.pan = to.Number() }),
		change("setMuted", service.Required("muted", decl.Bool()), func(changed *track, to value.Value) { changed.muted = to.Bool() }),
		change("setSoloed", service.Required("soloed", decl.Bool()), func(changed *track, to value.Value) { changed.soloed = to.Bool() }),
	}
}
