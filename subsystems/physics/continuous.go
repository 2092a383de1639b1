package physics

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/sweep"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/tree"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/workers"
)

const (
	// A collider is fast if a step moves it by more than fastShare of its inner radius, and by
	// more than leastFastTravel, in metres. With more, its middle could pass a surface unseen.
	fastShare, leastFastTravel = 0.5, speculativeDistance / 2
	// flightsPerBlock is the fewest fast bodies worth handing to another thread.
	flightsPerBlock = 16
)

// fastBodies finds what contacts miss. After a step has moved the bodies, each fast
// one is swept along its way and put back at its first impact, with its velocity
// unchanged. The next step's contact then bounces or stops it, as it would a slow one.
type fastBodies struct {
	flights []flight
	places  map[*Body]int // in flights
	paths   tree.Tree[path]
	drift   geom.Vec3 // how far the frame of paths moves
	job     workers.Job
	stage   sweepStage
}

// A flight is a fast body's way through the step in hand.
type flight struct {
	body        *Body
	from        geom.Vec3
	rotation    geom.Quat
	shift, turn geom.Vec3
	// time is when it struck, or 1. carry is how far it goes in a whole step together with what it struck.
	time  float64
	carry geom.Vec3
	// diverted says that another fast body has changed its way.
	diverted bool
}

// A path is a collider of a fast body.
type path struct {
	collider *Collider
	flight   int
}

type sweepStage uint8

const (
	againstSlow sweepStage = iota
	againstFast
	// An impact between two fast bodies may carry either into a wall.
	againstSlowAgain
)

// noteFastBodies runs between the solver and the move, while the bodies are where they began.
func (w *World) noteFastBodies() {
	f := &w.fast
	for _, body := range w.awake {
		shift, turn := body.velocity.Scale(w.dt), body.spin.Scale(w.dt)
		if body.mode == Dynamic && body.constraints > 0 {
			state, _, _ := w.solver.Body(body.row)
			shift, turn = widen(&state.Shift), widen(&state.Turn)
		} else if body.mode == Dynamic {
			shift = shift.Add(body.acceleration().Scale(w.dt * w.dt))
		}
		// The square of a sum is at most twice the sum of the squares.
		if 2*(shift.LengthSquared()+turn.LengthSquared()*body.reach*body.reach) < leastFastTravel*leastFastTravel {
			continue
		}
		for _, collider := range body.colliders {
			if collider.isFast(shift.Length(), turn.Length()) {
				f.flights = append(f.flights, flight{body: body, from: body.center, rotation: body.rotation})
				break
			}
		}
	}
}

func (c *Collider) isFast(shift, turn float64) bool {
	return !c.trigger && shift+turn*c.lever() > max(fastShare*c.thickness(), leastFastTravel)
}

// thickness returns the inner radius, which a mesh on the move must do without.
func (c *Collider) thickness() float64 {
	if c.shape.Kind == shape.Mesh {
		return 0
	}
	return c.shape.InnerRadius()
}

// lever returns how far a turn of one radian moves the collider's surface. A ball's own turning does not.
func (c *Collider) lever() float64 {
	return c.local.Position.Distance(c.body.mass.localCenter) + c.shape.OuterRadius() - c.shape.Radius
}

func (w *World) sweepFastBodies() {
	f := &w.fast
	if len(f.flights) == 0 {
		return
	}
	if f.job == nil {
		f.job, f.places = w.sweepFlights, map[*Body]int{}
	}
	for index := range f.flights {
		f.flights[index].measure()
		f.places[f.flights[index].body] = index
	}
	w.runSweeps(againstSlow)
	if f.findDrift(); f.mayCross() {
		f.plantPaths()
		if w.runSweeps(againstFast) {
			w.runSweeps(againstSlowAgain)
		}
		f.paths.Clear()
	}
	for index := range f.flights {
		delete(f.places, f.flights[index].body)
	}
	clear(f.flights)
	f.flights = f.flights[:0]
}

