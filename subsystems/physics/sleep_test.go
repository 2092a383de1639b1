package physics

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestSleepersWakeWhenDisturbed(t *testing.T) {
	for name, disturb := range map[string]func(world *bench, floor, lower *Body){
		"support removed": func(_ *bench, _, lower *Body) { lower.Remove() },
		"floor removed":   func(_ *bench, floor, _ *Body) { floor.Remove() },
		"floor moved":     func(world *bench, floor, _ *Body) { world.must(floor.Teleport(at(0, -9, 0))) },
		"floor shrunk":    func(world *bench, floor, _ *Body) { world.must(floor.Redefine(solid(Static, Sphere(0.1)))) },
		"support moved":   func(world *bench, _, lower *Body) { world.must(lower.Teleport(at(9, 0.5, 0))) },
		"gravity turned":  func(world *bench, _, _ *Body) { world.must(world.SetGravity(geom.Vec3{Y: 5})) },
		"thrown":          func(world *bench, _, lower *Body) { world.must(lower.SetVelocity(geom.Vec3{Y: 20}, geom.Vec3{})) },
		"pushed":          func(world *bench, _, lower *Body) { world.must(lower.Push(geom.Vec3{Y: 1000}, geom.Vec3{})) },
		"built over":      func(world *bench, _, _ *Body) { world.add(solid(Static, Box(geom.V(1, 1, 1))), at(1.2, 2.1, 0)) },
		"struck": func(world *bench, _, _ *Body) {
			world.must(world.add(solid(Dynamic, Sphere(0.3)), at(-2, 1.6, 0)).SetVelocity(geom.Vec3{X: 20}, geom.Vec3{}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			world, floor := withFloor(t)
			lower, upper := world.add(crate(), at(0, 0.5, 0)), world.add(crate(), at(0, 1.5, 0))
			world.run(60)
			if !upper.Asleep() || len(world.narrowphase.active) > 0 {
				t.Fatal("the stack still costs work before it is disturbed")
			}
			before := upper.Center()
			disturb(world, floor, lower)
			world.run(30)
			if upper.Center().Distance(before) < 0.2 {
				t.Errorf("the upper box stayed at %v", upper.Center())
			}
		})
	}
}

func TestIslandsSleepApart(t *testing.T) {
	world, _ := withFloor(t)
	restless := crate()
	restless.NeverSleeps = true
	under, alone := world.add(crate(), at(0, 0.5, 0)), world.add(crate(), at(5, 0.5, 0))
	world.add(restless, at(0, 1.5, 0))
	world.run(90)
	if under.Asleep() || !alone.Asleep() || len(world.Moved()) != 2 {
		t.Errorf("under asleep = %v, alone asleep = %v, %d moved", under.Asleep(), alone.Asleep(), len(world.Moved()))
	}
}

func TestASteadyForceLetsABodyRestButNotHover(t *testing.T) {
	world, _ := withFloor(t)
	world.must(world.SetGravity(geom.Vec3{}))
	resting, drifting := world.add(crate(), at(0, 0.5, 0)), world.add(crate(), at(0, 9, 0))
	for range 120 {
		world.must(resting.Push(geom.Vec3{Y: -10}, geom.Vec3{}))
		world.must(drifting.Push(geom.Vec3{X: 0.02}, geom.Vec3{}))
		world.run(1)
	}
	if !resting.Asleep() {
		t.Error("the resting box is awake")
	}
	world.near("the drifting box's speed", drifting.Velocity().X, 0.04, 1e-9)
}

func TestABodyPutToSleepHangsUntilItIsWoken(t *testing.T) {
	world, _ := withFloor(t)
	box := world.add(crate(), at(0, 5, 0))
	box.Sleep()
	world.run(30)
	world.near("the sleeper's height", box.Center().Y, 5, 0)
	box.Wake()
	world.run(120)
	world.near("the height afterwards", box.Center().Y, 0.5, 0.002)
}
