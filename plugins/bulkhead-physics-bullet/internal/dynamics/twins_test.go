//go:build bullet

package dynamics

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver/native"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// A stage is a world of either solver, and the numbers that a scene has measured in it.
type stage struct {
	solver.World
	t    *testing.T
	seen []float64
}

// twins plays a scene on the engine's own solver and on Bullet, which must measure the same.
func twins(t *testing.T, name string, tolerance float64, scene func(*stage)) {
	t.Run(name, func(t *testing.T) {
		own, err := native.Open(physics.Options{Threads: 1})
		stages := [2]*stage{{World: own, t: t}, {World: NewWorld(), t: t}}
		for _, s := range stages {
			s.must(err)
			s.must(s.SetGravity(geom.V(0, -9.81, 0)))
			scene(s)
		}
		want, got := stages[0].seen, stages[1].seen
		if len(got) != len(want) || len(got) == 0 {
			t.Fatalf("there are %d measures, and %d on the engine's own solver", len(got), len(want))
		}
		for index := range got {
			if !(math.Abs(got[index]-want[index]) <= tolerance) {
				t.Errorf("measure %d is %v, and %v on the engine's own solver", index, got[index], want[index])
			}
		}
	})
}

func (s *stage) must(err error) {
	if err != nil {
		s.t.Helper()
		s.t.Fatal(err)
	}
}

func (s *stage) see(vectors ...geom.Vec3) {
	for _, v := range vectors {
		s.seen = append(s.seen, v.X, v.Y, v.Z)
	}
}

func solid(form physics.Shape) physics.Part {
	return physics.Part{Shape: form, Mass: 1, Friction: 0.5}
}

func cube() physics.Part {
	return solid(physics.Box(geom.V(0.5, 0.5, 0.5)))
}

func (s *stage) add(definition physics.Definition, pose physics.Pose, parts ...physics.Part) solver.Body {
	definition.Parts = parts
	added, err := s.Frame().Add(definition, pose)
	s.must(err)
	return added
}

func at(x, y, z float64) physics.Pose {
	return physics.Pose{Position: geom.V(x, y, z)}
}

func (s *stage) drop(pose physics.Pose, parts ...physics.Part) solver.Body {
	return s.add(physics.Definition{}, pose, parts...)
}

func (s *stage) fix(pose physics.Pose, parts ...physics.Part) solver.Body {
	return s.add(physics.Definition{Mode: physics.Static}, pose, parts...)
}

func (s *stage) floor() {
	s.fix(at(0, -1, 0), solid(physics.Box(geom.V(50, 1, 50))))
}

// sheet is a level mesh of triangles a metre wide.
func (s *stage) sheet() physics.Shape {
	const side = 21
	var positions []geom.Vec3
	var indices []uint32
	for index := range uint32(side * side) {
		x, z := index%side, index/side
		if positions = append(positions, geom.V(float64(x)-10, 0, float64(z)-10)); x > 0 && z > 0 {
			indices = append(indices, index-side-1, index-1, index, index-side-1, index, index-side)
		}
	}
	form, err := physics.Mesh(positions, indices)
	s.must(err)
	return form
}

func (s *stage) run(steps int, before ...func()) {
	for range steps {
		for _, do := range before {
			do()
		}
		s.must(s.Step(1.0 / 60))
	}
}

