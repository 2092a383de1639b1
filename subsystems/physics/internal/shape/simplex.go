package shape

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// A corner is a point of one core less a point of the other.
type corner struct {
	difference, onSecond geom.Vec3
}

// A simplex is a point, a segment, a triangle or a tetrahedron.
type simplex struct {
	corners [4]corner
	weights [4]float64 // of its nearest point to the origin
	count   int
}

// A feature is the part of a simplex that holds its nearest point to the origin.
type feature struct {
	point   geom.Vec3
	weights [4]float64 // by corner; zero for those outside the feature
}

func (s *simplex) add(next corner) {
	s.corners[s.count] = next
	s.count++
}

func (s *simplex) holds(next corner) bool {
	return slices.Contains(s.corners[:s.count], next)
}

func (s *simplex) pointOnSecond() (point geom.Vec3) {
	for index := range s.count {
		point = point.Add(s.corners[index].onSecond.Scale(s.weights[index]))
	}
	return point
}

// reduce returns the nearest point to the origin, and drops the corners that it
// does not need. Only features with the newest corner are tried, since that was
// chosen for being nearer than the rest.
func (s *simplex) reduce() geom.Vec3 {
	var nearest feature
	switch s.count {
	case 2:
		nearest = s.onSegment(1, 0)
	case 3:
		nearest = s.onTriangle(2, 0, 1)
	default:
		nearest = s.inTetrahedron()
	}
	s.count = 0
	for index, weight := range nearest.weights {
		if weight > 0 {
			s.weights[s.count] = weight
			s.add(s.corners[index])
		}
	}
	return nearest.point
}

func (s *simplex) onSegment(first, second int) (nearest feature) {
	start, end := s.corners[first].difference, s.corners[second].difference
	edge := end.Sub(start)
	along, squared := -start.Dot(edge), edge.LengthSquared()
	switch {
	case along <= 0:
		nearest.point, nearest.weights[first] = start, 1
	case along >= squared:
		nearest.point, nearest.weights[second] = end, 1
	default:
		// Cross products keep the point square to the edge, however long that is.
		nearest.point = edge.Cross(start.Cross(edge)).Scale(1 / squared)
		nearest.weights[first], nearest.weights[second] = 1-along/squared, along/squared
	}
	return nearest
}

func (s *simplex) onTriangle(newest, second, third int) (nearest feature) {
	a := s.corners[newest].difference
	ab, ac := s.corners[second].difference.Sub(a), s.corners[third].difference.Sub(a)
	normal := ab.Cross(ac)
	if squared := normal.LengthSquared(); squared > 1e-24*ab.LengthSquared()*ac.LengthSquared() {
		toSecond, toThird := ac.Cross(a).Dot(normal)/squared, a.Cross(ab).Dot(normal)/squared
		if toSecond >= 0 && toThird >= 0 && toSecond+toThird <= 1 {
			nearest.point = normal.Scale(a.Dot(normal) / squared)
			nearest.weights[newest], nearest.weights[second], nearest.weights[third] = 1-toSecond-toThird, toSecond, toThird
			return nearest
		}
	}
	nearest = s.onSegment(newest, second)
	if other := s.onSegment(newest, third); other.point.LengthSquared() < nearest.point.LengthSquared() {
		return other
	}
	return nearest
}

func (s *simplex) inTetrahedron() (nearest feature) {
	const newest = 3
	apex := s.corners[newest].difference
	var edges [3]geom.Vec3
	for index := range edges {
		edges[index] = s.corners[index].difference.Sub(apex)
	}
	volume := edges[0].Dot(edges[1].Cross(edges[2]))
	flat := volume*volume <= 1e-24*edges[0].LengthSquared()*edges[1].LengthSquared()*edges[2].LengthSquared()
	inside := feature{weights: [4]float64{newest: 1}}
	least := math.Inf(1)
	for opposite := range edges {
		second, third := (opposite+1)%3, (opposite+2)%3
		if !flat {
			weight := -apex.Dot(edges[second].Cross(edges[third])) / volume
			inside.weights[opposite] = weight
			inside.weights[newest] -= weight
			if weight >= 0 {
				continue // the origin is on the inner side of this face
			}
		}
		if face := s.onTriangle(newest, second, third); face.point.LengthSquared() < least {
			nearest, least = face, face.point.LengthSquared()
		}
	}
	switch {
	case !math.IsInf(least, 1):
		return nearest
	case inside.weights[newest] >= 0:
		return inside
	default:
		return s.onTriangle(0, 1, 2) // only rounding leads here
	}
}
