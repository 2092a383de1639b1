package physics

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	tick    = 1.0 / 60
	gravity = 9.81
)

// A bench is a world whose errors fail the test.
type bench struct {
	*World
	test testing.TB
}

func newBench(test testing.TB, options Options) *bench {
	test.Helper()
	world, err := NewWorld(options)
	if err != nil {
		test.Fatal(err)
	}
	test.Cleanup(world.Close)
	b := &bench{world, test}
	b.must(world.SetGravity(geom.Vec3{Y: -gravity}))
	return b
}

// withFloor returns a one-thread world with a floor whose top is at y = 0.
func withFloor(test testing.TB) (*bench, *Body) {
	test.Helper()
	b := newBench(test, Options{Threads: 1})
	return b, b.floor(geom.Vec3{})
}

func (b *bench) must(err error) {
	if err != nil {
		b.test.Helper()
		b.test.Fatal(err)
	}
}

func (b *bench) add(definition Definition, pose Pose) *Body {
	b.test.Helper()
	body, err := b.Add(definition, pose)
	b.must(err)
	return body
}

func (b *bench) floor(top geom.Vec3) *Body {
	return b.add(solid(Static, Box(geom.V(50, 1, 50))), Pose{Position: top.Add(geom.Vec3{Y: -1})})
}

func (b *bench) run(steps int) {
	for range steps {
		b.must(b.Step(tick))
	}
}

func (b *bench) near(name string, got, want, tolerance float64) {
	b.test.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		b.test.Errorf("%s = %v, want %v ± %v", name, got, want, tolerance)
	}
}

func solid(mode Mode, form Shape) Definition {
	return Definition{Mode: mode, Parts: []Part{{Shape: form, Mass: 1, Friction: 0.3}}}
}

func crate() Definition {
	return solid(Dynamic, Box(geom.V(0.5, 0.5, 0.5)))
}

func at(x, y, z float64) Pose {
	return Pose{Position: geom.V(x, y, z)}
}

// pyramid drops layers of 2 m cubes through gaps of half a metre, and returns the
// top one. Fifteen layers make 1,240 cubes.
func (b *bench) pyramid(layers int) (top *Body) {
	floor := solid(Static, Box(geom.V(50, 1, 50)))
	floor.Parts[0].Friction = 0.2
	b.add(floor, at(0, -1, 0))
	cube := Definition{
		Parts:         []Part{{Shape: Box(geom.V(1, 1, 1)), Mass: 8000, Friction: 0.2}},
		LinearDamping: 0.05, AngularDamping: 0.05, NeverSleeps: true,
	}
	for layer := range layers {
		for row := range layers - layer {
			for column := range layers - layer {
				top = b.add(cube, at(float64(2*row+layer-layers), 1+2.5*float64(layer), float64(2*column+layer-layers)))
			}
		}
	}
	return top
}

func randomVector(random *rand.Rand, size float64) geom.Vec3 {
	return geom.V(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5).Scale(2 * size)
}

func randomRotation(random *rand.Rand) geom.Quat {
	return geom.AxisAngle(randomVector(random, 1).Normalized(), 2*math.Pi*random.Float64())
}

func randomShape(random *rand.Rand) Shape {
	switch random.IntN(3) {
	case 0:
		return Sphere(0.2 + 0.3*random.Float64())
	case 1:
		return Capsule(0.2+0.1*random.Float64(), 1)
	default:
		return Box(randomVector(random, 0.15).Add(geom.V(0.35, 0.35, 0.35)))
	}
}

// jumble pours every kind of shape, some bouncy, onto a dynamic tray that has more
// contacts than there are colours, and beside it onto the floor.
func (b *bench) jumble(seed uint64, count int) []*Body {
	random := rand.New(rand.NewPCG(seed, 0))
	b.floor(geom.Vec3{})
	tray := solid(Dynamic, Box(geom.V(4, 0.2, 4)))
	tray.Parts[0].Mass = 50
	bodies := []*Body{b.add(tray, at(0, 0.2, 0))}
	for index := range count {
		definition := solid(Dynamic, randomShape(random))
		definition.Parts[0].Restitution = 0.4 * float64(index%3/2)
		definition.AngularDamping = 0.05
		position := geom.V(float64(index%10)*1.3-6, 1.5+float64(index/100)*1.3, float64(index/10%10)*1.3-6)
		bodies = append(bodies, b.add(definition, Pose{position, randomRotation(random)}))
	}
	return bodies
}
