//go:build generate

package main

import "github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver/layout"

// sweeps is how often a pass goes round a contact's points while it has them in
// hand. After one, the first point bears more than its share, and a stack leans.
const sweeps = 2

// axis is a layout.Axis as values.
type axis struct {
	armA, armB, spinA, spinB vector
}

func (p *program) loadAxis(field *layout.Axis) axis {
	return axis{p.loadVector(&field.ArmA), p.loadVector(&field.ArmB), p.loadVector(&field.SpinA), p.loadVector(&field.SpinB)}
}

// coupling is the speed along a that a unit impulse along other gives by turning the bodies.
func (a axis) coupling(other axis) value {
	return a.armA.dot(other.spinA).add(a.armB.dot(other.spinB))
}

// motion is the velocities of a contact's two bodies, or their displacements.
type motion struct {
	linearA, angularA, linearB, angularB vector
}

func (p *program) gatherMotion(linear, angular *layout.Quad) *motion {
	return &motion{
		p.gather(&p.bundle.BodyA, linear).vector(), p.gather(&p.bundle.BodyA, angular).vector(),
		p.gather(&p.bundle.BodyB, linear).vector(), p.gather(&p.bundle.BodyB, angular).vector(),
	}
}

func (p *program) gatherVelocities() *motion {
	return p.gatherMotion(&p.state.Linear, &p.state.Angular)
}

// scatterVelocities applies the sum of a pass's impulses to the linear
// velocities, and writes the bodies back.
func (p *program) scatterVelocities(bodies *motion, impulse vector) {
	bundle, zero := &p.bundle, p.constant(0)
	linearB := bodies.linearB.addScaled(impulse, p.load(&bundle.InverseMassB))
	p.scatter(&bundle.BodyB, &p.state.Linear, &bundle.InverseMassB, linearB.with(zero))
	p.scatter(&bundle.BodyB, &p.state.Angular, &bundle.InverseMassB, bodies.angularB.with(zero))
	linearA := bodies.linearA.subScaled(impulse, p.load(&bundle.InverseMassA))
	p.scatter(&bundle.BodyA, &p.state.Linear, &bundle.InverseMassA, linearA.with(zero))
	p.scatter(&bundle.BodyA, &p.state.Angular, &bundle.InverseMassA, bodies.angularA.with(zero))
}

func (m *motion) linearAlong(direction vector) value {
	return m.linearB.sub(m.linearA).dot(direction)
}

func (m *motion) angularAlong(along axis) value {
	return m.angularB.dot(along.armB).sub(m.angularA.dot(along.armA))
}

func (m *motion) spin(along axis, impulse value) {
	m.angularA = m.angularA.subScaled(along.spinA, impulse)
	m.angularB = m.angularB.addScaled(along.spinB, impulse)
}

func (p *program) twistAxis() axis {
	normal := p.loadVector(&p.bundle.Normal)
	return axis{normal, normal, p.loadVector(&p.bundle.TwistSpinA), p.loadVector(&p.bundle.TwistSpinB)}
}

// separations estimates each point's gap from how far the bodies have moved in
// this step. The estimate is linear, which is exact for anything that rolls.
func (p *program) separations() (gaps quad) {
	moved := p.gatherMotion(&p.state.Shift, &p.state.Turn)
	linear := moved.linearAlong(p.loadVector(&p.bundle.Normal))
	for index := range gaps {
		point := &p.bundle.Points[index]
		gaps[index] = linear.add(moved.angularAlong(p.loadAxis(&point.Axis))).add(p.load(&point.Separation))
	}
	return gaps
}

// warmStart applies the impulses that the last sub-step ended with.
func warmStart(p *program) {
	bundle := &p.bundle
	bodies := p.gatherVelocities()
	sum := p.constant(0)
	for index := range bundle.Points {
		impulse := p.load(&bundle.Points[index].Impulse)
		bodies.spin(p.loadAxis(&bundle.Points[index].Axis), impulse)
		sum = sum.add(impulse)
	}
	linear := p.loadVector(&bundle.Normal).scale(sum)
	for index := range bundle.Tangents {
		tangent := &bundle.Tangents[index]
		impulse := p.load(&tangent.Impulse)
		bodies.spin(p.loadAxis(&tangent.Axis), impulse)
		linear = linear.addScaled(p.loadVector(&tangent.Direction), impulse)
	}
	bodies.spin(p.twistAxis(), p.load(&bundle.TwistImpulse))
	p.scatterVelocities(bodies, linear)
}

// solvePoints visits the points in turn. wanted gives a point's new impulse from
// its old one and its speed; it is kept from pulling. The points share a normal,
// so the linear velocities are followed as one number, and the caller applies
// the linear impulse that is returned.
func (p *program) solvePoints(bodies *motion, wanted func(index int, impulse, speed value) value) (linear vector, impulses quad) {
	bundle := &p.bundle
	normal := p.loadVector(&bundle.Normal)
	inverseMass := p.load(&bundle.InverseMassA).add(p.load(&bundle.InverseMassB))
	linearSpeed := bodies.linearAlong(normal)
	sum := p.constant(0)
	for visit := range sweeps * layout.MaxPoints {
		index := visit % layout.MaxPoints
		point := &bundle.Points[index]
		along, before := p.loadAxis(&point.Axis), p.load(&point.Impulse)
		impulses[index] = wanted(index, before, linearSpeed.add(bodies.angularAlong(along))).atLeast(p.constant(0))
		change := impulses[index].sub(before)
		p.store(&point.Impulse, impulses[index])
		bodies.spin(along, change)
		linearSpeed = linearSpeed.add(change.mul(inverseMass))
		sum = sum.add(change)
	}
	return normal.scale(sum), impulses
}

