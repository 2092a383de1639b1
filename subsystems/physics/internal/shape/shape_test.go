package shape

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

func randomVector(random *rand.Rand, size float64) geom.Vec3 {
	return geom.V(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5).Scale(2 * size)
}

func randomShape(random *rand.Rand) *Shape {
	size := randomVector(random, 0.4).Add(geom.V(0.6, 0.6, 0.6))
	return [3]*Shape{
		{Kind: Box, HalfExtents: size},
		{Kind: Capsule, Radius: size.X / 2, HalfSegment: size.Y},
		{Kind: Sphere, Radius: size.X},
	}[random.IntN(3)]
}

// distanceTo is the signed distance from a shape's surface to a point.
func distanceTo(s *Shape, point geom.Vec3) float64 {
	if s.Kind != Box {
		return point.Distance(geom.Vec3{Y: clamp(point.Y, -s.HalfSegment, s.HalfSegment)}) - s.Radius
	}
	excess := point.Abs().Sub(s.HalfExtents)
	return excess.Max(geom.Vec3{}).Length() + min(max(excess.X, excess.Y, excess.Z), 0)
}

// extent is how far a shape reaches along a unit direction.
func extent(s *Shape, direction geom.Vec3) float64 {
	return direction.Abs().Dot(s.HalfExtents) + math.Abs(direction.Y)*s.HalfSegment + s.Radius
}

// Each pair is slid together from afar until it just overlaps. There the manifold
// must lie on both surfaces, with a normal along which the shapes do part.
func TestShapesThatMeetGiveAManifoldOnBothSurfaces(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for trial := range 3000 {
		a, b := randomShape(random), randomShape(random)
		angle := [2]float64{2 * math.Pi * random.Float64(), 0}[trial%4/3]
		pose := linear.At(geom.Vec3{}, geom.AxisAngle(randomVector(random, 1).Normalized(), angle))
		approach := randomVector(random, 1).Normalized()
		var manifolds []Manifold
		var cache Cache
		for distance := 4.0; len(manifolds) == 0 || manifolds[0].Separation() > -0.01; distance -= 0.01 {
			if distance < 0 {
				t.Fatalf("%+v passed through %+v", b, a)
			}
			pose.Position = approach.Scale(distance)
			manifolds = Collide(nil, a, b, &pose, 0.02, &cache)
		}
		normal := manifolds[0].Normal
		gap := pose.Position.Dot(normal) - extent(a, normal) - extent(b, pose.Basis.Unapply(normal))
		if math.Abs(normal.Length()-1) > 1e-9 || gap < -0.05 || gap > manifolds[0].Separation()+1e-3 {
			t.Fatalf("%+v and %+v are %v apart along the normal of %+v", a, b, gap, manifolds[0])
		}
		// The two ends of a lying capsule share one normal, which is true of neither exactly.
		tolerance := slop
		if manifolds[0].Count > 1 {
			tolerance += alignedSin * (a.Radius + b.Radius)
		}
		for _, point := range manifolds[0].Points[:manifolds[0].Count] {
			offset := normal.Scale(point.Separation / 2)
			fromA, fromB := distanceTo(a, point.Position.Sub(offset)), distanceTo(b, pose.Unapply(point.Position.Add(offset)))
			if max(math.Abs(fromA), math.Abs(fromB)) > tolerance {
				t.Fatalf("%+v is %v from %+v and %v from %+v", point, fromA, a, fromB, b)
			}
		}
	}
}

func TestFlatContactsHaveEnoughPointsToBeStable(t *testing.T) {
	cube, rod := &Shape{Kind: Box, HalfExtents: geom.V(1, 1, 1)}, &Shape{Kind: Capsule, Radius: 0.5, HalfSegment: 2}
	for name, want := range map[string]struct {
		a, b   *Shape
		pose   linear.Pose
		points int
	}{
		"stacked cubes":     {cube, cube, linear.At(geom.Vec3{Y: 2}, geom.NoRotation()), 4},
		"twisted cubes":     {cube, cube, linear.At(geom.Vec3{Y: 2}, geom.Angles{Yaw: 0.7}.Quat()), 4},
		"cube on its edge":  {cube, cube, linear.At(geom.Vec3{Y: 1 + math.Sqrt2}, geom.Angles{Roll: math.Pi / 4}.Quat()), 2},
		"rod across a cube": {cube, rod, linear.At(geom.Vec3{Y: 1.5}, geom.Angles{Roll: math.Pi / 2}.Quat()), 2},
		"rod along an edge": {rod, cube, linear.At(geom.V(1.3, 0, 1.4), geom.NoRotation()), 2},
		"rods side by side": {rod, rod, linear.At(geom.V(1, 1, 0), geom.NoRotation()), 2},
		"crossed rods":      {rod, rod, linear.At(geom.Vec3{Z: 1}, geom.Angles{Roll: 1}.Quat()), 1},
	} {
		manifolds := Collide(nil, want.a, want.b, &want.pose, 0.02, &Cache{})
		if len(manifolds) != 1 || manifolds[0].Count != want.points || math.Abs(manifolds[0].Separation()) > 1e-9 {
			t.Errorf("%s gave %+v, want %d points that just touch", name, manifolds, want.points)
		}
	}
}

func TestRaysStopWhereMarchingDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for trial := range 3000 {
		solid, origin := randomShape(random), randomVector(random, 3)
		direction := randomVector(random, 1).Sub(origin).Normalized()
		if trial%5 == 0 {
			direction = linear.Axis(trial%3, 1)
		}
		hit, found := solid.Raycast(origin, direction, 10)
		marched, gap := 0.0, distanceTo(solid, origin)
		for gap > 1e-10 && marched < 10 {
			marched += gap
			gap = distanceTo(solid, origin.Add(direction.Scale(marched)))
		}
		if found != (marched > 0 && marched < 10) {
			t.Fatalf("%+v from %v along %v: found = %v, but marching went %v", solid, origin, direction, found, marched)
		}
		above := distanceTo(solid, origin.Add(direction.Scale(hit.Distance)).Add(hit.Normal))
		if found && (math.Abs(hit.Distance-marched) > 1e-6 || math.Abs(above-1) > 1e-9) {
			t.Fatalf("%+v from %v along %v gave %+v, want a distance of %v", solid, origin, direction, hit, marched)
		}
	}
}

func TestVolumeAndInertiaMatchSampling(t *testing.T) {
	const samples = 200000
	random := rand.New(rand.NewPCG(3, 0))
	for range 8 {
		sampled, pose := randomShape(random), linear.At(geom.Vec3{}, geom.NoRotation())
		bounds := sampled.Bounds(&pose)
		var inside, aboutX, aboutY float64
		for range samples {
			if point := randomVector(random, 1).Mul(bounds.Max); distanceTo(sampled, point) < 0 {
				inside++
				aboutX += point.Y*point.Y + point.Z*point.Z
				aboutY += point.X*point.X + point.Z*point.Z
			}
		}
		solid, size := sampled.Solid(), bounds.Size()
		for _, ratio := range []float64{
			size.X * size.Y * size.Z * inside / samples / solid.Volume,
			aboutX / inside / solid.Inertia[0].X,
			aboutY / inside / solid.Inertia[1].Y,
		} {
			if math.Abs(ratio-1) > 0.015 {
				t.Errorf("%+v: sampling gives %v times a figure of %+v", sampled, ratio, solid)
			}
		}
	}
}
