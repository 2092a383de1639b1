package navigation

import "github.com/bulkhead-engine/bulkhead/sdk/geom"

// A polygon is convex, with x and z in cells. Four cuts give a triangle at most seven corners.
type polygon struct {
	corners [12]geom.Vec3
	count   int
}

func (p *polygon) add(corner geom.Vec3) {
	if p.count < len(p.corners) {
		p.corners[p.count] = corner
		p.count++
	}
}

// cut divides a polygon where x, or else z, has a value. Corners on the line go to both parts.
func (p *polygon) cut(alongX bool, at float64, before, after *polygon) {
	before.count, after.count = 0, 0
	past := func(corner *geom.Vec3) float64 {
		if alongX {
			return corner.X - at
		}
		return corner.Z - at
	}
	for index, previous := 0, p.count-1; index < p.count; index, previous = index+1, index {
		from, to := &p.corners[previous], &p.corners[index]
		was, is := past(from), past(to)
		if was < 0 && is > 0 || was > 0 && is < 0 {
			crossing := from.Lerp(*to, was/(was-is))
			before.add(crossing)
			after.add(crossing)
		}
		if is <= 0 {
			before.add(*to)
		}
		if is >= 0 {
			after.add(*to)
		}
	}
}

func (p *polygon) bounds() (low, high geom.Vec3) {
	low, high = p.corners[0], p.corners[0]
	for _, corner := range p.corners[1:p.count] {
		low, high = low.Min(corner), high.Max(corner)
	}
	return low, high
}

// A slicer yields the part of a polygon in each row, or each column, of the raster.
type slicer struct {
	alongX      bool
	index, last int
	part        polygon
	// rest holds what is left to cut, at turn.
	rest [2]polygon
	turn int
}

func (s *slicer) begin(whole *polygon, alongX bool) {
	low, high := whole.bounds()
	from, to := low.Z, high.Z
	if alongX {
		from, to = low.X, high.X
	}
	if s.index, s.last = 0, -1; !(to >= 0 && from < rasterCells) {
		return
	}
	s.alongX, s.turn = alongX, 0
	s.index, s.last = int(max(from, 0))-1, int(min(to, rasterCells-1))
	if from < 0 {
		whole.cut(alongX, 0, &s.part, &s.rest[0])
	} else {
		s.rest[0].count = copy(s.rest[0].corners[:], whole.corners[:whole.count])
	}
}

// next sets index and part, and reports whether there was one.
func (s *slicer) next() bool {
	for s.index < s.last && s.rest[s.turn].count >= 3 {
		s.index++
		s.rest[s.turn].cut(s.alongX, float64(s.index+1), &s.part, &s.rest[1-s.turn])
		if s.turn = 1 - s.turn; s.part.count >= 3 {
			return true
		}
	}
	return false
}
