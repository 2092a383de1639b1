package terrain

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/subsystems/terrain/nets"
)

// The lattice of a level has every 2^level-th point of the whole one. Its
// distances are in its own cells and saturate at Band of them, and a point has
// the same sign at every level, which is what lets levels be stitched together.

const (
	// smallestBlock is the side below which bounding a block costs more than it saves.
	smallestBlock = 3
	recentGrids   = 16
)

// recent keeps the untouched land of the latest edited chunks, since digging has them meshed again and again.
type recent struct {
	boxes [recentGrids]Box
	grids [recentGrids]nets.Grid
	next  int
}

// Sample fills a grid with the distances in a box.
func (f *Field) Sample(box Box, into *nets.Grid) {
	f.sample(box, 0, into)
}

func (f *Field) sample(box Box, level int, into *nets.Grid) {
	into.Resize(box.size())
	f.land.fill(box, level, into, box.Low)
	f.overlay(box, level, into)
}

// sampleOften is Sample for a box that is likely to be asked for again.
func (f *Field) sampleOften(box Box, into *nets.Grid) {
	kept := &f.recent
	place := 0
	for place < recentGrids && kept.boxes[place] != box {
		place++
	}
	if place == recentGrids {
		place, kept.next = kept.next, (kept.next+1)%recentGrids
		kept.boxes[place] = box
		kept.grids[place].Resize(box.size())
		f.land.fill(box, 0, &kept.grids[place], box.Low)
	}
	into.Resize(box.size())
	copy(into.Values, kept.grids[place].Values)
	f.overlay(box, 0, into)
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
		for point := range block.points() {
			into.Values[into.Index(point.Sub(origin))] = atLevel(l.latticeDistance(point, level), level)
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
	floor, step, limit := block, float64(int(1)<<level), float64(int(Band)<<level)
	floor.High[1] = floor.Low[1]
	for foot := range floor.points() {
		height, place := l.latticeHeight(foot, level), foot.Up(level).Vec3()
		deep := place
		deep.Y = (height + l.bottom) / 2
		inside := atLevel(l.under(deep, height), level)
		index := into.Index(foot.Sub(origin))
		for range block.High[1] - block.Low[1] + 1 {
			switch {
			case place.Y-height >= limit:
				into.Values[index] = Band
			case place.Y-height <= -limit && l.bottom-place.Y <= -limit:
				into.Values[index] = inside
			default:
				into.Values[index] = atLevel(l.under(place, height), level)
			}
			place.Y += step
			index += into.Size[0]
		}
	}
}

// atLevel rounds a distance within the band just as a brick would, so that storing a brick changes no level.
func atLevel(distance float64, level int) float32 {
	cell := float64(int(1) << level)
	return float32(min(max(math.Floor(distance*quantum)/(quantum*cell), -Band), Band))
}

// overlay writes the edited distances over the untouched ones.
func (f *Field) overlay(box Box, level int, into *nets.Grid) {
	f.bricks.within(box.up(level), func(key Point, found *brick) bool {
		part := cube(key, brickPower).strided(level).intersect(box)
		if found.distances == nil {
			return true
		}
		for first := range part.rows() {
			row := into.Values[into.Index(first.Sub(box.Low)):][:part.size()[0]]
			start := brickIndex(first.Up(level))
			for x := range row {
				row[x] = edited(found.distance(start+x<<level), row[x], level)
			}
		}
		return true
	})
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

// at returns what sample would for one point.
func (f *Field) at(point Point, level int) float32 {
	whole := point.Up(level)
	found := f.bricks.at(whole)
	if found == nil || found.distances == nil {
		return atLevel(f.land.latticeDistance(point, level), level)
	}
	stored := found.distance(brickIndex(whole))
	if level == 0 {
		return expand(stored)
	}
	return edited(stored, atLevel(f.land.latticeDistance(point, level), level), level)
}

func (f *Field) cell(low Point, level int) (cell nets.Cell) {
	for corner := range cell {
		cell[corner] = f.at(low.Add(nets.Corner(corner)), level)
	}
	return cell
}
