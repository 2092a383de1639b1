package shape

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// maxSheets bounds the manifolds between a convex shape and a mesh. The deepest are kept.
	maxSheets = 12
	// sameSheetCos is the cosine of the widest angle, under 2°, between normals that share a manifold.
	sameSheetCos = 0.9995
	// compassPoints is the number of directions in which a sheet keeps its outermost point.
	compassPoints = 8
)

// A sheet gathers the contacts that lie in one plane. However many there are, it
// keeps the outermost points and the deepest, so a box on a floor of a thousand
// triangles stands on its own four corners.
type sheet struct {
	parting
	bounding bool
	triangle uint32 // the least ID, which keeps the order of manifolds from step to step
	u, v     geom.Vec3
	deepest  Point
	outer    [compassPoints]Point
	reaches  [compassPoints]float64
}

type sheets struct {
	list  [maxSheets]sheet
	count int
}

func (s *sheets) add(next *contact) {
	if next.manifold.Count == 0 {
		return
	}
	first := &next.manifold.Points[0]
	onMesh := first.Position.Sub(next.normal.Scale(first.Separation / 2))
	var shallowest *sheet
	for index := range s.count {
		old := &s.list[index]
		if old.normal.Dot(next.normal) > sameSheetCos && math.Abs(onMesh.Sub(old.point).Dot(old.normal)) < 2*slop {
			old.take(next)
			return
		}
		if shallowest == nil || old.deepest.Separation > shallowest.deepest.Separation {
			shallowest = old
		}
	}
	if s.count < maxSheets {
		shallowest = &s.list[s.count]
		s.count++
	} else if shallowest.deepest.Separation <= next.manifold.Separation() {
		return
	}
	shallowest.begin(next)
}

func (s *sheet) begin(first *contact) {
	s.parting, s.bounding, s.triangle, s.deepest = first.parting, first.bounding, first.triangle, first.manifold.Points[0]
	s.u, s.v = tangents(first.normal)
	for index := range s.reaches {
		s.reaches[index] = math.Inf(-1)
	}
	s.take(first)
}

func (s *sheet) take(next *contact) {
	// The plane is that of the deepest contact. Rounding must not choose between equals.
	if next.bounding && !s.bounding || next.bounding == s.bounding && next.separation < s.separation-1e-9 {
		s.parting, s.bounding = next.parting, next.bounding
	}
	s.triangle = min(s.triangle, next.triangle)
	for _, point := range next.manifold.Points[:next.manifold.Count] {
		if point.Separation < s.deepest.Separation {
			s.deepest = point
		}
		x, y := point.Position.Dot(s.u), point.Position.Dot(s.v)
		for index, reach := range [compassPoints]float64{x, x + y, y, y - x, -x, -x - y, -y, x - y} {
			if reach > s.reaches[index] {
				s.outer[index], s.reaches[index] = point, reach
			}
		}
	}
}

// shield reports whether a contact lies under the plane of a sheet that is at least as deep.
func (s *sheets) shield(doubt *parting, tolerance float64) bool {
	for index := range s.count {
		old := &s.list[index]
		if old.bounding && old.separation <= doubt.separation+tolerance && old.normal.Dot(doubt.normal) <= sameSheetCos &&
			doubt.point.Sub(old.point).Dot(old.normal) <= tolerance {
			return true
		}
	}
	return false
}

// prune drops the shielded sheets that the shape only clips at an edge, as it does the
// wall under a ridge that it leans on.
func (s *sheets) prune(tolerance float64) {
	for index := s.count - 1; index >= 0; index-- {
		if old := &s.list[index]; !old.bounding && s.shield(&old.parting, tolerance) {
			s.count--
			*old = s.list[s.count]
		}
	}
}

// appendTo appends a manifold for each sheet, with no two points nearer than spacing.
func (s *sheets) appendTo(manifolds []Manifold, scratch *outline, spacing, tolerance float64) []Manifold {
	var order [maxSheets]uint8
	for index := range s.count {
		place := index
		for ; place > 0 && s.list[order[place-1]].triangle > s.list[index].triangle; place-- {
			order[place] = order[place-1]
		}
		order[place] = uint8(index)
	}
	for _, index := range order[:s.count] {
		next := &s.list[index]
		scratch.count = 0
		least := math.Inf(1)
		for _, point := range &next.outer {
			scratch.addApart(point, spacing)
			least = min(least, point.Separation)
		}
		if next.deepest.Separation < least-tolerance/10 {
			scratch.addApart(next.deepest, spacing)
		}
		manifolds = append(manifolds, Manifold{Normal: next.normal})
		manifolds[len(manifolds)-1].reduce(scratch.corners[:scratch.count], tolerance)
	}
	return manifolds
}
