package shape

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func widen(v [3]float32) geom.Vec3 {
	return geom.V(float64(v[0]), float64(v[1]), float64(v[2]))
}

func TestPrimitivesHaveTheirUnitVolumeAndFaceOutward(t *testing.T) {
	volumes := []float64{view.Box: 1, view.Sphere: math.Pi / 6, view.Capsule: math.Pi/6 + math.Pi/4, view.Cylinder: math.Pi / 4, view.Plane: 0}
	for mesh, name := range view.PrimitiveNames() {
		triangles := Build(view.Mesh(mesh), Finest)
		volume := 0.0
		for first := 0; first < len(triangles.Indices); first += 3 {
			corner := func(offset int) geom.Vec3 { return widen(triangles.Vertices[triangles.Indices[first+offset]].Position) }
			facing := corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0)))
			volume += corner(0).Dot(facing) / 6
			if normal := widen(triangles.Vertices[triangles.Indices[first]].Normal); normal.Dot(facing.Normalized()) < 0.99 {
				t.Fatalf("%s: a triangle facing %v has normal %v", name, facing.Normalized(), normal)
			}
		}
		if len(triangles.Indices) == 0 || math.Abs(volume-volumes[mesh]) > 0.005 {
			t.Errorf("%s: volume %v, want %v", name, volume, volumes[mesh])
		}
	}
}

func TestSupportAndHalfExtentsMatchTheVertices(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for index, name := range view.PrimitiveNames() {
		mesh := view.Mesh(index)
		vertices := Build(mesh, Finest).Vertices
		for range 50 {
			direction := geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Normalized()
			furthest := 0.0
			var extents geom.Vec3
			for _, vertex := range vertices {
				furthest = max(furthest, widen(vertex.Position).Dot(direction))
				extents = extents.Max(widen(vertex.Position))
			}
			if got := Support(mesh, direction); math.Abs(got-furthest) > 0.002 || extents != HalfExtents(mesh) {
				t.Fatalf("%s along %v: support %v, want %v; extents %v", name, direction, got, furthest, extents)
			}
		}
	}
}
