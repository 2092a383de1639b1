package physics

import (
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestALandingIsToldWithItsImpulseAndThenSleepsInSilence(t *testing.T) {
	b, floor := withFloor(t)
	ball := b.add(solid(Dynamic, Sphere(0.5)), at(2, 3, 0))
	floor.Listen(true)
	var impulse float64
	steps := 0
	for ; !ball.Asleep(); steps++ {
		b.run(1)
		for _, meeting := range b.Meetings() {
			if meeting.Ended || meeting.Old {
				t.Fatalf("step %d told %+v", steps, meeting)
			}
			impulse += meeting.Impulse
			b.near("error in the point", meeting.Point.Distance(geom.V(2, 0, 0)), 0, 0.01)
		}
	}
	b.near("all impulse, which is all that gravity gave", impulse, gravity*float64(steps)*tick, 0.01)
	b.run(1)
	b.near("meetings between sleepers", float64(len(b.Meetings())), 0, 0)
	ball.Listen(true)
	b.run(1)
	if told := b.Meetings(); len(told) != 1 || !told[0].Old {
		t.Errorf("a new listener was told %+v", told)
	}
	ball.Remove()
	b.run(1)
	if told := b.Meetings(); len(told) != 1 || !told[0].Ended {
		t.Errorf("a removal was told as %+v", told)
	}
}

func TestATriggerNoticesWithoutSlowingAndOnlyOnLayersThatMeet(t *testing.T) {
	for _, meets := range []bool{true, false} {
		b := newBench(t, Options{Threads: 1})
		b.must(b.SetGravity(geom.Vec3{}))
		b.must(b.SetLayersCollide(0, 31, meets))
		gate := solid(Static, Box(geom.V(0.5, 2, 2)))
		gate.Parts[0].Trigger, gate.Parts[0].Layer = true, 31
		b.add(gate, Pose{}).Listen(true)
		ball := b.add(solid(Dynamic, Sphere(0.5)), at(-3.05, 0, 0))
		b.must(ball.SetVelocity(geom.Vec3{X: 6}, geom.Vec3{}))
		counts := map[bool]int{}
		for range 60 {
			b.run(1)
			for _, meeting := range b.Meetings() {
				counts[meeting.Ended]++
			}
		}
		if meets && (counts[false] != 20 || counts[true] != 1) || !meets && len(counts) > 0 {
			t.Errorf("with layers that meet = %v: %d steps inside and %d endings", meets, counts[false], counts[true])
		}
		b.near("speed", ball.Velocity().X, 6, 0)
	}
}

func TestStepsAreTimedByStageAndByBody(t *testing.T) {
	b, _ := withFloor(t)
	awake, asleep := b.add(crate(), at(0, 0.5, 0)), b.add(crate(), at(5, 0.5, 0))
	b.run(1)
	asleep.Sleep()
	b.TimeBodies(true)
	b.run(1)
	if timed := b.Timed(); len(timed) != 1 || timed[0] != awake || awake.Cost() <= 0 || b.Times()[StageStatic] <= 0 {
		t.Errorf("%d bodies were timed, the awake one at %v, in stages of %v", len(timed), awake.Cost(), b.Times())
	}
	b.TimeBodies(false)
	b.run(1)
	b.near("bodies timed unasked", float64(len(b.Timed())), 0, 0)
}

func TestAThinTriggerIsEnteredAndLeftOnceAtAnySpeed(t *testing.T) {
	for speed := 3.0; speed < 2000; speed *= 1.3 {
		b := newBench(t, Options{Threads: 1})
		b.must(b.SetGravity(geom.Vec3{}))
		ball := b.add(solid(Dynamic, Sphere(0.1)), at(-5, 0, 0))
		gate := solid(Static, Box(geom.V(0.01, 2, 2)))
		gate.Parts[0].Trigger = true
		b.add(gate, Pose{}).Listen(true)
		b.must(ball.SetVelocity(geom.Vec3{X: speed}, geom.Vec3{}))
		inside, changes := false, 0
		for range 150 {
			b.run(1)
			before := inside
			for _, meeting := range b.Meetings() {
				inside = !meeting.Ended
			}
			if inside != before {
				changes++
			}
		}
		b.near("enterings and leavings", float64(changes), 2, 0)
	}
}
