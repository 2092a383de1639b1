package bind

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vector"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// shortestDampTime keeps smoothDamp's stiffness finite, in seconds.
const shortestDampTime = 1e-4

func (b *Bindings) bindDirections() {
	b.function("distance", func(call call) int {
		from, next := call.spreadPoint(0)
		to, _ := call.spreadPoint(next)
		return call.numberResults(from.Distance(to))
	})
	b.function("dirTo", func(call call) int {
		from := call.vector(0)
		return call.result(b.Vectors.New(call.vector(1).Sub(from).Normalized()))
	})
	b.function("yawOf", func(call call) int { return call.numberResults(headingOf(call.vector(0)).Yaw) })
	b.function("pitchOf", func(call call) int { return call.numberResults(headingOf(call.vector(0)).Pitch) })
	b.function("dirFromYaw", func(call call) int {
		sinYaw, cosYaw := geom.Sincos(call.number(0))
		sinPitch, cosPitch := geom.Sincos(call.numberOrZero(1))
		return call.result(b.Vectors.New(geom.V(0-sinYaw*cosPitch, sinPitch, 0-cosYaw*cosPitch)))
	})
	b.function("lookRotation", func(call call) int {
		direction := call.vector(0)
		angles := headingOf(direction)
		if call.given(1) && direction != (geom.Vec3{}) {
			angles.Roll = rollToward(angles, call.vector(1))
		}
		return call.numberResults(angles.Yaw, angles.Pitch, angles.Roll)
	})
}

// spreadPoint reads a vector, or three numbers in a row, and returns the place after it.
func (c call) spreadPoint(place int) (point geom.Vec3, next int) {
	if _, isNumber := c.argument(place).(lua.LNumber); isNumber {
		return geom.V(c.number(place), c.number(place+1), c.number(place+2)), place + 3
	}
	return c.vector(place), place + 1
}

func (c call) numberOrZero(place int) float64 {
	if c.given(place) {
		return c.number(place)
	}
	return 0
}

// numberResults pushes numbers, for a body to return.
func (c call) numberResults(numbers ...float64) int {
	for _, number := range numbers {
		c.thread.Push(lua.LNumber(number))
	}
	return len(numbers)
}

// headingOf returns the yaw and the pitch that face along a direction.
func headingOf(direction geom.Vec3) geom.Angles {
	// Taking from zero, unlike negating, gives no -0, which would turn a yaw of 0 into π.
	return geom.Angles{
		Yaw:   geom.Atan2(0-direction.X, 0-direction.Z),
		Pitch: geom.Atan2(direction.Y, math.Hypot(direction.X, direction.Z)),
	}
}

// rollToward returns the roll that brings a heading's own up nearest to another, or 0 if that lies along it.
func rollToward(heading geom.Angles, up geom.Vec3) float64 {
	const alongHeading = 1e-6
	own := heading.Quat().Inverse().Rotate(up.Normalized())
	if math.Hypot(own.X, own.Y) < alongHeading {
		return 0
	}
	return geom.Atan2(0-own.X, own.Y)
}

func (b *Bindings) bindSmoothing() {
	b.function("ease", func(call call) int {
		from, to := call.smoothed(0), call.smoothed(1)
		rate, seconds := call.number(2), call.number(3)
		if rate > 0 {
			to = from.Lerp(to, 1-geom.Exp(-rate*seconds))
		}
		return call.smoothedResult(to)
	})
	b.function("smoothDamp", func(call call) int {
		current, target := call.smoothed(0), call.smoothed(1)
		var velocity geom.Vec3
		if call.given(2) && call.argument(2) != lua.LNumber(0) {
			velocity = call.smoothed(2)
		}
		current, velocity = dampCritically(current, target, velocity, call.number(3), call.number(4))
		return call.smoothedResult(current) + call.smoothedResult(velocity)
	})
}

// smoothed reads a number, as X, if the first argument is one, and otherwise a vector.
func (c call) smoothed(place int) geom.Vec3 {
	if _, isNumber := c.argument(0).(lua.LNumber); isNumber {
		return geom.Vec3{X: c.number(place)}
	}
	return c.vector(place)
}

// smoothedResult pushes a value of the first argument's kind.
func (c call) smoothedResult(components geom.Vec3) int {
	switch c.argument(0).(type) {
	case lua.LNumber:
		return c.numberResults(components.X)
	case *vector.Vec2:
		return c.result(c.bindings.Vectors.NewFlat(components))
	default:
		return c.result(c.bindings.Vectors.New(components))
	}
}

// dampCritically steps a critically damped spring by its exact solution, gap(t) = (gap + (v + ω·gap)·t)·e^(-ωt).
func dampCritically(current, target, velocity geom.Vec3, smoothTime, seconds float64) (position, speed geom.Vec3) {
	if seconds <= 0 {
		return current, velocity
	}
	omega := 2 / max(smoothTime, shortestDampTime)
	decay := geom.Exp(-omega * seconds)
	gap := current.Sub(target)
	drift := velocity.Add(gap.Scale(omega)).Scale(seconds)
	left := gap.Add(drift).Scale(decay)
	if left.Dot(gap) < 0 {
		return target, geom.Vec3{}
	}
	return target.Add(left), velocity.Sub(drift.Scale(omega)).Scale(decay)
}
