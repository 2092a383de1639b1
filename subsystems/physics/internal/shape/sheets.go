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
	// adoptedCos is the same, about 25°, for a contact that another shields.
	adoptedCos = 0.9
	// compassPoints is the number of directions in which a sheet keeps its outermost point.
	compassPoints = 8
	// rocking, in radians, is a tilt so small that a resting body may make it in a step.
	rocking = 0.004
)

// A sheet gathers the contacts that lie in one plane. However many there are, it
// keeps only the deepest point, the outermost, and those that would touch first if the
// shape rocked. So a box on a floor of a thousand triangles stands on its own four corners.
type sheet struct {
	parting
	bounding bool
	triangle uint32 // the least ID, which keeps the order of manifolds from step to step
	u, v     geom.Vec3
	deepest  Point
	outer    [2 * compassPoints]Point
	reaches  [2 * compassPoints]float64
}

type sheets struct {
	list  [maxSheets]sheet
	count int
}

func (s *sheets) add(next *contact) {
	if next.manifold.Count == 0 {
		return
	}
	var shallowest *sheet
	for index := range s.count {
		old := &s.list[index]
		if old.normal.Dot(next.normal) > sameSheetCos && math.Abs(next.point.Sub(old.point).Dot(old.normal)) < 2*slop {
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
		s.keep(point)
	}
}

func (s *sheet) keep(point Point) {
	if point.Separation < s.deepest.Separation {
		s.deepest = point
	}
	x, y := point.Position.Dot(s.u), point.Position.Dot(s.v)
	for index, reach := range [compassPoints]float64{x, x + y, y, y - x, -x, -x - y, -y, x - y} {
		if reach > s.reaches[index] {
			s.outer[index], s.reaches[index] = point, reach
		}
		if index, reach = index+compassPoints, reach-point.Separation/rocking; reach > s.reaches[index] {
			s.outer[index], s.reaches[index] = point, reach
		}
	}
}

// shieldOf returns a sheet that is at least as deep as a contact and under whose plane that lies, or nil.
func (s *sheets) shieldOf(doubt *parting, tolerance float64) *sheet {
	for index := range s.count {
		old := &s.list[index]
		if old.bounding && old.separation <= doubt.separation+tolerance && old.normal.Dot(doubt.normal) <= sameSheetCos &&
			doubt.point.Sub(old.point).Dot(old.normal) <= tolerance {
			return old
		}
	}
	return nil
}

// adopt takes over the points of a contact that the sheet shields, if a shape with
// corners could rock onto them. Under the sheet's own normal they trip nothing.
func (s *sheet) adopt(shielded *parting, points []Point, round bool) {
	if round || s.normal.Dot(shielded.normal) < adoptedCos {
		return
	}
	for _, point := range points {
		point.Separation = max(point.Separation, s.separation)
		s.keep(point)
	}
}

// judge adds a contact with an edge, unless it is shielded.
func (s *sheets) judge(doubt *contact, tolerance float64, round bool) {
	if shield := s.shieldOf(&doubt.parting, tolerance); shield != nil {
		shield.adopt(&doubt.parting, doubt.manifold.Points[:doubt.manifold.Count], round)
	} else {
		s.add(doubt)
	}
}

// prune drops the shielded sheets that the shape only clips at an edge, as it does the
// wall under a ridge that it leans on.
func (s *sheets) prune(tolerance float64, round bool) {
	for index := s.count - 1; index >= 0; index-- {
		old := &s.list[index]
		if old.bounding {
			continue
		}
		if shield := s.shieldOf(&old.parting, tolerance); shield != nil {
			shield.adopt(&old.parting, old.outer[:], round)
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
		if next.deepest.Separation < least-tolerance/50 {
			scratch.addApart(next.deepest, spacing)
		}
		manifolds = append(manifolds, Manifold{Normal: next.normal})
		manifolds[len(manifolds)-1].choose(scratch.corners[:scratch.count], tolerance)
	}
	return manifolds
}
