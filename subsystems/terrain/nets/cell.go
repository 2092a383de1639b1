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

// edges holds the corners at the ends of each of a cell's edges.
var edges = [12][2]int{{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 4}, {1, 5}, {2, 6}, {3, 7}}

// At blends the corners at a place in the unit cube, and returns the distance and its gradient.
func (c *Cell) At(place geom.Vec3) (float64, geom.Vec3) {
	var rows, slopes [4]float64
	for row := range rows {
		slopes[row] = float64(c[2*row+1] - c[2*row])
		rows[row] = float64(c[2*row]) + slopes[row]*place.X
	}
	near, far := mix(rows[0], rows[1], place.Y), mix(rows[2], rows[3], place.Y)
	return mix(near, far, place.Z), geom.V(
		mix(mix(slopes[0], slopes[1], place.Y), mix(slopes[2], slopes[3], place.Y), place.Z),
		mix(rows[1]-rows[0], rows[3]-rows[2], place.Z),
		far-near,
	)
}

// Vertex returns where in the unit cube the cell's vertex lies, and the gradient there.
//
// It starts from the mean of the edges' crossings, which lies inside a curved
// surface, and takes one Newton step toward it. A cell that is not crossed starts
// from its middle: a finer neighbour may see surface that these corners miss.
func (c *Cell) Vertex() (place, gradient geom.Vec3) {
	var sum [3]float32
	count := 0
	for index, edge := range edges {
		from, to := c[edge[0]], c[edge[1]]
		if (from < 0) != (to < 0) {
			sum[0] += float32(edge[0] & 1)
			sum[1] += float32(edge[0] >> 1 & 1)
			sum[2] += float32(edge[0] >> 2)
			sum[index/4] += from / (from - to)
			count++
		}
	}
	place = geom.V(0.5, 0.5, 0.5)
	if count > 0 {
		place = geom.V(float64(sum[0]), float64(sum[1]), float64(sum[2])).Scale(1 / float64(count))
	}
	distance, gradient := c.At(place)
	if steepness := gradient.LengthSquared(); steepness > 0 {
		place = place.Sub(gradient.Scale(distance / steepness))
	}
	return geom.V(snap(place.X), snap(place.Y), snap(place.Z)), gradient
}

func snap(share float64) float64 {
	return math.Floor(min(max(share, 0), 1)*grain+0.5) / grain
}

func mix(from, to, share float64) float64 {
	return from + (to-from)*share
}