func (f *flight) measure() {
	f.shift, f.turn, f.time = f.body.center.Sub(f.from), linear.TurnBetween(f.rotation, f.body.rotation), 1
}

// findDrift chooses a frame that moves with the crowd, in which the ways of bodies that fly together do not cross.
func (f *fastBodies) findDrift() {
	f.drift = geom.Vec3{}
	for index := range f.flights {
		f.drift = f.drift.Add(f.flights[index].shift.Scale(1 / float64(len(f.flights))))
	}
}

// mayCross reports whether any flight could be fast as seen from another.
func (f *fastBodies) mayCross() bool {
	if len(f.flights) < 2 {
		return false
	}
	stray, thinnest := 0.0, math.Inf(1)
	for index := range f.flights {
		flown := &f.flights[index]
		stray = max(stray, flown.shift.Distance(f.drift)+flown.turn.Length()*flown.body.reach)
		for _, collider := range flown.body.colliders {
			thinnest = min(thinnest, collider.thickness())
		}
	}
	return 2*stray > max(fastShare*thinnest, leastFastTravel)
}

// plantPaths puts the whole way of each fast collider in a tree.
func (f *fastBodies) plantPaths() {
	for index := range f.flights {
		flown := &f.flights[index]
		for _, collider := range flown.body.colliders {
			if !collider.trigger {
				motion := collider.motion(geom.Vec3{}, flown.shift, flown.turn)
				f.paths.Insert(stretched(motion.Bounds(&collider.shape), 0, flown.shift.Sub(f.drift)), path{collider, index})
			}
		}
	}
}

// runSweeps reports whether it stopped any body. Threads only read the world, and
// the bodies are put back afterwards.
func (w *World) runSweeps(stage sweepStage) (stopped bool) {
	f := &w.fast
	f.stage = stage
	w.pool.Run(len(f.flights), flightsPerBlock, f.job)
	for index := range f.flights {
		flown := &f.flights[index]
		if flown.time == 1 {
			continue
		}
		body := flown.body
		body.center = flown.from.Add(flown.shift.Scale(flown.time)).Add(body.lockMove.drop(flown.carry).Scale(1 - flown.time))
		body.rotation = linear.Turn(flown.turn.Scale(flown.time)).Mul(flown.rotation).Normalized()
		body.basis = linear.Rotation(body.rotation)
		body.placeColliders()
		w.refit(body)
		for _, touched := range body.contacts {
			touched.stale = true
		}
		flown.measure()
		flown.diverted, stopped = stage == againstFast, true
	}
	return stopped
}

func (w *World) sweepFlights(begin, end, _ int) {
	f := &w.fast
	for index := begin; index < end; index++ {
		flown := &f.flights[index]
		if flown.body.mode != Dynamic || f.stage == againstSlowAgain && !flown.diverted {
			continue
		}
		if f.stage == againstFast {
			w.sweepAgainstFast(flown)
		} else {
			w.sweepAgainstStatic(flown)
			w.sweepAgainstSlow(flown)
		}
	}
}

// bounds returns the middle and the half extents of a box that holds some of the body's
// colliders throughout, if it is moved along with them.
func (f *flight) bounds(colliders ...*Collider) (center, half geom.Vec3) {
	var box geom.AABB
	for index, collider := range colliders {
		motion := collider.motion(geom.Vec3{}, f.shift, f.turn)
		if own := motion.Bounds(&collider.shape); index == 0 {
			box = own
		} else {
			box = box.Union(own)
		}
	}
	return box.Center(), box.Size().Scale(0.5)
}

func (w *World) sweepAgainstStatic(flown *flight) {
	for _, mover := range flown.body.colliders {
		center, half := flown.bounds(mover)
		flown.body.frame.static.Cast(center, flown.shift, half, 1, func(target *Collider) float64 {
			flown.try(mover, target, geom.Vec3{}, geom.Vec3{}, geom.Vec3{})
			return 1
		})
	}
}

