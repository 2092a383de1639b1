package water

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// A drag is how one volume holds back one piece. Its coefficients are along the piece's own
// axes, so that a keel slips forward more easily than sideways.
type drag struct {
	arm      geom.Vec3 // from the centre of mass to the centre of what is wet
	axes     [3]geom.Vec3
	up, flow geom.Vec3
	// linear and angular are the force and the torque at a speed of 1, and grow with its square.
	linear, angular geom.Vec3
	// mass and inertia are the share of the body that is afloat here, times the volume's coefficient.
	mass    float64
	inertia geom.Vec3
	// ripple is the rate at which the surface damps it.
	ripple float64
	// speed and spin are what it had as the tick began.
	speed, spin float64
}

// gatherDrags measures what is wet as the tick begins.
func (f *Floater) gatherDrags() {
	s := &f.step
	s.drags = s.drags[:0]
	var displaced float64
	side := geom.Pow(f.bulk, 1.0/3)
	for index := range f.pieces {
		each := &f.pieces[index]
		for place, volume := range f.near {
			wet := f.wet(each, place, each.offset, each.rotation)
			if wet.volume <= 0 {
				continue
			}
			share, mass := min(wet.volume/(each.form.whole.volume*f.bulk), 1), wet.volume*volume.Density
			displaced += mass
			made := drag{
				arm: each.offset.Add(wet.moment.Scale(1 / wet.volume)), up: f.ups[place], flow: f.ups[place].Scale(each.rising[place]),
				axes:    [3]geom.Vec3{each.rotation.Rotate(geom.Vec3{X: 1}), each.rotation.Rotate(geom.Vec3{Y: 1}), each.rotation.Rotate(geom.Vec3{Z: 1})},
				linear:  each.form.shadow.Scale(volume.Density / 2 * share * side * side * volume.Drag),
				angular: each.form.paddle().Scale(volume.Density / 2 * share * f.bulk * side * side * volume.AngularDrag),
				mass:    mass * volume.Drag, inertia: each.form.gyration().Scale(mass * volume.AngularDrag),
				ripple: rippleRate * min(16*(1-share), 1),
			}
			made.speed, made.spin = made.slip(s.start).Length(), s.start.angular.Length()
			s.drags = append(s.drags, made)
		}
	}
	if afloat := (f.body.Mass + s.burden) / displaced; afloat < 1 {
		for index := range s.drags {
			each := &s.drags[index]
			each.mass, each.inertia = each.mass*afloat, each.inertia.Scale(afloat)
		}
	}
}

// paddle returns, about each axis, the sum of area times distance cubed over the faces that turning drives at the water.
func (f *form) paddle() geom.Vec3 {
	area, cubed := f.shadow, f.half.Mul(f.half).Mul(f.half).Scale(0.25)
	paddle := geom.V(area.Y*cubed.Z+area.Z*cubed.Y, area.X*cubed.Z+area.Z*cubed.X, area.X*cubed.Y+area.Y*cubed.X)
	if !f.round {
		return paddle
	}
	tumbling := 1 - (1-roundGrip)*f.half.X/f.half.Y
	return paddle.Mul(geom.V(tumbling, roundGrip, tumbling))
}

// gyration returns the squared radii of gyration of the form's bounds.
func (f *form) gyration() geom.Vec3 {
	squared := f.half.Mul(f.half).Scale(1.0 / 3)
	return geom.V(squared.Y+squared.Z, squared.X+squared.Z, squared.X+squared.Y)
}

func (d *drag) slip(velocity screw) geom.Vec3 {
	return velocity.linear.Add(velocity.angular.Cross(d.arm)).Sub(d.flow)
}

// at returns the drag on a body that ends the tick with a velocity. Being in proportion to
// that velocity, it cannot reverse it. Taking the speed from the start of the tick, when
// that is the greater, makes coasting follow the exact curve at any length of tick.
func (d *drag) at(velocity screw) screw {
	slip := d.slip(velocity)
	speed, spin := max(d.speed, slip.Length()), max(d.spin, velocity.angular.Length())
	force := d.up.Scale(-d.ripple * d.mass * slip.Dot(d.up))
	var torque geom.Vec3
	linear, angular, inertia := components(d.linear), components(d.angular), components(d.inertia)
	creep := min(max(d.linear.X, d.linear.Y, d.linear.Z)*creepSpeed, d.mass*creepRate) * creepSpeed / max(speed, creepSpeed)
	rocking := velocity.angular.Sub(d.up.Scale(velocity.angular.Dot(d.up)))
	for index, axis := range d.axes {
		sliding := max(linear[index]*speed, creep)
		turning := max(angular[index]*spin, inertia[index]*creepRate)
		force = force.Sub(axis.Scale(sliding * slip.Dot(axis)))
		torque = torque.Sub(axis.Scale(turning * velocity.angular.Dot(axis)))
		tipping := axis.Sub(d.up.Scale(axis.Dot(d.up)))
		torque = torque.Sub(tipping.Scale(d.ripple * inertia[index] * rocking.Dot(axis)))
	}
	return screw{force, torque.Add(d.arm.Cross(force))}
}

func components(vector geom.Vec3) [3]float64 {
	return [3]float64{vector.X, vector.Y, vector.Z}
}
