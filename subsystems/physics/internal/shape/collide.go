package shape

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

const (
	// MaxPoints is the most points in a manifold.
	MaxPoints = 4
	// slop, in metres, is the difference too small to change a decision over. With
	// less, manifolds flicker between features; with more, the error can be seen.
	slop = 0.005
)

// Manifold is a patch of contact with one normal, in the space of the first shape.
type Manifold struct {
	Normal geom.Vec3 // from the first shape toward the second
	Points [MaxPoints]Point
	Count  int
}

// Point is one place in a manifold.
type Point struct {
	Position   geom.Vec3 // midway between the surfaces
	Separation float64   // negative when they overlap
	Feature    uint32    // the same for as long as the same parts of the shapes meet
}

// Cache is what one call of Collide leaves for the next on the same pair, to
// save it time. The zero value is empty.
type Cache struct {
	axis uint8 // the last axis that separated two boxes, plus one
}

// Collide appends the manifolds in which two shapes come within margin of each
// other. pose places b in a's space. Two convex shapes give at most one,
// and two meshes give none.
func Collide(manifolds []Manifold, a, b *Shape, pose *linear.Pose, margin float64, cache *Cache) []Manifold {
	first := len(manifolds)
	if a.Kind > b.Kind {
		inverse := pose.Inverse()
		manifolds = Collide(manifolds, b, a, &inverse, margin, cache)
		for index := first; index < len(manifolds); index++ {
			manifolds[index].flip(pose)
		}
		return manifolds
	}
	if b.Kind == Mesh {
		return collideMesh(manifolds, a, b, pose, margin)
	}
	manifolds = append(manifolds, Manifold{})
	manifold := &manifolds[first]
	switch {
	case b.Kind == Box:
		collideBoxes(manifold, a, b, pose, margin, cache)
	case b.Kind == Hull:
		collideHull(manifold, a, b, pose, margin)
	case a.Kind == Box:
		collideBoxRound(manifold, a.HalfExtents, segmentOf(b, pose), b.Radius, margin)
	default:
		collideRounds(manifold, a, segmentOf(b, pose), b.Radius, margin)
	}
	if manifold.Count == 0 {
		return manifolds[:first]
	}
	return manifolds
}

// Separation returns the least separation of the manifold's points.
func (m *Manifold) Separation() float64 {
	least := math.Inf(1)
	for index := range m.Count {
		least = min(least, m.Points[index].Separation)
	}
	return least
}

func (m *Manifold) add(point Point) {
	m.Points[m.Count] = point
	m.Count++
}

// flip swaps the shapes' roles. pose places the old first shape in the new one's space.
func (m *Manifold) flip(pose *linear.Pose) {
	m.Normal = pose.Basis.Apply(m.Normal).Neg()
	for index := range m.Count {
		m.Points[index].Position = pose.Apply(m.Points[index].Position)
	}
}

// reduce keeps the candidates that hold a body best: the deepest, the one
// farthest from it, and the farthest on each side of the line through those two.
// Near ties go to the earlier point, so the choice holds from step to step.
func (m *Manifold) reduce(candidates []Point, tolerance float64) {
	if len(candidates) <= MaxPoints {
		m.Count = copy(m.Points[:], candidates)
		return
	}
	const clearlyMore = 1.02
	deepest := &candidates[0]
	for index := range candidates {
		if candidates[index].Separation < deepest.Separation-tolerance {
			deepest = &candidates[index]
		}
	}
	farthest, most := deepest, 0.0
	for index := range candidates {
		if distance := candidates[index].Position.Sub(deepest.Position).LengthSquared(); distance > most*clearlyMore {
			farthest, most = &candidates[index], distance
		}
	}
	m.add(*deepest)
	m.add(*farthest)
	across := m.Normal.Cross(farthest.Position.Sub(deepest.Position))
	for _, side := range [2]float64{1, -1} {
		var widest *Point
		width := most * 1e-6
		for index := range candidates {
			if offset := side * candidates[index].Position.Sub(deepest.Position).Dot(across); offset > width*clearlyMore {
				widest, width = &candidates[index], offset
			}
		}
		if widest != nil {
			m.add(*widest)
		}
	}
}
