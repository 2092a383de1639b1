package navigation

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// walkerReach, in metres, is how far from the mesh a walker or its goal may be, unless it is taller than that.
	walkerReach = 4.0
	// checkSeconds is how often a walker makes sure of its path, and the least time between its searches.
	checkSeconds = 0.4
	// lookAhead, in radii, is how much of the path is made sure of.
	lookAhead = 64
	// A walker that has come no nearer for pushSeconds stops steering round others, and after patienceSeconds gives up.
	pushSeconds     = 1.5
	patienceSeconds = 6.0
	// fallSeconds is how long it may be off the mesh, as in a fall.
	fallSeconds = 2.0
)

// State is how a walker is getting on.
type State uint8

// The states. All but the first last until [Walker.Send].
const (
	Walking State = iota
	Arrived
	// Barred is at the nearest point to a goal that cannot be reached.
	Barred
	// Stuck is held up by something that the mesh does not know.
	Stuck
	// Lost is nowhere near the mesh.
	Lost
)

// Walker is one member of a [Crowd]. Its owner sets the fields above Velocity, and may change them between steps.
type Walker struct {
	Mesh *Mesh
	// Position is of its feet. A step moves it, unless the walker is Solid.
	Position, Goal geom.Vec3
	Speed          float64
	// StopDistance is how near to the goal, as seen from above, is near enough.
	StopDistance float64
	// Solid says that something else moves it by its velocity, and keeps it out of others.
	Solid bool
	// Heedless walkers do not steer round others.
	Heedless bool
	// Passing says that it will go on from the goal, so that it is enough to come near if others are there.
	Passing bool

	// Velocity is the level one that the last step chose.
	Velocity geom.Vec3
	State    State

	// place and ground are where it is on the mesh, during a step.
	place  spot
	ground geom.Vec3
	plan   plan
	// gained is how much nearer it has come since stalled was last 0.
	gained, stalled, fallen float64
	// intent is the velocity that it wants in this step, and chosen what it will have, once it has decided.
	intent, chosen geom.Vec3
	decided        bool
}

// A plan is a walker's path.
type plan struct {
	corners []geom.Vec3
	next    int
	outcome Outcome
	// origin and goal are what it was made for, and left is its length from where the walker last was.
	origin, goal geom.Vec3
	left         float64
	// age is the time since it was made or made sure of.
	age  float64
	made bool
}

// Send sets the walker off toward a goal. One that is under way to about the same place keeps its path.
func (w *Walker) Send(goal geom.Vec3) {
	if w.State != Walking || goal.Distance(w.Goal) > walkerReach {
		w.plan.made, w.gained, w.stalled, w.fallen = false, 0, 0, 0
	}
	w.Goal, w.State = goal, Walking
}

func (w *Walker) radius() float64 {
	return w.Mesh.agent.Radius
}

// stand finds the walker on the mesh, and reports whether it has a way to go from there.
func (w *Walker) stand(seconds float64) bool {
	if w.place, w.ground = w.Mesh.footing(w.Position, w.Mesh.walkerReach()); w.place.floor == nil {
		if w.fallen += seconds; w.fallen > fallSeconds || !w.Solid {
			w.State = Lost
		}
		return false
	}
	w.fallen = 0
	if offset := w.Goal.Sub(w.Position); level(offset).Length() <= w.StopDistance && math.Abs(offset.Y) <= max(w.Mesh.agent.Height, w.StopDistance) && w.nearOnFoot() {
		w.State = Arrived
	}
	w.plan.age += seconds
	return w.State == Walking
}

// nearOnFoot keeps a walker from arriving on the wrong side of a wall.
func (w *Walker) nearOnFoot() bool {
	return w.plan.made && w.plan.outcome != TooFar && w.plan.left <= 2*(w.StopDistance+w.radius())
}

func (w *Walker) needsPlan() bool {
	p := &w.plan
	switch moved := p.goal.Distance(w.Goal); {
	case !p.made:
		return true
	case moved > 0 && p.next == len(p.corners)-1 && p.outcome == Complete && w.retarget():
		return false
	case p.age < checkSeconds:
		return false
	case moved > max(w.radius()/4, p.left/8) || !w.planHolds():
		return true
	}
	p.age = 0
	return false
}

// retarget follows a goal that moves in plain sight, with no search.
func (w *Walker) retarget() bool {
	end, target := w.Mesh.footing(w.Goal, w.Mesh.agent.Height)
	if end.floor == nil || level(target.Sub(w.Goal)).Length() > goalSlack*w.radius() || !w.Mesh.sees(w.place, w.ground, end, target) {
		return false
	}
	p := &w.plan
	// What the goal's own motion adds to the way is no sign of being held up.
	p.left += level(target.Sub(w.ground)).Length() - level(p.corners[p.next].Sub(w.ground)).Length()
	p.corners[p.next], p.goal = target, w.Goal
	return true
}

