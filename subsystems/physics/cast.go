package physics

import (
	"cmp"
	"errors"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/sweep"
)

// Cast is a convex shape that moves, without turning, from Pose along Direction,
// which may have any length but zero, for up to Reach metres.
type Cast struct {
	Shape     Shape
	Pose      Pose
	Direction geom.Vec3
	Reach     float64
	// IgnoreStart passes over the colliders, or the triangles of a mesh, that the
	// shape touches at the start, and those that it would graze by under 5 mm.
	IgnoreStart bool
}

// Overlap is where a shape reaches deepest into a collider.
type Overlap struct {
	Collider *Collider
	Point    geom.Vec3 // on the collider
	Normal   geom.Vec3 // out of the collider
	Depth    float64   // how far along Normal the shape must move to be clear
}

// Sweep returns the first hit of a cast. Its Distance is how far the shape went,
// and its Point is on the collider. A cast that starts in contact gives a distance
// of zero, and the way out as its normal. Of two hits at one distance, the older
// collider's is returned. It allocates nothing unless it starts in contact.
func (w *World) Sweep(cast Cast, accept Filter) (nearest Hit, err error) {
	for _, each := range w.regions {
		local := cast
		local.Pose.Position = cast.Pose.Position.Sub(each.origin)
		hit, err := each.sweep(local, accept)
		if err != nil {
			return Hit{}, err
		}
		if hit.Collider != nil && nearest.yieldsTo(hit.Collider, hit.Distance) {
			nearest, nearest.Point = hit, hit.Point.Add(each.origin)
		}
	}
	return nearest, nil
}

// sweep is Sweep in one region, and in its coordinates.
func (r *region) sweep(cast Cast, accept Filter) (Hit, error) {
	direction, err := Unit("the cast's direction", cast.Direction)
	if err = cmp.Or(err, checkProbe(&cast.Shape, &cast.Pose), within("the cast's length", cast.Reach, 0, geom.MaxMagnitude)); err != nil {
		return Hit{}, err
	}
	start := linear.At(cast.Pose.Position, cast.Pose.Rotation.Normalized())
	nearest, initial := Hit{Distance: cast.Reach}, false
	visit := func(collider *Collider) float64 {
		if !accept.allows(collider) {
			return nearest.Distance
		}
		pose := &collider.pose
		path := sweep.Path{
			Shape: &cast.Shape.solid, Start: pose.Relative(&start), Direction: pose.Basis.Unapply(direction),
			Reach: min(nearest.Distance+sweep.Touching, cast.Reach), IgnoreStart: cast.IgnoreStart,
		}
		if hit, found := path.Against(&collider.shape); found && nearest.yieldsTo(collider, hit.Distance) {
			nearest, initial = Hit{collider, pose.Apply(hit.Point), pose.Basis.Apply(hit.Normal), hit.Distance}, hit.Initial
		}
		return nearest.Distance
	}
	box := cast.Shape.solid.Bounds(&start)
	half := box.Expand(sweep.Touching).Size().Scale(0.5)
	r.static.Cast(box.Center(), direction, half, nearest.Distance, visit)
	r.mobile.Cast(box.Center(), direction, half, nearest.Distance, visit)
	if nearest.Collider == nil {
		return Hit{}, nil
	}
	if initial {
		nearest.findWayOut(cast.Shape.solid, start, direction)
	}
	return nearest, nil
}

// findWayOut completes the hit of a shape that starts in contact.
func (h *Hit) findWayOut(form shape.Shape, pose linear.Pose, direction geom.Vec3) {
	var manifolds []shape.Manifold
	if overlap, found := h.Collider.overlap(&form, &pose, 2*sweep.Touching, &manifolds); found {
		h.Point, h.Normal = overlap.Point, overlap.Normal
	} else if h.Normal == (geom.Vec3{}) {
		h.Normal = direction.Neg()
	}
}

// Overlaps appends to a list one Overlap for each collider that a convex shape
// touches, deepest first, and older first among equals.
func (w *World) Overlaps(list []Overlap, form Shape, pose Pose, accept Filter) ([]Overlap, error) {
	if err := checkProbe(&form, &pose); err != nil {
		return list, err
	}
	placed := linear.At(pose.Position, pose.Rotation.Normalized())
	first := len(list)
	manifolds := make([]shape.Manifold, 0, 4)
	visit := func(collider *Collider) bool {
		if !accept.allows(collider) {
			return true
		}
		if overlap, found := collider.overlap(&form.solid, &placed, 0, &manifolds); found {
			overlap.Point = overlap.Point.Add(collider.body.frame.origin)
			list = append(list, overlap)
		}
		return true
	}
	for _, each := range w.regions {
		placed.Position = pose.Position.Sub(each.origin)
		box := form.solid.Bounds(&placed)
		each.static.Overlapping(box, visit)
		each.mobile.Overlapping(box, visit)
	}
	slices.SortFunc(list[first:], func(a, b Overlap) int {
		return cmp.Or(cmp.Compare(b.Depth, a.Depth), cmp.Compare(a.Collider.serial, b.Collider.serial))
	})
	return list, nil
}

// overlap returns the deepest point of a shape that is within margin of the collider.
func (c *Collider) overlap(form *shape.Shape, pose *linear.Pose, margin float64, scratch *[]shape.Manifold) (deepest Overlap, found bool) {
	relative := c.pose.Relative(pose)
	*scratch = shape.Collide((*scratch)[:0], &c.shape, form, &relative, margin, &shape.Cache{})
	least := margin
	for index := range *scratch {
		manifold := &(*scratch)[index]
		for _, point := range manifold.Points[:manifold.Count] {
			if point.Separation < least || !found && point.Separation == least {
				least, found = point.Separation, true
				onSurface := point.Position.Sub(manifold.Normal.Scale(least / 2))
				deepest = Overlap{c, c.pose.Apply(onSurface), c.pose.Basis.Apply(manifold.Normal), max(-least, 0)}
			}
		}
	}
	return deepest, found
}

func checkProbe(form *Shape, pose *Pose) error {
	if form.solid.Kind == shape.Mesh {
		return errors.New("the query's shape is a mesh: it must be a box, a sphere, a capsule or a hull")
	}
	return cmp.Or(form.check(), pose.check())
}
