//go:build bullet

package dynamics

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

var axes = [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}

func apply(pose physics.Pose, point geom.Vec3) geom.Vec3 {
	return pose.Position.Add(pose.Rotation.Rotate(point))
}

func compose(outer, inner physics.Pose) physics.Pose {
	return physics.Pose{Position: apply(outer, inner.Position), Rotation: outer.Rotation.Mul(inner.Rotation.Normalized())}
}

func invert(pose physics.Pose) physics.Pose {
	back := pose.Rotation.Inverse()
	return physics.Pose{Position: back.Rotate(pose.Position.Neg()), Rotation: back}
}

func shifted(pose physics.Pose, by geom.Vec3) physics.Pose {
	return physics.Pose{Position: pose.Position.Add(by), Rotation: pose.Rotation}
}

// turnBy returns the rotation about a vector by its length.
func turnBy(turn geom.Vec3) geom.Quat {
	if turn == (geom.Vec3{}) {
		return geom.NoRotation()
	}
	return geom.AxisAngle(turn.Normalized(), turn.Length())
}

// turnOf undoes turnBy, the short way round.
func turnOf(rotation geom.Quat) geom.Vec3 {
	axis := geom.V(rotation.X, rotation.Y, rotation.Z)
	return axis.Normalized().Scale(math.Copysign(2*geom.Atan2(axis.Length(), math.Abs(rotation.W)), rotation.W))
}

// across returns the part of a vector that is square to a unit one.
func across(v, unit geom.Vec3) geom.Vec3 {
	return v.Sub(unit.Scale(v.Dot(unit)))
}

func capped(v geom.Vec3, length float64) geom.Vec3 {
	if v.Length() <= length {
		return v
	}
	return v.Normalized().Scale(length)
}

// unlocked returns 1 for each axis that is not in a set.
func unlocked(locked physics.Axes) (free geom.Vec3) {
	for bit, axis := range axes {
		if locked&(1<<bit) == 0 {
			free = free.Add(axis)
		}
	}
	return free
}

// crossing returns the stretch of a ray that lies in a box. It is empty if from is past to.
func crossing(ray physics.Ray, box geom.AABB) (from, to float64) {
	to = ray.Reach
	for _, axis := range axes {
		low, high, rate := box.Min.Sub(ray.Origin).Dot(axis), box.Max.Sub(ray.Origin).Dot(axis), ray.Direction.Dot(axis)
		if rate != 0 {
			from, to = max(from, min(low/rate, high/rate)), min(to, max(low/rate, high/rate))
		} else if low > 0 || high < 0 {
			return 1, 0
		}
	}
	return from, to
}
