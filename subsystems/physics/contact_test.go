package physics

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestEveryShapeComesToRestOnTheFloor(t *testing.T) {
	lying := geom.AxisAngle(geom.Vec3{Z: 1}, 1.2)
	for name, drop := range map[string]struct {
		form     Shape
		rotation geom.Quat
		height   float64
	}{
		"box":        {Box(geom.V(0.5, 0.5, 0.5)), geom.NoRotation(), 0.5},
		"tilted box": {Box(geom.V(0.5, 0.5, 0.5)), geom.Angles{Yaw: 1, Pitch: 0.5, Roll: 0.3}.Quat(), 0.5},
		"sphere":     {Sphere(0.3), geom.NoRotation(), 0.3},
		"capsule":    {Capsule(0.25, 2), lying, 0.25},
	} {
		t.Run(name, func(t *testing.T) {
			world, _ := withFloor(t)
			body := world.add(solid(Dynamic, drop.form), Pose{geom.Vec3{Y: 10}, drop.rotation})
			world.run(30)
			if _, grounded := body.Ground(); grounded {
				t.Error("grounded in mid-air")
			}
			world.run(330)
			world.near("height", body.Pose().Position.Y, drop.height, 0.002)
			normal, grounded := body.Ground()
			world.near("the ground normal's y", normal.Y, 1, 1e-6)
			if !grounded || !body.Asleep() {
				t.Errorf("grounded = %v and asleep = %v, want both", grounded, body.Asleep())
			}
		})
	}
}

func TestTenBoxesSleepWithoutDriftAnywhere(t *testing.T) {
	for _, origin := range []geom.Vec3{{}, {X: 1e8, Y: -1e8, Z: 1e8}} {
		world := newBench(t, Options{Threads: 1})
		world.floor(origin)
		var top *Body
		for level := range 10 {
			top = world.add(crate(), Pose{Position: origin.Add(geom.Vec3{Y: 0.5 + float64(level)})})
		}
		world.run(120)
		rest := top.Pose().Position.Sub(origin)
		world.near("drift", math.Hypot(rest.X, rest.Z), 0, 0.005)
		world.near("height", rest.Y, 9.5, 0.04)
		if len(world.Moved()) > 0 {
			t.Errorf("at %v the stack is still awake", origin)
		}
	}
}

func TestAHeavyBoxRestsOnALightOne(t *testing.T) {
	world, _ := withFloor(t)
	world.add(crate(), at(0, 0.5, 0))
	heavy := crate()
	heavy.Parts[0].Mass = 60
	top := world.add(heavy, at(0, 1.5, 0))
	world.run(300)
	world.near("the distance from rest", top.Pose().Position.Distance(geom.Vec3{Y: 1.5}), 0, 0.05)
	if !top.Asleep() {
		t.Error("the pair is still awake")
	}
}

func TestAPyramidStands(t *testing.T) {
	world := newBench(t, Options{Threads: 2})
	top := world.pyramid(6)
	world.run(200)
	world.near("the distance from rest", top.Pose().Position.Distance(geom.V(-1, 11, -1)), 0, 0.05)
}

func TestABoxHoldsUpToTheFrictionAngle(t *testing.T) {
	for _, slope := range []float64{0.38, 0.42, 1} {
		world := newBench(t, Options{Threads: 1})
		angle := math.Atan(slope)
		tilt := geom.AxisAngle(geom.Vec3{Z: 1}, angle)
		ramp, slab := solid(Static, Box(geom.V(50, 1, 50))), solid(Dynamic, Box(geom.V(0.5, 0.2, 0.5)))
		ramp.Parts[0].Friction, slab.Parts[0].Friction = 0.8, 0.2
		world.add(ramp, Pose{tilt.Rotate(geom.Vec3{Y: -1}), tilt})
		box := world.add(slab, Pose{tilt.Rotate(geom.Vec3{Y: 0.2}), tilt})
		world.run(120)
		want := 2 * gravity * max(0, math.Sin(angle)-0.4*math.Cos(angle))
		world.near(fmt.Sprint("the speed on slope ", slope), box.Velocity().Length(), want, 0.01)
	}
}

func TestASlidingBallRollsAtFiveSeventhsOfItsSpeed(t *testing.T) {
	world, _ := withFloor(t)
	ball := world.add(solid(Dynamic, Sphere(0.5)), at(0, 0.5, 0))
	world.must(ball.SetVelocity(geom.Vec3{X: 7}, geom.Vec3{}))
	world.run(120)
	world.near("speed", ball.Velocity().X, 5, 0.01)
	world.near("spin", ball.Spin().Z, -10, 0.02)
}

func TestFrictionStopsASpinningBox(t *testing.T) {
	world, _ := withFloor(t)
	box := world.add(crate(), at(0, 0.5, 0))
	world.must(box.SetVelocity(geom.Vec3{}, geom.Vec3{Y: 10}))
	world.run(30)
	world.near("spin", box.Spin().Y, 10-0.5*0.3*gravity*math.Sqrt(0.5)*6, 0.05)
}

