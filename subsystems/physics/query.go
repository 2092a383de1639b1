package physics

import (
	"cmp"
	"errors"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Ray is a line from Origin along Direction, which may have any length but zero,
// for up to Reach metres.
type Ray struct {
	Origin, Direction geom.Vec3
	Reach             float64
}

// Hit is where a query met a collider. Collider is nil if it met none.
type Hit struct {
	Collider      *Collider
	Point, Normal geom.Vec3
	Distance      float64
}

// Filter reports whether a query may hit a collider. A nil Filter accepts all.
type Filter func(*Collider) bool

// Raycast returns the nearest hit along a ray. A collider that the ray starts
// inside is not hit. Of two at the same distance, the older is returned.
func (w *World) Raycast(ray Ray, accept Filter) (Hit, error) {
	if err := ray.check(); err != nil {
		return Hit{}, err
	}
	direction := ray.Direction.Normalized()
	nearest := Hit{Distance: ray.Reach}
	visit := func(collider *Collider) float64 {
		if accept != nil && !accept(collider) {
			return nearest.Distance
		}
		pose := &collider.pose
		hit, found := collider.shape.Raycast(pose.Unapply(ray.Origin), pose.Basis.Unapply(direction), nearest.Distance)
		if found && (nearest.Collider == nil || hit.Distance < nearest.Distance || collider.serial < nearest.Collider.serial) {
			nearest = Hit{Collider: collider, Normal: pose.Basis.Apply(hit.Normal), Distance: hit.Distance}
		}
		return nearest.Distance
	}
	w.broadphase.static.Cast(ray.Origin, direction, geom.Vec3{}, nearest.Distance, visit)
	w.broadphase.mobile.Cast(ray.Origin, direction, geom.Vec3{}, nearest.Distance, visit)
	if nearest.Collider == nil {
		return Hit{}, nil
	}
	nearest.Point = ray.Origin.Add(direction.Scale(nearest.Distance))
	return nearest, nil
}

func (r *Ray) check() error {
	if r.Direction.LengthSquared() == 0 {
		return errors.New("the ray's direction is zero: it must point somewhere")
	}
	return cmp.Or(
		sane("the ray's origin", r.Origin),
		sane("the ray's direction", r.Direction),
		within("the ray's length", r.Reach, 0, geom.MaxMagnitude))
}
