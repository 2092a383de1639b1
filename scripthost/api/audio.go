package api

import (
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// SoundOptions returns the options of audio.play.
func SoundOptions() []decl.Field {
	distance := decl.Number().Within(0.001, 1e9).In("m")
	return append(playingOptions(false),
		decl.Field{Name: "pitch", Type: decl.Number().Within(0.01, 16), Default: value.Number(1), Doc: "The speed; 2 is an octave up."},
		decl.Field{Name: "pan", Type: decl.Number().Within(-1, 1), Default: value.Number(0), Doc: "From left to right."},
		decl.Field{Name: "mode", Type: decl.Enum("spatial", "3d", "distance", "flat", "2d"), Default: value.String("spatial"),
			Doc: "Whether direction and distance count, only distance, or neither."},
		decl.Field{Name: "falloff", Type: decl.Enum("inverse", "linear", "exponential"), Default: value.String("inverse"), Doc: "How it fades with distance."},
		decl.Field{Name: "minDistance", Type: distance, Default: value.Number(2), Doc: "Within this it is at full volume."},
		decl.Field{Name: "maxDistance", Type: distance, Default: value.Number(50), Doc: "Past this it is silent."},
		decl.Field{Name: "track", Type: decl.String(), Default: value.String("Master"), Doc: "Master, Music, SFX, UI or one of the project's."},
		decl.Field{Name: "endBehavior", Type: decl.Enum("stop", "destroy", "loop"), Default: value.String("stop"),
			Doc: "What happens at its end; destroy removes the node that it follows."},
		decl.Field{Name: "priority", Type: decl.Number().Within(-1000, 1000), Default: value.Number(0), Doc: "Past the voice limit, higher ones are heard first."},
	)
}

// MusicOptions returns the options of audio.playMusic.
func MusicOptions() []decl.Field {
	return playingOptions(true)
}

func playingOptions(loop bool) []decl.Field {
	return []decl.Field{
		{Name: "volume", Type: decl.Number().Within(0, 16), Default: value.Number(1), Doc: "A factor; 1 is as recorded."},
		{Name: "loop", Type: decl.Bool(), Default: value.Bool(loop), Doc: "Whether it starts again at its end."},
		{Name: "fade", Type: decl.Number().Within(0, 3600).In("s"), Default: value.Number(0), Doc: "How long it takes to fade in."},
	}
}

func audio() Area {
	clip, volume := arg("clip", String), arg("volume", Number)
	at := optional("at", VectorLike+"|number|table")
	return Area{
		Name: "audio",
		Doc:  "Sounds, music and tracks.",
		Tables: []Table{{
			Name: "audio",
			Doc:  "Plays Ogg Vorbis and WAV files, as heard from the active camera.",
			Functions: []Function{
				function("play", "Plays a sound that follows a node, or at a place given as a vector or as x, y and z; with `at` left out it is flat.",
					`audio.play("sounds/beep.wav", node, { volume = 0.5 })`, clip, at, options(SoundOptions()...)).returns("sound"),
				function("playMusic", "Plays a piece on the Music track in place of the last, unless that is the same one.",
					`audio.playMusic("sounds/beep.wav", { fade = 2 })`, clip, options(MusicOptions()...)).returns("sound"),
				function("stopMusic", "Stops the piece, at once or over some seconds.", `audio.stopMusic(1)`, optional("fade", Number)),
				function("stopAll", "Stops every sound, and the music.", `audio.stopAll()`),
				function("stopAt", "Stops the sounds that follow a node, or those of one clip.", `audio.stopAt(node)`, arg("node", Node), optional("clip", String)),
				function("isPlayingAt", "Whether a sound that follows a node is playing, or one of that clip.",
					`log(audio.isPlayingAt(node, "sounds/beep.wav"))`, arg("node", Node), optional("clip", String)).returns(Boolean),
				function("duration", "A clip's length in seconds.", `log(audio.duration("sounds/beep.wav"))`, clip).returns(Number),
				function("track", "The track with that name, in any case.", `audio.track("SFX"):setVolume(-6)`, arg("name", String)).returns("track"),
				function("setMusicVolume", "Sets the volume of the Music track, from 0 to 1.", `audio.setMusicVolume(0.5)`, volume),
				function("setSfxVolume", "Sets the volume of all but the Music track, from 0 to 1.", `audio.setSfxVolume(0.8)`, volume),
				function("musicVolume", "What `setMusicVolume` last set, or 1.", `log(audio.musicVolume())`).returns(Number),
				function("sfxVolume", "What `setSfxVolume` last set, or 1.", `log(audio.sfxVolume())`).returns(Number),
			},
		}},
		Classes: []Class{soundClass(), trackClass()},
	}
}

func soundClass() Class {
	const given = "local sound = audio.play(\"sounds/beep.wav\")\n"
	return Class{
		Name: "sound",
		Doc:  "One playing of a clip. Once it is over, its methods do nothing.",
		Methods: []Function{
			function("stop", "Ends it, at once or over some seconds.", given+`sound:stop(0.5)`, optional("fade", Number)),
			function("pause", "Holds it where it is.", given+`sound:pause()`),
			function("resume", "Goes on after `pause`.", given+`sound:resume()`),
			function("setVolume", "Sets its volume.", given+`sound:setVolume(0.5)`, arg("volume", Number)),
			function("setPitch", "Sets its speed.", given+`sound:setPitch(1.5)`, arg("pitch", Number)),
			function("setPan", "Moves it between left, -1, and right, 1.", given+`sound:setPan(-1)`, arg("pan", Number)),
			function("setTrack", "Moves it to a track.", given+`sound:setTrack("UI")`, arg("name", String)),
			function("setPosition", "Puts it at a place in the world, where it follows no node.", given+`sound:setPosition(0, 2, -5)`,
				arg("x", Number+"|"+VectorLike), optional("y", Number), optional("z", Number)),
			function("seek", "Jumps to a time in the clip.", given+`sound:seek(0.05)`, arg("seconds", Number)),
			function("isPlaying", "Whether it is neither over nor held by `pause`.", given+`log(sound:isPlaying())`).returns(Boolean),
			function("position", "How many seconds into the clip it is, or 0 once it is over.", given+`log(sound:position())`).returns(Number),
		},
	}
}

func trackClass() Class {
	const given = "local track = audio.track(\"SFX\")\n"
	return Class{
		Name: "track",
		Doc:  "Sounds that are turned up and down together. Every track passes through Master.",
		Methods: []Function{
			function("setVolume", "Sets its level in decibels, from -200 to 24.", given+`track:setVolume(-6)`, arg("decibels", Number)),
			function("setPan", "Moves it between left, -1, and right, 1.", given+`track:setPan(0.5)`, arg("pan", Number)),
			function("setMuted", "Silences it, while its sounds go on.", given+`track:setMuted(true)`, arg("muted", Boolean)),
			function("setSoloed", "While any track is soloed, only those are heard.", given+`track:setSoloed(true)`, arg("soloed", Boolean)),
		},
	}
}