func TestABounceRisesByTheSquareOfRestitution(t *testing.T) {
	for name, form := range map[string]Shape{"sphere": Sphere(0.5), "box": Box(geom.V(0.5, 0.5, 0.5))} {
		world, _ := withFloor(t)
		definition := solid(Dynamic, form)
		definition.Parts[0].Restitution = 0.8
		body := world.add(definition, at(0, 5.5, 0))
		world.run(65)
		highest := 0.0
		for range 80 {
			world.run(1)
			highest = max(highest, body.Pose().Position.Y-0.5)
		}
		world.near(name+" height", highest, 5*0.64, 0.12)
		world.near(name+" spin", body.Spin().Length(), 0, 0.1)
	}
}

func TestCollisionsKeepMomentumAndAddNoEnergy(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 200 {
		world := newBench(t, Options{Threads: 1})
		world.must(world.SetGravity(geom.Vec3{}))
		heavy := solid(Dynamic, randomShape(random))
		heavy.Parts[0].Mass, heavy.NeverSleeps = 3, true
		target := world.add(heavy, Pose{Rotation: randomRotation(random)})
		light := solid(Dynamic, randomShape(random))
		light.NeverSleeps = true
		shot := world.add(light, Pose{geom.Vec3{X: -2}.Add(randomVector(random, 0.2)), randomRotation(random)})
		world.must(shot.SetVelocity(geom.Vec3{X: 8}, geom.Vec3{}))
		world.run(30)
		world.near("momentum's error", shot.Velocity().Add(target.Velocity().Scale(3)).Distance(geom.Vec3{X: 8}), 0, 1e-4)
		if energy := shot.Velocity().LengthSquared() + 3*target.Velocity().LengthSquared(); energy > 64 || target.Velocity().X < 0.1 {
			t.Fatalf("the shot left at %v and the target at %v", shot.Velocity(), target.Velocity())
		}
	}
}

func TestAThrownBallStopsAtAThinWallAndMissesItsEdge(t *testing.T) {
	world := newBench(t, Options{Threads: 1})
	world.must(world.SetGravity(geom.Vec3{}))
	world.add(solid(Static, Box(geom.V(0.025, 5, 5))), at(10, 0, 0))
	struck, passing := world.add(solid(Dynamic, Sphere(0.1)), at(0, 0, 0)), world.add(solid(Dynamic, Sphere(0.1)), at(0, 5.13, 0))
	world.must(struck.SetVelocity(geom.Vec3{X: 50}, geom.Vec3{}))
	world.must(passing.SetVelocity(geom.Vec3{X: 50}, geom.Vec3{}))
	world.run(30)
	world.near("where the first stopped", struck.Pose().Position.X, 9.875, 0.01)
	world.near("the second's change of velocity", passing.Velocity().Distance(geom.Vec3{X: 50}), 0, 0)
}

func TestABoxSlidesOverTheSeamsOfATiledFloor(t *testing.T) {
	for _, yaw := range []float64{0, 0.5} {
		world := newBench(t, Options{Threads: 1})
		for tile := range 10 {
			world.add(solid(Static, Box(geom.V(1, 1, 2))), at(2*float64(tile), -1, 0))
		}
		slick := crate()
		slick.Parts[0].Friction = 0
		box := world.add(slick, Pose{geom.Vec3{Y: 0.5}, geom.Angles{Yaw: yaw}.Quat()})
		world.must(box.SetVelocity(geom.Vec3{X: 5}, geom.Vec3{}))
		world.run(180)
		world.near("the change of velocity", box.Velocity().Distance(geom.Vec3{X: 5}), 0, 0.01)
	}
}

func TestBodiesSpawnedInsideEachOtherPartGently(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for range 50 {
		world := newBench(t, Options{Threads: 1})
		world.must(world.SetGravity(geom.Vec3{}))
		first := world.add(solid(Dynamic, randomShape(random)), Pose{Rotation: randomRotation(random)})
		second := world.add(solid(Dynamic, randomShape(random)), Pose{Rotation: randomRotation(random)})
		world.run(90)
		world.near("speed", second.Velocity().Length(), 0, 1.5)
		if apart := first.Center().Distance(second.Center()); apart < 0.39 {
			t.Fatalf("the centres are %v apart", apart)
		}
	}
}

func TestOnlyGentleSlopesAreGround(t *testing.T) {
	for degrees, want := range map[float64]bool{0: true, 55: true, 65: false} {
		world := newBench(t, Options{Threads: 1})
		tilt := geom.AxisAngle(geom.Vec3{Z: 1}, degrees*math.Pi/180)
		ball := world.add(solid(Dynamic, Sphere(0.5)), Pose{Position: tilt.Rotate(geom.Vec3{Y: 1.5})})
		world.add(solid(Static, Box(geom.V(50, 1, 50))), Pose{Rotation: tilt})
		world.run(5)
		normal, grounded := ball.Ground()
		if grounded != want || grounded && normal.Distance(tilt.Rotate(geom.Vec3{Y: 1})) > 1e-6 {
			t.Errorf("on %v°, Ground() = %v, %v", degrees, normal, grounded)
		}
		world.must(ball.SetVelocity(tilt.Rotate(geom.Vec3{Y: 4}), geom.Vec3{}))
		world.run(1)
		if _, grounded := ball.Ground(); grounded {
			t.Errorf("on %v°, still grounded after a jump", degrees)
		}
	}
}
