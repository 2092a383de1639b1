package physics

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func person(height float64) Definition {
	return Definition{Parts: []Part{{Shape: Capsule(0.5, height), Mass: 70, Friction: 0.3}}, Upright: true}
}

// walk drives a character as a script does, and counts the steps that left it in the air.
func (b *bench) walk(walker *Body, pace geom.Vec3, steps int) (airborne int) {
	for range steps {
		b.must(walker.SetVelocity(pace.Add(walker.Up().Scale(walker.Velocity().Dot(walker.Up()))), geom.Vec3{}))
		b.run(1)
		if _, grounded := walker.Ground(); !grounded {
			airborne++
		}
	}
	return airborne
}

// incline adds a slab whose top rises along +x from a point, for 20 m.
func (b *bench) incline(foot geom.Vec3, degrees float64) {
	turn := geom.AxisAngle(geom.Vec3{Z: 1}, degrees*math.Pi/180)
	b.add(solid(Static, Box(geom.V(10, 1, 10))), Pose{foot.Add(turn.Rotate(geom.V(10, -1, 0))), turn})
}

func (b *bench) standing(position geom.Vec3) *Body {
	walker := b.add(person(2), Pose{Position: position})
	b.run(20)
	return walker
}

func TestACharacterWalksAtItsSpeedAnywhere(t *testing.T) {
	for _, origin := range []geom.Vec3{{}, geom.V(1e8, -1e8, 1e8)} {
		b := newBench(t, Options{Threads: 1})
		b.floor(origin)
		walker := b.standing(origin.Add(geom.Vec3{Y: 1}))
		b.near("steps in the air", float64(b.walk(walker, geom.V(3, 0, 4), 120)), 0, 0)
		b.near("miss", walker.Center().Sub(origin).Distance(geom.V(6, 1, 8)), 0, 0.002)
	}
}

func TestACharacterClimbsAndHoldsOnlyWithinItsSlopeLimit(t *testing.T) {
	for _, limit := range []float64{30, 60} {
		for _, slope := range []float64{limit - 15, limit - 1, limit + 2, 85} {
			b, _ := withFloor(t)
			b.incline(geom.Vec3{}, slope)
			definition := person(2)
			definition.SlopeLimit = limit * math.Pi / 180
			walker := b.add(definition, at(-2, 1, 0))
			b.run(5)
			airborne := b.walk(walker, geom.V(3, 0, 1), 120)
			reached := walker.Center()
			b.near("steps in the air", float64(airborne), 0, 0)
			b.near("way along the slope", reached.Z, 2, 0.01)
			if slope > limit {
				b.near("height at a steep slope", reached.Y, 1, 0.005)
				b.near("the wall's normal", walker.Footing().Wall.Y, math.Cos(slope*math.Pi/180), 1e-3)
				continue
			}
			b.near("way up the slope", reached.X, 4, 0.06)
			b.walk(walker, geom.Vec3{}, 120)
			b.near("slide while standing", walker.Center().Distance(reached), 0, 0.005)
			if !walker.Asleep() {
				t.Errorf("on %v° it is still awake", slope)
			}
			b.near("steps in the air going down", float64(b.walk(walker, geom.Vec3{X: -6}, 60)), 0, 0)
			b.near("height at the bottom", walker.Center().Y, 1, 0.005)
		}
	}
}

func TestACharacterStaysDownOverACrestAndOnStairs(t *testing.T) {
	b, _ := withFloor(t)
	b.add(solid(Static, Box(geom.V(2, 2, 5))), Pose{geom.V(4, 0, 0), geom.AxisAngle(geom.Vec3{Z: 1}, math.Pi/4)})
	for step := range 5 {
		b.add(solid(Static, Box(geom.V(3-0.4*float64(step), 0.09, 5))), at(14, 0.09+0.18*float64(step), 0))
	}
	walker := b.standing(geom.V(-1, 1, 0))
	b.near("steps in the air", float64(b.walk(walker, geom.Vec3{X: 5}, 260)), 0, 0)
	b.near("way", walker.Center().X, -1+5*260*tick, 0.5)
	b.near("height", walker.Center().Y, 1, 0.005)
}

