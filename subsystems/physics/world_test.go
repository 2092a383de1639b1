package physics

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func stateBits(body *Body) (bits [13]uint64) {
	c, q, v, s := body.center, body.rotation, body.velocity, body.spin
	for index, number := range [...]float64{c.X, c.Y, c.Z, q.X, q.Y, q.Z, q.W, v.X, v.Y, v.Z, s.X, s.Y, s.Z} {
		bits[index] = math.Float64bits(number)
	}
	return bits
}

// meddle does one random thing to one body, as a game might between ticks.
func (b *bench) meddle(random *rand.Rand, bodies []*Body) {
	index := 1 + random.IntN(len(bodies)-1)
	body, above := bodies[index], Pose{Position: randomVector(random, 5).Add(geom.Vec3{Y: 6})}
	switch random.IntN(7) {
	case 0:
		body.Remove()
		bodies[index] = b.add(solid(Dynamic, randomShape(random)), above)
	case 1:
		b.must(body.Teleport(above))
	case 2:
		b.must(body.MoveTo(Pose{body.Center().Add(randomVector(random, 0.1)), body.rotation}))
	case 3:
		b.must(body.Redefine(solid(Mode(random.IntN(3)), randomShape(random))))
	case 4:
		b.must(body.SetVelocity(randomVector(random, 3), randomVector(random, 3)))
	case 5:
		b.must(body.Push(randomVector(random, 100), randomVector(random, 10)))
	default:
		body.Sleep()
	}
}

func TestTwinWorldsAgreeToTheBit(t *testing.T) {
	type twin struct {
		*bench
		options Options
		bodies  []*Body
		random  *rand.Rand
	}
	var twins []twin
	for _, options := range []Options{{Threads: 1}, {Threads: 2}, {Threads: 5}, {Threads: 3, Portable: true}} {
		world := newBench(t, options)
		twins = append(twins, twin{world, options, world.jumble(3, 500), rand.New(rand.NewPCG(4, 0))})
	}
	for step := range 150 {
		for _, world := range twins {
			world.meddle(world.random, world.bodies)
			world.run(1)
			for index, body := range world.bodies {
				if stateBits(body) != stateBits(twins[0].bodies[index]) {
					t.Fatalf("with %+v, body %d differs after step %d", world.options, index, step)
				}
			}
			for index, body := range world.Moved() {
				if got, want := world.Footings()[index], body.Footing(); got != want {
					t.Fatalf("with %+v, a footing is %v after step %d, and its body's is %v", world.options, got, step, want)
				}
			}
		}
	}
	if touching := twins[0].bodies[0].constraints; touching <= 32 {
		t.Errorf("the tray has %d contacts, too few to overflow the colours", touching)
	}
}

func TestEveryOverlappingPairHasOneContact(t *testing.T) {
	world := newBench(t, Options{Threads: 2})
	bodies, random := world.jumble(5, 200), rand.New(rand.NewPCG(6, 0))
	for range 100 {
		for range 5 {
			world.meddle(random, bodies)
		}
		world.run(1)
		world.findPairs()
		for index, first := range bodies {
			for _, second := range bodies[:index] {
				a, b := first.colliders[0], second.colliders[0]
				count := 0
				for _, found := range second.contacts {
					if found.other(second) == first {
						count++
					}
				}
				if overlap := a.shape.Bounds(&a.pose).Overlaps(b.shape.Bounds(&b.pose)); count > 1 || count == 0 && overlap && mayCollide(a, b) {
					t.Fatalf("bodies at %v and %v have %d contacts", first.center, second.center, count)
				}
			}
		}
	}
}

func TestAPileSettlesAboveTheFloor(t *testing.T) {
	world := newBench(t, Options{Threads: 1})
	bodies := world.jumble(7, 300)
	world.run(300)
	for _, body := range bodies {
		collider := body.colliders[0]
		if lowest := collider.shape.Bounds(&collider.pose).Min.Y; lowest < -0.01 || body.Velocity().Length() > 6 {
			t.Errorf("a body reaches down to %v, at a velocity of %v", lowest, body.Velocity())
		}
	}
}