// push is the biased pass. An overlap is pushed apart by a damped spring, and a
// gap may close no faster than in one sub-step.
func push(p *program) {
	softness := &p.bundle.Softness
	gaps := p.separations()
	bodies := p.gatherVelocities()
	linear, _ := p.solvePoints(bodies, func(index int, impulse, speed value) value {
		gap := gaps[index]
		apart := gap.above(p.constant(0))
		spring := gap.mul(p.load(&softness.BiasRate)).atLeast(p.load(&p.tables.MaxPushSpeed).neg())
		bias := apart.pick(gap.mul(p.load(&p.tables.InverseSubstep)), spring)
		massScale := apart.pick(p.constant(1), p.load(&softness.MassScale))
		kept := apart.pick(impulse, impulse.sub(impulse.mul(p.load(&softness.ImpulseScale))))
		return kept.sub(speed.mul(massScale).add(bias).mul(p.load(&p.bundle.Points[index].Mass)))
	})
	p.scatterVelocities(bodies, linear)
}

// relax is the unbiased pass. It takes away the speed that push added, and
// applies friction.
func relax(p *program) {
	bundle := &p.bundle
	gaps := p.separations()
	bodies := p.gatherVelocities()
	linear, impulses := p.solvePoints(bodies, func(index int, impulse, speed value) value {
		bias := gaps[index].atLeast(p.constant(0)).mul(p.load(&p.tables.InverseSubstep))
		return impulse.sub(speed.add(bias).mul(p.load(&bundle.Points[index].Mass)))
	})
	load, leverage := p.constant(0), p.constant(0)
	for index, impulse := range impulses {
		p.store(&bundle.Total[index], impulse.add(p.load(&bundle.Total[index])))
		load = load.add(impulse)
		leverage = leverage.add(impulse.mul(p.load(&bundle.Lever[index])))
	}
	friction := p.load(&bundle.Friction)
	p.solveTwist(bodies, leverage.mul(friction))
	p.scatterVelocities(bodies, p.solveSliding(bodies, load.mul(friction), linear))
}

func (p *program) solveTwist(bodies *motion, limit value) {
	twist, before := p.twistAxis(), p.load(&p.bundle.TwistImpulse)
	speed := bodies.angularB.sub(bodies.angularA).dot(twist.armA)
	impulse := before.sub(speed.mul(p.load(&p.bundle.TwistMass))).atLeast(limit.neg()).atMost(limit)
	bodies.spin(twist, impulse.sub(before))
	p.store(&p.bundle.TwistImpulse, impulse)
}

// solveSliding solves both tangents at once inside the friction circle, and adds
// their impulses to linear. That lies along the normal, so it changes no speed here.
func (p *program) solveSliding(bodies *motion, limit value, linear vector) vector {
	tangents, mass := &p.bundle.Tangents, &p.bundle.TangentMass
	relative := bodies.linearB.sub(bodies.linearA)
	var speeds, impulses [2]value
	for index := range tangents {
		linearSpeed := relative.dot(p.loadVector(&tangents[index].Direction))
		speeds[index] = linearSpeed.add(bodies.angularAlong(p.loadAxis(&tangents[index].Axis)))
	}
	for index := range tangents {
		stop := speeds[0].mul(p.load(&mass[index])).add(speeds[1].mul(p.load(&mass[index+1])))
		impulses[index] = p.load(&tangents[index].Impulse).sub(stop)
	}
	length := impulses[0].mul(impulses[0]).add(impulses[1].mul(impulses[1])).sqrt()
	scale := length.above(limit).pick(limit.div(length), p.constant(1))
	for index := range tangents {
		tangent := &tangents[index]
		impulse := impulses[index].mul(scale)
		change := impulse.sub(p.load(&tangent.Impulse))
		p.store(&tangent.Impulse, impulse)
		bodies.spin(p.loadAxis(&tangent.Axis), change)
		linear = linear.addScaled(p.loadVector(&tangent.Direction), change)
	}
	return linear
}

// bounce gives each point that struck in this step its leaving speed.
func bounce(p *program) {
	bundle, zero := &p.bundle, p.constant(0)
	bodies := p.gatherVelocities()
	linear, _ := p.solvePoints(bodies, func(index int, impulse, speed value) value {
		leaving, total := p.load(&bundle.BounceSpeed[index]), p.load(&bundle.Total[index])
		struck := leaving.atMost(total).above(zero)
		bounced := impulse.add(leaving.sub(speed).mul(p.load(&bundle.Points[index].Mass))).atLeast(zero)
		wanted := struck.pick(bounced, impulse)
		p.store(&bundle.Total[index], total.add(wanted.sub(impulse)))
		return wanted
	})
	p.scatterVelocities(bodies, linear)
}
