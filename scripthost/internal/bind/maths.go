package bind

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func (b *Bindings) bindMathHelpers() {
	define := func(name string, compute func(call call) float64) {
		b.function("math."+name, func(call call) int { return call.numberResults(compute(call)) })
	}
	ofThree := func(name string, compute func(first, second, third float64) float64) {
		define(name, func(call call) float64 { return compute(call.number(0), call.number(1), call.number(2)) })
	}
	define("saturate", func(call call) float64 { return saturate(call.number(0)) })
	define("sign", func(call call) float64 { return signOf(call.number(0)) })
	define("round", func(call call) float64 { return roundToStep(call.number(0), call.numberOrZero(1)) })
	define("wrapAngle", func(call call) float64 { return geom.WrapAngle(call.number(0)) })
	define("deltaAngle", func(call call) float64 { return geom.WrapAngle(-call.number(0) + call.number(1)) })
	define("pingPong", func(call call) float64 { return pingPong(call.number(0), call.number(1)) })
	define("remap", func(call call) float64 {
		share := shareBetween(call.number(1), call.number(2), call.number(0))
		return lerpNumbers(call.number(3), call.number(4), share)
	})
	ofThree("clamp", func(x, low, high float64) float64 { return min(max(x, min(low, high)), max(low, high)) })
	ofThree("lerp", lerpNumbers)
	ofThree("mix", func(from, to, share float64) float64 { return lerpNumbers(from, to, saturate(share)) })
	ofThree("inverseLerp", func(from, to, x float64) float64 { return saturate(shareBetween(from, to, x)) })
	ofThree("smoothstep", func(from, to, x float64) float64 {
		share := saturate(shareBetween(from, to, x))
		return share * share * (3 - 2*share)
	})
	ofThree("approach", func(current, target, step float64) float64 { return approachBy(current, target, target-current, step) })
	ofThree("approachAngle", func(current, target, step float64) float64 {
		return geom.WrapAngle(approachBy(current, target, geom.WrapAngle(target-current), step))
	})
}

func saturate(x float64) float64 {
	return min(max(x, 0), 1)
}

func signOf(x float64) float64 {
	switch {
	case x > 0:
		return 1
	case x < 0:
		return -1
	default:
		return 0
	}
}

// roundToStep adds 0 to its result, which turns -0 into 0.
func roundToStep(x, step float64) float64 {
	if step == 0 {
		return math.Round(x) + 0
	}
	// A step such as 0.1 is not exact but its inverse is, so dividing by that gives 0.3 and not 0.30000000000000004.
	if inverse := 1 / step; inverse == math.Trunc(inverse) {
		return math.Round(x*inverse)/inverse + 0
	}
	return math.Round(x/step)*step + 0
}

// lerpNumbers lands exactly on both ends.
func lerpNumbers(from, to, share float64) float64 {
	if share == 1 {
		return to
	}
	return from + (to-from)*share
}

func shareBetween(from, to, x float64) float64 {
	if from == to {
		return 0
	}
	return (x - from) / (to - from)
}

func approachBy(current, target, gap, step float64) float64 {
	if math.Abs(gap) <= math.Abs(step) {
		return target
	}
	return current + math.Copysign(step, gap)
}

func pingPong(time, length float64) float64 {
	if length <= 0 {
		return 0
	}
	return math.Abs(math.Remainder(time, 2*length))
}
