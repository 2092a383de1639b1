package nets

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Margin is how many points a [Tile]'s grid has beyond its cells on every side.
const Margin = 2

// Tile is the triangles of a grid, for a collider. Tiles whose grids overlap by
// twice the Margin and one point more cover a surface once with their own triangles,
// which reach up to one cell below their own cells. The zero value is ready.
type Tile struct {
	// Positions are in cells from the grid's first point.
	Positions []geom.Vec3
	// Indices holds the tile's Own triangles, and then those of its neighbours that may share an edge with them.
	Indices []uint32
	Own     int

	crossings []Crossing
	// numbers holds, for each cell, one more than its vertex's index.
	numbers []uint32
}

// Build replaces the tile's triangles with those of a cubic grid.
func (t *Tile) Build(grid *Grid) {
	t.Positions, t.Indices = t.Positions[:0], t.Indices[:0]
	t.numbers = slices.Grow(t.numbers[:0], len(grid.Values))[:len(grid.Values)]
	clear(t.numbers)
	t.crossings = grid.Crossings(t.crossings[:0])
	for _, own := range [2]bool{true, false} {
		t.Own = len(t.Indices) / 3
		for _, edge := range t.crossings {
			if own == (min(edge.X, edge.Y, edge.Z) >= Margin && int(max(edge.X, edge.Y, edge.Z)) < grid.Size[0]-Margin-1) {
				t.addQuad(grid, edge)
			}
		}
	}
}

func (t *Tile) addQuad(grid *Grid, edge Crossing) {
	first, second, third, fourth := grid.Around(edge)
	a, b, c, d := t.vertex(grid, first), t.vertex(grid, second), t.vertex(grid, third), t.vertex(grid, fourth)
	if Split(t.Positions[a], t.Positions[b], t.Positions[c], t.Positions[d]) {
		a, b, c, d = b, c, d, a
	}
	t.Indices = append(t.Indices, a, b, c, a, c, d)
}

func (t *Tile) vertex(grid *Grid, cell int) uint32 {
	if t.numbers[cell] == 0 {
		var corners Cell
		grid.ReadCell(cell, &corners)
		within, _ := corners.Vertex()
		t.Positions = append(t.Positions, grid.Point(cell).Vec3().Add(within))
		t.numbers[cell] = uint32(len(t.Positions))
	}
	return t.numbers[cell] - 1
}
