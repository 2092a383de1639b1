package space

import (
	"errors"
	"fmt"
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Orbit is a conic by its classical elements, with angles in radians. The reference
// plane is XZ, and an orbit that is not inclined runs from +X toward +Z.
type Orbit struct {
	// Axis is the semi-major axis. It is negative for a hyperbola, and with 0 the body stays at its parent's centre.
	Axis, Eccentricity float64
	// Ascending is the longitude of the ascending node, and Argument that of periapsis.
	Inclination, Ascending, Argument float64
	// Anomaly is the mean anomaly at time 0.
	Anomaly float64
}

func (o *Orbit) check(parentMu float64) error {
	switch {
	case o.Axis > 0 && o.Eccentricity >= 1:
		return fmt.Errorf("`a` is %v and `e` is %v; an ellipse needs an `e` below 1, and a hyperbola a negative `a`", o.Axis, o.Eccentricity)
	case o.Axis < 0 && o.Eccentricity <= 1:
		return fmt.Errorf("`a` is %v and `e` is %v; a negative `a` is a hyperbola, which needs an `e` above 1", o.Axis, o.Eccentricity)
	case o.Axis != 0 && parentMu <= 0:
		return errors.New("its parent has a `mu` of 0, so nothing can orbit it")
	}
	return nil
}

// A rail is an orbit made ready to be followed.
type rail struct {
	periapsis State
	mu        float64
	// since is how long after periapsis time 0 is.
	since float64
}

func (o *Orbit) rail(mu float64) rail {
	if o.Axis == 0 {
		return rail{}
	}
	// Textbook elements have Z up. Swapping y and z mirrors them, and so reverses each turn.
	up := geom.Vec3{Y: 1}
	turn := geom.AxisAngle(up, -o.Ascending).Mul(geom.AxisAngle(geom.Vec3{X: 1}, -o.Inclination)).Mul(geom.AxisAngle(up, -o.Argument))
	nearest, size := o.Axis*(1-o.Eccentricity), math.Abs(o.Axis)
	speed := math.Sqrt(mu * (1 + o.Eccentricity) / nearest)
	return rail{State{turn.Rotate(geom.Vec3{X: nearest}), turn.Rotate(geom.Vec3{Z: speed})}, mu, o.Anomaly * size * math.Sqrt(size/mu)}
}

func (r *rail) at(time float64) State {
	return Propagate(r.periapsis, r.mu, r.since+time)
}

// Conic is the size and shape of the path that a state is on. Distances are from the centre.
type Conic struct {
	// Axis is the semi-major axis: negative for a hyperbola, and infinite for a parabola.
	Axis, Eccentricity float64
	// Apoapsis and Period are infinite on an escape.
	Periapsis, Apoapsis, Period float64
}

// ConicOf measures the path of a state, which must not be at the centre, about a positive mu.
func ConicOf(state State, mu float64) Conic {
	radius, momentum := state.Position.Length(), state.Position.Cross(state.Velocity)
	alpha := 2/radius - state.Velocity.LengthSquared()/mu
	eccentricity := state.Velocity.Cross(momentum).Scale(1 / mu).Sub(state.Position.Scale(1 / radius)).Length()
	conic := Conic{1 / alpha, eccentricity, momentum.LengthSquared() / mu / (1 + eccentricity), math.Inf(1), math.Inf(1)}
	if alpha > 0 {
		conic.Apoapsis, conic.Period = conic.Axis*(1+eccentricity), 2*math.Pi*conic.Axis*math.Sqrt(conic.Axis/mu)
	}
	return conic
}
