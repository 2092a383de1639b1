package navigation

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const tick = 1.0 / 60

func sent(mesh *Mesh, from, to geom.Vec3) *Walker {
	walker := &Walker{Mesh: mesh, Position: from, Speed: 3.5, StopDistance: 0.1}
	walker.Send(to)
	return walker
}

// march steps until all have stopped, and returns the time taken and how near any two came.
func march(t *testing.T, scene *yard, walkers []*Walker) (seconds, nearest float64) {
	t.Helper()
	var crowd Crowd
	nearest = math.Inf(1)
	for ; slices.ContainsFunc(walkers, func(each *Walker) bool { return each.State == Walking }) && seconds < 90; seconds += tick {
		crowd.Step(walkers, tick)
		for index, each := range walkers {
			if seconds > 1 && each.Position.Y < 0.01 && scene.clearance(each.Position) < 0.55*each.radius() {
				t.Fatalf("walker %d is in a wall at %v", index, each.Position)
			}
			for _, other := range walkers[:index] {
				nearest = min(nearest, other.Position.Distance(each.Position))
			}
		}
	}
	t.Logf("%.1f s, nearest %.2f", seconds, nearest)
	return seconds, nearest
}

func expectAll(t *testing.T, walkers []*Walker, state State, within float64) {
	t.Helper()
	for index, each := range walkers {
		if each.State != state || each.Position.Distance(each.Goal) > within {
			t.Errorf("walker %d is in state %d at %v, bound for %v", index, each.State, each.Position, each.Goal)
		}
	}
}

func TestAWalkerGetsWhereverAPathGoes(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	scene := maze(random, 15, 30)
	mesh := NewMesh(person(), scene)
	for range 60 {
		points, _ := mesh.FindPath(nil, somewhere(random, 14), somewhere(random, 14), 3)
		walkers := []*Walker{sent(mesh, points[0], points[len(points)-1])}
		if seconds, _ := march(t, scene, walkers); seconds > 1.15*lengthOf(points)/3.5+0.2 {
			t.Errorf("%v m took %v s", lengthOf(points), seconds)
		}
		expectAll(t, walkers, Arrived, 0.11)
	}
}

func TestARingOfWalkersSwapPlacesWithoutPassingThroughEachOther(t *testing.T) {
	scene := &yard{half: 20}
	mesh := NewMesh(person(), scene)
	for _, count := range []int{2, 24} {
		var walkers []*Walker
		for index := range count {
			sin, cos := geom.Sincos(2 * math.Pi * float64(index) / float64(count))
			walkers = append(walkers, sent(mesh, geom.V(8*sin, 0, 8*cos), geom.V(-8*sin, 0, -8*cos)))
		}
		if seconds, nearest := march(t, scene, walkers); seconds > 12 || nearest < 0.6 {
			t.Errorf("%d took %v s, and came within %v", count, seconds, nearest)
		}
		expectAll(t, walkers, Arrived, 0.11)
	}
}

func TestTwoCrowdsPassThroughOneDoor(t *testing.T) {
	scene := doorway(0, 2)
	mesh := NewMesh(person(), scene)
	var walkers []*Walker
	for index := range 20 {
		start := geom.V(float64(index%2*2-1)*6, 0, float64(index/2)*1.5-7)
		walkers = append(walkers, sent(mesh, start, geom.V(-1.5*start.X, 0, start.Z)))
	}
	if seconds, nearest := march(t, scene, walkers); seconds > 20 || nearest < 0.6 {
		t.Errorf("it took %v s, and two came within %v", seconds, nearest)
	}
	expectAll(t, walkers, Arrived, 0.11)
}

func TestManySentToOnePlaceGatherRoundIt(t *testing.T) {
	scene := &yard{half: 20}
	mesh := NewMesh(person(), scene)
	var walkers []*Walker
	for index := range 30 {
		walkers = append(walkers, sent(mesh, geom.V(float64(index%6)*1.5-15, 0, float64(index/6)*1.5), geom.V(5, 0, 0)))
	}
	if seconds, nearest := march(t, scene, walkers); seconds > 15 || nearest < 0.6 {
		t.Errorf("it took %v s, and two came within %v", seconds, nearest)
	}
	expectAll(t, walkers, Arrived, 6)
}

func TestAWalkerThatCannotGetThereStopsAsNearAsItCan(t *testing.T) {
	scene := doorway(0, 0.2)
	walkers := []*Walker{sent(NewMesh(person(), scene), geom.V(-8, 0, 3), geom.V(1, 0, 3))}
	walkers[0].StopDistance = 0.5
	march(t, scene, walkers)
	expectAll(t, walkers, Barred, 2)
}

func TestWalkingAllocatesNothing(t *testing.T) {
	mesh := NewMesh(person(), doorway(0, 2))
	walkers := []*Walker{sent(mesh, geom.V(-10, 0, 5), geom.V(10, 0, 5)), sent(mesh, geom.V(-10, 0, 6), geom.V(10, 0, 6))}
	var crowd Crowd
	crowd.Step(walkers, tick)
	if count := testing.AllocsPerRun(200, func() { crowd.Step(walkers, tick) }); count != 0 {
		t.Errorf("a step allocates %v times", count)
	}
}
