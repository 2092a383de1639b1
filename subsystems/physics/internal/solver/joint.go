package solver

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver/layout"
)

// JointKind says which of the six ways of moving a joint takes away.
type JointKind uint8

// The kinds of joint. Package physics describes them.
const (
	Fixed JointKind = iota
	Ball
	Hinge
	Slider
	Spring
	Wheel
)

// Freedom is what acts along a way of moving that a joint leaves open.
type Freedom struct {
	Limited                  bool
	Lower, Upper             float64
	Stiffness, Damping, Rest float64
	MotorSpeed, MotorForce   float64
}

// JointEnd is one of a joint's bodies as a step finds it, along the world's axes.
type JointEnd struct {
	Body  uint32    // row 0 is the world
	Arm   geom.Vec3 // from the centre of mass to the anchor
	Frame geom.Quat // its X is the joint's axis
}

// Joint ties a frame on body B to one on body A. The caller owns it, and brings
// the exported fields up to date before each step. It carries its impulses from
// one step to the next.
//
// Joints are solved in scalar float64, so no kernel set can change their result.
type Joint struct {
	Kind          JointKind
	A, B          JointEnd
	Gap           geom.Vec3 // from A's anchor to B's
	Angle, Travel Freedom
	Swing         Freedom // how far a ball's axes lean apart

	ends                 [2]jointBody
	locks                locks
	angle, travel, swing freeRow
	linearSum, turnSum   geom.Vec3 // the impulses on B so far in this step
	force, torque        geom.Vec3
}

// A jointBody is a joint's own view of one of its bodies during a step.
type jointBody struct {
	inverseMass    geom.Vec3 // by axis
	inverseInertia linear.Matrix
	movable        bool
	// turned is the rotation since the step began. State.Turn is a sum of spins,
	// which is too far out for a wheel that rolls while it is steered.
	turned geom.Quat
	arm    geom.Vec3
}

// Load returns the mean force on B over the last step, and the torque about its anchor.
func (j *Joint) Load() (force, torque geom.Vec3) {
	return j.force, j.torque
}

// Forget drops the impulses that the next step would start from.
func (j *Joint) Forget() {
	j.locks.impulses = [maxLocks]float64{}
	j.angle, j.travel, j.swing = freeRow{}, freeRow{}, freeRow{}
	j.force, j.torque = geom.Vec3{}, geom.Vec3{}
}

// Driving reports whether a motor was getting anywhere at the end of the last step.
func (j *Joint) Driving() bool {
	return j.angle.driving(&j.Angle) || j.travel.driving(&j.Travel)
}

func (j *Joint) prepare(s *Solver) {
	j.ends[0].load(&s.tables.Masses[j.A.Body])
	j.ends[1].load(&s.tables.Masses[j.B.Body])
	j.linearSum, j.turnSum = geom.Vec3{}, geom.Vec3{}
	j.buildRows(j.Gap, j.A.Arm, j.B.Arm, j.A.Frame, j.B.Frame)
}

func (b *jointBody) load(mass *layout.Mass) {
	upper, lower, inverse := widen(&mass.Upper), widen(&mass.Lower), float64(mass.Upper[3])
	*b = jointBody{
		inverseMass:    geom.V(inverse, inverse, inverse),
		inverseInertia: linear.Matrix{upper, {X: upper.Y, Y: lower.X, Z: lower.Y}, {X: upper.Z, Y: lower.Y, Z: lower.Z}},
		movable:        *mass != layout.Mass{},
		turned:         geom.NoRotation(),
	}
}

// follow moves the rows to where a sub-step has taken the bodies.
func (j *Joint) follow(s *Solver) {
	stateA, stateB := &s.tables.States[j.A.Body], &s.tables.States[j.B.Body]
	a, b := &j.ends[0], &j.ends[1]
	a.turned = linear.Turn(widen(&stateA.Angular).Scale(s.joints.substep)).Mul(a.turned)
	b.turned = linear.Turn(widen(&stateB.Angular).Scale(s.joints.substep)).Mul(b.turned)
	armA, armB := a.turned.Rotate(j.A.Arm), b.turned.Rotate(j.B.Arm)
	shift := widen(&stateB.Shift).Sub(widen(&stateA.Shift))
	gap := j.Gap.Add(shift).Add(armB.Sub(j.B.Arm)).Sub(armA.Sub(j.A.Arm))
	j.buildRows(gap, armA, armB, a.turned.Mul(j.A.Frame), b.turned.Mul(j.B.Frame))
}

