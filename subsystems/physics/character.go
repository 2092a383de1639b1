package physics

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
)

// A character is a dynamic body like any other, so it pushes, is pushed and has
// weight. Between the narrowphase and the solver its velocity is steered along what
// it touches, which needs no query of its own except where the ground falls away.
type characterSet struct {
	awake []*Body // in the step in hand
}

// A walker is what a character has beyond a body.
type walker struct {
	standing bool
	stepped  bool      // it has been through a step, so its height can no longer change at once
	written  bool      // its velocity has been set since the last step
	ground   geom.Vec3 // the normal that it stands on
	// carry is the velocity of what it stands on, or last stood on. drift adds its
	// rise or fall along a slope, and is all that Velocity leaves out.
	carry, drift geom.Vec3
	// climb is the speed along up that it was steered to in this step.
	climb float64
	// brace cancels the part of gravity that would slide it downhill in this step.
	brace geom.Vec3
	// tallest is the half segment of its capsule when nothing is in the way.
	tallest float64
}

// newWalker returns nil for a body that is no character.
func newWalker(b *Body) *walker {
	capsule := b.colliders[0]
	if b.mode != Dynamic || !b.upright || len(b.colliders) > 1 || capsule.shape.Kind != shape.Capsule || capsule.trigger || !capsule.centered {
		return nil
	}
	return &walker{tallest: capsule.shape.HalfSegment}
}

func (k *walker) halt() {
	if k != nil {
		k.carry, k.drift = geom.Vec3{}, geom.Vec3{}
	}
}

func (b *Body) drift() geom.Vec3 {
	if b.walker == nil {
		return geom.Vec3{}
	}
	return b.walker.drift
}

// gatherCharacters comes before pairs are found, since it may resize them.
func (w *World) gatherCharacters() {
	s := &w.characters
	clear(s.awake)
	s.awake = s.awake[:0]
	for _, body := range w.awake {
		if body.walker != nil {
			s.awake = append(s.awake, body)
		}
	}
	for _, body := range s.awake {
		body.resize()
	}
}

func (w *World) steerCharacters() {
	for _, body := range w.characters.awake {
		body.steer(w.dt)
		if w.watch.byBody {
			w.watch.charge(body, w.watch.lap(StageStatic))
		}
	}
}

func (w *World) settleCharacters() {
	for _, body := range w.characters.awake {
		body.settle(w.dt)
	}
}

// steer turns the velocity that the character was given into the one that it takes.
func (b *Body) steer(dt float64) {
	k := b.walker
	own := b.Velocity()
	climb, pace := own.Dot(b.up), b.level(own)
	driven := k.written && pace.LengthSquared() > sleepSpeed*sleepSpeed
	// A velocity that lies in the ground is a walk uphill, and no jump.
	jumps := climb > liftOffSpeed && math.Abs(own.Dot(k.ground)) > liftOffSpeed
	var ground surface
	if k.standing && !jumps && b.acceleration().Dot(b.up) < 0 {
		ground = b.findGround(b.snapDistance(pace, dt))
	}
	if ground.of != nil {
		k.carry, k.ground = b.carriedBy(ground.of, dt), ground.normal
	}
	if driven {
		pace = b.slideAlongWalls(pace, ground.of, dt)
	}
	// Friction is left to stop a character that nothing drives, and to hold one on a loose body.
	glides := ground.of != nil && (driven || ground.of.mode != Dynamic && pace.LengthSquared() <= sleepSpeed*sleepSpeed)
	if glides {
		if !driven {
			pace = geom.Vec3{}
		}
		if !b.weightless {
			k.brace = ground.normal.Scale(b.gravity.Dot(ground.normal)).Sub(b.gravity)
		}
	}
	if ground.of != nil {
		climb = b.rise(pace, dt)
	} else if k.standing && jumps {
		climb += max(b.rise(pace, dt), 0)
	}
	b.velocity = b.lockMove.drop(limited(pace.Add(b.up.Scale(climb)).Add(k.carry), MaxSpeed))
	k.standing, k.written, k.climb = ground.of != nil, false, climb
	b.grip(glides, driven)
}