func TestAJumpRisesToItsClosedFormEvenAgainstAWall(t *testing.T) {
	b, _ := withFloor(t)
	b.add(solid(Static, Box(geom.V(1, 5, 5))), at(1.5, 5, 0))
	walker := b.standing(geom.V(0, 1, 0))
	b.must(walker.SetVelocity(geom.Vec3{Y: 5}, geom.Vec3{}))
	airborne, top := 0, 0.0
	for range 90 {
		airborne += b.walk(walker, geom.Vec3{X: 4}, 1)
		top = max(top, walker.Center().Y-1)
	}
	b.near("height", top, 25/(2*gravity), 0.015)
	b.near("time in the air", float64(airborne)*tick, 10/gravity, 2*tick)
}

func TestACharacterFallsOffALedgeAndLandsOnASlopeWithoutSliding(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	b.incline(geom.Vec3{}, 45)
	b.add(solid(Static, Box(geom.V(1, 0.1, 1))), at(5, 9.9, 0))
	walker := b.standing(geom.V(5, 11, 0))
	if b.walk(walker, geom.Vec3{Z: 3}, 40) == 0 {
		t.Error("it never left the ledge")
	}
	b.must(walker.SetVelocity(geom.Vec3{Y: walker.Velocity().Y}, geom.Vec3{}))
	b.run(180)
	b.near("slide", walker.Center().X, 5, 0.05)
	b.near("height", walker.Center().Y, 5.5+math.Sqrt2/2, 0.06)
}

func TestACharacterRidesALiftThatJerksAndLandsWhereItJumped(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	lift := b.add(solid(Kinematic, Box(geom.V(2, 0.5, 2))), at(0, -0.5, 0))
	walker := b.standing(geom.V(1, 1, 0))
	ride := func(velocity geom.Vec3, steps int) (airborne int) {
		for range steps {
			b.must(lift.MoveTo(Pose{Position: lift.Center().Add(velocity.Scale(tick))}))
			airborne += b.walk(walker, geom.Vec3{}, 1)
		}
		b.near("drift on the lift", walker.Center().Sub(lift.Center()).Distance(geom.V(1, 1.5, 0)), 0, 0.01)
		b.near("its own speed", walker.Velocity().Length(), 0, 0.01)
		return airborne
	}
	for _, velocity := range []geom.Vec3{{Y: 6}, {}, {Y: -6}, {X: 8}, {X: -8, Y: 3}, {Z: 5}} {
		b.near("steps in the air", float64(ride(velocity, 50)), 0, 0)
	}
	b.must(walker.SetVelocity(geom.Vec3{Y: 4}, geom.Vec3{}))
	b.near("time in the air", float64(ride(geom.Vec3{Z: 5}, 90))*tick, 8/gravity, 2*tick)
}

func TestACharacterKeepsItsPlaceOnATurntable(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	table := b.add(solid(Kinematic, Box(geom.V(5, 0.5, 5))), at(0, -0.5, 0))
	walker := b.standing(geom.V(3, 1, 0))
	b.must(table.SetVelocity(geom.Vec3{}, geom.Vec3{Y: math.Pi}))
	b.walk(walker, geom.Vec3{}, 600)
	b.near("miss after five turns", walker.Center().Distance(geom.V(3, 1, 0)), 0, 0.01)
}

func TestACharacterRidesAHeavyLooseBodyAndWeighsOnIt(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	definition := solid(Dynamic, Box(geom.V(4, 0.25, 4)))
	definition.Parts[0].Mass, definition.Weightless = 930, true
	raft, walker := b.add(definition, at(0, -0.25, 0)), b.add(person(2), at(0, 1, 0))
	for step := range 180 {
		b.must(raft.Push(geom.V(1000, 70*gravity, 0), geom.Vec3{}))
		if b.walk(walker, geom.Vec3{}, 1) > 0 {
			t.Fatalf("step %d left it in the air", step)
		}
	}
	b.near("the raft's height, held up by the rider's weight alone", raft.Center().Y, -0.25, 0.02)
	b.near("the raft's speed", raft.Velocity().X, 3, 0.1)
	b.near("drift on the raft", walker.Center().X-raft.Center().X, 0, 0.05)
}

