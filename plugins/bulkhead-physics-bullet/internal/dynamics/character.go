//go:build bullet

package dynamics

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/plugins/bulkhead-physics-bullet/internal/bridge"
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

const (
	// liftOffSpeed, in m/s, is the slowest that a character leaves the ground.
	liftOffSpeed = 0.25
	// maxSnap is the farthest that a walking character is drawn down to the ground in a step, in metres.
	maxSnap = 1
)

// A walker is what an upright dynamic capsule has beyond a body. To Bullet it is a body
// without friction, and its velocity is steered before each step along what lies round it.
type walker struct {
	radius, height float64
	standing       bool
	stepped        bool // it has been through a step
	written        bool // its velocity has been set since the last step
	ground         geom.Vec3
	// carry is the velocity of what it stands on, or last stood on. drift adds its
	// rise or fall along a slope, and is all that Velocity leaves out.
	carry, drift geom.Vec3
	near         []contact
}

func (k *walker) drifting() geom.Vec3 {
	if k == nil {
		return geom.Vec3{}
	}
	return k.drift
}

// chooseWalker makes the body a character or not, and returns the parts that it is to have for now.
func (b *body) chooseWalker() []physics.Part {
	parts := b.definition.Parts
	capsule := parts[0]
	size := capsule.Shape.Bounds().Size()
	centered := capsule.Pose.Position == geom.Vec3{} && capsule.Pose.Rotation.Normalized() == geom.NoRotation()
	switch k := b.walker; {
	case b.Mode() != physics.Dynamic || !b.Upright() || len(parts) > 1 || !capsule.Shape.Round() || size.Y == size.X || capsule.Trigger || !centered:
		b.walker = nil
	case k != nil && k.standing && k.radius == size.X/2:
		// resize takes it to its new height, from its feet.
		capsule.Shape = physics.Capsule(k.radius, k.height)
		return []physics.Part{capsule}
	default:
		b.walker = &walker{radius: size.X / 2, height: size.Y}
	}
	return parts
}

// resize takes the character toward the height that it was defined with, as far as there is room.
func (b *body) resize() {
	k, capsule := b.walker, b.definition.Parts[0]
	growth := capsule.Shape.Bounds().Size().Y - k.height
	if math.Abs(growth) < 1e-9 {
		return
	}
	if growth > 0 {
		b.Wake() // What is in its way may go without touching it.
		if hit := b.cast(b.up, growth+nearGap); hit.Collider != nil {
			if growth = hit.Distance - nearGap; growth < touchGap {
				return
			}
		}
	}
	k.height += growth
	capsule.Shape, b.pose = physics.Capsule(k.radius, k.height), shifted(b.pose, b.up.Scale(growth/2))
	b.assemble([]physics.Part{capsule})
}

func (b *body) probe() probe {
	return probe{b.colliders[0].Shape(), b.colliders[0].shape, b.pose}
}

// cast sweeps the character against what would stop it, and that it does not touch already.
func (b *body) cast(direction geom.Vec3, reach float64) solver.Hit {
	capsule := b.probe()
	return b.world.sweep(&capsule, direction, reach, true, b.colliders[0].blocks)
}

// look finds what lies round the character now, since Bullet's contacts are a step old.
// It returns the nearest ground, if there is any.
func (b *body) look() (ground *contact) {
	k, own, capsule := b.walker, b.colliders[0], b.probe()
	clear(k.near)
	k.near = k.near[:0]
	b.world.around(&capsule, nearGap, own.blocks, func(other *collider, gap bridge.Gap) {
		k.near = append(k.near, contact{own: own, other: other, Gap: gap})
	})
	for index := range k.near {
		if near := &k.near[index]; b.canStandOn(near.Normal) && (ground == nil || near.Distance < ground.Distance) {
			ground = near
		}
	}
	return ground
}

// snap is look, but first moves the character down to any ground that a step at its pace can have left.
func (b *body) snap(pace geom.Vec3, seconds float64) *contact {
	if ground := b.look(); ground != nil {
		return ground
	}
	hit := b.cast(b.up.Neg(), min(2*pace.Length()*seconds*geom.Tan(b.slopeLimit())+2*nearGap, maxSnap))
	if hit.Collider == nil || !b.canStandOn(hit.Normal) {
		return nil
	}
	b.place(shifted(b.pose, b.up.Scale(-hit.Distance).Mul(b.mayMove)))
	return b.look()
}

