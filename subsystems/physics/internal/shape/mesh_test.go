package shape

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// meshOf takes three points for each triangle.
func meshOf(t *testing.T, corners ...geom.Vec3) TriangleMesh {
	t.Helper()
	indices := make([]uint32, len(corners))
	for index := range indices {
		indices[index] = uint32(index)
	}
	mesh, err := NewTriangleMesh(corners, indices, nil)
	if err != nil {
		t.Fatal(err)
	}
	return mesh
}

func trianglesIn(mesh TriangleMesh, box geom.AABB) (found []Triangle) {
	(&Shape{Kind: Mesh, Surface: mesh}).VisitTriangles(box, func(triangle Triangle) bool {
		found = append(found, triangle)
		return true
	})
	return found
}

func TestTheHierarchyFindsWhatTryingEveryTriangleDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 0))
	var corners []geom.Vec3
	for index := range 2000 {
		// Sizes differ widely, and some triangles lie on top of each other.
		center, size := randomVector(random, 10), 3/float64(1+index%20)
		corners = append(corners, center, center.Add(randomVector(random, size)), center.Add(randomVector(random, size)))
		if index%100 == 0 {
			corners = append(corners, geom.Vec3{}, geom.Vec3{X: 1}, geom.Vec3{Y: 1})
		}
	}
	mesh := meshOf(t, corners...).Scaled(geom.V(2, -1, 0.5))
	all := trianglesIn(mesh, mesh.Bounds().Expand(1))
	if len(all) != len(corners)/3 {
		t.Fatalf("a walk gave %d triangles of %d", len(all), len(corners)/3)
	}
	for range 300 {
		origin, direction := randomVector(random, 10), randomVector(random, 1).Normalized()
		box, inBox, nearest := geom.AABB{Min: origin, Max: origin}.Expand(2), 0, Hit{Distance: 30}
		for _, triangle := range all {
			if boundsOf(triangle.Corners[:]).Overlaps(box) {
				inBox++
			}
			if hit, found := rayTriangle(&triangle.Corners, origin, direction, nearest.Distance, 0); found {
				nearest = hit
			}
		}
		hit, _ := mesh.Raycast(origin, direction, 30)
		if got := len(trianglesIn(mesh, box)); got != inBox || math.Abs(hit.Distance-nearest.Distance)+hit.Normal.Distance(nearest.Normal) > 1e-9 {
			t.Fatalf("got %d triangles and %+v, want %d and %+v", got, hit, inBox, nearest)
		}
	}
}

func TestOnlyRimsAndRidgesAreActive(t *testing.T) {
	for drop, ridge := range map[float64]bool{-0.5: false, 0: false, 0.01: true, 3: true} {
		for _, mirror := range []float64{1, -1} {
			near, far := geom.Vec3{Z: 1}, geom.Vec3{Z: -1}
			mesh := meshOf(t, geom.Vec3{X: -1}, near, far, near, geom.V(1, -drop, 0), far).Scaled(geom.V(mirror, 1, 1))
			for _, triangle := range trianglesIn(mesh, mesh.Bounds()) {
				for side, from := range triangle.Corners {
					shared := from.X == 0 && triangle.Corners[(side+1)%3].X == 0
					if active := triangle.Active&(1<<side) != 0; active != (ridge || !shared) || triangle.Normal.Y <= 0 {
						t.Errorf("with a drop of %v, side %d of %+v has active = %v", drop, side, triangle, active)
					}
				}
			}
		}
	}
}

// From outside, the triangles of a box must hold a shape off as the box does.
func TestAMeshOfABoxMeetsShapesAsTheBoxDoes(t *testing.T) {
	var corners []geom.Vec3
	for _, side := range cube.faces {
		for _, corner := range [6]int{0, 1, 2, 0, 2, 3} {
			corners = append(corners, cube.vertices[side.corners[corner]])
		}
	}
	mesh, box := &Shape{Kind: Mesh, Surface: meshOf(t, corners...)}, (&Shape{HalfExtents: geom.V(1, 1, 1)}).Convex()
	random := rand.New(rand.NewPCG(10, 0))
	for trial := range 3000 {
		other, pose := randomShape(random), randomPose(random, 0)
		if trial%3 == 0 {
			other = hullOf(t, append(randomPoints(random, 20), cube.Scaled(geom.V(0.2, 0.2, 0.2)).vertices...))
		}
		if trial%5 == 0 {
			pose.Basis = linear.Rotation(geom.NoRotation())
		}
		pose.Position = randomVector(random, 1).Normalized().Scale(4)
		solid, want := other.Convex(), (random.Float64()-0.5)*0.03
		gap := Distance(&solid, &pose, &box)
		pose.Position = pose.Position.Sub(gap.Normal.Scale(gap.Distance - want))
		least := math.Inf(1)
		for _, found := range Collide(nil, mesh, other, &pose, 0.02, &Cache{}) {
			least = min(least, found.Separation())
			if GapAlong(&solid, &pose, &box, found.Normal) > found.Separation()-0.05 {
				continue
			}
			// A corner that has sunk into a ridge is in both its faces, and either may push it out.
			if want > 0 || found.Separation() > 0 {
				t.Fatalf("trial %d: %+v is held off by %+v, which the box would not do", trial, other, found)
			}
		}
		if least < want-2*slop || least > max(want, 0)+slop {
			t.Fatalf("trial %d: %+v is %v from the mesh, want %v", trial, other, least, want)
		}
	}
}