func TestACharacterIsThrownByABlowFromBelow(t *testing.T) {
	b, _ := withFloor(t)
	walker := b.standing(geom.V(0, 1, 0))
	definition := solid(Dynamic, Sphere(0.3))
	definition.Parts[0].Mass = 500
	b.must(b.add(definition, at(-2, 0.3, 0)).SetVelocity(geom.Vec3{X: 20}, geom.Vec3{}))
	top := 0.0
	for range 30 {
		b.run(1)
		top = max(top, walker.Center().Y-1)
	}
	if top < 0.3 {
		t.Errorf("it rose by only %v", top)
	}
}

func TestACrouchKeepsTheFeetAndWaitsForHeadroom(t *testing.T) {
	b, _ := withFloor(t)
	b.add(solid(Static, Box(geom.V(1, 0.5, 5))), at(3, 2, 0))
	walker := b.standing(geom.V(0, 1, 0))
	b.walk(walker, geom.Vec3{X: 3}, 60)
	b.near("way while standing", walker.Center().X, 1.5, 0.01)
	b.must(walker.Redefine(person(1.2)))
	b.near("steps in the air", float64(b.walk(walker, geom.Vec3{X: 3}, 30)), 0, 0)
	b.near("crouched centre", walker.Center().Y, 0.6, 0.005)
	b.must(walker.Redefine(person(2)))
	b.walk(walker, geom.Vec3{}, 60)
	b.near("centre under the beam", walker.Center().Y, 0.75-headroom/2, 0.005)
	b.near("steps in the air", float64(b.walk(walker, geom.Vec3{X: 3}, 60)), 0, 0)
	b.near("centre past the beam", walker.Center().Y, 1, 0.005)
}

func TestACharacterPushesACrateAndIsThrownByAnImpulse(t *testing.T) {
	b, _ := withFloor(t)
	box := b.add(crate(), at(2, 0.5, 0))
	walker := b.standing(geom.V(0, 1, 0))
	b.walk(walker, geom.Vec3{X: 2}, 120)
	b.near("the crate's lead", box.Center().X-walker.Center().X, 1, 0.05)
	b.near("way", walker.Center().X, 4, 0.05)
	b.must(walker.Kick(geom.Vec3{Y: 70 * 3}, geom.Vec3{}))
	b.run(10)
	b.near("speed upward", walker.Velocity().Y, 3-gravity*10*tick, 0.01)
}

func TestACharacterWalksRoundAPlanet(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	b.add(solid(Static, Sphere(10)), Pose{})
	_, err := b.AddVolume(VolumeDefinition{Shape: Sphere(30), Radial: true, Strength: gravity})
	b.must(err)
	walker := b.standing(geom.V(0, 11, 0))
	for range 600 {
		b.near("steps in the air", float64(b.walk(walker, geom.Vec3{Z: 1}.Cross(walker.Up()).Scale(11*math.Pi/10), 1)), 0, 0)
	}
	b.near("miss at the far pole", walker.Center().Distance(geom.V(0, -11, 0)), 0, 0.1)
	b.near("lean", walker.Pose().Rotation.Rotate(geom.Vec3{Y: 1}).Y, -1, 1e-3)
}

