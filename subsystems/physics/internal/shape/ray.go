package shape

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// Hit is where a ray enters a shape.
type Hit struct {
	Distance float64
	Normal   geom.Vec3
}

// Raycast follows a ray with a unit direction, in the shape's own space, as far
// as reach. A ray that starts inside the shape does not hit it.
func (s *Shape) Raycast(origin, direction geom.Vec3, reach float64) (hit Hit, found bool) {
	switch s.Kind {
	case Box:
		hit, found = rayBox(s.HalfExtents, origin, direction)
	case Capsule, Sphere:
		hit, found = rayCapsule(s, origin, direction)
	case Hull:
		hit, found = s.Hull.raycast(origin, direction)
	case Mesh:
		hit, found = s.Surface.Raycast(origin, direction, reach)
	}
	return hit, found && hit.Distance >= 0 && hit.Distance <= reach
}

func rayBox(halfExtents, origin, direction geom.Vec3) (Hit, bool) {
	half, start, step := linear.Components(halfExtents), linear.Components(origin), linear.Components(direction)
	hit, leave := Hit{Distance: math.Inf(-1)}, math.Inf(1)
	for axis := range 3 {
		if step[axis] == 0 {
			if math.Abs(start[axis]) > half[axis] {
				return Hit{}, false
			}
			continue
		}
		far := math.Copysign(half[axis], step[axis])
		if enter := (-far - start[axis]) / step[axis]; enter > hit.Distance {
			hit = Hit{enter, linear.Axis(axis, math.Copysign(1, -far))}
		}
		leave = min(leave, (far-start[axis])/step[axis])
	}
	return hit, hit.Distance <= leave
}

// rayCapsule finds where the ray's whole line enters: on the side, or else on
// the cap beyond which it met the endless cylinder.
func rayCapsule(capsule *Shape, origin, direction geom.Vec3) (Hit, bool) {
	flatOrigin, flatDirection := geom.V(origin.X, 0, origin.Z), geom.V(direction.X, 0, direction.Z)
	height := math.Copysign(capsule.HalfSegment, -direction.Y)
	if capsule.HalfSegment > 0 && flatDirection.LengthSquared() > 1e-24 {
		side, found := rayBall(capsule.Radius, flatOrigin, flatDirection)
		height = origin.Y + side.Distance*direction.Y
		if !found || math.Abs(height) <= capsule.HalfSegment {
			return side, found
		}
	}
	return rayBall(capsule.Radius, origin.Sub(geom.Vec3{Y: math.Copysign(capsule.HalfSegment, height)}), direction)
}

// rayBall works back from the line's nearest point to the centre. The textbook
// quadratic loses a small ball to rounding when it is far away.
func rayBall(radius float64, origin, direction geom.Vec3) (Hit, bool) {
	speedSquared := direction.LengthSquared()
	toNearest := -origin.Dot(direction) / speedSquared
	nearest := origin.Add(direction.Scale(toNearest))
	spare := radius*radius - nearest.LengthSquared()
	if spare < 0 {
		return Hit{}, false
	}
	back := math.Sqrt(spare / speedSquared)
	return Hit{toNearest - back, nearest.Sub(direction.Scale(back)).Normalized()}, true
}
