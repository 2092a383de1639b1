package shape

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

func hullOf(t *testing.T, points []geom.Vec3) *Shape {
	t.Helper()
	hull, err := NewPolyhedron(points)
	if err != nil {
		t.Fatal(err)
	}
	return &Shape{Kind: Hull, Hull: hull}
}

func randomPose(random *rand.Rand, size float64) linear.Pose {
	return linear.At(randomVector(random, size), geom.AxisAngle(randomVector(random, 1).Normalized(), 2*math.Pi*random.Float64()))
}

func randomPoints(random *rand.Rand, count int) []geom.Vec3 {
	points, size := make([]geom.Vec3, count), randomVector(random, 0.4).Add(geom.V(0.6, 0.6, 0.6))
	for index := range points {
		points[index] = randomVector(random, 1).Mul(size)
	}
	return points
}

// lattice fills a box with points, most of which are coplanar or collinear with its corners.
func lattice(half geom.Vec3, pose *linear.Pose) (points []geom.Vec3) {
	for index := range 2 * 125 {
		points = append(points, pose.Apply(geom.V(float64(index%5-2), float64(index/5%5-2), float64(index/25%5-2)).Mul(half).Scale(0.5)))
	}
	return points
}

func (p *Polyhedron) heightOf(point geom.Vec3) float64 {
	height := math.Inf(-1)
	for _, side := range p.faces {
		height = max(height, point.Sub(p.vertices[side.corners[0]]).Dot(side.normal))
	}
	return height
}

func TestTheHullOfALatticeIsItsBox(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 0))
	for trial := range 300 {
		box, pose := &Shape{HalfExtents: randomVector(random, 0.95).Add(geom.V(1, 1, 1))}, randomPose(random, 1000)
		if trial%4 == 0 {
			pose.Basis = linear.Rotation(geom.NoRotation())
		}
		hull := hullOf(t, lattice(box.HalfExtents, &pose))
		got, want := hull.Solid(), box.Solid()
		turned := want.Inertia.Turned(&pose.Basis)
		off := got.Inertia.AddScaled(&turned, -1)
		if len(hull.Hull.faces) != 6 || math.Abs(got.Volume/want.Volume-1) > 1e-3 || got.Center.Distance(pose.Position) > 1e-4 ||
			off[0].Length()+off[1].Length()+off[2].Length() > 1e-3 || math.Abs(hull.InnerRadius()-box.InnerRadius()) > 1e-4 {
			t.Fatalf("trial %d: got %d faces and %+v, want 6 and %+v", trial, len(hull.Hull.faces), got, want)
		}
	}
}

func TestAHullHoldsItsPointsAndScalesAsTheyDo(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 0))
	for range 200 {
		points, scale := randomPoints(random, 4+random.IntN(300)), randomVector(random, 3)
		scaled := hullOf(t, points).Hull.Scaled(scale)
		for index := range points {
			points[index] = points[index].Mul(scale)
			if height := scaled.heightOf(points[index]); height > 1e-4 {
				t.Fatalf("a point lies %v outside", height)
			}
		}
		want := hullOf(t, points).Solid()
		off := scaled.solid.Inertia.AddScaled(&want.Inertia, -1)
		if math.Abs(scaled.solid.Volume/want.Volume-1) > 1e-3 || scaled.solid.Center.Distance(want.Center) > 1e-3 || off[0].Length()+off[1].Length()+off[2].Length() > 1e-3 {
			t.Fatalf("scaled by %v it has %+v, want %+v", scale, scaled.solid, want)
		}
		for _, side := range scaled.faces {
			corners := [3]geom.Vec3{scaled.vertices[side.corners[0]], scaled.vertices[side.corners[1]], scaled.vertices[side.corners[2]]}
			if normalOf(&corners).Dot(side.normal) < 0.99 {
				t.Fatalf("scaled by %v, a face is wound the wrong way", scale)
			}
		}
	}
}

