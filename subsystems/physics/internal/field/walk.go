package field

import (
	"math"
	"math/bits"

	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
)

// A walk goes down an octree of blocks, front to back, so that a sweep ends before
// the tiles behind its hit are made. Its root is the 2×2×2 blocks that begin at the
// region's rear corner. A cursor holds, from the top: the level of those blocks, a
// digit of three bits for each level of the path to a tile, and a place in that tile.
const (
	indexBits = 12
	pathBits  = 48
	maxLevel  = pathBits/3 - 1
	// farthestTile keeps a block's coordinates from overflowing.
	farthestTile = 1 << 24
)

type walk struct {
	field  *Field
	seeker shape.Seeker
	// mirror has a bit for each axis that is walked downward.
	mirror int32
	// The walk resumes at a path, and at an index in that path's tile.
	path  uint64
	index int
}

// Next implements shape.Surface.
func (f *Field) Next(region shape.Region, cursor uint64) (shape.Triangle, uint64) {
	w := walk{field: f, seeker: shape.NewSeeker(region), path: cursor >> indexBits & (1<<pathBits - 1), index: int(cursor & (1<<indexBits - 1))}
	x, spanX := w.rear(0, region.Box.Min.X, region.Box.Max.X, region.Travel.X, f.bounds.Min.X, f.bounds.Max.X)
	y, spanY := w.rear(1, region.Box.Min.Y, region.Box.Max.Y, region.Travel.Y, f.bounds.Min.Y, f.bounds.Max.Y)
	z, spanZ := w.rear(2, region.Box.Min.Z, region.Box.Max.Z, region.Travel.Z, f.bounds.Min.Z, f.bounds.Max.Z)
	level := int32(cursor >> (indexBits + pathBits))
	if cursor == 0 {
		level = int32(min(bits.Len32(uint32(max(spanX, spanY, spanZ, 1)-1)), maxLevel))
	}
	first := block{x>>level - w.mirror&1, y>>level - w.mirror>>1&1, z>>level - w.mirror>>2, level}
	if triangle := w.among(first, 0); triangle != nil {
		return *triangle, uint64(level)<<(indexBits+pathBits) | w.path<<indexBits | uint64(w.index)
	}
	return shape.Triangle{}, 0
}

// rear returns, along one axis, the first tile that a region may meet and how many more lie ahead of it.
func (w *walk) rear(axis int, low, high, travel, least, most float64) (first, ahead int32) {
	tile := func(metres, reach float64) int32 {
		cell := min(max(metres, least), most)/w.field.voxel + reach
		return int32(min(max(math.Floor(cell/tileSide), -farthestTile), farthestTile))
	}
	// The sign of a travel outlasts its shrinking to zero.
	if math.Signbit(travel) {
		w.mirror |= 1 << axis
		first = tile(high, 1)
		return first, first - tile(low+travel, 0)
	}
	first = tile(low, 0)
	return first, tile(high+travel, 1) - first
}

// among searches the 2×2×2 blocks from a lowest one. prefix is the path to them.
func (w *walk) among(lowest block, prefix uint64) *shape.Triangle {
	shift := 3 * lowest.level
	digit := int32(0)
	if prefix == w.path>>(shift+3) {
		digit = int32(w.path >> shift & 7)
	}
	for ; digit < 8; digit++ {
		corner := digit ^ w.mirror
		next := block{lowest.x + corner&1, lowest.y + corner>>1&1, lowest.z + corner>>2, lowest.level}
		if space := w.field.space(next); w.seeker.Meets(space) && space.Overlaps(w.field.bounds) {
			if triangle := w.within(next, prefix<<3|uint64(digit)); triangle != nil {
				return triangle
			}
		}
	}
	return nil
}

func (w *walk) within(searched block, path uint64) *shape.Triangle {
	known := w.field.content(searched)
	if searched.level > 0 {
		// Tiles may be known where the source can no longer say what the blocks above them hold.
		const unsurveyed = 2
		if known == nil && searched.level > unsurveyed || known != nil && (!known.rock || !known.air) {
			return nil
		}
		return w.among(block{2 * searched.x, 2 * searched.y, 2 * searched.z, searched.level - 1}, path)
	}
	if known == nil {
		return nil
	}
	from := 0
	if path == w.path {
		from = w.index
	}
	triangle, after := known.patch.Next(&w.seeker, from)
	if triangle != nil {
		w.path, w.index = path, after
	}
	return triangle
}
