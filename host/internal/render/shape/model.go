package shape

import (
	"sync"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// modelLevel has 16 segments, since a primitive that stands in for a model comes in thousands.
const modelLevel Level = 2

// Model returns a primitive as a white model.
func Model(mesh view.Mesh) *view.Model {
	white := [4]float32{1, 1, 1, 1}
	triangles := Build(mesh, modelLevel)
	half := HalfExtents(mesh)
	geometry := &view.Geometry{Indices: triangles.Indices, Bounds: geom.AABB{Min: half.Neg(), Max: half}}
	for _, vertex := range triangles.Vertices {
		geometry.Vertices = append(geometry.Vertices, view.Vertex{Position: vertex.Position, Normal: vertex.Normal, Color: white})
	}
	return &view.Model{Parts: []view.Part{{Geometry: geometry, Finish: &view.Finish{Color: white}}}}
}

var triangleCounts = sync.OnceValue(func() [][Coarsest + 1]int {
	counts := make([][Coarsest + 1]int, len(view.PrimitiveNames()))
	for mesh := range counts {
		for level := range counts[mesh] {
			counts[mesh][level] = len(Build(view.Mesh(mesh), Level(level)).Indices) / 3
		}
	}
	return counts
})

// TriangleCount returns how many triangles [Build] makes.
func TriangleCount(mesh view.Mesh, level Level) int {
	return triangleCounts()[mesh][level]
}
