//go:build generate

package main

import "github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver/layout"

// masses is how the two bodies of a contact answer an impulse.
type masses struct {
	inverseSum         value
	inertiaA, inertiaB matrix // inverse
}

// prepare fills a bundle from its rows: all that stays the same through a step.
func prepare(p *program) {
	bundle, contact := &p.bundle, &p.contact
	inverseMassA, inertiaA := p.gatherMass(&bundle.BodyA, &bundle.InverseMassA)
	inverseMassB, inertiaB := p.gatherMass(&bundle.BodyB, &bundle.InverseMassB)
	both := masses{inverseMassA.add(inverseMassB), inertiaA, inertiaB}
	bothMove := inverseMassA.atMost(inverseMassB).above(p.constant(0))
	soft, firm := &p.tables.Soft, &p.tables.Firm
	p.store(&bundle.Softness.BiasRate, bothMove.pick(p.load(&soft.BiasRate), p.load(&firm.BiasRate)))
	p.store(&bundle.Softness.MassScale, bothMove.pick(p.load(&soft.MassScale), p.load(&firm.MassScale)))
	p.store(&bundle.Softness.ImpulseScale, bothMove.pick(p.load(&soft.ImpulseScale), p.load(&firm.ImpulseScale)))

	surface := p.gather(&bundle.Contact, &contact.Normal)
	normal := surface.vector()
	p.storeVector(&bundle.Normal, normal)
	p.store(&bundle.Friction, surface[3])
	for index, separation := range p.gather(&bundle.Contact, &contact.Separation) {
		p.store(&bundle.Points[index].Separation, separation)
	}
	for index, impulse := range p.gather(&bundle.Contact, &contact.Impulse) {
		p.store(&bundle.Points[index].Impulse, impulse)
	}
	for index := range bundle.Points {
		onA := p.gather(&bundle.Contact, &contact.Points[index].A)
		onB := p.gather(&bundle.Contact, &contact.Points[index].B)
		along := p.prepareAxis(&bundle.Points[index].Axis, both, normal, onA.vector(), onB.vector())
		p.store(&bundle.Points[index].Mass, both.inverseSum.add(along.coupling(along)).reciprocal().mul(onA[3]))
		p.store(&bundle.Lever[index], onB[3])
		p.store(&bundle.Total[index], p.constant(0))
	}
	centerA := p.gather(&bundle.Contact, &contact.CenterA)
	centerB := p.gather(&bundle.Contact, &contact.CenterB)
	p.prepareFriction(both, normal, centerA.vector(), centerB.vector())
	p.prepareBounce(centerA[3])
}

func (p *program) gatherMass(rows *layout.Rows, into *layout.Lanes) (inverseMass value, inverseInertia matrix) {
	upper, lower := p.gather(rows, &p.mass.Upper), p.gather(rows, &p.mass.Lower)
	p.store(into, upper[3])
	return upper[3], matrix{upper.vector(), {upper[1], lower[0], lower[1]}, {upper[2], lower[1], lower[2]}}
}

func (p *program) prepareAxis(into *layout.Axis, both masses, direction, anchorA, anchorB vector) axis {
	side := func(armField, spinField *layout.Vector, anchor vector, inertia matrix) (arm, spin vector) {
		arm = anchor.cross(direction)
		p.storeVector(armField, arm)
		spin = inertia.apply(arm)
		p.storeVector(spinField, spin)
		return arm, spin
	}
	var along axis
	along.armA, along.spinA = side(&into.ArmA, &into.SpinA, anchorA, both.inertiaA)
	along.armB, along.spinB = side(&into.ArmB, &into.SpinB, anchorB, both.inertiaB)
	return along
}

// prepareFriction sets up two tangents at the contact's centre and a twist about
// its normal: three rows for a manifold, where friction by point takes eight.
func (p *program) prepareFriction(both masses, normal, centerA, centerB vector) {
	bundle := &p.bundle
	carried := p.gather(&bundle.Contact, &p.contact.Friction)
	p.store(&bundle.TwistImpulse, carried[3])
	first := normal.perpendicular()
	var axes [2]axis
	for index, direction := range [2]vector{first, normal.cross(first)} {
		tangent := &bundle.Tangents[index]
		p.storeVector(&tangent.Direction, direction)
		p.store(&tangent.Impulse, direction.dot(carried.vector()))
		axes[index] = p.prepareAxis(&tangent.Axis, both, direction, centerA, centerB)
	}
	k11 := both.inverseSum.add(axes[0].coupling(axes[0]))
	k22 := both.inverseSum.add(axes[1].coupling(axes[1]))
	k12 := axes[0].coupling(axes[1])
	inverseDeterminant := k11.mul(k22).sub(k12.mul(k12)).reciprocal()
	p.store(&bundle.TangentMass[0], k22.mul(inverseDeterminant))
	p.store(&bundle.TangentMass[1], k12.neg().mul(inverseDeterminant))
	p.store(&bundle.TangentMass[2], k11.mul(inverseDeterminant))

	spinA, spinB := both.inertiaA.apply(normal), both.inertiaB.apply(normal)
	p.storeVector(&bundle.TwistSpinA, spinA)
	p.storeVector(&bundle.TwistSpinB, spinB)
	p.store(&bundle.TwistMass, spinA.add(spinB).dot(normal).reciprocal())
}

// prepareBounce notes the speed at which each point should leave, or zero.
func (p *program) prepareBounce(restitution value) {
	bodies := p.gatherVelocities()
	linear := bodies.linearAlong(p.loadVector(&p.bundle.Normal))
	for index := range p.bundle.Points {
		approach := linear.add(bodies.angularAlong(p.loadAxis(&p.bundle.Points[index].Axis))).neg()
		fast := approach.above(p.load(&p.tables.BounceThreshold))
		p.store(&p.bundle.BounceSpeed[index], fast.pick(approach.mul(restitution), p.constant(0)))
	}
}

// store writes back what the next step starts from.
func store(p *program) {
	bundle, contact := &p.bundle, &p.contact
	write := func(field *layout.Quad, stored quad) { p.scatter(&bundle.Contact, field, &bundle.Contact, stored) }
	write(&contact.Separation, p.separations())
	var impulses, totals quad
	for index := range bundle.Points {
		impulses[index] = p.load(&bundle.Points[index].Impulse)
		totals[index] = p.load(&bundle.Total[index])
	}
	write(&contact.Impulse, impulses)
	write(&contact.Total, totals)
	first, second := &bundle.Tangents[0], &bundle.Tangents[1]
	friction := p.loadVector(&first.Direction).scale(p.load(&first.Impulse))
	friction = friction.addScaled(p.loadVector(&second.Direction), p.load(&second.Impulse))
	write(&contact.Friction, friction.with(p.load(&bundle.TwistImpulse)))
}
