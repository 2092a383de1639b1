package shape

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// A segment is the points center + t·direction, for t within ±half.
type segment struct {
	center, direction geom.Vec3
	half              float64
}

// segmentOf returns the core of a capsule or a sphere.
func segmentOf(round *Shape, pose *linear.Pose) segment {
	return segment{pose.Position, pose.Basis[1], round.HalfSegment}
}

func (s *segment) at(t float64) geom.Vec3 {
	return s.center.Add(s.direction.Scale(t))
}

// nearestTo returns the parameter of the segment's nearest point to point.
func (s *segment) nearestTo(point geom.Vec3) float64 {
	return clamp(point.Sub(s.center).Dot(s.direction), -s.half, s.half)
}

// nearestPoints returns a pair of points, one on each segment, at least distance.
func nearestPoints(a, b *segment) (onA, onB geom.Vec3) {
	offset, cos := b.center.Sub(a.center), a.direction.Dot(b.direction)
	var t float64
	if sinSquared := 1 - cos*cos; sinSquared > 1e-12 {
		t = clamp((offset.Dot(a.direction)-cos*offset.Dot(b.direction))/sinSquared, -a.half, a.half)
	}
	onB = b.at(b.nearestTo(a.at(t)))
	return a.at(a.nearestTo(onB)), onB
}

// clip narrows an interval of the segment to where one coordinate is within
// ±limit. The interval is empty if it comes back with low above high.
func (s *segment) clip(low, high float64, axis int, limit float64) (float64, float64) {
	start, step := linear.Components(s.center)[axis], linear.Components(s.direction)[axis]
	if math.Abs(step) < 1e-12 {
		if math.Abs(start) > limit {
			return 1, -1
		}
		return low, high
	}
	far := math.Copysign(limit, step)
	return max(low, (-far-start)/step), min(high, (far-start)/step)
}

// beyondBox returns the vector to point from the nearest point of a box.
func beyondBox(half, point geom.Vec3) geom.Vec3 {
	return point.Sub(geom.V(clamp(point.X, -half.X, half.X), clamp(point.Y, -half.Y, half.Y), clamp(point.Z, -half.Z, half.Z)))
}

// nearestToBox returns the parameter of the segment's nearest point to a box.
// The slope of the squared distance only rises, and is straight except where the
// segment crosses the plane of a face. So once no crossing is left between two
// points that bracket its zero, interpolation is exact.
func (s *segment) nearestToBox(half geom.Vec3) float64 {
	slope := func(t float64) float64 { return beyondBox(half, s.at(t)).Dot(s.direction) }
	low, high := -s.half, s.half
	lowSlope, highSlope := slope(low), slope(high)
	if lowSlope >= 0 {
		return low
	}
	if highSlope <= 0 {
		return high
	}
	start, step := linear.Components(s.center), linear.Components(s.direction)
	for axis, extent := range linear.Components(half) {
		for _, plane := range [2]float64{-extent, extent} {
			if t := (plane - start[axis]) / step[axis]; t > low && t < high {
				if here := slope(t); here < 0 {
					low, lowSlope = t, here
				} else {
					high, highSlope = t, here
				}
			}
		}
	}
	return low + (high-low)*lowSlope/(lowSlope-highSlope)
}
