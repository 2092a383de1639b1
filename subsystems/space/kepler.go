package space

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// maxWidenings quarterings or quadruplings span all of float64, and maxRefinements
	// halvings, which is the least that every second refinement does, all of its digits.
	maxWidenings, maxRefinements = 540, 128
	// seriesTerms of the Stumpff series reach the last digit for |z| ≤ 1.
	seriesTerms = 9
)

// State is a position and a velocity.
type State struct {
	Position, Velocity geom.Vec3
}

// Add returns a state that was measured from another as measured from that one's own origin.
func (s State) Add(other State) State {
	return State{s.Position.Add(other.Position), s.Velocity.Add(other.Velocity)}
}

// Sub returns the state as measured from another.
func (s State) Sub(other State) State {
	return State{s.Position.Sub(other.Position), s.Velocity.Sub(other.Velocity)}
}

// Propagate returns where a state will be after some seconds, which may be negative, on its conic
// about a mass at the origin. A straight fall rebounds from the centre, as the thinnest ellipse does.
//
// Its time is bounded and its result finite. It returns the state as it is if mu is not
// positive, or if the state is at the centre or the answer would overflow.
func Propagate(state State, mu, seconds float64) State {
	if !(mu > 0) || seconds == 0 || state.Position == (geom.Vec3{}) {
		return state
	}
	start := state
	if seconds < 0 {
		start.Velocity = start.Velocity.Neg()
	}
	end := forward(start, mu, math.Abs(seconds))
	if seconds < 0 {
		end.Velocity = end.Velocity.Neg()
	}
	if sum := end.Position.Abs().Add(end.Velocity.Abs()).Dot(geom.V(1, 1, 1)); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return state
	}
	return end
}

// A passage is Kepler's equation in the universal anomaly χ, from a point of a conic:
// √μ·t = σχ²C + (1 − αr)χ³S + rχ, where C and S are Stumpff's functions of z = αχ².
type passage struct {
	radius float64
	sigma  float64 // r·v/√μ
	alpha  float64 // 1/a
}

func forward(start State, mu, seconds float64) State {
	root, radius := math.Sqrt(mu), start.Position.Length()
	from := passage{radius, start.Position.Dot(start.Velocity) / root, 2/radius - start.Velocity.LengthSquared()/mu}
	if from.alpha > 0 {
		seconds = math.Mod(seconds, 2*math.Pi/(root*from.alpha*math.Sqrt(from.alpha)))
	} else if from.sigma < 0 && from.alpha*radius < -1 {
		return flyBy(start, &from, mu, seconds)
	}
	chi := from.solve(root * seconds)
	_, reached := from.at(chi)
	z := from.alpha * chi * chi
	c, s := stumpff(z)
	// This form of g has no difference of two large times in it.
	f, g := 1-chi*chi*c/radius, (from.sigma*chi*chi*c+radius*chi*(1-z*s))/root
	fRate, gRate := root*chi*(z*s-1)/(reached*radius), 1-chi*chi*c/reached
	return State{
		start.Position.Scale(f).Add(start.Velocity.Scale(g)),
		start.Position.Scale(fRate).Add(start.Velocity.Scale(gRate)),
	}
}

// flyBy measures from periapsis. From far out on the way in, the terms of a hyperbola's equation would cancel.
func flyBy(start State, from *passage, mu, seconds float64) State {
	root, steepness := math.Sqrt(mu), math.Sqrt(-from.alpha)
	momentum := start.Position.Cross(start.Velocity)
	latus := momentum.LengthSquared() / mu
	eccentricity := math.Sqrt(1 - from.alpha*latus)
	toward := start.Velocity.Cross(momentum).Scale(1 / mu).Sub(start.Position.Scale(1 / from.radius)).Normalized()
	across := momentum.Cross(toward).Scale(1 / root)

	periapsis := passage{radius: latus / (1 + eccentricity), alpha: from.alpha}
	before, _ := periapsis.at(math.Asinh(from.sigma*steepness/eccentricity) / steepness)
	since := before + root*seconds
	chi := math.Copysign(periapsis.solve(math.Abs(since)), since)
	_, reached := periapsis.at(chi)
	z := from.alpha * chi * chi
	c, s := stumpff(z)
	return State{
		toward.Scale(periapsis.radius - chi*chi*c).Add(across.Scale(chi * (1 - z*s))),
		toward.Scale(chi * (z*s - 1)).Add(across.Scale(1 - z*c)).Scale(root / reached),
	}
}

// at returns √μ·t at an anomaly, and its derivative, which is the radius.
func (p *passage) at(chi float64) (time, radius float64) {
	z := p.alpha * chi * chi
	c, s := stumpff(z)
	bend := 1 - p.alpha*p.radius
	return chi * (p.sigma*chi*c + bend*chi*chi*s + p.radius), p.sigma*chi*(1-z*s) + bend*chi*chi*c + p.radius
}

// solve returns the anomaly at which √μ·t is wanted. Time only rises with the anomaly,
// so the root is bracketed, and Newton's step is taken only where it beats halving.
func (p *passage) solve(wanted float64) float64 {
	if !(wanted > 0) {
		return 0
	}
	low, high := p.bracket(wanted)
	chi, stride := (low+high)/2, high-low
	for range maxRefinements {
		time, radius := p.at(chi)
		if time < wanted {
			low = chi
		} else {
			high = chi
		}
		next := chi + (wanted-time)/radius
		if math.Abs(next-chi) <= 1e-15*chi && !math.IsInf(radius, 0) {
			return next
		}
		if !(next > low && next < high && math.Abs(next-chi) < stride/2) {
			next = (low + high) / 2
		}
		if chi, stride = next, math.Abs(next-chi); stride == 0 {
			break
		}
	}
	return chi
}

// bracket takes a time that has overflowed for one that is too late.
func (p *passage) bracket(wanted float64) (low, high float64) {
	early := func(chi float64) bool {
		time, _ := p.at(chi)
		return time < wanted
	}
	chi := min(wanted/p.radius, math.Cbrt(6*wanted))
	rising := early(chi)
	factor := 0.25
	if rising {
		factor = 4
	}
	for count := 0; count < maxWidenings && early(chi*factor) == rising; count++ {
		chi *= factor
	}
	return min(chi, chi*factor), max(chi, chi*factor)
}

// stumpff returns C(z) = (1 − cos √z)/z and S(z) = (√z − sin √z)/√z³, continued through zero.
func stumpff(z float64) (c, s float64) {
	root := math.Sqrt(math.Abs(z))
	switch {
	case z > 1:
		sin, cos := geom.Sincos(root / 2)
		return 2 * sin * sin / z, (root - 2*sin*cos) / (z * root)
	case z < -1:
		growth := geom.Exp(root)
		return ((growth+1/growth)/2 - 1) / -z, ((growth-1/growth)/2 - root) / (-z * root)
	}
	c, s = 1, 1
	for term := float64(seriesTerms); term >= 1; term-- {
		c = 1 - c*z/((2*term+1)*(2*term+2))
		s = 1 - s*z/((2*term+2)*(2*term+3))
	}
	return c / 2, s / 6
}