// snapDistance returns how far the ground can have fallen away in a step, within the slope limit.
func (b *Body) snapDistance(pace geom.Vec3, dt float64) float64 {
	return min(2*pace.Length()*dt*gradient(b.levelCos)+2*speculativeDistance, maxSnap)
}

// nearestGround returns the most level ground that it touches, or else that is within
// speculativeDistance, or else a zero surface.
func (b *Body) nearestGround() (ground surface) {
	best := 0.0
	for _, touched := range b.contacts {
		for index := range touched.touching {
			near := b.surface(touched, index)
			rank := near.cos
			if near.gap < touchDistance {
				rank++
			}
			if near.gap < speculativeDistance && b.canStandOn(near.cos) && rank > best {
				ground, best = near, rank
			}
		}
	}
	return ground
}

// findGround is nearestGround, but moves the character down to any that is within reach.
func (b *Body) findGround(reach float64) surface {
	if ground := b.nearestGround(); ground.of != nil {
		return ground
	}
	hit := b.probe(b.up.Neg(), reach)
	if hit.Collider == nil || !b.canStandOn(hit.Normal.Dot(b.up)) {
		return surface{}
	}
	b.shift(b.up.Scale(-hit.Distance))
	b.world.findPairs()
	b.world.recollide(b)
	return b.nearestGround()
}

// probe sweeps the character's capsule against what would stop it.
func (b *Body) probe(direction geom.Vec3, reach float64) Hit {
	capsule := b.colliders[0]
	// It is a little smaller, so as to start clear of what it rests or leans on.
	thin := capsule.shape
	spare := min(touchDistance, thin.Radius/4)
	thin.Radius -= spare
	cast := Cast{Shape: Shape{solid: thin}, Pose: b.Pose(), Direction: direction, Reach: reach + spare, IgnoreStart: true}
	hit, _ := b.frame.sweep(cast, func(other *Collider) bool { return !other.trigger && mayMeet(capsule, other) })
	hit.Distance = max(hit.Distance-spare, 0)
	return hit // A cast that is refused has hit nothing.
}

// shift moves the character in the course of a step.
func (b *Body) shift(by geom.Vec3) {
	b.center = b.center.Add(b.lockMove.drop(by))
	b.placeColliders()
	b.world.refit(b)
	for _, touched := range b.contacts {
		touched.stale = true
	}
}

// recollide runs the narrowphase again for one body.
func (w *World) recollide(body *Body) {
	for index := len(body.contacts) - 1; index >= 0; index-- {
		touched := body.contacts[index]
		if outcome := w.update(touched, &w.narrowphase.scratch[0]); outcome != contactSame {
			w.applyOutcome(touched, outcome)
		}
	}
}

// travelling returns the velocities of the step in hand, or else of the last.
func (b *Body) travelling() (velocity, spin geom.Vec3) {
	if went := &b.course.went; went.step == b.world.steps && b.mode == Kinematic {
		return went.velocity, went.spin
	}
	return b.velocity, b.spin
}

// carriedBy returns the velocity that keeps the character at its place on another
// body for a step. A loose body that is lighter than it carries it nowhere.
func (b *Body) carriedBy(ground *Body, dt float64) geom.Vec3 {
	if !ground.awake || ground.mode == Dynamic && (ground.mass.total <= b.mass.total || ground.walker != nil) {
		return geom.Vec3{}
	}
	velocity, spin := ground.travelling()
	arm := b.center.Sub(b.up.Scale(b.colliders[0].shape.HalfSegment)).Sub(ground.center)
	// Along the chord: the tangent would spiral it off a turntable.
	chord := linear.Turn(spin.Scale(dt)).Rotate(arm).Sub(arm)
	return velocity.Add(chord.Scale(1 / dt))
}

