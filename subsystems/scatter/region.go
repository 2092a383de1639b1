package scatter

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// A Chunk is one cell of a region's grid. A rectangle has one face, and a sphere six.
type Chunk struct {
	Face, U, V int32
}

// A block is the chunks of one face from low up to, but not including, high.
type block struct {
	face         int32
	lowU, lowV   int32
	highU, highV int32
}

func (c Chunk) block() block {
	return block{c.Face, c.U, c.V, c.U + 1, c.V + 1}
}

// A column is the line along which one prop looks for ground.
type column struct {
	base, up geom.Vec3
}

// A region is a surface cut into chunks of equal area.
type region interface {
	// faces returns the blocks that make up the whole.
	faces() []block
	// heights returns the stretch of every column that is searched, from its base.
	heights() (low, high float64)
	// column returns the column at fractions of a chunk's sides, and whether that is inside the region.
	column(chunk Chunk, across, along float64) (column, bool)
	// gap is at most the distance from a point to any column of a block.
	gap(point geom.Vec3, within block) float64
	// middle is a point on the surface from which as many chunks are in sight as from any other.
	middle() geom.Vec3
	// number is below maxChunks, and chunk undoes it.
	number(chunk Chunk) uint64
	chunk(number uint64) (Chunk, bool)
	// mapColumns is the width of a density map. mapPoint returns where one of its
	// samples lies, and mapPlace is the inverse.
	mapColumns(rows int) int
	mapPoint(rows, row, column int) geom.Vec3
	mapPlace(rows int, point geom.Vec3) (row, column float64)
}

// visit yields each chunk that may have a column within a radius of a point, and
// its gap. It reports whether yield let it finish.
func visit(surface region, point geom.Vec3, radius float64, yield func(Chunk, float64) bool) bool {
	for _, face := range surface.faces() {
		if !visitBlock(surface, face, point, radius, yield) {
			return false
		}
	}
	return true
}

func visitBlock(surface region, whole block, point geom.Vec3, radius float64, yield func(Chunk, float64) bool) bool {
	gap := surface.gap(point, whole)
	if gap > radius {
		return true
	}
	width, depth := whole.highU-whole.lowU, whole.highV-whole.lowV
	first, second := whole, whole
	switch {
	case width == 1 && depth == 1:
		return yield(Chunk{whole.face, whole.lowU, whole.lowV}, gap)
	case width > depth:
		first.highU = whole.lowU + width/2
		second.lowU = first.highU
	default:
		first.highV = whole.lowV + depth/2
		second.lowV = first.highV
	}
	return visitBlock(surface, first, point, radius, yield) && visitBlock(surface, second, point, radius, yield)
}

// count returns how many chunks visit would yield, or anything above most if there are more.
func count(surface region, point geom.Vec3, radius float64, most int) int {
	found := 0
	visit(surface, point, radius, func(Chunk, float64) bool {
		found++
		return found <= most
	})
	return found
}
