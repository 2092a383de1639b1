package nets

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// grain is how many places a vertex can take along a cell's side. Sums of such
// fractions are exact, so chunks that share a vertex put it at the same spot.
const grain = 1 << 12

// Cell is the distances at a cell's eight corners, in the order of [Corner].
type Cell [8]float32

// At blends the corners at a place in the unit cube, and returns the distance and its gradient.
func (c *Cell) At(place geom.Vec3) (float64, geom.Vec3) {
	slopeA, slopeB, slopeC, slopeD := float64(c[1]-c[0]), float64(c[3]-c[2]), float64(c[5]-c[4]), float64(c[7]-c[6])
	rowA, rowB := float64(c[0])+slopeA*place.X, float64(c[2])+slopeB*place.X
	rowC, rowD := float64(c[4])+slopeC*place.X, float64(c[6])+slopeD*place.X
	near, far := mix(rowA, rowB, place.Y), mix(rowC, rowD, place.Y)
	return mix(near, far, place.Z), geom.V(
		mix(mix(slopeA, slopeB, place.Y), mix(slopeC, slopeD, place.Y), place.Z),
		mix(rowB-rowA, rowD-rowC, place.Z),
		far-near,
	)
}

// crossings sums the places where the surface crosses a cell's edges.
type crossings struct {
	// along is on the axis of the edges being added, and first and second are on the two after it.
	along, first, second, count float32
}

// add takes an edge's distances, and where it lies on the other two axes.
func (s crossings) add(from, to, first, second float32) crossings {
	if (from < 0) == (to < 0) {
		return s
	}
	return crossings{s.along + from/(from-to), s.first + first, s.second + second, s.count + 1}
}

// turn goes on to the next axis.
func (s crossings) turn() crossings {
	return crossings{s.first, s.second, s.along, s.count}
}

// Vertex returns where in the unit cube the cell's vertex lies, and the gradient there.
//
// It starts from the mean of the edges' crossings, which lies inside a curved
// surface, and takes one Newton step toward it. A cell that is not crossed starts
// from its middle: a finer neighbour may see surface that these corners miss.
func (c *Cell) Vertex() (place, gradient geom.Vec3) {
	sum := crossings{}.add(c[0], c[1], 0, 0).add(c[2], c[3], 1, 0).add(c[4], c[5], 0, 1).add(c[6], c[7], 1, 1).turn()
	sum = sum.add(c[0], c[2], 0, 0).add(c[1], c[3], 0, 1).add(c[4], c[6], 1, 0).add(c[5], c[7], 1, 1).turn()
	sum = sum.add(c[0], c[4], 0, 0).add(c[1], c[5], 1, 0).add(c[2], c[6], 0, 1).add(c[3], c[7], 1, 1).turn()
	place = geom.V(0.5, 0.5, 0.5)
	if sum.count > 0 {
		place = geom.V(float64(sum.along), float64(sum.first), float64(sum.second)).Scale(1 / float64(sum.count))
	}
	distance, gradient := c.At(place)
	if steepness := gradient.LengthSquared(); steepness > 0 {
		place = place.Sub(gradient.Scale(distance / steepness))
	}
	return geom.V(snap(place.X), snap(place.Y), snap(place.Z)), gradient
}

func snap(share float64) float64 {
	switch {
	case share <= 0:
		return 0
	case share >= 1:
		return 1
	}
	return math.Floor(share*grain+0.5) / grain
}

func mix(from, to, share float64) float64 {
	return from + (to-from)*share
}
