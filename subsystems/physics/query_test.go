package physics

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestRaysHitTheNearestAcceptedCollider(t *testing.T) {
	for _, origin := range []geom.Vec3{{}, {X: 1e8, Y: 1e8}} {
		world := newBench(t, Options{Threads: 1})
		floor := world.floor(origin)
		ball := world.add(solid(Kinematic, Sphere(1)), Pose{Position: origin.Add(geom.Vec3{Y: 5})})
		expect := func(height, reach float64, accept Filter, want *Body, distance float64) {
			t.Helper()
			hit, err := world.Raycast(Ray{origin.Add(geom.Vec3{Y: height}), geom.Vec3{Y: -3}, reach}, accept)
			world.must(err)
			if (hit.Collider == nil) != (want == nil) || want != nil && hit.Collider.Body() != want {
				t.Fatalf("from %v the ray gave %+v", height, hit)
			}
			if want != nil {
				world.near("distance", hit.Distance, distance, 1e-7)
				world.near("the point's height", hit.Point.Y-origin.Y, height-distance, 1e-7)
				world.near("the normal's y", hit.Normal.Y, 1, 1e-12)
			}
		}
		expect(9, 20, nil, ball, 3)
		expect(9, 2.9, nil, nil, 0)
		expect(9, 20, func(c *Collider) bool { return c.Body() != ball }, floor, 9)
		expect(5, 20, nil, floor, 5)
		world.must(ball.Teleport(Pose{Position: origin.Add(geom.Vec3{Y: 50})}))
		expect(60, 20, nil, ball, 9)
	}
}

func TestRaysAgreeWithTryingEveryCollider(t *testing.T) {
	world := newBench(t, Options{Threads: 1})
	world.jumble(9, 200)
	random := rand.New(rand.NewPCG(10, 0))
	for range 60 {
		world.run(1)
		for range 30 {
			ray := Ray{randomVector(random, 6).Add(geom.Vec3{Y: 4}), randomVector(random, 1).Normalized(), 30}
			want := math.Inf(1)
			for _, body := range world.bodies {
				c := body.colliders[0]
				if hit, found := c.shape.Raycast(c.pose.Unapply(ray.Origin), c.pose.Basis.Unapply(ray.Direction), ray.Reach); found {
					want = min(want, hit.Distance)
				}
			}
			hit, err := world.Raycast(ray, nil)
			world.must(err)
			if (hit.Collider == nil) != math.IsInf(want, 1) || hit.Collider != nil && math.Abs(hit.Distance-want) > 1e-9 {
				t.Fatalf("%+v gave %+v, want a distance of %v", ray, hit, want)
			}
		}
	}
}