func TestQueriesAgree(t *testing.T) {
	twins(t, "among random shapes", 0.03, func(s *stage) {
		random := rand.New(rand.NewPCG(1, 2))
		point := func(reach float64) geom.Vec3 {
			return geom.V(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5).Scale(2 * reach)
		}
		pose := func() physics.Pose { return physics.Pose{Position: point(6), Rotation: turnBy(point(2))} }
		hull, err := physics.Hull([]geom.Vec3{point(2), point(2), point(2), point(2), point(2), point(2)})
		s.must(err)
		forms := []physics.Shape{physics.Sphere(0.7), physics.Capsule(0.4, 2), physics.Box(geom.V(0.3, 0.6, 1)), hull}
		for index := range 24 {
			s.fix(pose(), solid(forms[index%len(forms)]))
		}
		s.fix(physics.Pose{Position: geom.V(0, -12, 0), Rotation: turnBy(point(0.1))}, solid(s.sheet()))
		all := func(solver.Collider) bool { return true }
		for index := range 90 {
			from, direction, form := pose(), point(1).Sub(geom.V(0, 0.5, 0)), forms[index%3]
			ray, rayErr := s.Raycast(physics.Ray{Origin: from.Position, Direction: direction, Reach: 30}, nil, all)
			s.must(rayErr)
			cast, castErr := s.Sweep(physics.Cast{Shape: form, Pose: from, Direction: direction, Reach: 30}, all)
			s.must(castErr)
			overlaps, overlapErr := s.Overlaps(nil, form, from, all)
			s.must(overlapErr)
			s.see(ray.Point, ray.Normal, geom.V(ray.Distance, cast.Distance, append(overlaps, solver.Overlap{})[0].Depth))
		}
	})
}

func TestBodiesAgree(t *testing.T) {
	twins(t, "a box slides over the seams of a mesh", 0.1, func(s *stage) {
		s.fix(at(0, 0, 0), solid(s.sheet()))
		box := s.drop(at(-5, 0.5, 0.3), cube())
		s.run(30)
		s.must(box.SetVelocity(geom.V(8, 0, 0), geom.Vec3{}))
		s.run(180)
		// The slide is measured as a share of v²/2μg. On a mesh Bullet's is 5% short, and a snag would be most of it.
		rest := box.Pose().Position
		s.see(geom.V((rest.X+5)/(8*8/(2*0.5*9.81)), rest.Y, rest.Z), box.Footing().Ground)
	})
	twins(t, "a mesh is solid from the front alone", 0.05, func(s *stage) {
		s.fix(at(0, 0, 0), solid(s.sheet()))
		ball := s.drop(at(0.2, -1, 0.3), solid(physics.Sphere(0.3)))
		s.must(ball.SetVelocity(geom.V(0, 8, 0), geom.Vec3{}))
		s.run(180)
		s.see(geom.V(0, ball.Center().Y, 0))
	})
	twins(t, "a fast ball stops at a sheet", 0.05, func(s *stage) {
		s.fix(at(0, 0, 0), solid(s.sheet()))
		ball := s.drop(at(0.2, 9, 0.3), solid(physics.Sphere(0.1)))
		s.must(ball.SetVelocity(geom.V(0, -200, 0), geom.Vec3{}))
		s.run(60)
		s.see(geom.V(0, ball.Center().Y, 0))
	})
	twins(t, "parts have their own layers and triggers", 0.02, func(s *stage) {
		s.must(s.SetLayersCollide(0, 1, false))
		s.floor()
		ghost, sensor := cube(), cube()
		ghost.Pose, ghost.Layer, sensor.Pose, sensor.Trigger = at(0, -1, 0), 1, at(0, -2, 0), true
		whole := s.drop(at(0, 3, 0), cube(), ghost, sensor)
		s.run(180)
		s.see(whole.Pose().Position)
	})
	twins(t, "a lopsided body takes a blow", 0.02, func(s *stage) {
		arm := solid(physics.Capsule(0.2, 3))
		arm.Pose = physics.Pose{Position: geom.V(1, 1, 0), Rotation: turnBy(geom.V(0.3, 0, 1))}
		whole := s.add(physics.Definition{Weightless: true}, at(0, 0, 0), cube(), arm)
		s.must(whole.KickAt(geom.V(0, 0.3, 1), geom.V(1, 0, 0)))
		s.run(60, func() { s.must(whole.Push(geom.V(1, 0, 0), geom.V(0, 0.2, 0))) })
		s.see(whole.Pose().Position, whole.Velocity(), whole.Spin())
	})
	twins(t, "an ignored pair passes, and then meets", 0.02, func(s *stage) {
		s.floor()
		shelf, box := s.fix(at(0, 3, 0), cube()), s.drop(at(0, 4, 0), cube())
		for _, ignored := range []bool{false, true, false} {
			s.must(box.MoveTo(at(0, 4, 0)))
			box.Ignore(shelf, ignored)
			s.run(120)
			s.see(box.Center())
		}
	})
	twins(t, "a volume wakes a sleeper, and the smaller holds", 0.01, func(s *stage) {
		s.floor()
		box := s.drop(at(0, 0.5, 0), cube())
		s.run(90)
		for _, size := range []float64{20, 30} {
			_, err := s.Frame().AddVolume(physics.VolumeDefinition{Shape: physics.Sphere(size), Strength: -size / 10})
			s.must(err)
		}
		s.run(60)
		s.see(box.Velocity(), box.Up())
	})
}

