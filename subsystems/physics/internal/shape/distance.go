package shape

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

const (
	// precision is the error, in metres, at which the search for a gap stops.
	precision = 1e-10
	// maxRefinements is far more than any pair needs. It bounds what rounding can do.
	maxRefinements = 48
)

// Gap is the shortest way between two solids, in the space of the second.
type Gap struct {
	// Distance is zero or less when they overlap. It measures the overlap only for
	// as long as their cores stay apart.
	Distance float64
	Normal   geom.Vec3 // out of the second solid; zero when the cores overlap
	Point    geom.Vec3 // on the second solid
}

// Distance returns the gap between a solid at a pose and another at the origin, by
// the method of Gilbert, Johnson and Keerthi: a simplex of differences between
// points of the two cores closes in on the origin.
func Distance(a *Convex, pose *linear.Pose, b *Convex) Gap {
	toward := pose.Position
	var nearest simplex
	nearest.add(cornerToward(a, pose, b, toward))
	nearest.weights[0] = 1
	toward = nearest.corners[0].difference
	distance := toward.Length()
	for range maxRefinements {
		if distance <= precision {
			break
		}
		next := cornerToward(a, pose, b, toward)
		if distance-next.difference.Dot(toward)/distance <= precision || nearest.holds(next) {
			break
		}
		grown := nearest
		grown.add(next)
		closer := grown.reduce()
		length := closer.Length()
		// An equal length is progress: the step may be too small to show in it.
		if !(length <= distance+precision) {
			break
		}
		nearest, toward, distance = grown, closer, length
	}
	gap := Gap{Distance: -a.Radius - b.Radius, Point: nearest.pointOnSecond()}
	if distance > precision {
		gap.Distance += distance
		gap.Normal = toward.Scale(1 / distance)
		gap.Point = gap.Point.Add(gap.Normal.Scale(b.Radius))
	}
	return gap
}

// cornerToward returns the difference of the cores that lies least far along a direction.
func cornerToward(a *Convex, pose *linear.Pose, b *Convex, direction geom.Vec3) corner {
	onSecond := b.Support(direction)
	return corner{a.PlacedSupport(pose, direction.Neg()).Sub(onSecond), onSecond}
}

// GapAlong returns how far apart two solids are along a unit normal out of the second.
func GapAlong(a *Convex, pose *linear.Pose, b *Convex, normal geom.Vec3) float64 {
	return cornerToward(a, pose, b, normal).difference.Dot(normal) - a.Radius - b.Radius
}
