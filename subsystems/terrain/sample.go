package terrain

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

// The lattice of a level has every 2^level-th point of the whole one. Its
// distances are in its own cells and saturate at Band of them, and a point has
// the same sign at every level, which is what lets levels be stitched together.

// smallestBlock is the side below which bounding a block costs more than it saves.
const smallestBlock = 3

// Sample fills a grid with the distances in a box.
func (f *Field) Sample(box Box, into *nets.Grid) {
	f.sample(box, 0, into)
}

func (f *Field) sample(box Box, level int, into *nets.Grid) {
	into.Resize(box.size())
	f.land.fill(box, level, into, box.Low)
	f.overlay(box, level, into)
}

// fill writes a block of a grid whose first point is origin. It halves the block until each part is either all saturated or small.
func (l *land) fill(block Box, level int, into *nets.Grid, origin Point) {
	size, limit := block.size(), float64(int(Band)<<level)
	if span := l.span(block.up(level).AABB()); span.Min >= limit || span.Max <= -limit {
		flood := float32(Band)
		if span.Max < 0 {
			flood = -Band
		}
		for first := range block.rows() {
			row := into.Values[into.Index(first.Sub(origin)):][:size[0]]
			for x := range row {
				row[x] = flood
			}
		}
		return
	}
	longest := 0
	for axis := range size {
		if size[axis] > size[longest] {
			longest = axis
		}
	}
	switch {
	case l.Shape != Planet:
		l.fillColumns(block, level, into, origin)
	case size[longest] <= smallestBlock:
		for first := range block.rows() {
			row, place := into.Values[into.Index(first.Sub(origin)):][:size[0]], first.Up(level).Vec3()
			for x := range row {
				row[x] = atLevel(l.distance(place), level)
				place.X += float64(int(1) << level)
			}
		}
	default:
		lower, upper := block, block
		upper.Low[longest] += size[longest] / 2
		lower.High[longest] = upper.Low[longest] - 1
		l.fill(lower, level, into, origin)
		l.fill(upper, level, into, origin)
	}
}

// fillColumns is fill for a slab. Only the points near its top or its underside differ along a column.
func (l *land) fillColumns(block Box, level int, into *nets.Grid, origin Point) {
	step, limit := float64(int(1)<<level), float64(int(Band)<<level)
	size, low, first := block.size(), block.Low.Up(level).Vec3(), into.Index(block.Low.Sub(origin))
	for z := range size[2] {
		for x := range size[0] {
			place := low.Add(geom.V(float64(x)*step, 0, float64(z)*step))
			height := l.latticeHeight(place, level)
			inside := atLevel(l.under(geom.V(place.X, (height+l.bottom)/2, place.Z), height), level)
			values, stride := into.Values[first+x+z*into.Size[0]*into.Size[1]:], into.Size[0]
			index, end := 0, size[1]*stride
			for ; index < end && place.Y-height < limit; index, place.Y = index+stride, place.Y+step {
				if place.Y-height <= -limit && l.bottom-place.Y <= -limit {
					values[index] = inside
				} else {
					values[index] = atLevel(l.under(place, height), level)
				}
			}
			for ; index < end; index += stride {
				values[index] = Band
			}
		}
	}
}

// atLevel rounds a distance within the band just as a brick would, so that storing a brick changes no level.
func atLevel(distance float64, level int) float32 {
	steps, cell := math.Floor(distance*quantum), float64(int(quantum)<<level)
	switch {
	case steps >= Band*cell:
		return Band
	case steps <= -Band*cell:
		return -Band
	}
	return float32(steps / cell)
}

// overlay writes the edited distances over the untouched ones.
func (f *Field) overlay(box Box, level int, into *nets.Grid) {
	f.bricks.within(box.up(level), func(key Point, found *brick) bool {
		part := cube(key, brickPower).strided(level).intersect(box)
		if found.distances == nil {
			return true
		}
		size, first, start := part.size(), into.Index(part.Low.Sub(box.Low)), brickIndex(part.Low.Up(level))
		for z := 0; z < size[2] && size[0] > 0; z++ {
			for y := range size[1] {
				row := into.Values[first+into.Size[0]*(y+into.Size[1]*z):][:size[0]]
				found.overlayRow(row, start+(y+z<<brickPower)<<(brickPower+level), level)
			}
		}
		return true
	})
}

func (b *brick) overlayRow(row []float32, start, level int) {
	if level == 0 && len(b.distances) == brickPoints {
		for x, stored := range b.distances[start:][:len(row)] {
			row[x] = expand(stored)
		}
		return
	}
	for x := range row {
		row[x] = edited(b.distance(start+x<<level), row[x], level)
	}
}

// edited returns a stored distance at a level. A coarse level sees further than
// the band, so where a saturated distance agrees with the land, the land's is better.
func edited(stored int16, untouched float32, level int) float32 {
	if level == 0 {
		return expand(stored)
	}
	distance := expand(stored) / float32(int(1)<<level)
	switch stored {
	case saturated:
		return max(distance, untouched)
	case -saturated:
		return min(distance, untouched)
	}
	return distance
}

// at returns what sample would for one point of a level's lattice, which is given in voxels.
func (f *Field) at(x, y, z, level int) float32 {
	place := geom.V(float64(x), float64(y), float64(z))
	found := f.bricks.holding(x, y, z)
	if found == nil || found.distances == nil {
		return f.land.latticeDistance(place, level)
	}
	stored := found.distance(indexInBrick(x, y, z))
	if level == 0 {
		return expand(stored)
	}
	return edited(stored, f.land.latticeDistance(place, level), level)
}

func (f *Field) cell(low Point, level int) (cell nets.Cell) {
	x, y, z := low[0], low[1], low[2]
	for corner := range cell {
		cell[corner] = f.at((x+corner&1)<<level, (y+corner>>1&1)<<level, (z+corner>>2)<<level, level)
	}
	return cell
}
