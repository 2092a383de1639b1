package shape

import (
	"cmp"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// maxFaceCorners bounds the outline of a face. A longer one is thinned.
const maxFaceCorners = 32

// polyhedronOf merges the facets that lie in one plane into faces, without measures.
func polyhedronOf(facets []*facet) *Polyhedron {
	// The largest facet of a face has the truest normal.
	slices.SortStableFunc(facets, func(a, b *facet) int { return cmp.Compare(b.length, a.length) })
	hull := &Polyhedron{solid: solidOf(facets)}
	var points []gridPoint
	number := func(point gridPoint) uint8 {
		if !slices.Contains(points, point) {
			points = append(points, point)
			hull.vertices = append(hull.vertices, point.vector())
		}
		return uint8(slices.Index(points, point))
	}
	corners := make([][3]uint8, len(facets))
	for index, each := range facets {
		corners[index] = [3]uint8{number(each.corners[0]), number(each.corners[1]), number(each.corners[2])}
	}
	type side struct {
		face int
		wing uint8
	}
	sides := map[[2]uint8]side{}
	var planes []*facet
	for index, each := range facets {
		owner := slices.IndexFunc(planes, func(plane *facet) bool { return plane.holds(each.corners[:]...) })
		if owner < 0 {
			owner, planes = len(planes), append(planes, each)
			hull.faces = append(hull.faces, faceIn(each, points))
		}
		for corner, from := range corners[index] {
			to, wing := corners[index][(corner+1)%3], corners[index][(corner+2)%3]
			sides[[2]uint8{from, to}] = side{owner, wing}
			if twin, known := sides[[2]uint8{to, from}]; known && twin.face != owner {
				hull.edges = append(hull.edges, edge{from, to, [2]uint8{wing, twin.wing}})
			}
		}
	}
	return hull
}

func (f *facet) holds(points ...gridPoint) bool {
	return !slices.ContainsFunc(points, func(point gridPoint) bool { return f.heightOf(point) < -flatCells })
}

// faceIn returns the outline of the points that lie in a facet's plane, by Andrew's monotone chain.
func faceIn(plane *facet, points []gridPoint) face {
	normal := plane.normal.vector().Normalized()
	var members []uint8
	for index, point := range points {
		if plane.holds(point) {
			members = append(members, uint8(index))
		}
	}
	u, _ := tangents(normal)
	slices.SortStableFunc(members, func(a, b uint8) int { return cmp.Compare(points[a].vector().Dot(u), points[b].vector().Dot(u)) })
	var outline []uint8
	for range 2 {
		first := len(outline)
		for _, next := range members {
			for last := len(outline) - 1; last > first; last-- {
				from := points[outline[last-1]]
				if points[outline[last]].sub(from).cross(points[next].sub(from)).vector().Dot(normal) > 0 {
					break
				}
				outline = outline[:last]
			}
			outline = append(outline, next)
		}
		outline = outline[:len(outline)-1]
		slices.Reverse(members)
	}
	kept := make([]uint8, min(len(outline), maxFaceCorners))
	for index := range kept {
		kept[index] = outline[index*len(outline)/len(kept)]
	}
	return face{normal, kept}
}

// solidOf sums the tetrahedra between each facet and one corner. The second moments
// of a tetrahedron are V/20 of the outer products of its corners and of their sum.
func solidOf(facets []*facet) Solid {
	apex := facets[0].corners[0]
	var volume float64
	var center geom.Vec3
	var moments linear.Matrix
	addOuter := func(v geom.Vec3, factor float64) {
		moments = moments.AddScaled(&linear.Matrix{v.Scale(v.X), v.Scale(v.Y), v.Scale(v.Z)}, factor)
	}
	for _, each := range facets {
		share := math.Abs(each.heightOf(apex)) * each.length / 6
		var sum geom.Vec3
		for _, point := range each.corners {
			sum = sum.Add(point.sub(apex).vector())
			addOuter(point.sub(apex).vector(), share/20)
		}
		addOuter(sum, share/20)
		volume, center = volume+share, center.Add(sum.Scale(share/4))
	}
	center = center.Scale(1 / volume)
	addOuter(center, -volume)
	moments = new(linear.Matrix).AddScaled(&moments, 1/volume)
	return Solid{volume, center.Add(apex.vector()), complement(&moments, 1)}
}
