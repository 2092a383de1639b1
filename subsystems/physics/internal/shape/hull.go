package shape

import (
	"errors"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// MaxHullVertices is the most corners that a hull keeps.
	MaxHullVertices = 128
	// gridCells is the side of the grid that a hull is built on. Three differences
	// of this size multiply within an int64, so which side of a plane a point lies
	// on is never in doubt, whatever is coplanar or repeated.
	gridCells = 1 << 20
	// flatCells is the height that is taken for rounding, and not for a corner.
	flatCells = 8
)

// errFlat is the refusal of points that enclose nothing.
var errFlat = errors.New("the points lie in one plane: a hull needs some thickness")

// A gridPoint is a place or a direction on the grid.
type gridPoint struct {
	x, y, z int64
}

func (p gridPoint) sub(q gridPoint) gridPoint {
	return gridPoint{p.x - q.x, p.y - q.y, p.z - q.z}
}

func (p gridPoint) dot(q gridPoint) int64 {
	return p.x*q.x + p.y*q.y + p.z*q.z
}

func (p gridPoint) cross(q gridPoint) gridPoint {
	return gridPoint{p.y*q.z - p.z*q.y, p.z*q.x - p.x*q.z, p.x*q.y - p.y*q.x}
}

func (p gridPoint) vector() geom.Vec3 {
	return geom.V(float64(p.x), float64(p.y), float64(p.z))
}

// A facet is a triangle of a hull that is being built.
type facet struct {
	corners [3]gridPoint
	normal  gridPoint // as long as twice the area
	length  float64
	outside []gridPoint // points that are still to be taken in
	peak    gridPoint   // the highest of those
	height  float64
}

func newFacet(a, b, c gridPoint) *facet {
	normal := b.sub(a).cross(c.sub(a))
	return &facet{corners: [3]gridPoint{a, b, c}, normal: normal, length: normal.vector().Length()}
}

func (f *facet) heightOf(point gridPoint) float64 {
	return float64(f.normal.dot(point.sub(f.corners[0]))) / f.length
}

// NewPolyhedron returns the convex hull of some finite points, to within a hundred
// thousandth of their extent. It grows by the point that lies farthest outside, so
// if it stops at MaxHullVertices, it has left out the corners that matter least.
func NewPolyhedron(points []geom.Vec3) (*Polyhedron, error) {
	box := boundsOf(points)
	size := box.Size()
	if len(points) < 4 || min(size.X, size.Y, size.Z) <= 1e-7*size.Length() {
		return nil, errFlat
	}
	cell := size.Scale(1.0 / gridCells)
	grid := make([]gridPoint, len(points))
	for index, point := range points {
		cells := point.Sub(box.Center()).Mul(reciprocal(cell))
		grid[index] = gridPoint{int64(math.Round(cells.X)), int64(math.Round(cells.Y)), int64(math.Round(cells.Z))}
	}
	facets := firstTetrahedron(grid)
	if facets == nil {
		return nil, errFlat
	}
	shareOut(grid, facets)
	// A closed surface of n triangles has n/2 + 2 vertices. A round may also swallow some.
	for round := 0; len(facets)/2+2 < MaxHullVertices && round < 4*MaxHullVertices; round++ {
		highest := facets[0]
		for _, other := range facets {
			if other.height > highest.height {
				highest = other
			}
		}
		if len(highest.outside) == 0 {
			break
		}
		facets = takeIn(facets, highest.peak)
	}
	hull := polyhedronOf(facets).stretched(cell, box.Center())
	hull.measure()
	return hull, nil
}

// outranks settles a tie for the point farther from the middle, which is a true corner.
func outranks(score, best float64, point, holder gridPoint) bool {
	return score > best || score == best && point.dot(point) > holder.dot(holder)
}

func extreme(points []gridPoint, score func(gridPoint) float64) (holder gridPoint, best float64) {
	best = math.Inf(-1)
	for _, point := range points {
		if scored := score(point); outranks(scored, best, point, holder) {
			holder, best = point, scored
		}
	}
	return holder, best
}

// firstTetrahedron returns nil if the points are flat.
func firstTetrahedron(points []gridPoint) []*facet {
	a, _ := extreme(points, func(gridPoint) float64 { return 0 })
	b, length := extreme(points, func(point gridPoint) float64 { return point.sub(a).vector().Length() })
	c, width := extreme(points, func(point gridPoint) float64 { return point.sub(a).cross(b.sub(a)).vector().Length() / length })
	if width < 8*flatCells {
		return nil
	}
	base := newFacet(a, b, c)
	d, height := extreme(points, func(point gridPoint) float64 { return math.Abs(base.heightOf(point)) })
	if height < 8*flatCells {
		return nil
	}
	if base.heightOf(d) > 0 {
		b, c = c, b
	}
	return []*facet{newFacet(a, b, c), newFacet(b, a, d), newFacet(c, b, d), newFacet(a, c, d)}
}

// shareOut gives each point to the facet that it lies highest above, if there is one.
func shareOut(points []gridPoint, facets []*facet) {
	for _, point := range points {
		var owner *facet
		most := float64(flatCells)
		for _, candidate := range facets {
			if height := candidate.heightOf(point); height > most {
				owner, most = candidate, height
			}
		}
		if owner == nil {
			continue
		}
		owner.outside = append(owner.outside, point)
		if outranks(most, owner.height, point, owner.peak) {
			owner.peak, owner.height = point, most
		}
	}
}

// takeIn replaces the facets that a point can see with a cone from it to their horizon.
func takeIn(facets []*facet, point gridPoint) []*facet {
	var seen []*facet
	seenEdges := map[[2]gridPoint]bool{}
	facets = slices.DeleteFunc(facets, func(old *facet) bool {
		if old.heightOf(point) <= 0 {
			return false
		}
		seen = append(seen, old)
		for index, from := range old.corners {
			seenEdges[[2]gridPoint{from, old.corners[(index+1)%3]}] = true
		}
		return true
	})
	kept := len(facets)
	for _, old := range seen {
		for index, from := range old.corners {
			if to := old.corners[(index+1)%3]; !seenEdges[[2]gridPoint{to, from}] {
				facets = append(facets, newFacet(from, to, point))
			}
		}
	}
	for _, old := range seen {
		shareOut(old.outside, facets[kept:])
	}
	return facets
}
