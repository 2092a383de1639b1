package terrain

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

var anything = Span{math.Inf(-1), math.Inf(1)}

func flat() Land {
	return Land{Shape: Flat, Extent: 64, Depth: 32, HillSize: 48}
}

func lands() map[string]Land {
	return map[string]Land{
		"flat":   flat(),
		"hills":  {Shape: Hills, Extent: 150, Depth: 32, Relief: 14, HillSize: 48, Seed: 3},
		"island": {Shape: Island, Extent: 100, Depth: 32, Relief: 10, HillSize: 40, Seed: 4},
		"planet": {Shape: Planet, Extent: 100, Relief: 8, HillSize: 48, Seed: 5},
	}
}

// strata is soil to a depth of 3 over stone with veins of ore.
func strata() []Layer {
	return []Layer{
		{Slot: 2, Depth: anything, Height: anything, Slope: anything},
		{Slot: 1, Depth: Span{0, 3}, Height: anything, Slope: anything},
		{Slot: 7, Depth: Span{4, 1000}, Height: anything, Slope: anything, Veins: 0.1, VeinSize: 6},
	}
}

func edit(t testing.TB, field *Field, mode Mode, center geom.Vec3, radius float64) Result {
	t.Helper()
	result, err := field.Edit(Brush{Mode: mode, Center: center, Radius: radius, Strength: 1, Color: geom.V(1, 0, 0), Slot: 9})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func removed(result Result) (total float64) {
	for _, volume := range result.Removed {
		total += volume
	}
	return total
}

func scatter(random *rand.Rand, reach float64) geom.Vec3 {
	return geom.V(2*random.Float64()-1, 2*random.Float64()-1, 2*random.Float64()-1).Scale(reach)
}

// top returns the point of the surface above the origin.
func top(field *Field) geom.Vec3 {
	distance, _, _ := field.Cast(geom.V(0, 1e4, 0), geom.V(0, -1, 0), 2e4)
	return geom.V(0, 1e4-distance, 0)
}

// roughen makes edits of every mode round the top, and reports each.
func roughen(t testing.TB, field *Field, count int, report func(Result)) {
	t.Helper()
	random, middle := rand.New(rand.NewPCG(1, uint64(count))), top(field)
	for index := range count {
		place := middle.Add(scatter(random, 40).Mul(geom.V(1, 0.2, 1)))
		report(edit(t, field, Mode(index%int(Texture+1)), place, 1+9*random.Float64()))
	}
}

// wall is a Screen that keeps what it is shown.
type wall struct {
	meshes map[Chunk]*Mesh
	order  []Chunk
}

func watch(field *Field) (*View, *wall) {
	screen := &wall{meshes: map[Chunk]*Mesh{}}
	return NewView(field, screen, MinDetail), screen
}

func (w *wall) Show(chunk Chunk, mesh *Mesh) {
	w.meshes[chunk], w.order = mesh.clone(), append(w.order, chunk)
}

func (w *wall) Hide(chunk Chunk) {
	delete(w.meshes, chunk)
}

// edges welds the meshes by exact position, and counts the triangles that run along each edge.
func (w *wall) edges() map[[2]geom.Vec3]int {
	uses := map[[2]geom.Vec3]int{}
	for chunk, mesh := range w.meshes {
		corner := func(index int) geom.Vec3 {
			return mesh.Vertices[mesh.Indices[index]].Position.Vec3().Add(chunk.Origin())
		}
		for index := range mesh.Indices {
			uses[[2]geom.Vec3{corner(index), corner(index/3*3 + (index+1)%3)}]++
		}
	}
	return uses
}

func (w *wall) requireClosed(t *testing.T) {
	t.Helper()
	uses := w.edges()
	if len(uses) == 0 {
		t.Fatal("nothing is shown")
	}
	for edge, count := range uses {
		if back := uses[[2]geom.Vec3{edge[1], edge[0]}]; back != count {
			t.Fatalf("the edge %v has %d triangles on one side and %d on the other", edge, count, back)
		}
	}
}

func always() bool { return true }

// times returns a budget of so many chunks.
func times(count int) func() bool {
	return func() bool {
		count--
		return count >= 0
	}
}
