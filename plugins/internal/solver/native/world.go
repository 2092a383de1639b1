// Package native presents the physics library as a solver. Each wrapper of a
// pointer is itself one word, so it fits in an interface without allocating.
package native

import (
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// Open returns an empty world.
func Open(options physics.Options) (solver.World, error) {
	made, err := physics.NewWorld(options)
	return &world{World: made}, err
}

type world struct {
	*physics.World
	built, moved []solver.Body
	meetings     []solver.Meeting
	overlaps     []physics.Overlap
}

var (
	_ solver.Framed = (*world)(nil)
	_ solver.Timed  = (*world)(nil)
)

func (w *world) Frame() solver.Frame {
	return frame{w.World.Frame()}
}

func (w *world) AddFrame(apart bool) solver.AddedFrame {
	return addedFrame{frame{w.World.AddFrame(apart)}}
}

func (w *world) Join(held, base solver.Body, definition physics.JointDefinition) (solver.Joint, error) {
	made, err := w.World.Join(unwrap(held), unwrap(base), definition)
	if err != nil {
		return nil, err
	}
	return joint{made}, nil
}

func (w *world) Jointed(member solver.Body) bool {
	return unwrap(member).Jointed()
}

func (w *world) Machine(member solver.Body) (members []solver.Body, pinned bool) {
	machine := unwrap(member).Machine()
	return wrapAll(nil, machine.Bodies), slices.ContainsFunc(machine.Joints, func(joined *physics.Joint) bool {
		held, base := joined.Bodies()
		return base == nil || base.Mode() != physics.Dynamic || held.Mode() != physics.Dynamic
	})
}

func (w *world) Lead() float64 {
	return physics.Lead
}

func (w *world) Step(seconds float64) error {
	err := w.World.Step(seconds)
	w.moved = wrapAll(w.moved, w.World.Moved())
	return err
}

func (w *world) Built() []solver.Body {
	w.built = wrapAll(w.built, w.World.Built())
	return w.built
}

func (w *world) Moved() []solver.Body {
	return w.moved
}

func (w *world) Meetings() []solver.Meeting {
	w.meetings = w.meetings[:0]
	for _, met := range w.World.Meetings() {
		w.meetings = append(w.meetings, solver.Meeting{ID: met.ID, Ended: met.Ended, Old: met.Old, Speed: met.Speed, Touch: wrapTouch(&met.Touch)})
	}
	return w.meetings
}

func (w *world) Costs(charge func(solver.Body, time.Duration)) {
	for _, timed := range w.Timed() {
		if !timed.Removed() {
			charge(body{timed}, timed.Cost())
		}
	}
}

func (w *world) Raycast(ray physics.Ray, posed []solver.Posed, accept solver.Filter) (solver.Hit, error) {
	var supposed []physics.Posed
	for _, each := range posed {
		supposed = append(supposed, physics.Posed{Body: unwrap(each.Body), Pose: each.Pose})
	}
	return wrapHit(w.RaycastPosed(ray, supposed, filter(accept)))
}

func (w *world) Sweep(cast physics.Cast, accept solver.Filter) (solver.Hit, error) {
	return wrapHit(w.World.Sweep(cast, filter(accept)))
}

func (w *world) Overlaps(list []solver.Overlap, form physics.Shape, pose physics.Pose, accept solver.Filter) (_ []solver.Overlap, err error) {
	w.overlaps, err = w.World.Overlaps(w.overlaps[:0], form, pose, filter(accept))
	for _, found := range w.overlaps {
		list = append(list, solver.Overlap{Collider: collider{found.Collider}, Point: found.Point, Normal: found.Normal, Depth: found.Depth})
	}
	return list, err
}

func (w *world) DynamicNear(box geom.AABB, visit func(solver.Body)) {
	w.World.DynamicNear(box, func(near *physics.Body) { visit(body{near}) })
}

func (w *world) StaticNear(box geom.AABB, visit func(solver.Collider)) {
	w.World.StaticNear(box, func(near *physics.Collider) { visit(collider{near}) })
}

func filter(accept solver.Filter) physics.Filter {
	return func(met *physics.Collider) bool { return accept(collider{met}) }
}

func wrapHit(hit physics.Hit, err error) (solver.Hit, error) {
	if hit.Collider == nil {
		return solver.Hit{}, err
	}
	return solver.Hit{Collider: collider{hit.Collider}, Point: hit.Point, Normal: hit.Normal, Distance: hit.Distance}, err
}
