package navigation

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// horizon, in seconds, is how soon a collision must be to be steered away from.
	horizon = 1.2
	// yieldSeconds is the least time in which a walker closes the gap to one that has right of way.
	yieldSeconds = 0.1
	// elbow is the gap that walkers leave, as a share of the sum of their radii.
	elbow = 0.1
	// dread weighs a collision against straying from the path, and steadiness a change of velocity.
	dread, steadiness = 2.5, 0.3
	// restlessness weighs standing still, for each second without progress.
	restlessness = 3
	// keepRight is a small preference for one side, so that two who meet head on do not both dodge the same way.
	keepRight = 0.08
)

// joins reports whether a walker is as near to its goal as the others there let it come.
func (c *Crowd) joins(walker *Walker) bool {
	radius := walker.radius()
	if walker.plan.outcome != Complete {
		return false
	}
	for _, other := range c.neighbours {
		theirs := level(walker.Goal.Sub(other.Position)).Length()
		if other.gap > radius || theirs > walker.plan.left {
			continue
		}
		covers := theirs < radius+other.radius() && walker.plan.left < 3*radius+2*other.radius() && (other.State != Walking || walker.Passing)
		queues := walker.follows(other.Walker) && walker.stalled > checkSeconds/2
		if covers || queues && (walker.stalled > pushSeconds-checkSeconds || walker.plan.left < c.spread(walker)) {
			return true
		}
	}
	return false
}

// follows reports whether another has already arrived where the walker is going.
func (w *Walker) follows(other *Walker) bool {
	return other.State == Arrived && other.Goal.Distance(w.Goal) < 2*w.radius()
}

// spread is the radius of a loose huddle of those that have arrived at a walker's goal, and one ring more.
func (c *Crowd) spread(walker *Walker) float64 {
	area := 0.0
	for _, other := range c.sorted {
		if walker.follows(other) {
			area += 2 * other.radius() * other.radius()
		}
	}
	return math.Sqrt(area) + 2*walker.radius()
}

// steer returns the velocity near the walker's intent that keeps best clear of the neighbours.
// It leaves as the intent what the walker would do if those who choose later made way.
func (c *Crowd) steer(walker *Walker, seconds float64) geom.Vec3 {
	if walker.Heedless || len(c.neighbours) == 0 {
		return walker.intent
	}
	if c.joins(walker) {
		walker.State = Arrived
		return geom.Vec3{}
	}
	if walker.stalled <= pushSeconds && c.threat(walker, walker.intent) > 0 {
		walker.intent = c.swerve(walker, walker.intent)
	}
	if c.giveWay(walker); walker.stalled > pushSeconds {
		return walker.intent
	}
	return c.keepApart(walker, walker.intent, seconds)
}

// giveWay changes a walker's intent to back out of the way of close neighbours that have chosen theirs.
// To wait behind one of those is not to be held up.
func (c *Crowd) giveWay(walker *Walker) {
	for _, other := range slices.Backward(c.neighbours) {
		if !other.decided || other.State != Walking || other.gap > 2*walker.radius() {
			continue
		}
		walker.stalled = min(walker.stalled, pushSeconds/2)
		toward := other.offset.Normalized()
		excess := walker.intent.Sub(other.intent).Dot(toward) - (other.gap-elbow*walker.radius())/yieldSeconds
		if excess <= 0 {
			continue
		}
		walker.intent = walker.intent.Sub(toward.Scale(excess))
		if coming := -other.intent.Dot(toward); coming > 0 {
			aside := geom.V(-other.intent.Z, 0, other.intent.X).Normalized()
			walker.intent = walker.intent.Add(aside.Scale(math.Copysign(min(coming, excess)/2, -aside.Dot(toward))))
		}
	}
	walker.intent = walker.intent.Scale(walker.Speed / max(walker.intent.Length(), walker.Speed))
}

// keepApart takes from a velocity what would close more than half the gap to a neighbour, and parts two that overlap.
func (c *Crowd) keepApart(walker *Walker, velocity geom.Vec3, seconds float64) geom.Vec3 {
	const rounds = 4
	for range rounds {
		for _, other := range c.neighbours {
			toward := other.offset.Normalized()
			if excess := velocity.Dot(toward) - max(other.gap/(2*seconds), -walker.Speed/4); excess > 0 {
				velocity = velocity.Sub(toward.Scale(excess))
			}
		}
	}
	return velocity.Scale(walker.Speed / max(velocity.Length(), walker.Speed))
}

func (c *Crowd) swerve(walker *Walker, wanted geom.Vec3) geom.Vec3 {
	best, least := geom.Vec3{}, math.Inf(1)
	right := geom.V(-wanted.Z, 0, wanted.X)
	for _, swerve := range &swerves {
		velocity := wanted.Scale(swerve.ahead).Add(right.Scale(swerve.right))
		cost := (velocity.Distance(wanted)+steadiness*velocity.Distance(walker.Velocity))/walker.Speed - keepRight*swerve.right
		// The longer it is held up, the more it would rather go round than wait.
		cost += restlessness * walker.stalled * (1 - velocity.Length()/walker.Speed)
		if cost >= least {
			continue
		}
		if cost += dread * c.threat(walker, velocity); cost >= least {
			continue
		}
		// The path itself is known to be clear, and may turn sooner than this looks.
		if _, open := walker.Mesh.walk(walker.place, walker.ground, walker.ground.Add(velocity.Normalized().Scale(walker.Mesh.cell)), nil); open || swerve.right == 0 && swerve.ahead >= 0 {
			best, least = velocity, cost
		}
	}
	return best
}

// swerves are the velocities that a walker chooses among, as shares of the wanted one ahead and to its right.
var swerves = [...]struct{ ahead, right float64 }{
	{1, 0}, {0.97, 0.24}, {0.97, -0.24}, {0.87, 0.49}, {0.87, -0.49}, {0.64, 0.76}, {0.64, -0.76}, {0.26, 0.96}, {0.26, -0.96},
	{0.6, 0}, {0.45, 0.3}, {0.45, -0.3}, {0.25, 0}, {0, 0.5}, {0, -0.5}, {0, 0}, {-0.4, 0.6}, {-0.4, -0.6}, {-0.5, 0},
}

// threat is 0 for a velocity that meets no neighbour soon, and nears 1 as the collision does.
// It leaves out the close ones that are about to give way.
func (c *Crowd) threat(walker *Walker, velocity geom.Vec3) (worst float64) {
	// What lies past the end of the path is no danger.
	soon := min(horizon, walker.plan.left/walker.Speed+1e-3)
	for _, other := range c.neighbours {
		if other.State == Walking && !other.decided && !other.Heedless && other.gap < 2*walker.radius() {
			continue
		}
		closing := velocity.Sub(other.Velocity)
		span := (1 + elbow) * (walker.radius() + other.radius())
		approach, outside := closing.Dot(other.offset), other.offset.LengthSquared()-span*span
		if outside < 0 {
			// Already too near: the threat is how fast they close.
			worst = max(worst, approach/(walker.Speed*span))
			continue
		}
		if square := approach*approach - closing.LengthSquared()*outside; approach > 0 && square > 0 {
			ahead := 1 - min(outside/(approach+math.Sqrt(square))/soon, 1)
			worst = max(worst, ahead*ahead*min(1, 0.3+closing.Length()/walker.Speed))
		}
	}
	return worst
}
