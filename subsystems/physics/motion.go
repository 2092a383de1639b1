package physics

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver/layout"
)

// A bodyOutcome is what is left to do for a body on one thread, after a step.
type bodyOutcome uint8

const (
	bodyFits bodyOutcome = iota
	bodyNeedsRoom
	bodyOverflowed
)

// A drive is solver.Drive in float64.
type drive struct {
	linear, angular         geom.Vec3
	linearKept, angularKept float64
}

// A movement is what a step does to a body.
type movement struct {
	velocity, spin, shift, turn geom.Vec3
}

// solve runs the solver on the awake bodies that touch something.
func (w *World) solve() {
	w.pool.Run(len(w.awake), bodiesPerBlock, w.loadJob)
	w.solved = w.solved[:0]
	for _, body := range w.awake {
		if body.constraints > 0 {
			w.solved = append(w.solved, body.row)
		}
	}
	if len(w.solved) > 0 {
		w.solver.Step(w.solved, w.dt)
	}
}

func (w *World) loadBodies(begin, end, _ int) {
	for _, body := range w.awake[begin:end] {
		if body.mode == Dynamic {
			body.spin = limited(body.spin, maxTurnPerStep/w.dt)
			body.precess(w.dt)
		}
		if body.constraints == 0 {
			continue
		}
		state, mass, driven := w.solver.Body(body.row)
		inertia := body.inverseInertia()
		acting := body.drive(&inertia, w.dt)
		*state = layout.State{Linear: narrow(body.velocity, 0), Angular: narrow(body.spin, 0)}
		mass.Upper = narrow(inertia[0], float32(body.mass.inverse))
		mass.Lower = narrow(geom.V(inertia[1].Y, inertia[1].Z, inertia[2].Z), 0)
		driven.Linear = narrow(acting.linear, float32(acting.linearKept))
		driven.Locked = uint8(body.lockMove)
		driven.Angular = narrow(acting.angular, float32(acting.angularKept))
	}
}

// acceleration returns what gravity and forces do to a dynamic body.
func (b *Body) acceleration() geom.Vec3 {
	acceleration := b.load.force.Scale(b.mass.inverse)
	if !b.weightless {
		acceleration = acceleration.Add(b.gravity)
	}
	if b.walker != nil {
		acceleration = acceleration.Add(b.walker.brace)
	}
	return b.lockMove.drop(acceleration)
}

func (b *Body) drive(inverseInertia *linear.Matrix, dt float64) drive {
	if b.mode != Dynamic {
		return drive{linearKept: 1, angularKept: 1}
	}
	substep := dt / solver.Substeps
	return drive{
		linear:      limited(b.acceleration().Scale(substep), MaxSpeed/solver.Substeps),
		angular:     limited(inverseInertia.Apply(b.load.torque).Scale(substep), maxTurnPerStep/dt/solver.Substeps),
		linearKept:  1 / (1 + substep*b.linearDamping),
		angularKept: 1 / (1 + substep*b.angularDamping),
	}
}

// fly moves a body that touches nothing by the solver's own sub-steps, but in
// float64, so that a small force still tells at the speed of an orbit.
func (b *Body) fly(dt float64) movement {
	inertia := b.inverseInertia()
	acting := b.drive(&inertia, dt)
	substep := dt / solver.Substeps
	moved := movement{velocity: b.velocity, spin: b.spin}
	for range solver.Substeps {
		moved.velocity = moved.velocity.Scale(acting.linearKept).Add(acting.linear)
		moved.spin = moved.spin.Scale(acting.angularKept).Add(acting.angular)
		moved.shift = moved.shift.Add(moved.velocity.Scale(substep))
		moved.turn = moved.turn.Add(moved.spin.Scale(substep))
	}
	return moved
}

// advance moves the awake bodies, and keeps the broadphase true for queries.
func (w *World) advance() {
	w.outcomes = resized(w.outcomes, len(w.awake))
	w.pool.Run(len(w.awake), bodiesPerBlock, w.advanceJob)
	for index, outcome := range w.outcomes {
		switch body := w.awake[index]; outcome {
		case bodyFits:
		case bodyNeedsRoom:
			w.refit(body)
		case bodyOverflowed:
			body.halt()
		}
	}
	w.moved = append(slices.DeleteFunc(w.moved, func(announced *Body) bool { return announced.awake }), w.awake...)
}

func (w *World) advanceBodies(begin, end, _ int) {
	for index := begin; index < end; index++ {
		w.outcomes[index] = w.advanceBody(w.awake[index])
	}
}

func (w *World) advanceBody(body *Body) bodyOutcome {
	var moved movement
	if body.mode == Dynamic && body.constraints > 0 {
		state, _, _ := w.solver.Body(body.row)
		moved = movement{body.lockMove.drop(widen(&state.Linear)), widen(&state.Angular), widen(&state.Shift), widen(&state.Turn)}
	} else {
		moved = body.fly(w.dt)
	}
	center := body.center.Add(moved.shift)
	if !center.Sane() || !moved.velocity.Sane() || !moved.spin.Sane() || !moved.turn.Sane() {
		return bodyOverflowed
	}
	body.noteRest(&moved, w.dt)
	body.restingLoad, body.load = body.load, load{}
	if body.course.hasTarget {
		body.course.hasTarget = false
		body.course.went = passage{body.velocity, body.spin, w.steps}
		body.velocity, body.spin = body.course.velocity, body.course.spin
		body.place(body.course.target)
	} else {
		body.center, body.velocity, body.spin = center, limited(moved.velocity, MaxSpeed), moved.spin
		if moved.turn != (geom.Vec3{}) {
			body.rotation = linear.Turn(moved.turn).Mul(body.rotation).Normalized()
			body.basis = linear.Rotation(body.rotation)
		}
		body.placeColliders()
	}
	travel := w.travel(body.velocity)
	for _, collider := range body.colliders {
		if !collider.fits(travel) {
			return bodyNeedsRoom
		}
	}
	return bodyFits
}

// halt stops a body whose numbers have overflowed, where it last was, and drops
// the impulses that it would start the next step from.
func (b *Body) halt() {
	b.velocity, b.spin, b.load, b.course = geom.Vec3{}, geom.Vec3{}, load{}, course{}
	for _, touched := range b.contacts {
		touched.stale, touched.built = true, 0
	}
}
