package physics

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// Inertia returns the inertia about the centre of mass, in kg·m², as the rows of a
// symmetric matrix along the body's own axes.
func (b *Body) Inertia() [3]geom.Vec3 {
	return b.mass.inertia
}

// Portion returns the mass of some of the body's parts, chosen by their index in its
// definition, and where in the world their centre is. With none, that is the body's.
func (b *Body) Portion(chosen func(part int) bool) (mass float64, center geom.Vec3) {
	var moment geom.Vec3
	for _, collider := range b.colliders {
		if chosen(collider.part) {
			offset := collider.local.Apply(collider.shape.Solid().Center).Sub(b.mass.localCenter)
			mass, moment = mass+collider.mass, moment.Add(offset.Scale(collider.mass))
		}
	}
	if mass == 0 {
		return 0, b.center
	}
	return mass, b.center.Add(b.basis.Apply(moment.Scale(1 / mass)))
}

// Mover is a body of any solver, as far as its momentum goes.
type Mover interface {
	Mass() float64
	Inertia() [3]geom.Vec3
	Pose() Pose
	Center() geom.Vec3
	Velocity() geom.Vec3
	Spin() geom.Vec3
}

func worldInertia(of Mover) linear.Matrix {
	own, basis := linear.Matrix(of.Inertia()), linear.Rotation(of.Pose().Rotation)
	return own.Turned(&basis)
}

// Merged returns the velocity and the spin that two bodies would have if they became
// one where they are, keeping their momentum and their angular momentum.
func Merged(a, b Mover) (velocity, spin geom.Vec3) {
	share := b.Mass() / (a.Mass() + b.Mass())
	// About their common centre, the pair's orbit is that of one reduced mass.
	reduced, apart, parting := a.Mass()*share, b.Center().Sub(a.Center()), b.Velocity().Sub(a.Velocity())
	inertiaA, inertiaB := worldInertia(a), worldInertia(b)
	momentum := inertiaA.Apply(a.Spin()).Add(inertiaB.Apply(b.Spin())).Add(apart.Cross(parting).Scale(reduced))
	offset := linear.Skew(apart)
	orbit := offset.Mul(&offset)
	inertia := inertiaA.AddScaled(&inertiaB, 1)
	inertia = inertia.AddScaled(&orbit, -reduced)
	inertia = inertia.Inverse()
	return a.Velocity().Add(parting.Scale(share)), inertia.Apply(momentum)
}