func TestStepsAndRaysAllocateNothing(t *testing.T) {
	world := newBench(t, Options{Threads: 2})
	top := world.pyramid(8)
	world.run(200)
	allocations := testing.AllocsPerRun(20, func() {
		world.must(top.Push(geom.Vec3{X: 1}, geom.Vec3{}))
		world.run(1)
		_, err := world.Raycast(Ray{geom.V(-1, 50, -1), geom.Vec3{Y: -1}, 100}, func(c *Collider) bool { return c.Body() != top })
		world.must(err)
	})
	world.near("allocations", allocations, 0, 0)
}

func TestBadNumbersAreRefusedByName(t *testing.T) {
	world, _ := withFloor(t)
	box := world.add(crate(), at(0, 0.5, 0))
	before := stateBits(box)
	for _, bad := range []float64{math.NaN(), math.Inf(1), -1e54} {
		vector, zero := geom.Vec3{Y: bad}, geom.Vec3{}
		redefine := func(change func(*Definition)) error {
			definition := crate()
			change(&definition)
			return box.Redefine(definition)
		}
		_, rayError := world.Raycast(Ray{vector, geom.Vec3{X: 1}, 1}, nil)
		_, addError := world.Add(solid(Dynamic, Sphere(bad)), Pose{})
		for name, err := range map[string]error{
			"gravity":          world.SetGravity(vector),
			"duration":         world.Step(bad),
			"position":         box.Teleport(Pose{Position: vector}),
			"rotation":         box.MoveTo(Pose{Rotation: geom.Quat{W: bad}}),
			"angular velocity": box.SetVelocity(zero, vector),
			"force":            box.Push(vector, zero),
			"origin":           rayError,
			"radius":           addError,
			"mass":             redefine(func(d *Definition) { d.Parts[0].Mass = bad }),
			"friction":         redefine(func(d *Definition) { d.Parts[0].Friction = bad }),
			"linear damping":   redefine(func(d *Definition) { d.LinearDamping = bad }),
		} {
			if err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("%s of %v gave %v", name, bad, err)
			}
		}
	}
	if stateBits(box) != before {
		t.Error("a refused call changed the body")
	}
}

func TestTheWorldStaysFiniteAtItsLimits(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 0))
	extreme := func(low, high float64) float64 { return [3]float64{low, 1, high}[random.IntN(3)] }
	for range 20 {
		world, _ := withFloor(t)
		var bodies []*Body
		for range 12 {
			size := geom.V(extreme(MinSize, MaxSize), extreme(MinSize, MaxSize), extreme(MinSize, MaxSize))
			definition := solid(Dynamic, [3]Shape{Box(size), Sphere(size.X), Capsule(size.X, size.Y)}[random.IntN(3)])
			definition.Parts[0].Mass, definition.Parts[0].Friction = extreme(MinMass, MaxMass), extreme(0, MaxCoefficient)
			bodies = append(bodies, world.add(definition, Pose{randomVector(random, 2), randomRotation(random)}))
		}
		for range 30 {
			violent := randomVector(random, extreme(0, geom.MaxMagnitude))
			world.must(bodies[random.IntN(len(bodies))].Push(violent, violent))
			world.must(bodies[random.IntN(len(bodies))].SetVelocity(violent, violent))
			world.run(1)
			for _, body := range bodies {
				normal, _ := body.Ground()
				if pose := body.Pose(); !pose.Position.Sane() || !pose.Rotation.Sane() || !body.Velocity().Sane() || !body.Spin().Sane() || !normal.Sane() {
					t.Fatalf("a body has pose %v, velocity %v and spin %v", pose, body.Velocity(), body.Spin())
				}
			}
		}
	}
}
