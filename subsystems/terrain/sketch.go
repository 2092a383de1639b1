package terrain

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

// A mesh needs the sign of every point, but the distances of only the cells that
// the surface crosses. A sketch of a planet has an infinity of the right sign wherever
// that could be told without noise, and the mesher finishes the cells that it uses.

// sketchSide is the side of the blocks whose points are judged by one height.
const sketchSide = 3

// sketch is fill for a planet's mesh.
func (l *land) sketch(box Box, level int, into *nets.Grid) {
	into.Resize(box.size())
	drawn := sketcher{land: l, grid: into, origin: box.Low.Up(level).Vec3(), cell: float64(int(1) << level), level: level}
	drawn.rate = math.Sqrt(l.steepness*l.steepness-1) * drawn.cell
	drawn.block(0, 0, 0, into.Size[0], into.Size[1], into.Size[2])
}

type sketcher struct {
	*land
	grid   *nets.Grid
	origin geom.Vec3
	level  int
	// cell is in voxels, and rate bounds how many of them the surface's height changes by in a cell.
	cell, rate float64
}

func (s *sketcher) place(x, y, z int) geom.Vec3 {
	return s.origin.Add(geom.V(float64(x), float64(y), float64(z)).Scale(s.cell))
}

// block halves a part of the grid until it is all on one side of the surface, or small.
func (s *sketcher) block(x, y, z, width, height, depth int) {
	longest := max(width, height, depth)
	if longest <= sketchSide {
		s.points(x, y, z, width, height, depth)
		return
	}
	if min(width, height, depth) > sketchSide {
		if span := s.span(geom.AABB{Min: s.place(x, y, z), Max: s.place(x+width-1, y+height-1, z+depth-1)}); span.Min > 0 || span.Max < 0 {
			s.flood(x, y, z, width, height, depth, unfinished(span.Max))
			return
		}
	}
	switch half := (longest + sketchSide) / (2 * sketchSide) * sketchSide; longest {
	case depth:
		s.block(x, y, z, width, height, half)
		s.block(x, y, z+half, width, height, depth-half)
	case height:
		s.block(x, y, z, width, half, depth)
		s.block(x, y+half, z, width, height-half, depth)
	default:
		s.block(x, y, z, half, height, depth)
		s.block(x+half, y, z, width-half, height, depth)
	}
}

func (s *sketcher) row(x, y, z, width int) []float32 {
	return s.grid.Values[x+s.grid.Size[0]*(y+s.grid.Size[1]*z):][:width]
}

func (s *sketcher) flood(x, y, z, width, height, depth int, value float32) {
	for k := range depth {
		for j := range height {
			row := s.row(x, y+j, z+k, width)
			for i := range row {
				row[i] = value
			}
		}
	}
}

// points works out only those that are too near the surface to be judged by the height in the block's middle.
func (s *sketcher) points(x, y, z, width, height, depth int) {
	middle := s.place(x+1, y+1, z+1)
	surface := s.height(middle)
	if distance := s.under(middle, surface); math.Abs(distance) > (s.rate+s.cell)*math.Sqrt(3) {
		s.flood(x, y, z, width, height, depth, unfinished(distance))
		return
	}
	// These are by the number of axes on which a point is off the middle.
	doubts := [4]float64{math.Inf(1), s.rate, s.rate * math.Sqrt2, s.rate * math.Sqrt(3)}
	for k := range depth {
		for j := range height {
			row := s.row(x, y+j, z+k, width)
			for i := range row {
				place := s.place(x+i, y+j, z+k)
				if guess := s.under(place, surface); math.Abs(guess) > doubts[3-i&1-j&1-k&1] {
					row[i] = unfinished(guess)
				} else {
					row[i] = atLevel(s.distance(place), s.level)
				}
			}
		}
	}
}

func unfinished(distance float64) float32 {
	return float32(math.Copysign(math.Inf(1), distance))
}

// finish works out the corners of a cell of a sketch, whose lowest corner is at a place.
func (l *land) finish(sketch *nets.Grid, cell int, low geom.Vec3, level int) {
	for corner := range len(nets.Cell{}) {
		x, y, z := corner&1, corner>>1&1, corner>>2
		if value := &sketch.Values[cell+x+sketch.Size[0]*(y+sketch.Size[1]*z)]; *value > Band || *value < -Band {
			*value = atLevel(l.distance(low.Add(geom.V(float64(x), float64(y), float64(z))).Scale(float64(int(1)<<level))), level)
		}
	}
}
