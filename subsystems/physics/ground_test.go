package physics

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

// quarry is a GroundSource with a voxel of 1 that can be made to fail.
type quarry struct {
	field   *terrain.Field
	closed  bool
	samples int
}

var errClosed = errors.New("the quarry is closed")

func cubeAt(low nets.Point, side int) terrain.Box {
	return terrain.Box{Low: low, High: low.Add(nets.Point{side - 1, side - 1, side - 1})}
}

func (q *quarry) Survey(low nets.Point, side int) (rock, air bool, err error) {
	if q.closed {
		return false, false, errClosed
	}
	rock, air = q.field.Survey(cubeAt(low, side))
	return rock, air, nil
}

func (q *quarry) Sample(low nets.Point, into *nets.Grid) error {
	q.samples++
	q.field.Sample(cubeAt(low, into.Size[0]), into)
	return nil
}

func (q *quarry) Cast(geom.Vec3, geom.Vec3, float64) (float64, geom.Vec3, bool, error) {
	return 0, geom.Vec3{}, false, errClosed
}

func (q *quarry) edit(t *testing.T, ground *Body, mode terrain.Mode, center geom.Vec3, radius float64) {
	t.Helper()
	result, err := q.field.Edit(terrain.Brush{Mode: mode, Center: center, Radius: radius, Strength: 1})
	if err != nil {
		t.Fatal(err)
	}
	ground.GroundChanged(result.Reshaped.AABB())
}

func onGround(t *testing.T, relief float64) (*World, *quarry, *Body) {
	t.Helper()
	source := &quarry{field: terrain.New(terrain.Land{Shape: terrain.Hills, Extent: 500, Depth: 32, Relief: relief, HillSize: 40}, nil)}
	world, worldErr := NewWorld(Options{})
	form, formErr := Ground(source, 1, source.field.Bounds().Expand(20))
	ground, err := world.Add(Definition{Mode: Static, Parts: []Part{{Shape: form, Mass: 1, Friction: 1}}}, Pose{})
	if err = errors.Join(worldErr, formErr, err, world.SetGravity(geom.V(0, -9.81, 0))); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(world.Close)
	return world, source, ground
}

func dropOn(t *testing.T, world *World, form Shape, upright bool, place geom.Vec3) *Body {
	t.Helper()
	body, err := world.Add(Definition{Parts: []Part{{Shape: form, Mass: 1, Friction: 1}}, Upright: upright, AngularDamping: 3}, Pose{Position: place})
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func stepFor(t *testing.T, world *World, steps int) {
	t.Helper()
	for range steps {
		if err := world.Step(1.0 / 60); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAWalkOfTheGroundFindsEachTriangleOnce(t *testing.T) {
	_, _, ground := onGround(t, 10)
	form, random := &ground.colliders[0].shape, rand.New(rand.NewPCG(1, 2))
	vector := func(reach float64) geom.Vec3 {
		return geom.V(random.Float64()-0.5, (random.Float64()-0.5)/4, random.Float64()-0.5).Scale(2 * reach)
	}
	var all []shape.Triangle
	form.VisitTriangles(geom.AABB{}.Expand(45), func(triangle shape.Triangle) bool {
		all = append(all, triangle)
		return true
	})
	for range 60 {
		start, travel := vector(20), vector(20)
		region := shape.Region{Box: geom.AABB{Min: start, Max: start}.Expand(3 * random.Float64()), Travel: travel}
		seeker, found := shape.NewSeeker(region), map[[3]geom.Vec3]int{}
		form.SweepTriangles(region.Box, travel, 1, func(triangle shape.Triangle) float64 {
			found[triangle.Corners]++
			return 1
		})
		for _, triangle := range all {
			a, b, c := triangle.Corners[0], triangle.Corners[1], triangle.Corners[2]
			if meets := seeker.Meets(geom.AABB{Min: a.Min(b).Min(c), Max: a.Max(b).Max(c)}); meets != (found[triangle.Corners] == 1) {
				t.Fatalf("the triangle %v was found %d times in %+v", triangle.Corners, found[triangle.Corners], region)
			}
		}
	}
}

func TestALongRayMakesOnlyTheTilesBeforeItsHit(t *testing.T) {
	world, source, _ := onGround(t, 0)
	hit, err := world.Raycast(Ray{Origin: geom.V(400, 1, 390), Direction: geom.V(-10, -1, -10), Reach: 1e6}, nil)
	if err != nil || hit.Point.Distance(geom.V(390, 0, 380)) > 1e-9 || source.samples > 12 {
		t.Errorf("hit %v after %d samples: %v", hit.Point, source.samples, err)
	}
}

func TestABodyStaysOnGroundWhoseSourceFails(t *testing.T) {
	world, source, _ := onGround(t, 0)
	crate := dropOn(t, world, Box(geom.V(0.5, 0.5, 0.5)), false, geom.V(0, 1, 0))
	stepFor(t, world, 30)
	source.closed = true
	late := dropOn(t, world, Sphere(0.5), false, geom.V(100, 0.5, 0))
	for range 30 {
		crate.Wake()
		stepFor(t, world, 1)
	}
	// What fell into ground that could not be had comes up again.
	source.closed = false
	stepFor(t, world, 90)
	for _, body := range []*Body{crate, late} {
		if height := body.Pose().Position.Y; math.Abs(height-0.5) > 0.01 {
			t.Errorf("a body is at a height of %v", height)
		}
	}
}

func TestWhatRockIsRaisedRoundEndsUpOnTop(t *testing.T) {
	for _, rise := range []float64{0.2, 0.45, 0.7, 1, 1.6, 4, 9} {
		world, source, ground := onGround(t, 0)
		heights := map[*Body]float64{
			dropOn(t, world, Box(geom.V(0.5, 0.5, 0.5)), false, geom.V(0.3, 0.5, 0)): 0.5,
			dropOn(t, world, Capsule(0.4, 1.8), true, geom.V(-1, 0.9, 0.4)):          0.9,
			dropOn(t, world, Sphere(0.1), false, geom.V(0, 0.1, -1)):                 0.1,
		}
		stepFor(t, world, 60)
		source.edit(t, ground, terrain.Raise, geom.V(0, rise-40, 0), 40)
		stepFor(t, world, 60)
		for body, height := range heights {
			if got := source.field.Distance(body.Pose().Position); math.Abs(got-height) > 0.03 {
				t.Errorf("after a rise of %v, a body is %v above the ground, want %v", rise, got, height)
			}
		}
	}
}
