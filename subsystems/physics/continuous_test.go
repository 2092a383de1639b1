package physics

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// projectiles returns every shape small and large, thin ones, and bodies of several parts.
func (b *bench) projectiles() map[string]Definition {
	part := func(form Shape, x, y, z float64) Part {
		return Part{Shape: form, Pose: at(x, y, z), Mass: 1, Friction: 0.3}
	}
	all := map[string]Definition{
		"pellet":   solid(Dynamic, Sphere(0.005)),
		"plate":    solid(Dynamic, Box(geom.V(0.5, 0.01, 0.5))),
		"rod":      solid(Dynamic, Capsule(0.02, 2)),
		"rock":     solid(Dynamic, b.rock(rand.New(rand.NewPCG(6, 0)), 0.2)),
		"dumbbell": {Parts: []Part{part(Sphere(0.1), -1, 0, 0), part(Sphere(0.1), 1, 0, 0)}},
		"rocket": {Parts: []Part{
			part(b.drum(0.3, 0.5), 0, -1, 0), part(Capsule(0.3, 1.5), 0, 0.2, 0), part(Sphere(0.2), 0, 1.1, 0), part(Box(geom.V(0.7, 0.2, 0.02)), 0, -1.3, 0.1),
		}},
	}
	for name, form := range b.everyShape() {
		all[name] = solid(Dynamic, form)
	}
	return all
}

func TestNothingPassesAThinWallAt500MetresASecond(t *testing.T) {
	maker := newBench(t, Options{Threads: 1})
	walls := map[string]Definition{
		"box":       solid(Static, Box(geom.V(2000, 0.025, 2000))),
		"hull":      solid(Static, maker.drum(2000, 0.025)),
		"kinematic": solid(Kinematic, Box(geom.V(2000, 0.025, 2000))),
		"mesh":      solid(Static, maker.landscape(1, 4000, levelGround)),
		"fine mesh": solid(Static, maker.landscape(200, 1, levelGround)),
	}
	for wallName, wall := range walls {
		for name, definition := range maker.projectiles() {
			random := rand.New(rand.NewPCG(7, 0))
			for trial := range 12 {
				b, origin := newBench(t, Options{Threads: 1}), farAway.Scale(float64(trial%2))
				b.must(b.SetGravity(geom.Vec3{}))
				b.add(wall, Pose{Position: origin})
				shot := b.add(definition, Pose{origin.Add(geom.Vec3{Y: 3 + 15*random.Float64()}), randomRotation(random)})
				heading := randomVector(random, 0.2*float64(trial%3)).Add(geom.Vec3{Y: -1}).Normalized()
				b.must(shot.SetVelocity(heading.Scale(500), randomVector(random, 10*float64(trial%4))))
				for step := range 20 {
					b.run(1)
					for _, collider := range shot.colliders {
						center := collider.pose.Apply(collider.shape.Center()).Sub(origin)
						if center.Y < 0 && max(math.Abs(center.X), math.Abs(center.Z)) < 100 {
							t.Fatalf("trial %d: a %s was at %v, behind the %s wall, in step %d", trial, name, center, wallName, step)
						}
					}
				}
				if speed := shot.Velocity().Length(); speed > 501 {
					t.Errorf("trial %d: a %s left the %s wall at %v m/s", trial, name, wallName, speed)
				}
			}
		}
	}
}

func TestAFastBallBouncesByItsRestitutionAndOneThatMissesFliesOn(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	b.add(solid(Static, Box(geom.V(0.025, 5, 5))), at(20, 0, 0))
	ball := solid(Dynamic, Sphere(0.1))
	ball.Weightless, ball.Parts[0].Restitution = true, 0.5
	hits, misses := b.add(ball, Pose{}), b.add(ball, at(0, 5.13, 0))
	b.must(hits.SetVelocity(geom.Vec3{X: 500}, geom.Vec3{}))
	b.must(misses.SetVelocity(geom.Vec3{X: 500}, geom.Vec3{}))
	b.run(6)
	b.near("the rebound", hits.Velocity().X, -250, 1)
	b.near("the way of the miss", misses.Pose().Position.X, 50, 1e-4)
}

func TestFastBodiesMeetEachOtherInAnyFrame(t *testing.T) {
	for _, frame := range []geom.Vec3{{}, {X: 700}, {X: -3000, Z: 7000}} {
		b := newBench(t, Options{Threads: 1})
		b.must(b.SetGravity(geom.Vec3{}))
		plate := solid(Dynamic, Box(geom.V(0.025, 1, 1)))
		plate.Parts[0].Mass = 3
		ball, struck := b.add(solid(Dynamic, Sphere(0.1)), Pose{}), b.add(plate, at(21, 0, 0))
		b.must(ball.SetVelocity(frame.Add(geom.Vec3{X: 500}), geom.Vec3{}))
		b.must(struck.SetVelocity(frame.Add(geom.Vec3{X: -500}), geom.Vec3{}))
		b.run(6)
		b.near("the ball's speed", ball.Velocity().Sub(frame).X, -250, 1)
		b.near("the plate's speed", struck.Velocity().Sub(frame).X, -250, 1)
		center := ball.Center().Lerp(struck.Center(), 0.75).Sub(frame.Scale(6 * tick))
		b.near("the stray of their centre of mass", center.Distance(geom.Vec3{X: 15.75 - 25}), 0, 0.01)
	}
}

func TestAFastBodyIsNotStoppedByWhatItMayPassThrough(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	trigger, veil := solid(Static, Box(geom.V(0.5, 5, 5))), solid(Static, Box(geom.V(0.5, 5, 5)))
	trigger.Parts[0].Trigger, veil.Parts[0].Layer = true, 1
	b.must(b.SetLayersCollide(0, 1, false))
	b.add(trigger, at(12, 0, 0))
	b.add(veil, at(20, 0, 0))
	ball := b.add(solid(Dynamic, Sphere(0.1)), Pose{})
	b.must(ball.SetVelocity(geom.Vec3{X: 500}, geom.Vec3{}))
	b.run(6)
	b.near("x", ball.Pose().Position.X, 50, 1e-6)
}

func TestSweepsAndMeshContactsAllocateNothing(t *testing.T) {
	b := newBench(t, Options{Threads: 1})
	b.add(solid(Static, b.landscape(4, 2000, levelGround)), Pose{})
	var lane float64
	for _, form := range b.everyShape() {
		definition := solid(Dynamic, form)
		definition.Parts[0].Friction, definition.Upright = 0, true
		for level := range 2 {
			b.must(b.add(definition, at(-500, 0.5+float64(level), lane)).SetVelocity(geom.Vec3{X: 90}, geom.Vec3{}))
		}
		lane += 10
	}
	b.run(30)
	if allocations := testing.AllocsPerRun(30, func() { b.run(1) }); allocations > 0 {
		t.Errorf("a step allocates %v times", allocations)
	}
}
