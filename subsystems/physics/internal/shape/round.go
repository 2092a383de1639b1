package shape

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// Spheres and capsules are round: all that lies within a radius of a segment.

const (
	// touchingCores is the distance below which a direction is lost in rounding.
	touchingCores = 1e-9
	// alignedCos is the cosine of the widest angle, about 5°, between the normals
	// at two points that may share a manifold.
	alignedCos = 0.996
	// alignedSin is the sine of the same angle.
	alignedSin = 0.09
	// lyingSin is the sine of the steepest tilt, about 20°, at which a capsule may
	// have a point at each end.
	lyingSin = 0.34
)

// The features of a round shape's manifold.
const (
	featureNearest = iota
	featureLowEnd
	featureHighEnd
)

// roundPoint makes the manifold point for a point of a round shape's core that
// lies height above the other surface.
func roundPoint(core, normal geom.Vec3, height, radius float64, feature uint32) Point {
	return Point{core.Sub(normal.Scale((height + radius) / 2)), height - radius, feature}
}

// settle gives a round shape the one point at which it is nearest, or the two
// ends of the stretch, from low to high, along which it lies flat. beyond gives
// the vector to a point from the other shape's core, which has a skin around it.
func (m *Manifold) settle(core *segment, nearest Point, low, high, skin, radius, margin float64, beyond func(geom.Vec3) geom.Vec3) {
	if high-low > slop && math.Abs(core.direction.Dot(m.Normal)) < lyingSin {
		for index, t := range [2]float64{low, high} {
			end := core.at(t)
			offset := beyond(end)
			height := offset.Dot(m.Normal)
			if height >= alignedCos*offset.Length() && height-skin-radius <= margin {
				m.add(roundPoint(end, m.Normal, height-skin, radius, featureLowEnd+uint32(index)))
			}
		}
	}
	if m.Count < 2 {
		m.Count = 0
	}
	if nearest.Separation < m.Separation()-slop/10 {
		m.add(nearest)
	}
}

func collideRounds(m *Manifold, a *Shape, coreB segment, radiusB, margin float64) {
	coreA := segment{direction: geom.Vec3{Y: 1}, half: a.HalfSegment}
	onA, onB := nearestPoints(&coreA, &coreB)
	distance := onB.Distance(onA)
	if distance-a.Radius-radiusB > margin {
		return
	}
	switch across := coreA.direction.Cross(coreB.direction); {
	case distance > touchingCores:
		m.Normal = onB.Sub(onA).Scale(1 / distance)
	case across.LengthSquared() > 1e-12:
		m.Normal = across.Normalized()
	default:
		m.Normal = geom.Vec3{X: 1}
	}
	low, high := coreB.clip(-coreB.half, coreB.half, 1, coreA.half)
	nearest := roundPoint(onB, m.Normal, distance-a.Radius, radiusB, featureNearest)
	m.settle(&coreB, nearest, low, high, a.Radius, radiusB, margin, func(point geom.Vec3) geom.Vec3 {
		return point.Sub(coreA.at(coreA.nearestTo(point)))
	})
}

func collideBoxRound(m *Manifold, half geom.Vec3, core segment, radius, margin float64) {
	onCore := core.at(core.nearestToBox(half))
	offset := beyondBox(half, onCore)
	distance := offset.Length()
	if distance-radius > margin {
		return
	}
	if distance <= touchingCores {
		collideBoxCore(m, half, &core, radius, margin)
		return
	}
	m.Normal = offset.Scale(1 / distance)
	// The face or edge that the shape may lie along runs across the normal.
	low, high := -core.half, core.half
	for axis, part := range linear.Components(m.Normal) {
		if math.Abs(part) < alignedSin {
			low, high = core.clip(low, high, axis, linear.Components(half)[axis])
		}
	}
	nearest := roundPoint(onCore, m.Normal, distance, radius, featureNearest)
	m.settle(&core, nearest, low, high, 0, radius, margin, func(point geom.Vec3) geom.Vec3 { return beyondBox(half, point) })
}

// collideBoxCore finds the shortest way out for a round shape whose core is
// inside a box: through a face, or across an edge.
func collideBoxCore(m *Manifold, half geom.Vec3, core *segment, radius, margin float64) {
	best, bestAxis := math.Inf(-1), 0
	for axis := range 6 {
		normal, handicap := linear.Axis(axis%3, 1), 0.0
		if axis >= 3 {
			normal, handicap = normal.Cross(core.direction), slop
			if normal.LengthSquared() < 1e-6 {
				continue
			}
			normal = normal.Normalized()
		}
		toCenter := normal.Dot(core.center)
		height := math.Abs(toCenter) - core.half*math.Abs(normal.Dot(core.direction)) - normal.Abs().Dot(half)
		if height-handicap > best {
			best, bestAxis, m.Normal = height, axis, normal.Scale(math.Copysign(1, toCenter))
		}
	}
	if bestAxis >= 3 {
		edge := edgeToward(half, bestAxis-3, m.Normal)
		_, onCore := nearestPoints(&edge, core)
		m.add(roundPoint(onCore, m.Normal, best, radius, featureNearest))
		return
	}
	low, high, extents := -core.half, core.half, linear.Components(half)
	for _, side := range [2]int{(bestAxis + 1) % 3, (bestAxis + 2) % 3} {
		low, high = core.clip(low, high, side, extents[side]+touchingCores)
	}
	for index, t := range [2]float64{low, high} {
		end := core.at(t)
		height := end.Dot(m.Normal) - extents[bestAxis]
		if height-radius <= margin && (index == 0 || high > low) {
			m.add(roundPoint(end, m.Normal, height, radius, featureLowEnd+uint32(index)))
		}
	}
}