func TestABallOfManyPointsIsCutDownEvenly(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 0))
	points := make([]geom.Vec3, 50000)
	for index := range points {
		points[index] = randomVector(random, 1).Normalized()
	}
	if ball := hullOf(t, points); len(ball.Hull.vertices) != MaxHullVertices || ball.InnerRadius() < 0.95 {
		t.Errorf("it has %d vertices and an inner radius of %v", len(ball.Hull.vertices), ball.InnerRadius())
	}
}

// A box has routines of its own, so it is an independent check on the same box as a hull.
func TestABoxAsAHullMeetsShapesAndRaysAsTheBoxDoes(t *testing.T) {
	random, unmoved := rand.New(rand.NewPCG(7, 0)), linear.At(geom.Vec3{}, geom.NoRotation())
	met := 0
	for range 2000 {
		box := &Shape{HalfExtents: randomVector(random, 0.4).Add(geom.V(0.6, 0.6, 0.6))}
		hull, other, pose := hullOf(t, lattice(box.HalfExtents, &unmoved)), randomShape(random), randomPose(random, 1.5)
		direction := randomVector(random, 1).Sub(pose.Position).Normalized()
		gotHit, got := hull.Raycast(pose.Position, direction, 5)
		wantHit, want := box.Raycast(pose.Position, direction, 5)
		if got != want || got && math.Abs(gotHit.Distance-wantHit.Distance)+gotHit.Normal.Distance(wantHit.Normal) > 1e-9 {
			t.Fatalf("a ray gave %+v, want %+v", gotHit, wantHit)
		}
		ofBox := Collide(nil, box, other, &pose, 0, &Cache{})
		if len(ofBox) == 0 || ofBox[0].Separation() > -2*slop {
			continue
		}
		met++
		// Clipping may cut the deepest corner off, so the overlap along the normal is what must agree.
		depth := func(normal geom.Vec3) float64 {
			return extent(box, normal) + extent(other, pose.Basis.Unapply(normal)) - pose.Position.Dot(normal)
		}
		if ofHull := Collide(nil, hull, other, &pose, 0, &Cache{}); len(ofHull) != 1 || math.Abs(depth(ofHull[0].Normal)-depth(ofBox[0].Normal)) > 2*slop {
			t.Fatalf("%+v and %+v gave %+v, want %+v", box, other, ofHull, ofBox)
		}
	}
	if met < 300 {
		t.Errorf("only %d pairs met", met)
	}
}

func TestHullsThatMeetGiveAManifoldOnBothSurfaces(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 0))
	for trial := range 1000 {
		a, b := hullOf(t, randomPoints(random, 6+random.IntN(60))), hullOf(t, randomPoints(random, 6+random.IntN(60)))
		pose, approach := randomPose(random, 0), randomVector(random, 1).Normalized()
		var manifolds []Manifold
		for distance := 4.0; len(manifolds) == 0 || manifolds[0].Separation() > -0.01; distance -= 0.01 {
			if distance < 0 {
				t.Fatalf("trial %d: they passed through each other", trial)
			}
			pose.Position = a.Center().Sub(pose.Basis.Apply(b.Center())).Add(approach.Scale(distance))
			manifolds = Collide(manifolds[:0], a, b, &pose, 0.02, &Cache{})
		}
		found, first, second := &manifolds[0], a.Convex(), b.Convex()
		if gap := GapAlong(&second, &pose, &first, found.Normal); gap < -0.025 || math.Abs(gap-found.Separation()) > 0.015 {
			t.Fatalf("trial %d: they are %v apart along the normal of %+v", trial, gap, found)
		}
		for _, point := range found.Points[:found.Count] {
			offset := found.Normal.Scale(point.Separation / 2)
			fromA, fromB := a.Hull.heightOf(point.Position.Sub(offset)), b.Hull.heightOf(pose.Unapply(point.Position.Add(offset)))
			if max(math.Abs(fromA), math.Abs(fromB)) > 0.05 {
				t.Fatalf("trial %d: %+v is %v and %v from the surfaces", trial, point, fromA, fromB)
			}
		}
	}
}