func (w *Walker) planHolds() bool {
	place, from, budget := w.place, w.ground, lookAhead*w.radius()
	for _, corner := range w.plan.corners[w.plan.next:] {
		var open bool
		if place, open = w.Mesh.walk(place, from, corner, nil); !open || math.Abs(place.floor.level-corner.Y) > w.Mesh.agent.Height/2 {
			return false
		}
		if budget -= from.Distance(corner); budget < 0 {
			break
		}
		from = corner
	}
	return true
}

func (w *Walker) replan() {
	p := &w.plan
	p.corners, p.outcome = w.Mesh.route(p.corners[:0], w.place, w.ground, w.Goal, w.Mesh.walkerReach())
	p.next, p.origin, p.goal, p.age, p.made = 0, w.ground, w.Goal, 0, true
	p.left = w.lengthLeft()
}

func (w *Walker) lengthLeft() (length float64) {
	from := w.Position
	for _, corner := range w.plan.corners[w.plan.next:] {
		length, from = length+level(corner.Sub(from)).Length(), corner
	}
	return length
}

// heading returns the velocity that follows the path, and settles the state at its end.
func (w *Walker) heading(seconds float64) geom.Vec3 {
	p := &w.plan
	for p.next < len(p.corners)-1 && w.mayTurn(seconds) {
		p.next++
	}
	left := w.lengthLeft()
	w.gained, w.stalled, p.left = w.gained+p.left-left, w.stalled+seconds, left
	if w.gained > min(w.radius(), w.Speed)/2 {
		w.gained, w.stalled = 0, 0
	}
	// A walker that was carried back has only to get going again.
	w.gained = max(w.gained, -2*w.radius())
	switch {
	case left < w.Mesh.cell/2 || w.heldNear(left):
		w.finish()
	case w.stalled > patienceSeconds && p.outcome == Unreachable:
		w.State = Barred
	case w.stalled > patienceSeconds:
		w.State = Stuck
	default:
		offset := level(p.corners[p.next].Sub(w.Position))
		return offset.Normalized().Scale(min(w.Speed, offset.Length()/seconds))
	}
	return geom.Vec3{}
}

// heldNear reports whether the walker is as near to a point as it can get. The mesh
// lies a little nearer to a wall's corner than a solid body can.
func (w *Walker) heldNear(distance float64) bool {
	return w.stalled > checkSeconds/2 && distance < w.radius()/2
}

// mayTurn reports whether the walker is at its next corner, or near it with a clear way to the one after.
func (w *Walker) mayTurn(seconds float64) bool {
	p := &w.plan
	distance := level(p.corners[p.next].Sub(w.Position)).Length()
	if distance < w.Mesh.cell/4 || w.heldNear(distance) {
		return true
	}
	if distance > 3*w.radius()+w.Speed*seconds {
		return false
	}
	place, open := w.Mesh.walk(w.place, w.ground, p.corners[p.next+1], nil)
	return open && math.Abs(place.floor.level-p.corners[p.next+1].Y) <= w.Mesh.agent.Height/2
}

// finish is for the end of the path. Short of the goal, the walker looks again before it gives up, since the world may have changed.
func (w *Walker) finish() {
	p := &w.plan
	switch {
	case p.goal.Distance(w.Goal) > w.radius():
		p.age = checkSeconds
	case p.outcome == Complete:
		w.State = Arrived
	case p.origin.Distance(w.ground) < w.radius():
		w.State = Barred
	default:
		p.made = false
	}
}

// slide moves a walker that is not solid along the mesh, and along its border if it meets that.
func (w *Walker) slide(seconds float64) {
	travel := w.Velocity.Scale(seconds)
	if back := w.ground.Sub(w.Position); level(back).Length() > w.Mesh.cell {
		w.Position = w.Position.Add(back.Scale(min(1, w.Speed*seconds/level(back).Length())))
		return
	}
	target := w.ground.Add(travel)
	place, open := w.Mesh.walk(w.place, w.ground, target, nil)
	reached := w.Mesh.within(place, target)
	for _, along := range [2]geom.Vec3{{X: 1}, {Z: 1}} {
		if !open {
			aim := reached.Add(target.Sub(reached).Mul(along))
			place, _ = w.Mesh.walk(place, reached, aim, nil)
			reached = w.Mesh.within(place, aim)
		}
	}
	w.Position = reached
}
