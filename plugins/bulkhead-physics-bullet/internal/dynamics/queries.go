//go:build bullet

package dynamics

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/bulkhead-physics-bullet/internal/bridge"
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

const (
	// A cast has arrived within arrivalGap, in metres, or after maxAdvances.
	arrivalGap, maxAdvances = 1e-7, 32
	// maxStretches bounds the pieces in which a cast seeks a surface's triangles.
	maxStretches = 4096
)

// A probe is a convex shape that is in no body.
type probe struct {
	form  physics.Shape
	shape bridge.Shape
	pose  physics.Pose
}

func newProbe(form physics.Shape, pose physics.Pose) probe {
	return probe{form, bridge.NewShape(form), physics.Pose{Position: pose.Position, Rotation: pose.Rotation.Normalized()}}
}

// collidersOf returns those of some bodies, oldest first. The list lasts until the next call.
func (w *World) collidersOf(ids []int64) []*collider {
	clear(w.near)
	w.near = w.near[:0]
	for _, id := range ids {
		w.near = append(w.near, w.bodies[id].colliders...)
	}
	slices.SortFunc(w.near, func(a, b *collider) int { return cmp.Compare(a.serial, b.serial) })
	return w.near
}

// DynamicNear implements solver.World.
func (w *World) DynamicNear(box geom.AABB, visit func(solver.Body)) {
	for _, id := range w.bullet.Near(box) {
		if near := w.bodies[id]; near.Mode() == physics.Dynamic {
			visit(near)
		}
	}
}

// StaticNear implements solver.World.
func (w *World) StaticNear(box geom.AABB, visit func(solver.Collider)) {
	for _, near := range w.collidersOf(w.bullet.Near(box)) {
		if near.body.Mode() == physics.Static && near.bounds().Overlaps(box) {
			visit(near)
		}
	}
}

// Raycast implements solver.World.
func (w *World) Raycast(ray physics.Ray, posed []solver.Posed, accept solver.Filter) (nearest solver.Hit, err error) {
	if ray.Direction, err = physics.Unit("the ray's direction", ray.Direction); err != nil {
		return nearest, err
	}
	try := func(target *collider, pose physics.Pose) {
		if !accept(target) {
			return
		}
		if gap, found := w.trace(ray, target, target.at(pose)); found && (nearest.Collider == nil || gap.Distance < ray.Reach) {
			ray.Reach = gap.Distance
			nearest = solver.Hit{Collider: target, Point: ray.Origin.Add(ray.Direction.Scale(gap.Distance)), Normal: gap.Normal, Distance: gap.Distance}
		}
	}
	for _, target := range w.collidersOf(w.bullet.Along(geom.AABB{Min: ray.Origin, Max: ray.Origin}, ray.Direction, ray.Reach)) {
		if !slices.ContainsFunc(posed, func(each solver.Posed) bool { return each.Body == target.Body() }) {
			try(target, target.body.pose)
		}
	}
	for _, each := range posed {
		for _, target := range each.Body.(*body).colliders {
			try(target, each.Pose)
		}
	}
	return nearest, nil
}

func (w *World) trace(ray physics.Ray, target *collider, pose physics.Pose) (gap bridge.Gap, found bool) {
	if target.Shape().IsMesh() {
		back := invert(pose)
		gap.Distance, gap.Normal, found = target.Shape().RaycastMesh(apply(back, ray.Origin), back.Rotation.Rotate(ray.Direction), ray.Reach)
		gap.Normal = pose.Rotation.Rotate(gap.Normal)
		return gap, found
	}
	from, to := crossing(ray, target.Shape().BoundsAt(pose).Expand(nearGap))
	if from > to {
		return gap, false
	}
	gap, found = advance(ray.Direction, from, to, func(offset geom.Vec3) bridge.Gap {
		return w.speck.GapTo(physics.Pose{Position: ray.Origin.Add(offset), Rotation: geom.NoRotation()}, target.shape, pose)
	})
	return gap, found && gap.Distance > 0
}

// advance moves one convex shape toward another until they touch, and returns the last gap with
// the distance gone. Each move ends on the plane that parts them, so it cannot pass the first touch.
func advance(direction geom.Vec3, from, to float64, measure func(offset geom.Vec3) bridge.Gap) (gap bridge.Gap, found bool) {
	for moves := 0; ; moves++ {
		if gap = measure(direction.Scale(from)); gap.Distance <= arrivalGap || moves == maxAdvances {
			gap.Distance = from
			return gap, true
		}
		closing := -direction.Dot(gap.Normal)
		if from += gap.Distance / closing; !(closing > 0 && from <= to) {
			return gap, false
		}
	}
}

