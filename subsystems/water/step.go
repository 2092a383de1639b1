package water

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// A step is one tick of one body, solved implicitly: the force is the one that the water exerts
// where, and at the speed at which, that very force leaves the body. Lift is the slope of a
// convex energy, so such a step can only lose energy, however light the body.
type step struct {
	body          *sdk.Dynamic
	seconds, lead float64
	start         screw
	// burden is the mass, in kg, of whatever rides on the body or hangs from it.
	burden float64
	down   geom.Vec3
	drags  []drag
}

// Memory lets the next tick tell how much of the lift went into holding something else up.
// Without it, a light raft would be taken to shoot upward, and would carry too little.
type Memory struct {
	lift    float64 // N
	sinking float64 // m/s, as the tick began
}

func (s *step) begin(swimmer Swimmer, lead, seconds float64) {
	body, last := swimmer.Dynamic, swimmer.Memory
	s.body, s.seconds, s.lead, s.burden = body, seconds, lead, 0
	s.start, s.down = screw{body.Velocity, body.AngularVelocity}, body.Gravity.Normalized()
	if gravity := body.Gravity.Length(); body.Flags&sdk.BodyHeld != 0 && gravity > 0 && last.lift > 0 {
		// The lift over the acceleration that it caused is the mass that it moved.
		caused := gravity - (body.Velocity.Dot(s.down)-last.sinking)/seconds
		s.burden = max(last.lift/max(caused, gravity/2)-body.Mass, 0)
	}
}

// response returns what an impulse adds to the velocity.
func (s *step) response(impulse screw) screw {
	body, torque := s.body, impulse.angular
	borne := s.down.Scale(impulse.linear.Mul(body.InverseMass).Dot(s.down) * s.burden / (s.burden + body.Mass))
	return screw{
		impulse.linear.Mul(body.InverseMass).Sub(borne),
		geom.V(body.InverseInertia[0].Dot(torque), body.InverseInertia[1].Dot(torque), body.InverseInertia[2].Dot(torque)),
	}
}

// size measures an impulse by its energy, as the speed that would hold as much.
func (s *step) size(impulse screw) float64 {
	return math.Sqrt(max(impulse.dot(s.response(impulse)), 0) / (s.body.Mass + s.burden))
}

// weight returns the impulse of gravity.
func (s *step) weight() screw {
	return screw{linear: s.body.Gravity.Scale((s.body.Mass + s.burden) * s.seconds)}
}

// excess returns by how much an impulse is more than the water would give a body that was given it.
func (f *Floater) excess(impulse screw) screw {
	s := &f.step
	change := s.response(impulse.plus(s.weight(), 1))
	force := f.lift(s.start.plus(change, s.lead).scaled(s.seconds))
	velocity := s.start.plus(change, 1)
	for index := range s.drags {
		force = force.plus(s.drags[index].at(velocity), 1)
	}
	return impulse.plus(force, -s.seconds)
}

// solve finds the impulse that has no excess. Plain iteration does for all but light or fast
// bodies, which need Newton's method.
func (f *Floater) solve() Push {
	s := &f.step
	impulse := s.weight().scaled(-1)
	excess := f.excess(impulse)
	stiff := false
	for range maxIterations {
		before := s.size(excess)
		if before <= speedTolerance+shareTolerance*s.size(impulse.plus(s.weight(), 1)) {
			break
		}
		direction := excess.scaled(-1)
		if stiff {
			direction = f.newton(impulse, excess)
		}
		impulse, excess = f.search(impulse, excess, direction)
		stiff = stiff || s.size(excess) > before/4
	}
	force := impulse.scaled(1 / s.seconds)
	if !force.linear.Sane() || !force.angular.Sane() {
		return Push{}
	}
	return Push{Force: force.linear, Torque: force.angular, Memory: Memory{-force.linear.Dot(s.down), s.start.linear.Dot(s.down)}}
}

// newton returns the way to no excess, by differences. If that leads uphill, as it
// may for a body that is toppling, it returns the steepest way down.
func (f *Floater) newton(impulse, excess screw) screw {
	s := &f.step
	var slopes [6]screw
	for index := range slopes {
		var numbers [6]float64
		numbers[index] = 1
		slopes[index] = screwOf(numbers)
		if size := s.size(slopes[index]); size > 0 {
			nudge := speedTolerance / size
			slopes[index] = f.excess(impulse.plus(slopes[index], nudge)).plus(excess, -1).scaled(1 / nudge)
		}
	}
	if direction := combine(&slopes, excess.scaled(-1)); excess.dot(s.response(direction)) < 0 {
		return direction
	}
	return excess.scaled(-1)
}

// search goes along a direction until the excess no longer points far back along it, or forward.
func (f *Floater) search(impulse, excess, direction screw) (screw, screw) {
	along := f.step.response(direction)
	first := excess.dot(along)
	low, high, lowSlope := 0.0, 1.0, first
	tried := impulse.plus(direction, 1)
	found := f.excess(tried)
	highSlope := found.dot(along)
	if highSlope <= -first/8 {
		return tried, found
	}
	best := impulse
	for range maxProbes {
		// The secant's root, kept from the ends so that a sharp bend cannot stall it.
		middle := low + (high-low)*min(max(lowSlope/(lowSlope-highSlope), 0.1), 0.9)
		tried = impulse.plus(direction, middle)
		found = f.excess(tried)
		switch slope := found.dot(along); {
		case math.Abs(slope) <= -first/8:
			return tried, found
		case slope < 0:
			low, lowSlope, best, excess = middle, slope, tried, found
		default:
			high, highSlope = middle, slope
		}
	}
	return best, excess
}
