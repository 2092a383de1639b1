package terrain

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

// fewestCells is how many cells a land's extent has at least, from any distance.
const fewestCells = 20

// A plan gives every place a level of detail. It is an octree that is never
// stored: a chunk is split if the eye is within detail times its side.
type plan struct {
	eye      geom.Vec3
	detail   float64
	coarsest int
}

func newPlan(field *Field, eye geom.Vec3, detail float64) plan {
	return plan{eye, detail, max(math.Ilogb(field.land.Extent/fewestCells), 0)}
}

func (p *plan) splits(chunk Chunk) bool {
	if chunk.Level == 0 {
		return false
	}
	return chunk.Level > p.coarsest || gap(chunk.space().AABB(), p.eye) < p.detail*float64(int(ChunkSide)<<chunk.Level)
}

// neighbours looks at the sides of a leaf that have a bit in mask.
func (p *plan) neighbours(leaf Chunk, mask uint32) (found Neighbours) {
	for offset := range (Box{all(-1), all(1)}).points() {
		side := neighbour(offset[0], offset[1], offset[2])
		if mask>>side&1 == 0 {
			continue
		}
		beside := Chunk{leaf.Key.Add(offset), leaf.Level}
		if p.splits(beside) {
			found[side] = -1
			continue
		}
		for beside = (Chunk{beside.Key.Down(1), beside.Level + 1}); !p.splits(beside); found[side]++ {
			beside = Chunk{beside.Key.Down(1), beside.Level + 1}
		}
	}
	return found
}

func (p *plan) bordersCoarser(leaf Chunk) bool {
	sides := p.neighbours(leaf, everySide)
	return slices.Max(sides[:]) > 0
}

// leaves appends the chunks that may have surface, and whose meshes may depend on a point in a box.
func (p *plan) leaves(field *Field, box Box, found []Chunk) []Chunk {
	for corner := range 8 {
		found = p.descend(field, Chunk{nets.Corner(corner).Sub(all(1)), topPower - chunkPower}, box, found)
	}
	return found
}

func (p *plan) descend(field *Field, chunk Chunk, box Box, found []Chunk) []Chunk {
	// A mesh reads one cell of each neighbour, which is at most two levels coarser.
	if !chunk.near(&box, 4) {
		return found
	}
	// An edited chunk counts even if it has no surface, since it may have had one.
	if span := field.land.span(chunk.space().AABB()); (span.Min >= 0 || span.Max < 0) && !field.bricks.touch(chunk.space()) {
		return found
	}
	if !p.splits(chunk) {
		if chunk.near(&box, 1) || p.bordersCoarser(chunk) {
			found = append(found, chunk)
		}
		return found
	}
	for corner := range 8 {
		found = p.descend(field, Chunk{chunk.Key.Up(1).Add(nets.Corner(corner)), chunk.Level - 1}, box, found)
	}
	return found
}
