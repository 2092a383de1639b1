package navigation

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestAPathNeverCrossesAWallNorDependsOnWhatIsBuilt(t *testing.T) {
	complete := 0
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 1))
		scene := maze(random, 15, 30)
		mesh := NewMesh(person(), scene)
		for trial := range 25 {
			from, to := somewhere(random, 14), somewhere(random, 14)
			points, outcome := mesh.FindPath(nil, from, to, 2)
			if outcome == Complete {
				complete++
			}
			for index := 1; index < len(points); index++ {
				for share := 0.0; share <= 1; share += 0.02 / (points[index].Distance(points[index-1]) + 0.02) {
					if at := points[index-1].Lerp(points[index], share); scene.clearance(at) < 0.55*person().Radius {
						t.Fatalf("seed %d: %v is %v from a wall", seed, at, scene.clearance(at))
					}
				}
			}
			if trial == 24 {
				slices.Reverse(scene.blocks)
				if again, _ := NewMesh(person(), scene).FindPath(nil, from, to, 2); !slices.Equal(points, again) {
					t.Errorf("seed %d: a fresh mesh gives %v, not %v", seed, again, points)
				}
			}
		}
	}
	if complete < 150 {
		t.Errorf("only %d of 200 paths were complete", complete)
	}
}

func TestAPathIsStraightInTheOpenAndTautRoundAWall(t *testing.T) {
	mesh := NewMesh(person(), &yard{30, []block{upright(geom.V(0, 1, 2), geom.V(0.5, 1, 8))}})
	if points, outcome := mesh.FindPath(nil, geom.V(-20, 0, -20), geom.V(20, 0, -9), 1); outcome != Complete || len(points) != 2 {
		t.Errorf("in the open: %v, %v", points, outcome)
	}
	points, outcome := mesh.FindPath(nil, geom.V(-10, 0, 0), geom.V(10, 0, 0), 1)
	if best := 2*math.Hypot(9.1, 6.4) + 1.8; outcome != Complete || len(points) > 5 || math.Abs(lengthOf(points)-best) > 0.03*best {
		t.Errorf("round the wall: %v, %v; it is %v long, and the best %v", points, outcome, lengthOf(points), best)
	}
}

func TestADoorPassesWhoFits(t *testing.T) {
	for middle := 0.0; middle < 0.16; middle += 0.03 {
		for width, want := range map[float64]Outcome{0.97: Complete, 0.75: Unreachable} {
			points, outcome := NewMesh(person(), doorway(middle, width)).FindPath(nil, geom.V(-5, 0, 3), geom.V(5, 0, 3), 1)
			if end := points[len(points)-1]; outcome != want || want == Unreachable && end.Distance(geom.V(-0.6, 0, 3)) > 0.3 {
				t.Errorf("a door of %v at %v: %v, %v", width, middle, outcome, points)
			}
		}
	}
}

func TestUnderABridgeAndUpItsRamp(t *testing.T) {
	mesh := NewMesh(person(), overpass(3))
	if points, outcome := mesh.FindPath(nil, geom.V(-6, 0, 0), geom.V(6, 0, 0), 1); outcome != Complete || len(points) != 2 {
		t.Errorf("under: %v, %v", points, outcome)
	}
	points, outcome := mesh.FindPath(nil, geom.V(0, 0.9, 0), geom.V(0, 3.9, 0), 1)
	if outcome != Complete || lengthOf(points) < 26 || math.Abs(points[0].Y) > 0.01 || math.Abs(points[len(points)-1].Y-3) > 0.01 {
		t.Errorf("up: %v, %v", points, outcome)
	}
	if !slices.ContainsFunc(points, func(at geom.Vec3) bool { return at.Y > 2.8 && math.Abs(at.Z-6) < 0.5 }) {
		t.Errorf("no point marks the top of the ramp: %v", points)
	}
	timid := person()
	timid.Slope = 0.3
	if _, outcome := NewMesh(timid, overpass(3)).FindPath(nil, geom.V(0, 0, 0), geom.V(0, 3, 0), 1); outcome != Unreachable {
		t.Errorf("up too steep a ramp: %v", outcome)
	}
	if points, _ := NewMesh(person(), overpass(1.7)).FindPath(nil, geom.V(-6, 0, 0), geom.V(6, 0, 0), 1); lengthOf(points) < 16 {
		t.Errorf("under too low a bridge: %v", points)
	}
}

