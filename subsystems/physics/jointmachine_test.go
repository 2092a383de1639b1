package physics

import (
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const wheelRadius = 0.4

// buggy parks a car that faces -Z on a floor whose top is at a point. Its front wheels come first.
func (b *bench) buggy(ground geom.Vec3) Machine {
	floor := solid(Static, Box(geom.V(500, 1, 500)))
	floor.Parts[0].Friction = 2
	b.add(floor, Pose{Position: ground.Add(geom.Vec3{Y: -1})})
	chassis := b.add(weighing(800, Box(geom.V(0.8, 0.2, 1.8))), Pose{Position: ground.Add(geom.Vec3{Y: 0.7})})
	for _, corner := range []geom.Vec3{{X: -1, Z: -1.3}, {X: 1, Z: -1.3}, {X: -1, Z: 1.3}, {X: 1, Z: 1.3}} {
		hub := Pose{Position: ground.Add(corner).Add(geom.Vec3{Y: wheelRadius})}
		spring := Freedom{Stiffness: 30000, Damping: 3000}
		b.join(b.add(weighing(25, Sphere(wheelRadius)), hub), chassis, hub, JointDefinition{Kind: WheelJoint, Travel: spring})
	}
	b.run(90)
	return chassis.Machine()
}

func (b *bench) driveAt(car Machine, speed, steer float64) {
	for index, joint := range car.Joints {
		b.adjust(joint, func(d *JointDefinition) {
			if index < 2 {
				d.Steer = steer
			} else {
				d.Angle = Freedom{MotorSpeed: -speed / wheelRadius, MotorForce: 400}
			}
		})
	}
}

func TestACarSagsRollsAndTurnsAsItsGeometrySaysAnywhere(t *testing.T) {
	for _, ground := range []geom.Vec3{{}, geom.V(1e8, 1e8, -1e8)} {
		b := newBench(t, Options{Threads: 1})
		car := b.buggy(ground)
		b.near("the sag", car.Joints[0].State().Travel, 200*gravity/30000, 0.003)
		b.driveAt(car, 10, 0)
		b.run(120)
		// Two motors push the car, and spin up four solid balls.
		b.near("the speed after two seconds", -car.Bodies[0].Velocity().Z, 2*2*400/wheelRadius/(900+0.4*100), 0.1)
		b.driveAt(car, 4, 0.15)
		b.adjust(car.Joints[2], func(d *JointDefinition) { d.Angle = Freedom{} })
		b.run(240)
		chassis := car.Bodies[0]
		b.near("the turning radius", chassis.Velocity().Length()/chassis.Spin().Y, 2.6/math.Tan(0.15), 2)
	}
}