// warmStart applies the impulses that the last sub-step ended with.
func (j *Joint) warmStart(s *Solver) {
	bodies := j.gather(s)
	for index := range j.locks.count {
		bodies.apply(&j.locks.rows[index], j.locks.impulses[index])
	}
	for _, free := range j.freeRows() {
		if free.active {
			free.start = free.position
			bodies.apply(&free.row, free.total())
		}
	}
	j.scatter(s, &bodies)
}

// push is the pass in which an error is pulled in by a stiff spring.
func (j *Joint) push(s *Solver) {
	j.solve(s, &s.joints.soft)
}

// relax is the pass, after the bodies have moved, that takes away the speed that push added.
func (j *Joint) relax(s *Solver) {
	j.follow(s)
	j.solve(s, &give{massScale: 1})
	j.tally()
}

func (j *Joint) solve(s *Solver, soft *give) {
	bodies := j.gather(s)
	j.locks.solve(&bodies, soft)
	j.angle.solve(&j.Angle, &bodies, soft, s.joints.substep)
	j.travel.solve(&j.Travel, &bodies, soft, s.joints.substep)
	j.swing.solve(&j.Swing, &bodies, soft, s.joints.substep)
	j.scatter(s, &bodies)
}

// tally adds a finished sub-step's impulses to the step's.
func (j *Joint) tally() {
	var linearSum, turnSum geom.Vec3
	add := func(along *row, impulse float64) {
		linearSum, turnSum = linearSum.Add(along.direction.Scale(impulse)), turnSum.Add(along.armB.Scale(impulse))
	}
	for index := range j.locks.count {
		add(&j.locks.rows[index], j.locks.impulses[index])
	}
	for _, free := range j.freeRows() {
		if free.active {
			add(&free.row, free.total())
		}
	}
	j.linearSum = j.linearSum.Add(linearSum)
	j.turnSum = j.turnSum.Add(turnSum.Sub(j.ends[1].arm.Cross(linearSum)))
}

// finish notes the load, and gives the bodies their true rotations. Every joint
// of a body has worked out the same one.
func (j *Joint) finish(s *Solver) {
	rate := 1 / (s.joints.substep * Substeps)
	j.force, j.torque = j.linearSum.Scale(rate), j.turnSum.Scale(rate)
	if !j.force.Sane() || !j.torque.Sane() {
		j.Forget()
	}
	for index, body := range [2]uint32{j.A.Body, j.B.Body} {
		if end := &j.ends[index]; end.movable {
			narrow(&s.tables.States[body].Turn, linear.TurnBetween(geom.NoRotation(), end.turned))
		}
	}
}

func (j *Joint) freeRows() [3]*freeRow {
	return [3]*freeRow{&j.angle, &j.travel, &j.swing}
}

func (j *Joint) gather(s *Solver) velocities {
	a, b := &s.tables.States[j.A.Body], &s.tables.States[j.B.Body]
	return velocities{widen(&a.Linear), widen(&a.Angular), widen(&b.Linear), widen(&b.Angular), &j.ends}
}

// scatter leaves alone a body that cannot move, which other threads may be reading.
func (j *Joint) scatter(s *Solver, bodies *velocities) {
	if a := &s.tables.States[j.A.Body]; j.ends[0].movable {
		narrow(&a.Linear, bodies.linearA)
		narrow(&a.Angular, bodies.angularA)
	}
	if b := &s.tables.States[j.B.Body]; j.ends[1].movable {
		narrow(&b.Linear, bodies.linearB)
		narrow(&b.Angular, bodies.angularB)
	}
}

func widen(quad *layout.Quad) geom.Vec3 {
	return geom.V(float64(quad[0]), float64(quad[1]), float64(quad[2]))
}

func narrow(quad *layout.Quad, v geom.Vec3) {
	quad[0], quad[1], quad[2] = float32(v.X), float32(v.Y), float32(v.Z)
}
