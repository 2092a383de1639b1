package physics

import (
	"math"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// alongZ and alongY turn a joint's axis from X.
func alongZ() geom.Quat { return geom.Between(geom.Vec3{X: 1}, geom.Vec3{Z: 1}) }
func alongY() geom.Quat { return geom.Between(geom.Vec3{X: 1}, geom.Vec3{Y: 1}) }

func weighing(mass float64, form Shape) Definition {
	return Definition{Parts: []Part{{Shape: form, Mass: mass, Friction: 0.5}}}
}

func inFreeFall(test testing.TB) *bench {
	b := newBench(test, Options{Threads: 1})
	b.must(b.SetGravity(geom.Vec3{}))
	return b
}

// join joins two bodies as they lie, at a frame that is given in the world.
func (b *bench) join(body, base *Body, frame Pose, definition JointDefinition) *Joint {
	b.test.Helper()
	local := func(body *Body) Pose {
		if body == nil {
			return frame
		}
		undo := body.Pose().Rotation.Inverse()
		return Pose{undo.Rotate(frame.Position.Sub(body.Pose().Position)), undo.Mul(frame.Rotation.Normalized())}
	}
	definition.Frame, definition.BaseFrame = local(body), local(base)
	joint, err := b.Join(body, base, definition)
	b.must(err)
	return joint
}

func (b *bench) adjust(joint *Joint, change func(*JointDefinition)) {
	definition := joint.Definition()
	change(&definition)
	b.must(joint.Redefine(definition))
}

// period runs until measure has risen through zero several times, and returns the time between.
func (b *bench) period(measure func() float64) float64 {
	var crossings []float64
	for step, before := 0, measure(); len(crossings) < 5 && step < 2000; step++ {
		b.run(1)
		now := measure()
		if before < 0 && now >= 0 {
			crossings = append(crossings, (float64(step)+before/(before-now))*tick)
		}
		before = now
	}
	if len(crossings) < 5 {
		b.test.Fatalf("it swung only %d times", len(crossings))
	}
	return (crossings[4] - crossings[0]) / 4
}

func gapOf(joint *Joint) float64 {
	_, _, gap := joint.ends()
	return gap.Length()
}

func TestAJointedPendulumKeepsItsPeriodAndItsSwingAnywhere(t *testing.T) {
	const length, radius, swing = 2, 0.05, 0.5
	for _, kind := range []JointKind{BallJoint, HingeJoint} {
		for _, pivot := range []geom.Vec3{{}, geom.V(1e8, -1e8, 1e8)} {
			b := newBench(t, Options{Threads: 1})
			bob := b.add(weighing(3, Sphere(radius)), Pose{Position: pivot.Add(geom.V(math.Sin(swing), -math.Cos(swing), 0).Scale(length))})
			joint := b.join(bob, nil, Pose{pivot, alongZ()}, JointDefinition{Kind: kind})
			widest := 0.0
			got := b.period(func() float64 { return bob.Center().X - pivot.X })
			for range 180 {
				b.run(1)
				widest = max(widest, math.Asin((bob.Center().X-pivot.X)/length))
			}
			small := 2 * math.Pi * math.Sqrt((length*length+0.4*radius*radius)/(gravity*length))
			b.near("the period", got, small*(1+swing*swing/16+11*math.Pow(swing, 4)/3072), 0.003)
			b.near("the swing after six periods", widest, swing, 0.01)
			b.near("the gap", gapOf(joint), 0, 0.001)
		}
	}
}

func TestSpringsRingAtTheirFrequencyAndSagByTheirLoad(t *testing.T) {
	const mass, stiffness = 2.0, 200.0
	for _, kind := range []JointKind{SpringJoint, SliderJoint} {
		b := newBench(t, Options{Threads: 1})
		weight := b.add(weighing(mass, Sphere(0.1)), at(0, -1, 0))
		down := Pose{Rotation: geom.Between(geom.Vec3{X: 1}, geom.Vec3{Y: -1})}
		joint, err := b.Join(weight, nil, JointDefinition{Kind: kind, Frame: down, BaseFrame: down, Travel: Freedom{Stiffness: stiffness, Rest: 1}})
		b.must(err)
		sag := mass * gravity / stiffness
		b.near("the period", b.period(func() float64 { return joint.State().Travel - 1 - sag }), 2*math.Pi*math.Sqrt(mass/stiffness), 0.001)
		b.near("the speed at the middle", joint.State().Speed, sag*math.Sqrt(stiffness/mass), 0.02)
		b.adjust(joint, func(d *JointDefinition) { d.Travel.Damping = 2 * math.Sqrt(stiffness*mass) })
		b.run(120)
		b.near("the length", joint.State().Travel, 1+sag, 0.001)
		b.near("the load", joint.State().Force.Y, mass*gravity, 0.1)
	}
}

func TestASpringOfAnyStiffnessIsStable(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	weight := b.add(weighing(0.001, Sphere(0.1)), at(0, -1.2, 0))
	joint, err := b.Join(weight, nil, JointDefinition{Kind: SpringJoint, Travel: Freedom{Stiffness: MaxJointStrength, Rest: 1}})
	b.must(err)
	b.run(30)
	b.near("the length", joint.State().Travel, 1, 1e-4)
}

// door returns a slab that is hinged at its edge, and its inertia about the hinge.
func (b *bench) door(angle Freedom) (*Joint, float64) {
	slab := b.add(weighing(30, Box(geom.V(0.5, 1, 0.02))), at(0.5, 0, 0))
	return b.join(slab, nil, Pose{Rotation: alongY()}, JointDefinition{Kind: HingeJoint, Angle: angle}), 30*(0.25+0.0004)/3 + 30*0.25
}

func TestAMotorGainsSpeedAtItsTorqueAndThenHoldsIt(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	joint, inertia := b.door(Freedom{MotorSpeed: 2, MotorForce: 10})
	b.run(60)
	b.near("the spin after a second", joint.State().Spin, 10/inertia, 0.005)
	b.near("the torque", joint.State().Torque.Y, 10, 0.05)
	b.run(120)
	b.near("the final spin", joint.State().Spin, 2, 0.001)
	b.near("the weight borne", joint.State().Force.Y, 30*gravity, 0.5)
}

func TestAHingeSpringRingsWithTheInertiaAboutTheHinge(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	joint, inertia := b.door(Freedom{Stiffness: 400, Rest: 0.3})
	b.near("the period", b.period(func() float64 { return joint.State().Angle - 0.3 }), 2*math.Pi*math.Sqrt(inertia/400), 0.003)
}

func TestASliderMotorLiftsOnlyWhatItsForceCan(t *testing.T) {
	for force, want := range map[float64]float64{150: 1, 50: 5 - gravity} {
		b := newBench(t, Options{Threads: 1})
		lift := b.add(weighing(10, Box(geom.V(1, 0.1, 1))), at(1, 0, 0))
		joint := b.join(lift, nil, Pose{Rotation: alongY()}, JointDefinition{Kind: SliderJoint, Travel: Freedom{MotorSpeed: 1, MotorForce: force}})
		b.run(60)
		b.near("the speed", joint.State().Speed, want, 0.01)
		b.near("the tilt", lift.Pose().Rotation.Z, 0, 0.001)
		b.near("the drift", lift.Center().X, 1, 0.001)
	}
}

func TestLimitsHoldAgainstAMotorThatReversesAtOnce(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	joint, _ := b.door(Freedom{Limited: true, Lower: -0.5, Upper: 3.1, MotorSpeed: 8, MotorForce: 1e9})
	for range 120 {
		b.run(1)
		if angle := joint.State().Angle; angle > 3.105 || angle < 0 {
			t.Fatalf("the angle is %v", angle)
		}
	}
	b.near("the upper stop", joint.State().Angle, 3.1, 0.002)
	if !b.Idle() {
		t.Error("a stalled motor keeps its body awake")
	}
	b.adjust(joint, func(d *JointDefinition) { d.Angle.MotorSpeed = -8 })
	b.run(1)
	b.near("the spin just after reversing", joint.State().Spin, -8, 0.05)
	b.run(60)
	b.near("the lower stop", joint.State().Angle, -0.5, 0.002)
}

func TestLimitsStopWhatIsThrownAtThem(t *testing.T) {
	for _, kind := range []JointKind{SliderJoint, SpringJoint} {
		b := inFreeFall(t)
		bolt := b.add(crate(), Pose{})
		joint := b.join(bolt, nil, Pose{}, JointDefinition{Kind: kind, Travel: Freedom{Limited: true, Upper: 2}})
		b.must(bolt.SetVelocity(geom.Vec3{X: 70}, geom.Vec3{}))
		for range 20 {
			b.run(1)
			b.near("the travel", joint.State().Travel, 1, 1.001)
		}
		b.near("the stop", joint.State().Travel, 2, 0.001)
	}
}

func TestABallStaysInItsConeAndItsTwist(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	limb := b.add(weighing(2, Box(geom.V(0.5, 0.1, 0.1))), at(0.5, 0, 0))
	joint := b.join(limb, nil, Pose{}, JointDefinition{Kind: BallJoint, Cone: 0.6, Angle: Freedom{Limited: true, Lower: -0.2, Upper: 0.2}})
	b.must(limb.SetVelocity(geom.Vec3{Z: 2}, geom.Vec3{X: 5}))
	lean := func() float64 { return math.Acos(limb.Center().Normalized().X) }
	for range 200 {
		b.run(1)
		b.near("the lean", lean(), 0.3, 0.31)
		b.near("the twist", joint.State().Angle, 0, 0.21)
	}
	b.near("the final lean", lean(), 0.6, 0.01)
}

func TestAFixedJointBearsACantilever(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	wall := b.add(solid(Static, Box(geom.V(0.5, 2, 2))), Pose{Rotation: geom.AxisAngle(geom.Vec3{X: 1}, 1)})
	beam := b.add(weighing(20, Box(geom.V(1, 0.1, 0.1))), at(1.2, 0, 0))
	joint := b.join(beam, wall, at(0.2, 0, 0), JointDefinition{})
	b.run(60)
	b.near("the droop", beam.Center().Y, 0, 0.001)
	b.near("the force", joint.State().Force.Y, 20*gravity, 0.1)
	b.near("the torque", joint.State().Torque.Z, 20*gravity, 0.1)
}

// chain hangs links of 1 kg and 0.5 m from the origin, along a direction, with a load at the end.
func (b *bench) chain(direction geom.Vec3, links int, load float64) (bodies []*Body, joints []*Joint) {
	var above *Body
	for index := range links + 1 {
		definition := weighing(1, Capsule(0.05, 0.5))
		if index == links {
			definition = weighing(load, Sphere(0.25))
		}
		link := b.add(definition, Pose{direction.Scale(0.5*float64(index) + 0.25), geom.Between(geom.Vec3{Y: 1}, direction)})
		joints = append(joints, b.join(link, above, Pose{Position: direction.Scale(0.5 * float64(index))}, JointDefinition{Kind: BallJoint}))
		bodies, above = append(bodies, link), link
	}
	return bodies, joints
}

func TestAChainHoldsAHeavyLoad(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	bodies, joints := b.chain(geom.Vec3{Y: -1}, 10, 100)
	b.run(600)
	// Each joint gives as a spring of 60 Hz would between two links: 14 mm under this load.
	give := 105 * gravity / (0.5 * (2 * math.Pi * 60) * (2 * math.Pi * 60))
	b.near("the height", bodies[10].Center().Y, -5.25-10*give, 0.01)
	b.near("the load on the hook", joints[0].State().Force.Y, 110*gravity, 0.05*110*gravity)
	if !b.Idle() {
		t.Error("the chain never came to rest")
	}
}

func TestASwingingChainStaysWholeAndGainsNoEnergy(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	bodies, joints := b.chain(geom.Vec3{X: 1}, 10, 100)
	widest, highest := 0.0, 0.0
	for range 600 {
		b.run(1)
		highest = max(highest, bodies[10].Center().Y)
		for _, joint := range joints {
			widest = max(widest, gapOf(joint))
		}
	}
	// The load pulls with three times its weight at the bottom, and each weight opens a joint by 14 mm.
	b.near("the widest gap", widest, 0, 4*0.014)
	b.near("the greatest height", highest, 0, 0.01)
}

func TestJointsKeepMomentum(t *testing.T) {
	for kind := range WheelJoint + 1 {
		b := inFreeFall(t)
		pair := []*Body{b.add(weighing(5, Sphere(0.5)), Pose{}), b.add(weighing(2, Sphere(0.4)), at(1, 0.3, 0))}
		busy := Freedom{Limited: true, Lower: -0.4, Upper: 0.4, Stiffness: 20, Damping: 1, MotorSpeed: 1, MotorForce: 2}
		b.join(pair[1], pair[0], at(0.5, 0, 0.2), JointDefinition{Kind: kind, Angle: busy, Travel: busy})
		b.must(pair[1].SetVelocity(geom.V(1, 2, -1), geom.V(2, 0, 1)))
		momenta := func() (straight, angular geom.Vec3) {
			for _, body := range pair {
				own := body.Velocity().Scale(body.Mass())
				straight = straight.Add(own)
				angular = angular.Add(body.Center().Cross(own)).Add(body.mass.inertia.Apply(body.Spin()))
			}
			return straight, angular
		}
		straight, angular := momenta()
		b.run(300)
		straightAfter, angularAfter := momenta()
		b.near("the change of momentum", straightAfter.Distance(straight), 0, 1e-3)
		b.near("the change of angular momentum", angularAfter.Distance(angular), 0, 0.002*angular.Length())
	}
}

func TestJoinedBodiesSleepAndWakeTogether(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	bodies, joints := b.chain(geom.Vec3{Y: -1}, 3, 1)
	wakers := map[string]func(){
		"waking one end":   bodies[3].Wake,
		"changing a motor": func() { b.adjust(joints[0], func(d *JointDefinition) { d.Angle.MotorForce++ }) },
	}
	for name, wake := range wakers {
		b.run(60)
		b.adjust(joints[0], func(*JointDefinition) {})
		if !b.Idle() {
			t.Fatal("the chain is awake")
		}
		if wake(); len(b.awake) != len(bodies) {
			t.Errorf("%s woke %d of %d bodies", name, len(b.awake), len(bodies))
		}
	}
}

func TestASlowMotorIsNotPutToSleep(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	joint, _ := b.door(Freedom{MotorSpeed: 0.005, MotorForce: 100})
	b.run(240)
	b.near("the angle", joint.State().Angle, 0.02, 0.0005)
}

func TestASleeperFollowsTheBaseThatItHangsFrom(t *testing.T) {
	for _, mode := range []Mode{Kinematic, Static} {
		b := newBench(t, Options{Threads: 1})
		hook, weight := b.add(solid(mode, Sphere(0.1)), Pose{}), b.add(crate(), at(0, -1, 0))
		b.join(weight, hook, Pose{}, JointDefinition{})
		b.run(60)
		for step := range 30 {
			b.must(hook.MoveTo(at(0.02*float64(step+1), 0, 0)))
			b.run(1)
		}
		b.run(10)
		b.near("the weight's x", weight.Center().X, 0.6, 0.002)
	}
}

func TestJoinedBodiesCollideOnlyIfAsked(t *testing.T) {
	b, floor := withFloor(t)
	box := b.add(crate(), at(0, 0.5, 0))
	b.run(60)
	joint := b.join(box, floor, Pose{Rotation: alongY()}, JointDefinition{Kind: SliderJoint, Travel: Freedom{Limited: true, Lower: -0.3}})
	b.run(60)
	b.near("the height when joined", box.Center().Y, 0.2, 0.005)
	b.adjust(joint, func(d *JointDefinition) { d.Collide = true })
	b.run(60)
	b.near("the height when colliding", box.Center().Y, 0.5, 0.005)
	b.adjust(joint, func(d *JointDefinition) { d.Collide = false })
	b.run(60)
	joint.Remove()
	b.run(60)
	b.near("the height when parted", box.Center().Y, 0.5, 0.005)
}

func TestRemovingABodyEndsItsJoints(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	bodies, joints := b.chain(geom.Vec3{Y: -1}, 3, 1)
	b.run(60)
	bodies[1].Remove()
	joints[1].Remove()
	b.run(60)
	if body, base := joints[2].Bodies(); body != nil || base != nil || joints[2].Redefine(JointDefinition{}) == nil {
		t.Error("a joint outlived its base")
	}
	b.near("the speed of what hung below", bodies[3].Velocity().Y, -gravity, 0.01)
	b.near("the height of what hung above", bodies[0].Center().Y, -0.25, 0.001)
}

func TestAJointFarOutOfTrueComesBackWithoutExploding(t *testing.T) {
	for _, kind := range []JointKind{FixedJoint, BallJoint, HingeJoint, SliderJoint, WheelJoint} {
		b := inFreeFall(t)
		box := b.add(crate(), Pose{})
		joint := b.join(box, nil, Pose{}, JointDefinition{Kind: kind})
		b.must(box.Teleport(Pose{geom.Vec3{Z: 10}, geom.AxisAngle(geom.Vec3{Y: 1}, math.Pi)}))
		b.run(90)
		b.near("the speed", box.Velocity().Length(), 0, 0.01)
		b.near("the distance", box.Center().Z, 0, 0.01)
		if kind != BallJoint {
			base, body, _ := joint.ends()
			b.near("the axes' agreement", base.Frame.Rotate(geom.Vec3{X: 1}).Dot(body.Frame.Rotate(geom.Vec3{X: 1})), 1, 1e-4)
		}
	}
}

func TestJointsHoldBodiesThatCannotTurn(t *testing.T) {
	for kind := range SliderJoint {
		b := newBench(t, Options{Threads: 1})
		definition := crate()
		definition.Upright = true
		box := b.add(definition, at(1, 0, 0))
		b.join(box, nil, Pose{}, JointDefinition{Kind: kind, Angle: Freedom{MotorSpeed: 1, MotorForce: 10}})
		b.run(60)
		b.near("the shift", box.Center().Distance(geom.Vec3{X: 1}), 0, 0.001)
	}
}

func TestBadJointsAreRefusedByName(t *testing.T) {
	b := inFreeFall(t)
	box := b.add(crate(), Pose{})
	for want, definition := range map[string]JointDefinition{
		"kind is 9":                    {Kind: 9},
		"angle's upper limit is -1":    {Angle: Freedom{Upper: -1}},
		"travel's stiffness is -2":     {Travel: Freedom{Stiffness: -2}},
		"angle's motor speed is NaN":   {Angle: Freedom{MotorSpeed: math.NaN()}},
		"position is (+Inf, 0, 0)":     {BaseFrame: at(math.Inf(1), 0, 0)},
		"the steering angle is 4":      {Steer: 4},
		"from the body's origin is 1e": {Frame: at(1e9, 0, 0)},
	} {
		if _, err := b.Join(box, nil, definition); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := b.Join(box, box, JointDefinition{}); err == nil {
		t.Error("a body was joined to itself")
	}
}
