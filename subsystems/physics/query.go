package physics

import (
	"cmp"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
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

// Filter reports whether a query may hit a collider. A nil Filter accepts all
// but triggers.
type Filter func(*Collider) bool

// Posed is a body, and a pose to suppose that it has.
type Posed struct {
	Body *Body
	Pose Pose
}

// Raycast returns the nearest hit along a ray. A collider that the ray starts
// inside is not hit. Of two at the same distance, the older is returned.
func (w *World) Raycast(ray Ray, accept Filter) (Hit, error) {
	if err := ray.normalize(); err != nil {
		return Hit{}, err
	}
	nearest := w.trace(&ray, accept)
	return nearest.along(&ray), nil
}

// RaycastPosed is Raycast in a world where some bodies lie elsewhere, as they did
// when a distant player took aim. It changes nothing. A body that is listed twice
// is in both places.
func (w *World) RaycastPosed(ray Ray, posed []Posed, accept Filter) (Hit, error) {
	if len(posed) == 0 {
		return w.Raycast(ray, accept)
	}
	if err := ray.normalize(); err != nil {
		return Hit{}, err
	}
	elsewhere := make(map[*Body]bool, len(posed))
	for index := range posed {
		if body := posed[index].Body; body == nil || body.world != w {
			return Hit{}, fmt.Errorf("pose %d is of no body in this world", index)
		}
		if err := posed[index].Pose.check(); err != nil {
			return Hit{}, fmt.Errorf("pose %d: %w", index, err)
		}
		elsewhere[posed[index].Body] = true
	}
	nearest := w.trace(&ray, func(collider *Collider) bool { return !elsewhere[collider.body] && accept.allows(collider) })
	for _, supposed := range posed {
		frame := linear.At(supposed.Pose.Position, supposed.Body.allowedRotation(supposed.Pose.Rotation))
		for _, collider := range supposed.Body.colliders {
			if accept.allows(collider) {
				pose := frame.Compose(&collider.local)
				nearest.try(&ray, collider, &pose)
			}
		}
	}
	return nearest.along(&ray), nil
}

// trace returns the nearest hit of a ray with a unit direction, without its Point.
func (w *World) trace(ray *Ray, accept Filter) Hit {
	nearest := Hit{Distance: ray.Reach}
	local := *ray
	visit := func(collider *Collider) float64 {
		if accept.allows(collider) {
			nearest.try(&local, collider, &collider.pose)
		}
		return nearest.Distance
	}
	for _, each := range w.regions {
		local.Origin = ray.Origin.Sub(each.origin)
		each.static.Cast(local.Origin, ray.Direction, geom.Vec3{}, nearest.Distance, visit)
		each.mobile.Cast(local.Origin, ray.Direction, geom.Vec3{}, nearest.Distance, visit)
	}
	return nearest
}

// try replaces the hit if the ray meets a collider, at a pose, sooner.
func (h *Hit) try(ray *Ray, collider *Collider, pose *linear.Pose) {
	hit, found := collider.shape.Raycast(pose.Unapply(ray.Origin), pose.Basis.Unapply(ray.Direction), h.Distance)
	if found && h.yieldsTo(collider, hit.Distance) {
		*h = Hit{Collider: collider, Normal: pose.Basis.Apply(hit.Normal), Distance: hit.Distance}
	}
}

func (h *Hit) yieldsTo(collider *Collider, distance float64) bool {
	return h.Collider == nil || distance < h.Distance || distance == h.Distance && collider.serial < h.Collider.serial
}

// along returns the hit with its Point filled in, or the zero Hit for a miss.
func (h *Hit) along(ray *Ray) Hit {
	if h.Collider == nil {
		return Hit{}
	}
	return Hit{h.Collider, ray.Origin.Add(ray.Direction.Scale(h.Distance)), h.Normal, h.Distance}
}

func (f Filter) allows(collider *Collider) bool {
	if f == nil {
		return !collider.trigger
	}
	return f(collider)
}

// normalize checks the ray, and gives its direction a length of 1.
func (r *Ray) normalize() (err error) {
	r.Direction, err = Unit("the ray's direction", r.Direction)
	return cmp.Or(sane("the ray's origin", r.Origin), err, within("the ray's length", r.Reach, 0, geom.MaxMagnitude))
}

// Unit returns a direction with a length of 1, or an error that names it.
func Unit(name string, direction geom.Vec3) (geom.Vec3, error) {
	if direction == (geom.Vec3{}) {
		return direction, fmt.Errorf("%s is zero: it must point somewhere", name)
	}
	if direction.LengthSquared() < 1e-200 {
		direction = direction.Scale(1e200) // its square would lose digits, or vanish
		return direction.Normalized(), nil
	}
	return direction.Normalized(), sane(name, direction)
}