func TestCrowdsAgreeAtAnyThreadCountAndAllocateNothing(t *testing.T) {
	play := func(options Options) (poses []Pose, allocations float64) {
		b, random := newBench(t, options), rand.New(rand.NewPCG(7, 0))
		bodies := b.jumble(3, 100)
		_, err := b.AddVolume(VolumeDefinition{Shape: Sphere(4), Pose: at(3, -1, 0), Radial: true, Strength: 12})
		b.must(err)
		var walkers []*Body
		for index := range 40 {
			walkers = append(walkers, b.add(person(2), at(float64(index%8)*1.5-5, 5, float64(index/8)*1.5-3)))
			walkers[index].Listen(true)
		}
		step := func() {
			for _, walker := range walkers {
				b.must(walker.SetVelocity(geom.V(-walker.Center().Z, walker.Velocity().Y, walker.Center().X).Add(randomVector(random, 0.2)), geom.Vec3{}))
			}
			b.run(1)
		}
		for range 200 {
			step()
		}
		allocations = testing.AllocsPerRun(20, step)
		for _, body := range append(bodies, walkers...) {
			poses = append(poses, body.Pose())
		}
		return poses, allocations
	}
	alone, allocations := play(Options{Threads: 1, Portable: true})
	if shared, _ := play(Options{Threads: 3}); !slices.Equal(alone, shared) {
		t.Error("the twins differ")
	}
	if allocations > 0 {
		t.Errorf("a step allocates %v times", allocations)
	}
}

// hills is a mesh of 1 m squares, 60 m across, with slopes of up to about 40°.
func (b *bench) hills(origin geom.Vec3) {
	const side = 61
	var positions []geom.Vec3
	var indices []uint32
	for index := range uint32(side * side) {
		x, z := float64(index%side)-side/2, float64(index/side)-side/2
		positions = append(positions, geom.V(x, 1.2*math.Sin(x/2)*math.Cos(z/3)+0.1*math.Sin(x*z), z))
		if index%side > 0 && index >= side {
			indices = append(indices, index, index-side, index-1, index-1, index-side, index-side-1)
		}
	}
	form, err := Mesh(positions, indices)
	b.must(err)
	b.add(solid(Static, form), Pose{Position: origin})
}

// strollers sets characters on the hills, and returns a step that takes them round in circles.
func (b *bench) strollers(origin geom.Vec3, speed float64) (walkers []*Body, step func()) {
	b.hills(origin)
	for index := range 64 {
		walkers = append(walkers, b.add(person(2), Pose{Position: origin.Add(geom.V(float64(index%8)*6-21, 3, float64(index/8)*6-21))}))
	}
	b.run(90)
	heading := 0.0
	return walkers, func() {
		heading += speed / 4 * tick
		for _, walker := range walkers {
			b.must(walker.SetVelocity(geom.V(speed*math.Cos(heading), walker.Velocity().Y, speed*math.Sin(heading)), geom.Vec3{}))
		}
		b.run(1)
	}
}

func TestCharactersKeepTheirFeetAndTheirPaceOnAMesh(t *testing.T) {
	for speed, origin := range map[float64]geom.Vec3{2: {}, 5: geom.V(1e8, 1e8, 1e8), 10: {}} {
		b := newBench(t, Options{Threads: 1})
		walkers, step := b.strollers(origin, speed)
		var airborne, slowest, deepest float64
		for range 200 {
			var before [64]geom.Vec3
			for index, walker := range walkers {
				before[index] = walker.Center()
			}
			step()
			for index, walker := range walkers {
				if _, grounded := walker.Ground(); !grounded {
					airborne++
				}
				slowest = max(slowest, 1-walker.level(walker.Center().Sub(before[index])).Length()/(speed*tick))
			}
			sunk, err := b.Overlaps(nil, Capsule(0.5, 2), walkers[9].Pose(), func(c *Collider) bool { return c.body.mode == Static })
			b.must(err)
			for _, overlap := range sunk {
				deepest = max(deepest, overlap.Depth)
			}
		}
		b.near("steps in the air", airborne, 0, 0)
		b.near("the worst loss of pace", slowest, 0, 0.2)
		b.near("the deepest overlap", deepest, 0, 0.02)
	}
}

func BenchmarkCharactersOnAMesh(benchmark *testing.B) {
	_, step := newBench(benchmark, Options{Threads: 1}).strollers(geom.Vec3{}, 4)
	benchmark.ReportAllocs()
	for benchmark.Loop() {
		step()
	}
}
