package physics

import (
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestAProjectileFollowsItsParabola(t *testing.T) {
	world := newBench(t, Options{Threads: 1})
	ball := world.add(solid(Dynamic, Sphere(0.1)), at(0, 0, 0))
	world.must(ball.SetVelocity(geom.V(3, 20, 0), geom.Vec3{}))
	world.run(120)
	world.near("x", ball.Pose().Position.X, 6, 1e-9)
	world.near("y", ball.Pose().Position.Y, 40-gravity*2, 0.05)
	world.near("vy", ball.Velocity().Y, 20-gravity*2, 1e-9)
}

func TestDampingDecaysExponentially(t *testing.T) {
	world := newBench(t, Options{Threads: 1})
	definition := crate()
	definition.Weightless, definition.LinearDamping, definition.AngularDamping = true, 0.5, 1
	box := world.add(definition, at(0, 0, 0))
	world.must(box.SetVelocity(geom.Vec3{X: 10}, geom.Vec3{Y: 10}))
	world.run(120)
	world.near("speed", box.Velocity().Length(), 10*math.Exp(-1), 0.01)
	world.near("spin", box.Spin().Y, 10*math.Exp(-2), 0.01)
}

func TestASmallForceTellsAtOrbitalSpeed(t *testing.T) {
	world := newBench(t, Options{Threads: 1})
	world.must(world.SetGravity(geom.Vec3{}))
	ship := world.add(crate(), at(0, 0, 0))
	world.must(ship.SetVelocity(geom.Vec3{X: 7800}, geom.Vec3{}))
	for range 60 {
		world.must(ship.Push(geom.Vec3{X: 0.01}, geom.Vec3{Z: 0.5}))
		world.run(1)
	}
	world.run(10)
	world.near("speed", ship.Velocity().X, 7800.01, 1e-8)
	world.near("spin", ship.Spin().Z, 0.5*6, 1e-9)
}

func TestATumblingBoxKeepsItsAngularMomentum(t *testing.T) {
	world := newBench(t, Options{Threads: 1})
	box := world.add(solid(Dynamic, Box(geom.V(0.2, 0.5, 1))), at(0, 0, 0))
	world.must(box.SetVelocity(geom.Vec3{}, geom.V(1, 1.5, 0.5)))
	momentum := func() geom.Vec3 {
		inertia := box.mass.inertia.Turned(&box.basis)
		return inertia.Apply(box.Spin())
	}
	before := momentum()
	world.run(120)
	world.near("the change in momentum", momentum().Distance(before)/before.Length(), 0, 0.03)
}

func TestPartsGiveABodyItsCentreAndInertia(t *testing.T) {
	world, _ := withFloor(t)
	dumbbell := world.add(Definition{Parts: []Part{
		{Shape: Sphere(0.5), Mass: 1, Pose: at(-1, 0, 0)},
		{Shape: Sphere(0.5), Mass: 3, Pose: at(3, 0, 0)},
	}}, at(0, 2, 0))
	world.near("mass", dumbbell.Mass(), 4, 0)
	world.near("the centre's x", dumbbell.Center().X, 2, 1e-12)
	world.near("the inertia along", dumbbell.mass.inertia[0].X, 0.4, 1e-12)
	world.near("the inertia across", dumbbell.mass.inertia[1].Y, 0.4+9+3, 1e-12)
	world.run(180)
	world.near("the origin's distance from rest", dumbbell.Pose().Position.Distance(geom.Vec3{Y: 0.5}), 0, 0.01)
}

func TestAnUprightBodyStandsAgainstGravityAndKeepsItsHeading(t *testing.T) {
	world, _ := withFloor(t)
	definition := solid(Dynamic, Capsule(0.5, 2))
	definition.Upright = true
	walker := world.add(definition, Pose{geom.Vec3{Y: 1.5}, geom.Angles{Yaw: 1, Pitch: 1.2}.Quat()})
	for range 60 {
		world.must(walker.SetVelocity(geom.V(4, walker.Velocity().Y, 0), geom.Vec3{Z: 5}))
		world.run(1)
	}
	world.near("height", walker.Pose().Position.Y, 1, 0.005)
	world.near("yaw", walker.Pose().Rotation.Angles().Yaw, 1, 1e-9)
	world.near("lean", walker.Pose().Rotation.Rotate(geom.Vec3{Y: 1}).Y, 1, 1e-12)
	world.must(world.SetGravity(geom.Vec3{X: 3}))
	world.near("up", walker.Up().X, -1, 0)
	world.near("the new lean", walker.Pose().Rotation.Rotate(geom.Vec3{Y: 1}).X, -1, 1e-12)
}

func TestAKinematicPlatformCarriesItsRiderAndThenStops(t *testing.T) {
	world := newBench(t, Options{Threads: 1})
	platform := world.add(solid(Kinematic, Box(geom.V(3, 0.5, 3))), at(0, -0.5, 0))
	rider := world.add(crate(), at(0, 0.5, 0))
	world.run(60)
	if !rider.Asleep() {
		t.Fatal("the rider of a still platform is awake")
	}
	for step := 1; step <= 120; step++ {
		target := at(float64(step)*tick, -0.5+float64(step)*tick/2, 0)
		world.must(platform.MoveTo(target))
		world.run(1)
		world.near("the platform's error", platform.Pose().Position.Distance(target.Position), 0, 0)
	}
	world.near("the rider's vx", rider.Velocity().X, 1, 0.01)
	world.near("the rider's y", rider.Pose().Position.Y, 1.5, 0.01)
	world.run(90)
	world.near("the platform's x", platform.Pose().Position.X, 2, 1e-12)
	if len(world.Moved()) != 0 {
		t.Error("bodies are awake after the platform stopped")
	}
}

func TestAKinematicBodyMovesAtItsVelocityAndPushes(t *testing.T) {
	world, _ := withFloor(t)
	box := world.add(crate(), at(2, 0.5, 0))
	ram := world.add(solid(Kinematic, Box(geom.V(0.5, 1, 2))), at(0, 0.5, 0))
	world.run(60)
	world.must(ram.SetVelocity(geom.Vec3{X: 2}, geom.Vec3{}))
	world.run(60)
	for step := range 60 {
		world.must(ram.MoveTo(Pose{ram.Pose().Position, geom.Angles{Pitch: float64(step) * tick / 10}.Quat()}))
		world.run(1)
	}
	world.near("the ram's x", ram.Pose().Position.X, 4, 1e-9)
	world.near("the box's x", box.Pose().Position.X, 5, 0.01)
}

func TestAKinematicJumpHurlsNothing(t *testing.T) {
	world := newBench(t, Options{Threads: 1})
	platform := world.add(solid(Kinematic, Box(geom.V(3, 0.5, 3))), at(0, -0.5, 0))
	rider := world.add(crate(), at(0, 0.5, 0))
	world.run(10)
	world.must(platform.MoveTo(at(0, 500, 0)))
	world.run(1)
	world.near("the platform's y", platform.Pose().Position.Y, 500, 0)
	world.near("the rider's vy", rider.Velocity().Y, -gravity*tick, 0.01)
}
