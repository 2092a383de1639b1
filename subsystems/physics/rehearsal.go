package physics

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Resume puts the body in a state that a step once left it in. Ground is the normal that it stood on, or zero.
func (b *Body) Resume(pose Pose, velocity, spin, ground geom.Vec3) error {
	if err := cmp.Or(sane("ground", ground), b.Teleport(pose), b.SetVelocity(velocity, spin)); err != nil {
		return err
	}
	if b.walker != nil {
		b.walker.standing, b.walker.ground, b.walker.written = ground != geom.Vec3{}, ground.Normalized(), false
	}
	return nil
}

// StepAlone takes the body through a step, with the forces that it has been given, and returns its footing after.
// Everything else is taken to keep its present course, cannot be pushed and does not move. Joints do not count.
func (b *Body) StepAlone(dt float64) (Footing, error) {
	if err := within("the step's duration", dt, MinStep, MaxStep); err != nil || b.mode == Static {
		return Footing{}, err
	}
	stage := b.world.rehearsalStage()
	defer stage.strike()
	double := stage.standIn(b, b.mode, b.colliders)
	double.upright, double.lockTurn, double.angularDamping, double.gravity = b.upright, b.lockTurn, b.angularDamping, b.gravity
	double.velocity, double.spin, double.load, double.course = b.velocity, b.spin, b.load, b.course
	if b.walker != nil {
		copied := *b.walker
		double.walker = &copied
	}
	stage.wake(double)
	double.disturb()
	b.surround(double, dt)
	if err := stage.Step(dt); err != nil {
		return Footing{}, err
	}
	b.teleport(double.Pose())
	b.velocity, b.spin, b.load, b.course.hasTarget = double.velocity, double.spin, load{}, false
	if b.walker != nil {
		*b.walker = *double.walker
	}
	return double.Footing(), nil
}

// surround puts on the stage all that the body's double could meet in a step.
func (b *Body) surround(double *Body, dt float64) {
	stage := double.world
	stage.gravity = double.gravity
	stage.refit(double)
	if b.mode != Dynamic {
		return
	}
	reach := (double.velocity.Length()+double.spin.Length()*double.reach+double.gravity.Length()*dt)*dt + maxLookahead
	if double.walker != nil {
		reach += double.snapDistance(double.Velocity(), dt)
	}
	box := double.colliders[0].needs(geom.Vec3{})
	for _, collider := range double.colliders[1:] {
		box = box.Union(collider.needs(geom.Vec3{}))
	}
	for _, near := range b.obstaclesIn(box.Expand(reach)) {
		mode := Kinematic
		if near.body.mode == Static {
			mode = Static
		}
		stage.standIn(near.body, mode, []*Collider{near}).setVelocities(near.body.travelling())
	}
}

// obstaclesIn returns, oldest first, the colliders in a box that would stop the body.
func (b *Body) obstaclesIn(box geom.AABB) (found []*Collider) {
	visit := func(other *Collider) bool {
		if !other.trigger && slices.ContainsFunc(b.colliders, func(own *Collider) bool { return mayMeet(own, other) }) {
			found = append(found, other)
		}
		return true
	}
	b.frame.static.Overlapping(box, visit)
	b.frame.mobile.Overlapping(box, visit)
	slices.SortFunc(found, func(x, y *Collider) int { return cmp.Compare(x.serial, y.serial) })
	return found
}

// rehearsalStage returns an empty world of the world's own, which has no threads to close.
func (w *World) rehearsalStage() *World {
	if w.stage == nil {
		w.stage, _ = NewWorld(Options{Threads: 1}) // It can refuse only the number of threads.
	}
	w.stage.steps, w.stage.dt = 0, 0
	return w.stage
}

// standIn adds a copy of a body from another world, at rest, with some of its colliders.
func (w *World) standIn(original *Body, mode Mode, colliders []*Collider) *Body {
	double := &Body{
		world: w, frame: w.Frame(), row: w.solver.AddBody(), index: int32(len(w.bodies)), mode: mode,
		center: original.center, rotation: original.rotation, basis: original.basis, reach: original.reach,
		mass: massProperties{localCenter: original.mass.localCenter, total: original.mass.total}, up: original.up,
	}
	if mode == Dynamic {
		double.mass, double.upright, double.weightless, double.neverSleeps = original.mass, true, original.weightless, true
		double.levelCos, double.lockMove, double.linearDamping = original.levelCos, original.lockMove, original.linearDamping
		w.wake(double)
	}
	w.bodies = append(w.bodies, double)
	for _, collider := range colliders {
		copied := *collider
		copied.body, copied.moved = double, false
		double.colliders = append(double.colliders, &copied)
		w.broadphase.insert(&copied)
	}
	return double
}

func (w *World) strike() {
	for len(w.bodies) > 0 {
		w.bodies[len(w.bodies)-1].Remove()
	}
}