// Sweep implements solver.World.
func (w *World) Sweep(cast physics.Cast, accept solver.Filter) (_ solver.Hit, err error) {
	if cast.Direction, err = physics.Unit("the cast's direction", cast.Direction); err != nil {
		return solver.Hit{}, err
	}
	moved := newProbe(cast.Shape, cast.Pose)
	defer moved.shape.Free()
	return w.sweep(&moved, cast.Direction, cast.Reach, cast.IgnoreStart, func(target *collider) bool { return accept(target) }), nil
}

func (w *World) sweep(moved *probe, direction geom.Vec3, reach float64, ignoreStart bool, accept func(*collider) bool) (nearest solver.Hit) {
	start := moved.form.BoundsAt(moved.pose)
	for _, target := range w.collidersOf(w.bullet.Along(start, direction, reach)) {
		if !accept(target) {
			continue
		}
		try := func(measure func(physics.Pose) bridge.Gap, front geom.Vec3) {
			gap, found := advance(direction, 0, reach, func(offset geom.Vec3) bridge.Gap { return measure(shifted(moved.pose, offset)) })
			if found && gap.Normal.Dot(front) >= 0 && (gap.Distance > 0 || !ignoreStart) && (nearest.Collider == nil || gap.Distance < reach) {
				reach, nearest = gap.Distance, solver.Hit{Collider: target, Point: gap.Point, Normal: gap.Normal, Distance: gap.Distance}
			}
		}
		if !target.Shape().IsMesh() {
			moved.pieces(target, 0, 0, direction, try)
			continue
		}
		// The box round a whole slanting cast would hold far more triangles than lie along it.
		size := start.Size().Length()
		from, to := crossing(physics.Ray{Origin: start.Center(), Direction: direction, Reach: reach}, target.bounds().Expand(size))
		for stretch := max(4*size, 8*target.Shape().Voxel(), (to-from)/maxStretches, from*1e-9); from <= min(to, reach); from += stretch {
			moved.pieces(target, from, min(from+stretch, reach), direction, try)
		}
	}
	return nearest
}

// pieces visits the convex pieces of a collider that may be near the probe on a stretch of a course.
// front is a triangle's normal, and zero for a solid.
func (p *probe) pieces(target *collider, from, to float64, direction geom.Vec3, visit func(measure func(physics.Pose) bridge.Gap, front geom.Vec3)) {
	placed := target.at(target.body.pose)
	if !target.Shape().IsMesh() {
		visit(func(pose physics.Pose) bridge.Gap { return p.shape.GapTo(pose, target.shape, placed) }, geom.Vec3{})
		return
	}
	boundsAt := func(gone float64) geom.AABB {
		return p.form.BoundsAt(compose(invert(placed), shifted(p.pose, direction.Scale(gone))))
	}
	target.Shape().Triangles(boundsAt(from).Union(boundsAt(to)).Expand(nearGap), func(corners [3]geom.Vec3) {
		for index, corner := range corners {
			corners[index] = apply(placed, corner)
		}
		front := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
		visit(func(pose physics.Pose) bridge.Gap { return p.shape.GapToTriangle(pose, corners) }, front)
	})
}

// around visits each piece of a collider that is within some metres of a probe, up to nearGap.
func (w *World) around(still *probe, within float64, accept func(*collider) bool, visit func(*collider, bridge.Gap)) {
	box := still.form.BoundsAt(still.pose).Expand(within)
	for _, target := range w.collidersOf(w.bullet.Near(box)) {
		if !target.bounds().Overlaps(box) || !accept(target) {
			continue
		}
		still.pieces(target, 0, 0, geom.Vec3{}, func(measure func(physics.Pose) bridge.Gap, front geom.Vec3) {
			if gap := measure(still.pose); gap.Distance <= within && gap.Normal.Dot(front) >= 0 {
				visit(target, gap)
			}
		})
	}
}

// Overlaps implements solver.World.
func (w *World) Overlaps(list []solver.Overlap, form physics.Shape, pose physics.Pose, accept solver.Filter) ([]solver.Overlap, error) {
	still, first := newProbe(form, pose), len(list)
	defer still.shape.Free()
	w.around(&still, 0, func(target *collider) bool { return accept(target) }, func(target *collider, gap bridge.Gap) {
		found := solver.Overlap{Collider: target, Point: gap.Point, Normal: gap.Normal, Depth: -gap.Distance}
		if last := len(list) - 1; last < first || list[last].Collider != found.Collider {
			list = append(list, found)
		} else if found.Depth > list[last].Depth {
			list[last] = found
		}
	})
	slices.SortStableFunc(list[first:], func(a, b solver.Overlap) int { return cmp.Compare(b.Depth, a.Depth) })
	return list, nil
}