func TestStepsAreClimbedUpToTheLimit(t *testing.T) {
	for height, want := range map[float64]Outcome{0.25: Complete, 0.3: Unreachable} {
		stairs := &yard{half: 8}
		for step := 1.0; step <= 5; step++ {
			stairs.blocks = append(stairs.blocks, upright(geom.V(3+0.3*step, 0, 0), geom.V(3, height*step, 2)))
		}
		if _, outcome := NewMesh(person(), stairs).FindPath(nil, geom.V(-3, 0, 0), geom.V(4, 5*height, 0), 0.5); outcome != want {
			t.Errorf("steps of %v: %v", height, outcome)
		}
	}
}

func TestAChangeRebuildsOnlyTheTilesNearIt(t *testing.T) {
	scene := doorway(0, 2)
	mesh, from, to := NewMesh(person(), scene), geom.V(-9, 0, 9), geom.V(9, 0, 9)
	mesh.Edges(nil, geom.Vec3{}, 30)
	if _, outcome := mesh.FindPath(nil, from, to, 1); outcome != Complete {
		t.Fatal(outcome)
	}
	before, door := mesh.Built(), upright(geom.V(0, 1, 0), geom.V(0.1, 1, 1))
	scene.blocks = append(scene.blocks, door)
	mesh.Invalidate(geom.AABB{Min: door.center.Sub(door.half), Max: door.center.Add(door.half)})
	if _, outcome := mesh.FindPath(nil, from, to, 1); outcome != Unreachable || mesh.Built()-before > 4 {
		t.Errorf("%v, after %d tiles were built", outcome, mesh.Built()-before)
	}
}

func TestASearchIsBoundedAndNothingIsInsideASolid(t *testing.T) {
	mesh := NewMesh(person(), &yard{1e5, []block{upright(geom.V(0, 0, -30), geom.V(10, 10, 10))}})
	points, outcome := mesh.FindPath(nil, geom.Vec3{}, geom.V(9e4, 0, 0), 1)
	if outcome != TooFar || points[len(points)-1].X < 500 || mesh.Built() > 4*maxSearchTiles {
		t.Errorf("%v, %v, with %d tiles", points, outcome, mesh.Built())
	}
	for _, nowhere := range []geom.Vec3{{Z: -30}, {Y: 50}, {X: 1e18}} {
		if points, outcome := mesh.FindPath(nil, nowhere, geom.Vec3{}, 4); outcome != OffMesh {
			t.Errorf("from %v: %v, %v", nowhere, points, outcome)
		}
	}
}

func BenchmarkTile(b *testing.B) {
	mesh := NewMesh(person(), maze(rand.New(rand.NewPCG(1, 1)), 15, 30))
	for b.Loop() {
		mesh.builder.build(mesh, 0, 0)
	}
}

func BenchmarkPath(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	mesh := NewMesh(person(), maze(random, 50, 250))
	mesh.Edges(nil, geom.Vec3{}, 50)
	for b.Loop() {
		mesh.FindPath(nil, somewhere(random, 48), somewhere(random, 48), 2)
	}
}

func TestAGapAtAnAngleIsOpenAtThreeRadiiAndShutBelowTwo(t *testing.T) {
	for angle := 0.05; angle < math.Pi/2; angle += 0.12 {
		turn := geom.AxisAngle(geom.Vec3{Y: 1}, angle)
		for width, want := range map[float64]Outcome{1.2: Complete, 0.79: Unreachable} {
			scene := doorway(angle, width)
			for index, wall := range scene.blocks {
				scene.blocks[index] = block{turn.Rotate(wall.center), wall.half, turn}
			}
			if _, outcome := NewMesh(person(), scene).FindPath(nil, turn.Rotate(geom.V(-3, 0, 0)), turn.Rotate(geom.V(3, 0, 0)), 1); outcome != want {
				t.Errorf("a gap of %v at %v: %v", width, angle, outcome)
			}
		}
	}
}