// steer turns the velocity that the character was given into the one that it takes,
// and returns its acceleration without the part that would slide it downhill.
func (b *body) steer(acceleration geom.Vec3, seconds float64) geom.Vec3 {
	k := b.walker
	b.resize()
	own, ground := b.Velocity(), b.look()
	climb, pace := own.Dot(b.up), across(own, b.up)
	if !k.stepped && ground != nil && climb > -liftOffSpeed {
		k.standing, k.ground = true, ground.Normal
	}
	jumps := climb > liftOffSpeed && math.Abs(own.Dot(k.ground)) > liftOffSpeed
	stood := k.standing
	if k.standing = stood && !jumps && ground != nil && acceleration.Dot(b.up) < 0; k.standing {
		k.carry, k.ground = b.carriedBy(ground.other.body, seconds), ground.Normal
		acceleration = b.brace(acceleration)
		if !k.written {
			braking := math.Sqrt(b.colliders[0].part.Friction*ground.other.part.Friction) * b.gravity.Length() * seconds
			pace = pace.Sub(capped(pace, braking))
		}
	}
	pace = b.slide(pace, ground, seconds)
	if k.standing {
		climb = b.rise(pace, seconds)
	} else if stood && jumps {
		climb += max(b.rise(pace, seconds), 0)
	}
	b.motion.velocity = capped(pace.Add(b.up.Scale(climb)).Add(k.carry).Mul(b.mayMove), physics.MaxSpeed)
	k.stepped, k.written = true, false
	return acceleration
}

func (b *body) brace(acceleration geom.Vec3) geom.Vec3 {
	if b.Weightless() {
		return acceleration
	}
	return acceleration.Sub(across(b.gravity, b.walker.ground))
}

// carriedBy returns the velocity that keeps the character at its place on another body
// for a step. A loose body that is no heavier carries it nowhere.
func (b *body) carriedBy(ground *body, seconds float64) geom.Vec3 {
	moving := ground.travel
	if ground.Mode() == physics.Dynamic {
		if moving = ground.motion; ground.mass <= b.mass || ground.walker != nil {
			return geom.Vec3{}
		}
	}
	arm := b.pose.Position.Sub(b.up.Scale(b.walker.height/2 - b.walker.radius)).Sub(ground.pivot())
	return moving.velocity.Add(turnBy(moving.spin.Scale(seconds)).Rotate(arm).Sub(arm).Scale(1 / seconds))
}

// slide takes out of a level velocity what would drive the character up a wall. Loose bodies
// are pushed instead, but for the one underfoot.
func (b *body) slide(pace geom.Vec3, ground *contact, seconds float64) geom.Vec3 {
	const passes = 3 // The later ones settle a corner.
	for range passes {
		for _, wall := range b.walker.near {
			outward := across(wall.Normal, b.up)
			loose := wall.other.body.Mode() == physics.Dynamic && (ground == nil || wall.other.body != ground.other.body)
			if loose || b.canStandOn(wall.Normal) || outward.LengthSquared() < 1e-6 {
				continue
			}
			if excess := -pace.Dot(outward) - max(wall.Distance, 0)/seconds; excess > 0 {
				pace = pace.Add(outward.Scale(excess / outward.LengthSquared()))
			}
		}
	}
	return pace
}

// rise returns the speed along up at which a level velocity ends the step on the ground.
func (b *body) rise(pace geom.Vec3, seconds float64) float64 {
	rise := math.Inf(-1)
	for _, near := range b.walker.near {
		if b.canStandOn(near.Normal) {
			rise = max(rise, -(pace.Dot(near.Normal)+max(near.Distance, 0)/seconds)/near.Normal.Dot(b.up))
		}
	}
	if math.IsInf(rise, -1) {
		return 0
	}
	return rise
}

// settle decides whether the step has left the character standing.
func (b *body) settle(seconds float64) {
	k := b.walker
	var ground *contact
	if k.standing {
		ground = b.snap(across(b.Velocity(), b.up), seconds)
	} else if ground = b.look(); ground != nil {
		carry := b.carriedBy(ground.other.body, seconds)
		if ground.Distance >= touchGap && b.awake || b.motion.velocity.Sub(carry).Dot(ground.Normal) >= liftOffSpeed {
			ground = nil
		} else {
			k.carry = carry
		}
	}
	if k.standing = ground != nil; k.standing {
		k.ground, k.drift = ground.Normal, k.carry.Add(b.up.Scale(b.motion.velocity.Sub(k.carry).Dot(b.up)))
	} else {
		k.carry = across(k.carry, b.up)
		k.drift = k.carry
	}
}
