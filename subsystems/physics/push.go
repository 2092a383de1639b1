package physics

import (
	"cmp"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Push adds a force through the centre of mass, and a torque, to a dynamic body
// for the next step. A sleeper wakes only if it is pushed otherwise than when it
// fell asleep, so a steady field lets bodies rest.
func (b *Body) Push(force, torque geom.Vec3) error {
	if err := cmp.Or(sane("force", force), sane("torque", torque)); err != nil || b.mode != Dynamic {
		return err
	}
	b.load = load{b.load.force.Add(force), b.load.torque.Add(torque)}
	b.disturb()
	return nil
}

// PushAt is Push for a force that acts at a point in the world.
func (b *Body) PushAt(force, point geom.Vec3) error {
	if err := cmp.Or(sane("force", force), sane("the point", point)); err != nil {
		return err
	}
	return b.Push(force, b.moment(force, point))
}

// Kick adds an impulse through the centre of mass, and an angular one, to a dynamic
// body's momentum at once. It wakes the body unless both are zero.
func (b *Body) Kick(impulse, angular geom.Vec3) error {
	if err := cmp.Or(sane("impulse", impulse), sane("angular impulse", angular)); err != nil || b.mode != Dynamic {
		return err
	}
	inertia := b.inverseInertia()
	b.setVelocities(b.Velocity().Add(impulse.Scale(b.mass.inverse)), b.spin.Add(inertia.Apply(angular)))
	return nil
}

// KickAt is Kick for an impulse that acts at a point in the world.
func (b *Body) KickAt(impulse, point geom.Vec3) error {
	if err := cmp.Or(sane("impulse", impulse), sane("the point", point)); err != nil {
		return err
	}
	return b.Kick(impulse, b.moment(impulse, point))
}

// VelocityAt returns the velocity that the body has at a point in the world.
func (b *Body) VelocityAt(point geom.Vec3) geom.Vec3 {
	return b.Velocity().Add(b.drift()).Add(b.Spin().Cross(point.Sub(b.center)))
}

// moment returns the moment of a vector at a point, about the centre of mass. The
// product of two sane vectors need not be sane, so it is held to the limit.
func (b *Body) moment(vector, point geom.Vec3) geom.Vec3 {
	return limited(point.Sub(b.center).Cross(vector), geom.MaxMagnitude/2)
}
