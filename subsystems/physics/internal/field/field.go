// Package field makes a surface of triangles out of signed distances that someone
// else holds. It asks for a tile of them when something first comes near, and keeps
// the triangles, so a planet costs only what is touched.
package field

import (
	"maps"
	"sync"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

const (
	// A tile has 8 cells a side. Larger ones take longer to search and to make again after an edit.
	tilePower = 3
	tileSide  = 1 << tilePower
	gridSide  = tileSide + 2*nets.Margin + 1
	// generation is how many blocks can be met before those that were not met again are forgotten.
	generation = 4096
	// longRay, in voxels, is the length past which a ray is left to the source.
	longRay = 2 * tileSide
)

// Source holds the distances, which are negative in rock, on a lattice. It is
// called by one goroutine at a time. If it fails it is asked again later.
type Source interface {
	// Survey says whether a cube of points may hold rock, and whether it may hold air.
	Survey(low nets.Point, side int) (rock, air bool, err error)
	// Sample fills a grid from a point on, in voxels.
	Sample(low nets.Point, into *nets.Grid) error
	// Cast returns the first rock along a unit direction, in metres.
	Cast(origin, direction geom.Vec3, reach float64) (distance float64, normal geom.Vec3, hit bool, err error)
}

// Field is a shape.Surface.
type Field struct {
	source Source
	voxel  float64
	bounds geom.AABB

	mutex sync.RWMutex
	// A block that is used moves from older to newer.
	newer, older map[block]*content
	grid         nets.Grid
	builder      nets.Tile
}

// A block is a cube of 2^level tiles a side.
type block struct {
	x, y, z, level int32
}

// content is what is known of a block. Only a tile that has surface has a patch and a grid.
type content struct {
	rock, air bool
	patch     shape.Patch
	grid      nets.Grid
}

// New returns a field with no rock outside bounds.
func New(source Source, voxel float64, bounds geom.AABB) *Field {
	return &Field{source: source, voxel: voxel, bounds: bounds, newer: map[block]*content{}}
}

// Bounds implements shape.Surface.
func (f *Field) Bounds() geom.AABB {
	return f.bounds
}

// Voxel returns the spacing of the lattice.
func (f *Field) Voxel() float64 {
	return f.voxel
}

// Forget drops what depends on the distances in a box. Nothing may be reading the field.
func (f *Field) Forget(box geom.AABB) {
	box = box.Expand((nets.Margin + 1) * f.voxel)
	for _, known := range [2]map[block]*content{f.newer, f.older} {
		maps.DeleteFunc(known, func(each block, _ *content) bool { return f.space(each).Overlaps(box) })
	}
}

func (b block) low() nets.Point {
	return nets.Point{int(b.x), int(b.y), int(b.z)}.Up(int(b.level) + tilePower)
}

// space returns a box that holds a block's triangles.
func (f *Field) space(b block) geom.AABB {
	side := float64(int(tileSide) << b.level)
	low := geom.V(float64(b.x), float64(b.y), float64(b.z)).Scale(side)
	return geom.AABB{Min: low.Sub(geom.V(1, 1, 1)).Scale(f.voxel), Max: low.Add(geom.V(side, side, side)).Scale(f.voxel)}
}

// content returns nil while the source cannot say.
func (f *Field) content(wanted block) *content {
	f.mutex.RLock()
	known := f.newer[wanted]
	f.mutex.RUnlock()
	if known != nil {
		return known
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if known = f.newer[wanted]; known != nil {
		return known
	}
	if known = f.older[wanted]; known == nil {
		if known = f.fetch(wanted); known == nil {
			return nil
		}
		// Only a source that answers is trusted to give back what is forgotten.
		if len(f.newer) >= generation {
			f.newer, f.older = map[block]*content{}, f.newer
		}
	}
	f.newer[wanted] = known
	return known
}

func (f *Field) fetch(wanted block) *content {
	low := wanted.low()
	rock, air, err := f.source.Survey(low, tileSide<<wanted.level+1)
	if err != nil {
		return nil
	}
	if wanted.level > 0 || !rock || !air {
		return &content{rock: rock, air: air}
	}
	fetched, first := &content{rock: true, air: true}, low.Sub(nets.Point{nets.Margin, nets.Margin, nets.Margin})
	fetched.grid.Resize(nets.Point{gridSide, gridSide, gridSide})
	if f.source.Sample(first, &fetched.grid) != nil {
		return nil
	}
	f.grid.Size, f.grid.Values = fetched.grid.Size, fetched.grid.Values
	f.builder.Build(&f.grid)
	for index, position := range f.builder.Positions {
		f.builder.Positions[index] = position.Add(first.Vec3()).Scale(f.voxel)
	}
	// Tiles within 16 of each other have different IDs.
	id := uint32(wanted.x&15|wanted.y&15<<4|wanted.z&15<<8) << indexBits
	fetched.patch = shape.NewPatch(f.builder.Positions, f.builder.Indices, f.builder.Own, id)
	return fetched
}

// Depth returns how many voxels a point lies inside the rock, if it does, and the
// way out. Deep down that way is unknown, and zero.
func (f *Field) Depth(point geom.Vec3) (voxels float64, out geom.Vec3) {
	const deep = 4
	if !f.bounds.Overlaps(geom.AABB{Min: point, Max: point}) {
		return 0, out
	}
	point = point.Scale(1 / f.voxel)
	cell := nets.Floor(point)
	tile := block{int32(cell[0] >> tilePower), int32(cell[1] >> tilePower), int32(cell[2] >> tilePower), 0}
	switch known := f.content(tile); {
	case known == nil || !known.rock:
		return 0, out
	case !known.air:
		return deep, out
	default:
		var corners nets.Cell
		known.grid.ReadCell(known.grid.Index(cell.Sub(tile.low()).Add(nets.Point{nets.Margin, nets.Margin, nets.Margin})), &corners)
		distance, gradient := corners.At(point.Sub(cell.Vec3()))
		return -distance, gradient.Normalized()
	}
}

// Raycast implements shape.Surface. A long ray would have many tiles made for nothing, so the source answers it.
func (f *Field) Raycast(origin, direction geom.Vec3, reach float64) (shape.Hit, bool) {
	if reach > longRay*f.voxel {
		f.mutex.Lock()
		distance, normal, hit, err := f.source.Cast(origin, direction, reach)
		f.mutex.Unlock()
		// A ray that starts in rock passes out of it, as it does from behind a triangle.
		if err == nil && (!hit || distance > 0) {
			return shape.Hit{Distance: distance, Normal: normal}, hit
		}
	}
	return shape.RaycastWalking(f, origin, direction, reach)
}