// slideAlongWalls takes out of a level velocity what would drive the character
// up a surface that is too steep, or down under one. Loose bodies are pushed instead,
// but for the one underfoot, or a passenger could drive a boat by leaning on its mast.
func (b *Body) slideAlongWalls(pace geom.Vec3, underfoot *Body, dt float64) geom.Vec3 {
	const passes = 4 // The later ones settle a corner.
	for range passes {
		before := pace
		for _, touched := range b.contacts {
			for index := range touched.touching {
				wall := b.surface(touched, index)
				outward := b.level(wall.normal)
				if wall.of.mode == Dynamic && wall.of != underfoot || b.canStandOn(wall.cos) || wall.cos < -groundCos && !b.walker.standing || outward.LengthSquared() < 1e-6 {
					continue
				}
				lead := b.walker.carry.Sub(b.carriedBy(wall.of, dt))
				excess := -pace.Add(lead).Dot(outward) - max(wall.gap, 0)/dt
				if excess = min(excess, -pace.Dot(outward)); excess > 1e-9 {
					pace = pace.Add(outward.Scale(excess / outward.LengthSquared()))
				}
			}
		}
		if pace == before {
			break
		}
	}
	return pace
}

// rise returns the speed along up at which a level velocity ends the step on the ground.
func (b *Body) rise(pace geom.Vec3, dt float64) float64 {
	rise, found := 0.0, false
	for _, touched := range b.contacts {
		for index := range touched.touching {
			if near := b.surface(touched, index); b.canStandOn(near.cos) {
				if needed := -(pace.Dot(near.normal) + max(near.gap, 0)/dt) / near.cos; !found || needed > rise {
					rise, found = needed, true
				}
			}
		}
	}
	return rise
}

// grip sets the friction of the character's patches. It has none against walls, and
// on ground enough more than its own to stand, or to land, on that slope.
func (b *Body) grip(glides, driven bool) {
	for _, touched := range b.contacts {
		for index := range touched.touching {
			var friction float32
			if near := b.surface(touched, index); b.canStandOn(near.cos) && !glides {
				friction = float32(gradient(near.cos))
				if !driven {
					friction += touched.friction
				}
			} else if near.of.walker != nil && near.of.canStandOn(-near.cos) {
				continue // The character on top decides.
			}
			b.world.solver.Contact(touched.patches[index].row).Normal[3] = friction
		}
	}
}

// settle decides whether the step has left the character standing.
func (b *Body) settle(dt float64) {
	k := b.walker
	k.brace = geom.Vec3{}
	ground := b.nearestGround()
	switch {
	case k.standing && b.thrown():
		k.standing = false
	case ground.of == nil:
		// If it stands, it has walked past the end of a slope, and the next step looks below.
	case !k.standing:
		carry := b.carriedBy(ground.of, dt)
		if ground.gap < touchDistance && b.velocity.Sub(carry).Dot(ground.normal) < liftOffSpeed {
			k.standing, k.carry, k.ground = true, carry, ground.normal
		}
	default:
		k.ground = ground.normal
	}
	if k.standing {
		k.drift = k.carry.Add(b.up.Scale(b.velocity.Sub(k.carry).Dot(b.up)))
	} else {
		k.carry = b.level(k.carry)
		k.drift = k.carry
	}
}

// thrown reports whether a blow from a loose body has sent the character off its
// ground. One that it only walks into is not coming toward it.
func (b *Body) thrown() bool {
	k := b.walker
	if b.velocity.Sub(k.carry).Dot(b.up) < k.climb+liftOffSpeed {
		return false
	}
	for _, touched := range b.contacts {
		for index := range touched.touching {
			if near := b.surface(touched, index); near.of.mode == Dynamic && near.of.velocity.Sub(k.carry).Dot(near.normal) > liftOffSpeed {
				return true
			}
		}
	}
	return false
}
