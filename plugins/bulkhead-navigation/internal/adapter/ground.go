package adapter

import (
	"errors"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/subsystems/navigation"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

const (
	// brickCells is the side of the cubes in which ground is made into triangles.
	brickCells = 8
	// maxBricks is how many of them the surface may cross in one tile.
	maxBricks = 1 << 13
)

var errFineGround = errors.New("a terrain's voxels are too fine for an agent this large")

// A sampler makes the triangles of ground that physics collides with, and keeps its memory.
type sampler struct {
	cubes, halves []nets.Point
	bricks        []sdk.Brick
	fillings      []sdk.Filling
	grid          nets.Grid
	tile          nets.Tile
}

// gather halves the cubes that lie in a box and hold surface until they are bricks, so a planet costs little more than a lawn.
func (s *sampler) gather(engine *sdk.Engine, ground *published, box geom.AABB, into *navigation.Raster) error {
	voxel := ground.field.Voxel
	farthest := ground.bounds.Min.Abs().Max(ground.bounds.Max.Abs())
	side := 2 * brickCells
	for float64(side)*voxel < max(farthest.X, farthest.Y, farthest.Z) && side < wire.MaxLattice/2 {
		side *= 2
	}
	s.cubes = append(s.cubes[:0], nets.Point{-side, -side, -side})
	for ; side >= brickCells && len(s.cubes) > 0; side /= 2 {
		if err := s.divide(engine, ground, box, side); err != nil {
			return err
		}
	}
	for _, low := range s.cubes {
		brick := brickAt(ground.node, low, brickCells)
		s.grid.Resize(nets.Point{int(brick.Size[0]), int(brick.Size[1]), int(brick.Size[2])})
		if err := engine.Sample(ground.slot, brick, s.grid.Values); err != nil {
			return err
		}
		s.grid.ToVoxels(voxel, item.Band)
		s.tile.Build(&s.grid)
		corner := low.Sub(nets.Point{nets.Margin, nets.Margin, nets.Margin}).Vec3()
		for index, position := range s.tile.Positions {
			s.tile.Positions[index] = ground.pose.apply(corner.Add(position).Scale(voxel))
		}
		for corners := range slices.Chunk(s.tile.Indices[:3*s.tile.Own], 3) {
			into.Ground([3]geom.Vec3{s.tile.Positions[corners[0]], s.tile.Positions[corners[1]], s.tile.Positions[corners[2]]})
		}
	}
	return nil
}

// divide replaces each cube with those of its eighths, of a side, that may have triangles in a box.
func (s *sampler) divide(engine *sdk.Engine, ground *published, box geom.AABB, side int) error {
	voxel := ground.field.Voxel
	s.halves, s.bricks = s.halves[:0], s.bricks[:0]
	for _, cube := range s.cubes {
		for index := range 8 {
			corner := nets.Corner(index)
			low := cube.Add(nets.Point{corner[0] * side, corner[1] * side, corner[2] * side})
			within := geom.AABB{Min: low.Vec3().Scale(voxel), Max: low.Add(nets.Point{side, side, side}).Vec3().Scale(voxel)}.Expand(voxel)
			if within.Overlaps(ground.bounds) && ground.pose.toWorld(within).Overlaps(box) {
				s.halves, s.bricks = append(s.halves, low), append(s.bricks, brickAt(ground.node, low, side))
			}
		}
	}
	s.fillings = slices.Grow(s.fillings[:0], len(s.bricks))[:len(s.bricks)]
	if err := engine.Survey(ground.slot, s.bricks, s.fillings); err != nil {
		return err
	}
	s.cubes = s.cubes[:0]
	for index, low := range s.halves {
		if s.fillings[index] == sdk.Mixed {
			s.cubes = append(s.cubes, low)
		}
	}
	if len(s.cubes) > maxBricks {
		return errFineGround
	}
	return nil
}

// brickAt returns the lattice points that the triangles of a cube of cells are made from.
func brickAt(field sdk.Node, low nets.Point, side int) sdk.Brick {
	brick := sdk.Brick{Field: field}
	for axis := range low {
		brick.Low[axis], brick.Size[axis] = int32(low[axis]-nets.Margin), int32(side+2*nets.Margin+1)
	}
	return brick
}
