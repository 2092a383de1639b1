package stdlib

import (
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// maxExactInteger is the greatest number up to which every whole number can be held.
const maxExactInteger = 1 << 53

func isExactInteger(number float64) bool {
	return number == math.Trunc(number) && math.Abs(number) <= maxExactInteger
}

func mathFunctions() functions {
	return functions{
		"atan": mathArcTangent, "atan2": mathArcTangent, "fmod": mathRemainder, "log": mathLogarithm,
		"modf": mathSplit, "pow": mathPower, "random": mathRandom, "randomseed": mathRandomSeed,
		"tointeger": mathToInteger, "type": mathType, "ult": mathUnsignedLess,
	}
}

// completeMath adds the constants, and the functions that are called too often to go through a call.
func (r *runtime) completeMath(library *vm.Library) {
	library.Set("pi", lua.LNumber(math.Pi))
	library.Set("huge", lua.LNumber(math.Inf(1)))
	library.Set("maxinteger", lua.LNumber(maxExactInteger-1))
	library.Set("mininteger", lua.LNumber(-maxExactInteger))
	for _, unary := range []struct {
		name    string
		compute func(float64) float64
	}{
		{"acos", geom.Acos}, {"asin", geom.Asin}, {"cos", geom.Cos}, {"exp", geom.Exp},
		{"sin", geom.Sin}, {"sqrt", math.Sqrt}, {"tan", geom.Tan},
		{"deg", func(radians float64) float64 { return radians * (180 / math.Pi) }},
		{"rad", func(degrees float64) float64 { return degrees * (math.Pi / 180) }},
	} {
		library.Set(unary.name, r.machine.NewFormula(r.unary(unary.name, unary.compute), unary.compute))
	}
	library.Set("abs", r.machine.NewFormula(r.absolute, math.Abs))
	library.Set("ceil", r.state.NewFunction(r.rounding("ceil", math.Ceil)))
	library.Set("floor", r.state.NewFunction(r.rounding("floor", math.Floor)))
	library.Set("max", r.state.NewFunction(r.extreme("max", true)))
	library.Set("min", r.state.NewFunction(r.extreme("min", false)))
}

func (r *runtime) unary(name string, compute func(float64) float64) lua.LGFunction {
	return func(thread *lua.LState) int {
		number, ok := thread.Get(1).(lua.LNumber)
		if !ok {
			number = lua.LNumber(call{r, thread, name}.number(1))
		}
		thread.Push(r.machine.Box(compute(float64(number))))
		return 1
	}
}

func (r *runtime) absolute(thread *lua.LState) int {
	held := thread.Get(1)
	if number, ok := held.(lua.LNumber); !ok || math.Signbit(float64(number)) {
		held = r.machine.Box(math.Abs(call{r, thread, "abs"}.number(1)))
	}
	thread.Push(held)
	return 1
}

// rounding never returns a negative zero.
func (r *runtime) rounding(name string, round func(float64) float64) lua.LGFunction {
	return func(thread *lua.LState) int {
		number, ok := thread.Get(1).(lua.LNumber)
		if !ok {
			number = lua.LNumber(call{r, thread, name}.number(1))
		}
		if whole := round(float64(number)); whole >= 0 && whole < float64(len(r.integers)) {
			thread.Push(r.integers[int(whole)])
		} else {
			thread.Push(r.machine.Box(whole))
		}
		return 1
	}
}

// extreme returns one of its arguments, so it allocates nothing.
func (r *runtime) extreme(name string, greatest bool) lua.LGFunction {
	return func(thread *lua.LState) int {
		c := call{r, thread, name}
		best := c.value(1)
		for argument, count := 2, thread.GetTop(); argument <= count; argument++ {
			next := thread.Get(argument)
			if greatest && c.less(best, next) || !greatest && c.less(next, best) {
				best = next
			}
		}
		thread.Push(best)
		return 1
	}
}

func mathArcTangent(c call) int {
	y, x := c.number(1), 1.0
	if !c.omitted(2) {
		x = c.number(2)
	}
	return c.results(c.machine.Box(geom.Atan2(y, x)))
}

func mathPower(c call) int {
	return c.results(c.machine.Box(geom.Pow(c.number(1), c.number(2))))
}

func mathRemainder(c call) int {
	return c.results(lua.LNumber(math.Mod(c.number(1), c.number(2))))
}

func mathLogarithm(c call) int {
	number := c.number(1)
	logarithm := geom.Log(number)
	if c.omitted(2) {
		return c.results(lua.LNumber(logarithm))
	}
	base := c.number(2)
	logarithm /= geom.Log(base)
	// Scripts count digits and bits this way, so powers of ten and two must come out whole.
	if whole := math.Round(logarithm); base == 10 && math.Pow10(int(whole)) == number || base == 2 && math.Ldexp(1, int(whole)) == number {
		logarithm = whole
	}
	return c.results(lua.LNumber(logarithm))
}

func mathSplit(c call) int {
	number := c.number(1)
	whole, fraction := math.Trunc(number), 0.0
	if whole != number {
		fraction = number - whole
	}
	if whole == 0 {
		return c.results(c.integerValue(0), lua.LNumber(fraction))
	}
	return c.results(lua.LNumber(whole), lua.LNumber(fraction))
}

func mathToInteger(c call) int {
	if number, ok := machine.ToNumber(c.value(1)); ok && isExactInteger(number) {
		return c.results(c.integerValue(int(number)))
	}
	return c.results(lua.LNil)
}

func mathType(c call) int {
	number, ok := c.value(1).(lua.LNumber)
	switch {
	case !ok:
		return c.results(lua.LNil)
	case isExactInteger(float64(number)):
		return c.results(lua.LString("integer"))
	}
	return c.results(lua.LString("float"))
}

func mathUnsignedLess(c call) int {
	return c.results(lua.LBool(uint(c.integer(1)) < uint(c.integer(2))))
}

func mathRandom(c call) int {
	stream := rand.New(c.state.Random())
	least, most := 1, 0
	switch c.thread.GetTop() {
	case 0:
		return c.results(c.machine.Box(stream.Float64()))
	case 1:
		if most = c.integer(1); most == 0 {
			least, most = -maxExactInteger, maxExactInteger-1
		}
	case 2:
		least, most = c.integer(1), c.integer(2)
	default:
		c.raise("wrong number of arguments")
	}
	c.require(least <= most, c.thread.GetTop(), "interval is empty")
	return c.results(c.integerValue(least + int(stream.UintN(uint(most-least)+1))))
}

// mathRandomSeed with no arguments draws the seed from the stream, so that a run can still be repeated.
func mathRandomSeed(c call) int {
	stream := c.state.Random()
	first, second := 0.0, c.optionalInteger(2, 0)
	if c.thread.GetTop() == 0 {
		first = float64(stream.Uint64() % maxExactInteger)
	} else {
		first = c.number(1)
	}
	c.state.Reseed(math.Float64bits(first), uint64(second))
	return c.results(lua.LNumber(first), c.integerValue(second))
}
