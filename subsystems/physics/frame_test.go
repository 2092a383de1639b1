package physics

import (
	"errors"
	"math"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func frameWorld(t *testing.T) (*World, func(*Frame, Mode, float64, geom.Vec3) *Body) {
	world, err := NewWorld(Options{Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(world.Close)
	return world, func(frame *Frame, mode Mode, radius float64, at geom.Vec3) *Body {
		parts := []Part{{Shape: Sphere(radius), Mass: 1}}
		body, err := frame.Add(Definition{Mode: mode, Parts: parts}, Pose{Position: at})
		if err != nil {
			t.Fatal(err)
		}
		return body
	}
}

func TestAnOrbitInAWellKeepsItsEnergy(t *testing.T) {
	world, addBall := frameWorld(t)
	frame := world.AddFrame(true)
	ship := addBall(frame, Dynamic, 1, geom.V(400, 0, 0))
	err := errors.Join(frame.SetWell(Well{Mu: 1e6, Radius: 100}), ship.SetVelocity(geom.V(0, 0, 50), geom.Vec3{}))
	worst := 0.0
	for range 60 * 503 { // ten orbits
		err = errors.Join(err, world.Step(1.0/60))
		worst = max(worst, math.Abs(ship.Center().Length()-400))
	}
	// A step that is not symplectic would have it spiral out by tens of metres.
	if err != nil || worst > 0.15 {
		t.Errorf("the radius strayed by %v m: %v", worst, err)
	}
}

func TestFramesKeepTheirBodiesApartAndQueriesFindThemAll(t *testing.T) {
	world, addBall := frameWorld(t)
	planet, moon := world.AddFrame(true), world.AddFrame(true)
	ground := addBall(planet, Static, 10, geom.Vec3{})
	ball := addBall(moon, Dynamic, 1, geom.V(0, 10.5, 0))
	err := errors.Join(planet.SetOrigin(geom.V(1e6, 0, 0)), moon.SetOrigin(geom.V(1e6+50, 0, 0)), world.Step(1.0/60))
	if err != nil || ball.Center() != geom.V(0, 10.5, 0) {
		t.Fatalf("a body in another frame pushed the ball to %v: %v", ball.Center(), err)
	}
	ray, _ := world.Raycast(Ray{Origin: geom.V(1e6-30, 0, 0), Direction: geom.V(1, 0, 0), Reach: 100}, nil)
	cast, _ := world.Sweep(Cast{Shape: Sphere(1), Pose: Pose{Position: geom.V(1e6+50, 20, 0)}, Direction: geom.V(0, -1, 0), Reach: 20}, nil)
	both, _ := world.Overlaps(nil, Sphere(30), Pose{Position: geom.V(1e6+25, 0, 0)}, nil)
	if ray.Point != geom.V(1e6-10, 0, 0) || cast.Point.Distance(geom.V(1e6+50, 11.5, 0)) > 0.01 || len(both) != 2 {
		t.Errorf("the ray hit %v, the cast %v, and %d bodies overlap", ray.Point, cast.Point, len(both))
	}
	err = errors.Join(planet.SetWell(Well{Mu: 1000, Radius: 10}), ball.Enter(planet, Pose{Position: geom.V(12, 0, 0)}))
	for range 180 {
		err = errors.Join(err, world.Step(1.0/60))
	}
	if gap := ball.Center().Distance(ground.Center()) - 11; err != nil || !ball.Asleep() || math.Abs(gap) > 0.01 {
		t.Errorf("on the planet the ball is %v m up, and asleep is %v: %v", gap, ball.Asleep(), err)
	}
}
