package bind

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/handle"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// audioHandle is a sound or a track as Lua holds it: the number by which the host knows it.
type audioHandle struct {
	object.Header
	id float64
}

func (b *Bindings) bindAudio() {
	sounds, tracks := object.NewClass("sound", "userdata"), object.NewClass("track", "userdata")
	made := func(class *object.Class, arguments func(call call) []value.Value) func(call) int {
		return func(call call) int {
			return call.result(audioHandle{class.Header(), call.askHost(arguments(call)...)[0].Number()})
		}
	}
	plain := func(call call) []value.Value { return call.plainArguments() }
	b.function("audio.play", made(sounds, playArguments))
	b.function("audio.playMusic", made(sounds, plain))
	b.function("audio.track", made(tracks, plain))
	for name := range strings.FieldsSeq("stopMusic stopAll stopAt isPlayingAt duration setMusicVolume setSfxVolume musicVolume sfxVolume") {
		b.function("audio."+name, forward)
	}
	method := func(call call) int { return call.plainResults(call.askHost(call.plainArguments(audioID(call))...)) }
	for name := range strings.FieldsSeq("stop pause resume setVolume setPitch setPan setTrack seek isPlaying position") {
		b.method(sounds, name, method)
	}
	for name := range strings.FieldsSeq("setVolume setPan setMuted setSoloed") {
		b.method(tracks, name, method)
	}
	b.method(sounds, "setPosition", func(call call) int {
		position, taken := soundPlace(call, 0)
		if taken == 0 {
			call.refuse(0, vectorLike+", or three numbers")
		}
		if node := position.Node(); !node.IsZero() {
			position = value.Vector(b.World.World(node).Position)
		}
		call.askHost(audioID(call), position)
		return 0
	})
}

func audioID(call call) value.Value {
	self, _ := call.self().(audioHandle)
	return value.Number(self.id)
}

// soundPlace reads a node, a vector or three numbers, and says how many arguments that took.
func soundPlace(call call, place int) (at value.Value, taken int) {
	if node, isNode := call.argument(place).(*handle.Node); isNode {
		return value.NodeRef(node.Live(call.thread)), 1
	}
	if position, isVector := call.bindings.VectorLike(call.thread, call.argument(place)); isVector {
		return value.Vector(position), 1
	}
	x, hasX := call.argument(place).(lua.LNumber)
	y, hasY := call.argument(place + 1).(lua.LNumber)
	z, hasZ := call.argument(place + 2).(lua.LNumber)
	if hasX && hasY && hasZ {
		return value.Vector(geom.V(float64(x), float64(y), float64(z))), 3
	}
	return value.Value{}, 0
}

func playArguments(call call) []value.Value {
	clip := value.String(call.text(0))
	at, taken := soundPlace(call, 1)
	if taken == 0 && !call.given(1) {
		taken = 1
	}
	if taken == 0 && (call.argument(1).Type() != lua.LTTable || call.given(2)) {
		call.refuse(1, vectorLike+", or three numbers")
	}
	options := call.bindings.FromLua(call.thread, call.name, "options", nil, call.argument(1+taken))
	scheduler := call.bindings.Scheduler
	var starter value.Value
	if scheduler.InSetup() {
		starter = value.String(scheduler.Current().Script.Path)
	}
	return []value.Value{clip, at, options, value.NodeRef(scheduler.Current().Node), starter}
}
