package navigation

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// rasterCells is the side of a tile with the cells round it that can drop one of its own.
const rasterCells = tileCells + 2*rim

// Raster slices geometry into the columns of one tile. Triangles are in
// world space, and anticlockwise as seen from the air.
type Raster struct {
	// origin is the corner of the first column, at a height of 0.
	origin   geom.Vec3
	cell     float64
	flatness float64
	columns  [rasterCells * rasterCells][]shard
	// filled holds, for each column, the heights between which the present solid lies.
	filled  [rasterCells * rasterCells]extent
	touched []int
	skin    [][3]geom.Vec3

	rows, cells slicer
}

type extent struct {
	bottom, top float64
	inUse       bool
}

// A shard is what one triangle, or the inside of one solid, has in one column.
type shard struct {
	bottom, top float64
	// level is the height of its plane over the column's middle, and slopeX and slopeZ are its rise over a cell.
	level          float64
	slopeX, slopeZ float32
	walkable       bool
	// ground is 1 for the surface of ground that faces up, -1 for the rest of it, and otherwise 0.
	ground int8
}

type substance uint8

const (
	sheet substance = iota
	convex
	ground
)

func (r *Raster) reset(origin geom.Vec3, cell, slope float64) {
	// The allowance keeps a slope of exactly the limit.
	r.origin, r.cell, r.flatness = origin, cell, geom.Cos(slope)-1e-9
	for index := range r.columns {
		r.columns[index] = r.columns[index][:0]
	}
}

// Sheet adds a triangle that has nothing behind it.
func (r *Raster) Sheet(triangle [3]geom.Vec3) {
	r.slice(triangle, sheet)
}

// Ground adds a triangle of a closed surface with rock behind it.
func (r *Raster) Ground(triangle [3]geom.Vec3) {
	r.slice(triangle, ground)
}

// Convex adds a convex solid by the triangles of its whole surface.
func (r *Raster) Convex(skin [][3]geom.Vec3) {
	for _, triangle := range skin {
		r.slice(triangle, convex)
	}
	for _, column := range r.touched {
		inside := &r.filled[column]
		r.columns[column] = append(r.columns[column], shard{bottom: inside.bottom, top: inside.top})
		inside.inUse = false
	}
	r.touched = r.touched[:0]
}

func (r *Raster) slice(triangle [3]geom.Vec3, kind substance) {
	var whole polygon
	for _, corner := range triangle {
		whole.add(geom.V((corner.X-r.origin.X)/r.cell, corner.Y, (corner.Z-r.origin.Z)/r.cell))
	}
	normal := triangle[1].Sub(triangle[0]).Cross(triangle[2].Sub(triangle[0]))
	length := normal.Length()
	if !(length > 0) || math.IsInf(length, 0) {
		return
	}
	made := shard{walkable: normal.Y >= r.flatness*length}
	var slopeX, slopeZ float64
	if made.walkable {
		slopeX, slopeZ = -normal.X/normal.Y*r.cell, -normal.Z/normal.Y*r.cell
		made.slopeX, made.slopeZ = float32(slopeX), float32(slopeZ)
	}
	if kind == ground {
		if made.ground = -1; normal.Y > 0 {
			made.ground = 1
		}
	}
	anchor := whole.corners[0]
	rows, cells := &r.rows, &r.cells
	for rows.begin(&whole, false); rows.next(); {
		for cells.begin(&rows.part, true); cells.next(); {
			corners := cells.part.corners[:cells.part.count]
			made.bottom, made.top = corners[0].Y, corners[0].Y
			for _, corner := range corners[1:] {
				made.bottom, made.top = min(made.bottom, corner.Y), max(made.top, corner.Y)
			}
			made.level = anchor.Y + slopeX*(float64(cells.index)+0.5-anchor.X) + slopeZ*(float64(rows.index)+0.5-anchor.Z)
			r.keep(rows.index*rasterCells+cells.index, &made, kind)
		}
	}
}

func (r *Raster) keep(column int, made *shard, kind substance) {
	if kind != convex || made.walkable {
		r.columns[column] = append(r.columns[column], *made)
	}
	if kind != convex {
		return
	}
	inside := &r.filled[column]
	if !inside.inUse {
		*inside = extent{made.bottom, made.top, true}
		r.touched = append(r.touched, column)
	}
	inside.bottom, inside.top = min(inside.bottom, made.bottom), max(inside.top, made.top)
}
