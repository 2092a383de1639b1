//go:build bullet

package dynamics

import (
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/bulkhead-physics-bullet/internal/bridge"
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

type body struct {
	world  *World // nil once it is removed
	bullet bridge.Body
	id     int64
	owner  uint64

	definition physics.Definition
	colliders  []*collider
	mass       float64
	center     geom.Vec3 // of mass, in its own space
	inertia    [3]geom.Vec3
	reach      float64
	mayMove    geom.Vec3
	mayTurn    geom.Vec3

	pose physics.Pose
	// motion is a kinematic body's as it was given, and travel that of the step in hand or else the last.
	motion, travel    motion
	target            physics.Pose
	hasTarget         bool
	load, restingLoad load
	gravity, up       geom.Vec3
	pull              geom.Vec3
	pullStep          uint64 // the step that pull is for

	awake, listens bool
	listed         bool // among the world's movers
	announced      bool // it is to be reported, even if it sleeps
	placedStep     uint64
	walker         *walker // nil unless it is a character
	contacts       []contact
	joints         []*joint
	ignored        []*body
}

type motion struct{ velocity, spin geom.Vec3 }

type load struct{ force, torque geom.Vec3 }

type collider struct {
	body   *body
	part   physics.Part
	index  int
	serial uint64
	shape  bridge.Shape
}

func (c *collider) Body() solver.Body    { return c.body }
func (c *collider) Part() int            { return c.index }
func (c *collider) Shape() physics.Shape { return c.part.Shape }
func (c *collider) Layer() uint8         { return c.part.Layer }
func (c *collider) Trigger() bool        { return c.part.Trigger }

// at returns the collider's pose when its body has one.
func (c *collider) at(pose physics.Pose) physics.Pose {
	return compose(pose, c.part.Pose)
}

func (c *collider) bounds() geom.AABB {
	return c.part.Shape.BoundsAt(c.at(c.body.pose))
}

// blocks reports whether two colliders would push each other.
func (c *collider) blocks(other *collider) bool {
	a, b := c.body, other.body
	return a != b && !c.Trigger() && !other.Trigger() && a.world.passes[c.Layer()]&(1<<other.Layer()) == 0 && !slices.Contains(a.ignored, b) &&
		!slices.ContainsFunc(a.joints, func(joined *joint) bool { return joined.other(a) == b && !joined.definition.Collide })
}

// Add implements solver.Frame.
func (w *World) Add(definition physics.Definition, pose physics.Pose) (solver.Body, error) {
	if err := definition.Check(pose); err != nil {
		return nil, err
	}
	added := &body{world: w, id: int64(len(w.bodies)), pose: physics.Pose{Position: pose.Position, Rotation: pose.Rotation.Normalized()}}
	if last := len(w.vacant) - 1; last >= 0 {
		added.id, w.vacant = w.vacant[last], w.vacant[:last]
	} else {
		w.bodies = append(w.bodies, nil)
	}
	w.bodies[added.id], added.bullet = added, w.bullet.NewBody(added.id)
	added.gravity = w.gravityAt(pose.Position, w.gravity)
	added.up = upOf(added.gravity)
	added.define(definition)
	return added, nil
}

func (b *body) Redefine(definition physics.Definition) error {
	if err := definition.Check(b.pose); err != nil {
		return err
	}
	b.wakeNeighbours()
	before := motion{b.Velocity(), b.Spin()}
	b.announced = b.Mode() != physics.Static
	b.define(definition)
	return b.SetVelocity(before.velocity, before.spin)
}

func (b *body) define(definition physics.Definition) {
	w := b.world
	b.definition, b.motion, b.travel, b.hasTarget = definition, motion{}, motion{}, false
	b.mayMove, b.mayTurn = geom.V(1, 1, 1), geom.V(1, 1, 1)
	if definition.Mode == physics.Dynamic {
		if b.mayMove, b.mayTurn = unlocked(definition.LockMove), unlocked(definition.LockTurn); definition.Upright {
			b.mayTurn = geom.Vec3{}
		}
	}
	b.pose.Rotation = b.allowed(b.pose.Rotation)
	b.assemble(b.chooseWalker())
	w.grounds = slices.DeleteFunc(w.grounds, func(ground *body) bool { return ground == b })
	if b.IsGround() {
		w.grounds = append(w.grounds, b)
	}
	if b.announced = b.announced || definition.Mode != physics.Static; b.announced {
		b.list()
	}
}

// assemble gives the body new colliders, and wakes it if it is dynamic.
func (b *body) assemble(parts []physics.Part) {
	w, former := b.world, b.colliders
	b.mass, b.center, b.inertia = physics.Weigh(parts)
	b.colliders, b.reach = make([]*collider, len(parts)), 0
	pieces := make([]bridge.Part, len(parts))
	for index, part := range parts {
		w.serials++
		part.Pose.Rotation = part.Pose.Rotation.Normalized()
		b.colliders[index] = &collider{body: b, part: part, index: index, serial: w.serials, shape: bridge.NewShape(part.Shape)}
		pieces[index] = bridge.Part{
			Shape: b.colliders[index].shape, Pose: part.Pose, Friction: part.Friction, Restitution: part.Restitution,
			Layer: 1 << part.Layer, Meets: ^w.passes[part.Layer], Trigger: part.Trigger,
		}
		bounds := part.Shape.BoundsAt(part.Pose)
		b.reach = max(b.reach, bounds.Center().Distance(b.center)+bounds.Size().Length()/2)
	}
	if b.walker != nil {
		pieces[0].Friction = 0 // It is steered instead.
	}
	size := parts[0].Shape.Bounds().Size()
	b.bullet.Define(bridge.Definition{
		Mass: b.mass, Center: b.center, Inertia: b.inertia, MayMove: b.mayMove, MayTurn: b.mayTurn,
		LinearDamping: 1 - geom.Exp(-b.definition.LinearDamping), AngularDamping: 1 - geom.Exp(-b.definition.AngularDamping),
		SleepSpeed: sleepSpeed, SleepSpin: sleepSpeed / b.reach, InnerRadius: min(size.X, size.Y, size.Z) / 2,
		Dynamic: b.Mode() == physics.Dynamic, Kinematic: b.Mode() == physics.Kinematic,
	}, pieces, b.pose)
	for _, old := range former {
		old.shape.Free()
	}
	w.built, b.placedStep = append(w.built, b), w.steps+1
	if b.awake = false; b.Mode() == physics.Dynamic {
		b.Wake()
	}
}

func (b *body) Remove() {
	w := b.world
	for len(b.joints) > 0 {
		b.joints[0].Remove()
	}
	for len(b.ignored) > 0 {
		b.Ignore(b.ignored[0], false)
	}
	b.wakeNeighbours()
	b.bullet.Free()
	for _, old := range b.colliders {
		old.shape.Free()
	}
	w.grounds = slices.DeleteFunc(w.grounds, func(ground *body) bool { return ground == b })
	w.bodies[b.id], w.vacant, b.world = nil, append(w.vacant, b.id), nil
}

func (b *body) Ignore(other solver.Body, ignored bool) {
	theirs := other.(*body)
	if theirs == b || slices.Contains(b.ignored, theirs) == ignored {
		return
	}
	b.bullet.Ignore(theirs.bullet, ignored)
	for _, pair := range [2][2]*body{{b, theirs}, {theirs, b}} {
		if own := pair[0]; ignored {
			own.ignored = append(own.ignored, pair[1])
		} else {
			own.ignored = slices.DeleteFunc(own.ignored, func(each *body) bool { return each == pair[1] })
		}
		pair[0].Wake()
	}
}

func (b *body) Owner() uint64                     { return b.owner }
func (b *body) SetOwner(owner uint64)             { b.owner = owner }
func (b *body) Removed() bool                     { return b.world == nil }
func (b *body) Frame() solver.Frame               { return b.world }
func (b *body) Mode() physics.Mode                { return b.definition.Mode }
func (b *body) Upright() bool                     { return b.definition.Upright }
func (b *body) Weightless() bool                  { return b.definition.Weightless }
func (b *body) Parts() int                        { return len(b.colliders) }
func (b *body) Collider(part int) solver.Collider { return b.colliders[part] }
func (b *body) Pose() physics.Pose                { return b.pose }
func (b *body) Center() geom.Vec3                 { return apply(b.pose, b.center) }
func (b *body) Mass() float64                     { return b.mass }
func (b *body) Inertia() [3]geom.Vec3             { return b.inertia }

func (b *body) Portion(chosen func(part int) bool) (mass float64, center geom.Vec3) {
	var parts []physics.Part
	for index, each := range b.colliders {
		if chosen(index) {
			parts = append(parts, each.part)
		}
	}
	if len(parts) == 0 {
		return 0, b.Center()
	}
	mass, center, _ = physics.Weigh(parts)
	return mass, apply(b.pose, center)
}

func (b *body) Mobility() (inverseMass geom.Vec3, inverseInertia [3]geom.Vec3) {
	for index, axis := range axes {
		inverseInertia[index] = b.spinFrom(axis)
	}
	return b.mayMove.Scale(1 / b.mass), inverseInertia
}

// spinFrom returns the spin that an angular impulse gives, by Cramer's rule.
func (b *body) spinFrom(angular geom.Vec3) geom.Vec3 {
	x, y, z := b.inertia[0], b.inertia[1], b.inertia[2]
	own := b.pose.Rotation.Inverse().Rotate(angular.Mul(b.mayTurn))
	spin := geom.V(own.Dot(y.Cross(z)), own.Dot(z.Cross(x)), own.Dot(x.Cross(y))).Scale(1 / x.Dot(y.Cross(z)))
	return b.pose.Rotation.Rotate(spin).Mul(b.mayTurn)
}

func (b *body) Extent() (bounds geom.AABB, stamp uint64) {
	hash := fnv.New64a()
	_, _ = fmt.Fprintln(hash, b.colliders[0].serial, b.pose)
	return b.bounds(), max(hash.Sum64(), 1)
}

func (b *body) bounds() geom.AABB {
	bounds := b.colliders[0].bounds()
	for _, each := range b.colliders[1:] {
		bounds = bounds.Union(each.bounds())
	}
	return bounds
}