// sweepAgainstSlow searches once for the whole body, or each part would find all the others.
func (w *World) sweepAgainstSlow(flown *flight) {
	center, half := flown.bounds(flown.body.colliders...)
	flown.body.frame.mobile.Cast(center, flown.shift, half, 1, func(target *Collider) float64 {
		if _, fast := w.fast.places[target.body]; fast {
			return 1
		}
		velocity, spin := target.body.travelling()
		for _, mover := range flown.body.colliders {
			flown.try(mover, target, velocity.Scale(w.dt), spin.Scale(w.dt), velocity.Scale(w.dt))
		}
		return 1
	})
}

// sweepAgainstFast has the two bodies of an impact go on with their common centre of
// mass, so that they meet in the same way however fast the pair is going.
func (w *World) sweepAgainstFast(flown *flight) {
	f := &w.fast
	center, half := flown.bounds(flown.body.colliders...)
	f.paths.Cast(center, flown.shift.Sub(f.drift), half, 1, func(crossed path) float64 {
		theirs := &f.flights[crossed.flight]
		if theirs == flown {
			return 1
		}
		own, other := flown.body.mass.inverse, theirs.body.mass.inverse
		carry := flown.shift.Lerp(theirs.shift, own/(own+other))
		for _, mover := range flown.body.colliders {
			flown.try(mover, crossed.collider, theirs.shift, theirs.turn, carry)
		}
		return 1
	})
}

// try shortens the flight if one of its colliders strikes another, whose body moved by shift and turn.
func (f *flight) try(mover, target *Collider, shift, turn, carry geom.Vec3) {
	way := f.shift.Sub(shift)
	travel, swing := way.Length(), turn.Length()*target.lever()
	if target.trigger || mover.shape.Kind == shape.Mesh || !mover.isFast(travel+swing, f.turn.Length()) {
		return
	}
	// Most pairs are ruled out by the balls around them.
	offset := mover.pose.Position.Sub(target.pose.Position)
	nearest := offset.Sub(way.Scale(min(max(offset.Dot(way), 0)/max(travel*travel, math.SmallestNonzeroFloat64), 1)))
	if nearest.Length() > mover.shape.OuterRadius()+target.shape.OuterRadius()+swing+f.turn.Length()*mover.lever() || !mayMeet(mover, target) {
		return
	}
	origin := f.body.center
	passage := sweep.Flight{
		Encounter: sweep.Encounter{First: mover.motion(origin, f.shift, f.turn), Second: target.motion(origin, shift, turn)},
		Mover:     &mover.shape, Target: &target.shape, Foreseen: travel < maxLookahead,
	}
	// Of two that sweep each other, both must find the same time, so both sweep the thinner.
	if target.body.mode == Dynamic && target.shape.Kind != shape.Mesh && target.thinnerThan(mover) {
		passage.First, passage.Second, passage.Mover, passage.Target = passage.Second, passage.First, passage.Target, passage.Mover
	}
	if time, struck := passage.Stop(f.time); struck && time < f.time {
		f.time, f.carry = time, carry
	}
}

func (c *Collider) thinnerThan(other *Collider) bool {
	own, theirs := c.thickness(), other.thickness()
	return own < theirs || own == theirs && c.serial < other.serial
}

// motion returns how the collider came to where it is, as seen from an origin.
func (c *Collider) motion(origin, shift, turn geom.Vec3) sweep.Motion {
	if c.shape.Kind == shape.Sphere && c.lever() == 0 {
		turn = geom.Vec3{}
	}
	end := linear.Pose{Position: c.pose.Position.Sub(origin), Basis: c.pose.Basis}
	return sweep.Motion{End: end, Pivot: c.body.center.Sub(origin), Shift: shift, Turn: turn}
}