func TestCharactersAgree(t *testing.T) {
	for name, slope := range map[string]float64{"up a ramp": 0.5, "down a ramp": -0.5, "against a cliff": 1.3} {
		twins(t, name, 0.1, func(s *stage) {
			if slope > 0 {
				s.floor()
			} else {
				s.fix(at(-10, -1, 0), solid(physics.Box(geom.V(10, 1, 10))))
			}
			ramp := solid(physics.Box(geom.V(10, 1, 10)))
			ramp.Pose = at(10, -1, 0)
			s.fix(physics.Pose{Rotation: turnBy(geom.V(0, 0, slope))}, ramp)
			walker := s.add(physics.Definition{Upright: true}, at(-2, 1, 0), solid(physics.Capsule(0.5, 2)))
			s.run(10)
			s.run(120, func() { s.must(walker.SetVelocity(geom.V(4, walker.Velocity().Y, 1), geom.Vec3{})) })
			s.must(walker.SetVelocity(geom.Vec3{}, geom.Vec3{}))
			s.run(120)
			s.see(walker.Center(), walker.Velocity(), walker.Footing().Ground, walker.Footing().Wall)
		})
	}
	twins(t, "on a turntable", 0.05, func(s *stage) {
		table := s.add(physics.Definition{Mode: physics.Kinematic}, at(0, -1, 0), solid(physics.Box(geom.V(5, 1, 5))))
		walker := s.add(physics.Definition{Upright: true}, at(2, 1, 0), solid(physics.Capsule(0.5, 2)))
		s.run(60)
		s.must(table.SetVelocity(geom.V(1, 0.5, 0), geom.V(0, 1, 0)))
		s.run(120)
		s.see(walker.Center(), walker.Velocity())
	})
}

func TestJointsAgree(t *testing.T) {
	arm, upright := at(0, 0, -1), physics.Pose{Rotation: turnBy(geom.V(0, 0, math.Pi/2))}
	stops := physics.Freedom{Limited: true, Lower: -0.5, Upper: 0.3}
	spring := physics.Freedom{Stiffness: 50, Damping: 10}
	for name, definition := range map[string]physics.JointDefinition{
		"fixed":         {Kind: physics.FixedJoint, Frame: arm, BaseFrame: arm},
		"hinge's stop":  {Kind: physics.HingeJoint, Frame: arm, BaseFrame: arm, Angle: stops},
		"hinge's motor": {Kind: physics.HingeJoint, Angle: physics.Freedom{MotorSpeed: 0.5, MotorForce: 20}},
		"ball's cone":   {Kind: physics.BallJoint, Frame: at(-1, 0, 0), BaseFrame: at(-1, 0, 0), Cone: 0.4},
		"slider's stop": {Kind: physics.SliderJoint, Frame: upright, BaseFrame: upright, Travel: stops},
		"spring":        {Kind: physics.SpringJoint, BaseFrame: at(0, 1, 0), Travel: spring},
		"rope":          {Kind: physics.SpringJoint, BaseFrame: at(0, 1, 0), Travel: physics.Freedom{Limited: true, Upper: 2}},
		"wheel":         {Kind: physics.WheelJoint, Travel: spring, Steer: 0.3},
	} {
		twins(t, name, 0.05, func(s *stage) {
			held := s.add(physics.Definition{NeverSleeps: true}, at(0, 0, 0), cube())
			joined, err := s.Join(held, nil, definition)
			s.must(err)
			s.run(240)
			state := joined.State()
			s.see(held.Center(), held.Pose().Rotation.Rotate(axes[0]), geom.V(state.Angle, state.Spin, state.Travel), state.Force, state.Torque)
		})
	}
}
