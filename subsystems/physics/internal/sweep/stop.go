package sweep

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
)

const (
	// restingGap, in metres, is the gap within which a solver is already holding two shapes apart.
	restingGap = 0.02
	// leastClearance, in metres, is how near to a surface a shape's middle can be kept.
	leastClearance = 1e-9
)

// Flight is a convex shape's passage by another shape, over one step.
type Flight struct {
	Encounter
	Mover, Target *shape.Shape
	// Foreseen says that the solver has had its chance at this contact, so that the
	// mover need be stopped only if it would sink deep.
	Foreseen bool
}

// Stop returns the time, before limit, at which the mover must be stopped if it is not
// to pass into the target. It is then a little way in, so that the two have a contact.
func (f *Flight) Stop(limit float64) (time float64, found bool) {
	pieces := float64(f.Pieces())
	for piece := 0.0; piece/pieces < limit; piece++ {
		begin, end := piece/pieces, min((piece+1)/pieces, limit)
		if f.Target.Kind == shape.Mesh {
			time, found = f.stopAtMesh(begin, end)
		} else {
			fixed := f.Target.Convex()
			time, found = f.stopAt(&fixed, begin, end)
		}
		if found {
			return time, true
		}
	}
	return limit, false
}

func (f *Flight) stopAtMesh(begin, end float64) (time float64, found bool) {
	from, middle, to := f.At(begin), f.At((begin+end)/2), f.At(end)
	travel, span := to.Position.Sub(from.Position), end-begin
	turn := (f.First.Turn.Length() + f.Second.Turn.Length()) * span
	stray := 2*middle.Position.Distance(from.Position.Lerp(to.Position, 0.5)) + turn*f.Mover.OuterRadius()
	whole, center := f.Mover.Convex(), from.Apply(f.Mover.Center())
	f.Target.SweepTriangles(f.Mover.Bounds(&from).Expand(stray), travel, 1, func(triangle shape.Triangle) float64 {
		height := func(pose *linear.Pose) float64 {
			return whole.PlacedSupport(pose, triangle.Normal.Neg()).Sub(triangle.Corners[0]).Dot(triangle.Normal) - whole.Radius
		}
		if center.Sub(triangle.Corners[0]).Dot(triangle.Normal) >= 0 && min(height(&from), height(&to)) < -Skin(f.Mover)/2 {
			fixed := triangle.Convex()
			if when, struck := f.stopAt(&fixed, begin, end); struck {
				time, found, end = when, true, when
			}
		}
		if turn > 0 || !found {
			return 1
		}
		return (time - begin) / span
	})
	return time, found
}

// stopAt sweeps the largest core of the mover that starts clear of a solid. So a body that
// already touches can slide and roll freely, and still never gets its middle through.
func (f *Flight) stopAt(fixed *shape.Convex, begin, end float64) (time float64, found bool) {
	start, inner, skin := f.At(0), f.Mover.InnerRadius(), Skin(f.Mover)
	core := f.Mover.Convex()
	if !f.Foreseen && shape.Distance(&core, &start, fixed).Distance > restingGap {
		core = f.Mover.Shrunk(skin)
		return f.impact(&core, fixed, begin, end, skin/4)
	}
	if core = f.Mover.Shrunk(inner / 2); shape.Distance(&core, &start, fixed).Distance > skin/4 {
		return f.impact(&core, fixed, begin, end, skin/4)
	}
	core = f.Mover.Heart(0)
	clearance := min(shape.Distance(&core, &start, fixed).Distance, inner/2)
	if clearance < leastClearance {
		return 0, false
	}
	core.Radius = clearance * 3 / 4
	return f.impact(&core, fixed, begin, end, clearance/16)
}

// Bounds returns a box that holds a shape at every time, once moved by its share of
// Shift from where the motion begins.
func (m *Motion) Bounds(form *shape.Shape) geom.AABB {
	start := m.At(0)
	reach := m.End.Position.Distance(m.Pivot) + form.OuterRadius()
	return form.Bounds(&start).Expand(min(m.Turn.Length(), 2) * reach)
}
