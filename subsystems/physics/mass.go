package physics

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// massProperties are in the body's own space. The inverses are zero for whatever
// contacts and forces cannot change.
type massProperties struct {
	inverse        float64
	localCenter    geom.Vec3
	inverseInertia linear.Matrix
	isotropic      bool // the inertia is the same about every axis
	total          float64
	inertia        linear.Matrix // about localCenter
}

// Mass returns the sum of the parts' masses.
func (b *Body) Mass() float64 {
	return b.mass.total
}

// Center returns where in the world the centre of mass is.
func (b *Body) Center() geom.Vec3 {
	return b.center
}

// weigh works out the body's mass properties and reach from its colliders.
func (b *Body) weigh() {
	var mass massProperties
	for _, collider := range b.colliders {
		mass.total += collider.mass
	}
	for _, collider := range b.colliders {
		center := collider.local.Apply(collider.shape.Solid().Center)
		mass.localCenter = mass.localCenter.Add(center.Scale(collider.mass / mass.total))
	}
	b.reach = 0
	for _, collider := range b.colliders {
		solid := collider.shape.Solid()
		own := solid.Inertia.Turned(&collider.local.Basis)
		// The parallel axis theorem: an offset d adds -m·[d]×[d]×.
		offset := linear.Skew(collider.local.Apply(solid.Center).Sub(mass.localCenter))
		moved := offset.Mul(&offset)
		mass.inertia = mass.inertia.AddScaled(&own, collider.mass)
		mass.inertia = mass.inertia.AddScaled(&moved, -collider.mass)
		b.reach = max(b.reach, collider.local.Position.Distance(mass.localCenter)+collider.shape.OuterRadius())
	}
	if b.mode == Dynamic {
		if b.lockMove != AllAxes {
			mass.inverse = 1 / mass.total
		}
		if !b.upright {
			mass.inverseInertia = mass.inertia.Inverse()
		}
	}
	moment := mass.inertia[0].X
	mass.isotropic = mass.inertia == linear.Diagonal(geom.V(moment, moment, moment))
	b.mass = mass
}

// inverseInertia returns the inverse inertia about the world's axes.
func (b *Body) inverseInertia() linear.Matrix {
	if b.lockTurn != 0 && !b.upright {
		return b.lockTurn.restrain(b.mass.inertia.Turned(&b.basis))
	}
	if b.mass.isotropic {
		return b.mass.inverseInertia
	}
	return b.mass.inverseInertia.Turned(&b.basis)
}

// precess changes the spin as an uneven inertia demands, by one Newton step on
// the implicit form of Euler's equations. The explicit form gains energy.
func (b *Body) precess(dt float64) {
	if b.mass.isotropic || b.upright || b.lockTurn != 0 {
		return
	}
	inertia := &b.mass.inertia
	spin := b.basis.Unapply(b.spin)
	momentum := inertia.Apply(spin)
	spinSkew, momentumSkew := linear.Skew(spin), linear.Skew(momentum)
	slope := spinSkew.Mul(inertia)
	slope = slope.AddScaled(&momentumSkew, -1)
	slope = inertia.AddScaled(&slope, dt)
	slope = slope.Inverse()
	b.spin = b.spin.Sub(b.basis.Apply(slope.Apply(spin.Cross(momentum).Scale(dt))))
}
