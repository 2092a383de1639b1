package physics

import (
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestTheInnermostVolumeHoldsUnlessOutranked(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	sideways := Pose{Rotation: geom.AxisAngle(geom.Vec3{Z: 1}, math.Pi/2)}
	wide := VolumeDefinition{Shape: Sphere(50), Radial: true, Strength: 3}
	outer, err := b.AddVolume(wide)
	b.must(err)
	_, err = b.AddVolume(VolumeDefinition{Shape: Box(geom.V(20, 5, 5)), Pose: sideways, Strength: 2})
	b.must(err)
	inner, between, outside := b.add(crate(), at(0, 15, 0)), b.add(crate(), at(15, 0, 0)), b.add(crate(), at(45, 45, 0))
	b.must(inner.Pull(geom.Vec3{Z: 1}))
	b.run(1)
	for body, want := range map[*Body]geom.Vec3{inner: {X: 2}, between: {X: -3}, outside: {Y: -gravity}} {
		b.near("error in the acceleration", body.Velocity().Scale(1/tick).Distance(want), 0, 1e-9)
		b.near("up", body.Up().Dot(want.Normalized()), -1, 1e-12)
	}
	wide.Priority = 1
	b.must(outer.Redefine(wide))
	b.run(1)
	b.near("the outranking gravity", inner.Gravity().Y, -3, 1e-6)
}

func TestAPulledBodyOrbitsInKeplersPeriodAnywhere(t *testing.T) {
	const mu, radius = 4000 * math.Pi * math.Pi, 100 // a period of 10√10 s
	for _, star := range []geom.Vec3{{}, geom.V(1e8, 1e8, -1e8)} {
		b := newBench(t, Options{Threads: 1})
		moon := b.add(crate(), Pose{Position: star.Add(geom.Vec3{X: radius})})
		b.must(moon.SetVelocity(geom.Vec3{Z: math.Sqrt(mu / radius)}, geom.Vec3{}))
		for range int(math.Round(10 * math.Sqrt(10) / tick)) {
			// Half a step ahead, where the pull is the step's mean.
			toward := star.Sub(moon.Center().Add(moon.Velocity().Scale(tick * 3 / 8)))
			b.must(moon.Pull(toward.Normalized().Scale(mu / toward.LengthSquared())))
			b.run(1)
		}
		b.near("miss after an orbit", moon.Center().Sub(star).Distance(geom.Vec3{X: radius}), 0, 0.3)
	}
}

func TestSleepersWakeOnlyWhenTheirGravityChanges(t *testing.T) {
	b, _ := withFloor(t)
	pulled, near, far := b.add(crate(), at(-20, 0.5, 0)), b.add(crate(), at(0, 0.5, 0)), b.add(crate(), at(20, 0.5, 0))
	for range 60 {
		b.must(pulled.Pull(geom.Vec3{Y: -2}))
		b.run(1)
	}
	if !b.Idle() {
		t.Fatal("a steady pull kept a body awake")
	}
	volume, err := b.AddVolume(VolumeDefinition{Shape: Sphere(3), Strength: -1})
	b.must(err)
	b.run(1)
	if pulled.Asleep() || near.Asleep() || !far.Asleep() {
		t.Errorf("asleep: no longer pulled %v, in the new volume %v, far off %v", pulled.Asleep(), near.Asleep(), far.Asleep())
	}
	volume.Remove()
	b.run(1)
	b.near("gravity once the volume has gone", near.Gravity().Y, -gravity, 0)
	if _, err := b.AddVolume(VolumeDefinition{Shape: Sphere(1), Strength: math.NaN()}); err == nil || far.Pull(geom.Vec3{X: math.Inf(1)}) == nil {
		t.Error("a gravity that is no number was accepted")
	}
}
