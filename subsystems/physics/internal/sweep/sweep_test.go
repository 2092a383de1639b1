package sweep

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
)

func randomVector(random *rand.Rand, size float64) geom.Vec3 {
	return geom.V(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5).Scale(2 * size)
}

// randomPose is square to the axes and on a grid half of the time, which gives
// parallel faces and flat simplices.
func randomPose(random *rand.Rand) linear.Pose {
	position := randomVector(random, 3)
	if random.IntN(2) == 0 {
		return linear.At(geom.V(math.Round(position.X), math.Round(position.Y), math.Round(position.Z)), geom.NoRotation())
	}
	return linear.At(position, linear.Turn(randomVector(random, 3)))
}

func randomSolid(random *rand.Rand) shape.Convex {
	switch random.IntN(5) {
	case 0:
		return (&shape.Shape{Kind: shape.Sphere, Radius: 0.1 + random.Float64()}).Convex()
	case 1:
		return (&shape.Shape{Kind: shape.Capsule, Radius: 0.3, HalfSegment: random.Float64()}).Convex()
	case 2:
		return (&shape.Triangle{Corners: [3]geom.Vec3{randomVector(random, 2), randomVector(random, 2), randomVector(random, 2)}}).Convex()
	case 3:
		return (&shape.Shape{HalfExtents: geom.V(0.5, 0.5, 0.5)}).Convex()
	default:
		return (&shape.Shape{HalfExtents: randomVector(random, 1.5).Abs().Add(geom.V(0.01, 0.01, 0.01))}).Convex()
	}
}

// A plane that parts two solids by the distance between a point of each proves
// that distance to be the least.
func TestEveryGapIsProvedByAPlaneAndTwoPoints(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	point := (&shape.Shape{Kind: shape.Sphere}).Convex()
	apart := 0
	for range 20000 {
		a, b, pose := randomSolid(random), randomSolid(random), randomPose(random)
		gap := shape.Distance(&a, &pose, &b)
		onA := linear.At(pose.Unapply(gap.Point.Add(gap.Normal.Scale(gap.Distance))), geom.NoRotation())
		onB := linear.At(gap.Point, geom.NoRotation())
		if offA, offB := shape.Distance(&point, &onA, &a).Distance, shape.Distance(&point, &onB, &b).Distance; offA > 1e-8 || offB > 1e-8 {
			t.Fatalf("%+v and %+v at %+v: the points are %v and %v outside", a, b, pose, offA, offB)
		}
		if gap.Normal == (geom.Vec3{}) {
			continue
		}
		apart++
		if parted := shape.GapAlong(&a, &pose, &b, gap.Normal); math.Abs(parted-gap.Distance) > 1e-8 {
			t.Fatalf("%+v and %+v at %+v: the gap is %v, but its plane parts them by %v", a, b, pose, gap.Distance, parted)
		}
	}
	if apart < 10000 || apart > 19500 {
		t.Errorf("%d pairs were apart: too few of one kind", apart)
	}
}

func TestCastsAgreeWithSmallSteps(t *testing.T) {
	const reach, steps = 6.0, 120
	random := rand.New(rand.NewPCG(2, 0))
	hits := 0
	for range 2000 {
		a, b, start := randomSolid(random), randomSolid(random), randomPose(random)
		direction := randomVector(random, 1.5).Sub(start.Position).Normalized()
		gapAt := func(distance float64) float64 {
			pose := linear.Pose{Position: start.Position.Add(direction.Scale(distance)), Basis: start.Basis}
			return shape.Distance(&a, &pose, &b).Distance
		}
		hit, found := Cast(&a, &start, direction, reach, &b)
		if found && !hit.Initial {
			hits++
			if gap := gapAt(hit.Distance); math.Abs(gap) > Touching || hit.Normal.Dot(direction) > 0 {
				t.Fatalf("%+v leaves a gap of %v", hit, gap)
			}
		}
		for step := range steps {
			if distance := reach * float64(step) / steps; (!found || distance < hit.Distance-Touching) && gapAt(distance) <= 0 {
				t.Fatalf("the cast gave %+v, %v, but they overlap after %v", hit, found, distance)
			}
		}
	}
	if hits < 500 {
		t.Errorf("only %d casts hit", hits)
	}
}

func TestASmallShapeLandsSquarelyOnAHugeBox(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for _, size := range []float64{1, 1e3, 1e5, 1e7} {
		floor := (&shape.Shape{HalfExtents: geom.V(size, 1, size)}).Convex()
		for index := range 400 {
			small, start := randomSolid(random), randomPose(random)
			start.Position = geom.Vec3{Y: 10}
			if index%2 == 0 && size > 1 {
				start.Position = start.Position.Add(randomVector(random, size/2).Mul(geom.V(1, 0, 1)))
			} else if size == 1 {
				small = (&shape.Shape{HalfExtents: geom.V(1e-4, 1e-4, 1e-4)}).Convex()
			}
			up := geom.Vec3{Y: 1}
			want := shape.GapAlong(&small, &start, &floor, up)
			hit, found := Cast(&small, &start, up.Neg(), 20, &floor)
			if !found || math.Abs(hit.Distance-want) > 1e-5 || hit.Normal.Y < 0.9999 {
				t.Fatalf("on a box of %v, %+v at %+v gave %+v, want a distance of %v", size, small, start, hit, want)
			}
		}
	}
}
