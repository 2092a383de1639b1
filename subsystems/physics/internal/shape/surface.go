package shape

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Triangle is one piece of a Surface. It is solid from its front only.
type Triangle struct {
	Corners [3]geom.Vec3 // anticlockwise as seen from the front
	Normal  geom.Vec3    // of length 1, toward the front
	ID      uint32       // the same whenever the surface yields this triangle
	// Active has bit i set if the edge from corner i to the next is a rim or a
	// ridge. Any other edge is a seam, which pushes only along Normal.
	Active uint8
	Label  uint16 // as the mesh was given it
}

// Distance returns how far a point is from the nearest point of the triangle.
func (t *Triangle) Distance(point geom.Vec3) float64 {
	beside := math.Inf(1)
	for index, from := range t.Corners {
		along := t.Corners[(index+1)%3].Sub(from)
		if along.Cross(point.Sub(from)).Dot(t.Normal) < 0 {
			edge := segment{from.Add(along.Scale(0.5)), along.Normalized(), along.Length() / 2}
			beside = min(beside, point.Distance(edge.at(edge.nearestTo(point))))
		}
	}
	if math.IsInf(beside, 1) {
		return math.Abs(point.Sub(t.Corners[0]).Dot(t.Normal))
	}
	return beside
}

// Region is the space that a box passes through as it moves by Travel, which may be zero.
type Region struct {
	Box    geom.AABB
	Travel geom.Vec3
}

// A Surface is a source of triangles, in its own space. Any number of threads
// may read it at once. Everything passes by value, so that no call allocates.
type Surface interface {
	// Bounds returns a box around every triangle.
	Bounds() geom.AABB
	// Next returns the first triangle from a cursor on that may reach into a
	// region, and the cursor after it. A walk begins at 0, and has ended when the
	// cursor returned is 0. The region may shrink on the way.
	Next(region Region, cursor uint64) (Triangle, uint64)
	// Raycast returns the nearest front of a triangle along a unit direction.
	Raycast(origin, direction geom.Vec3, reach float64) (Hit, bool)
}

// VisitTriangles calls visit, until it returns false, with each triangle of a
// Mesh that may reach into a box in the shape's own space. The order is fixed.
func (s *Shape) VisitTriangles(box geom.AABB, visit func(Triangle) bool) {
	region := Region{Box: box}
	for triangle, cursor := s.Surface.Next(region, 0); cursor != 0 && visit(triangle); {
		triangle, cursor = s.Surface.Next(region, cursor)
	}
}

// SweepTriangles calls visit with each triangle of a Mesh that a box may meet
// as it moves by direction times reach. visit returns the reach that is still of interest.
func (s *Shape) SweepTriangles(box geom.AABB, direction geom.Vec3, reach float64, visit func(Triangle) float64) {
	for triangle, cursor := s.Surface.Next(Region{box, direction.Scale(reach)}, 0); cursor != 0; {
		reach = min(reach, visit(triangle))
		triangle, cursor = s.Surface.Next(Region{box, direction.Scale(reach)}, cursor)
	}
}
