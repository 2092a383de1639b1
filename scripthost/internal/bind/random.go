package bind

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/noise"
)

const (
	defaultOctaves = 4
	// largestExactInteger is where a Lua number stops holding every whole number.
	largestExactInteger = 1 << 53
)

// seededStream is what rng returns.
type seededStream struct {
	object.Header
	seed    uint32
	numbers noise.Stream
}

// State implements rewind.Mutable.
func (s *seededStream) State() any { return s.numbers }

// SetState implements rewind.Mutable.
func (s *seededStream) SetState(state any) { s.numbers, _ = state.(noise.Stream) }

func (b *Bindings) bindRandomness() {
	class := object.NewClass("rng", "table")
	b.function("rng", func(call call) int {
		seed := call.seedArgument(0)
		if !call.given(0) {
			seed = uint32(b.State.Random().Uint64())
		}
		return call.result(&seededStream{class.Header(), seed, noise.NewStream(seed)})
	})
	b.field(class, "seed", object.Member{Get: func(_ *lua.LState, self object.Value) lua.LValue {
		stream, _ := self.(*seededStream)
		return lua.LNumber(stream.seed)
	}})
	draw := func(name string, compute func(numbers *noise.Stream, call call) lua.LValue) {
		b.method(class, name, func(call call) int {
			stream, _ := call.self().(*seededStream)
			return call.result(compute(&stream.numbers, call))
		})
	}
	draw("next", func(numbers *noise.Stream, _ call) lua.LValue { return lua.LNumber(numbers.Next()) })
	draw("range", func(numbers *noise.Stream, call call) lua.LValue {
		return lua.LNumber(numbers.Range(call.saneNumber(0), call.saneNumber(1)))
	})
	draw("int", func(numbers *noise.Stream, call call) lua.LValue {
		return lua.LNumber(numbers.Int(call.exactInteger(0), call.exactInteger(1)))
	})
	draw("pick", pickItem)
	b.function("math.noise", func(call call) int { return call.numberResults(noise.Value(call.noisePoint(), call.seedArgument(3))) })
	b.function("math.fbm", func(call call) int {
		octaves := int64(defaultOctaves)
		if call.given(3) {
			octaves = call.exactInteger(3)
		}
		return call.numberResults(noise.FBM(call.noisePoint(), int(octaves), call.seedArgument(4)))
	})
}

func pickItem(numbers *noise.Stream, call call) lua.LValue {
	list := call.luaTable(0)
	length := vm.RawLength(list)
	if length == 0 {
		return lua.LNil
	}
	return vm.RawGet(list, lua.LNumber(numbers.Int(1, int64(length))))
}

func (c call) noisePoint() geom.Vec3 {
	return geom.V(c.saneNumber(0), c.saneNumber(1), c.saneNumber(2))
}

func (c call) saneNumber(place int) float64 {
	number := c.number(place)
	if !geom.Sane(number) {
		c.refuse(place, finiteNumber)
	}
	return number
}

func (c call) exactInteger(place int) int64 {
	number := c.number(place)
	if number != math.Trunc(number) || math.Abs(number) > largestExactInteger {
		c.refuse(place, "a whole number within ±2^53")
	}
	return int64(number)
}

// seedArgument keeps the low 32 bits of a number's whole part. Nil is 0.
func (c call) seedArgument(place int) uint32 {
	if !c.given(place) {
		return 0
	}
	return uint32(int64(c.saneNumber(place)))
}
