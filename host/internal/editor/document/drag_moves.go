package document

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// operation is how one is spelled in records and in history.
type operation struct {
	name, label, unit string
}

func operations() [3]operation {
	return [...]operation{Translate: {"translate", "Move", "metres"}, Rotate: {"rotate", "Rotate", "radians"}, Scale: {"scale", "Scale", "factor"}}
}

func amountOfNone(done Operation) geom.Vec3 {
	if done == Scale {
		return geom.V(1, 1, 1)
	}
	return geom.Vec3{}
}

// spellAmount takes an offset, an angle in X, or factors. Of those, `factor` is the furthest from 1.
func spellAmount(done Operation, amount geom.Vec3) value.Value {
	// A record has to be written as JSON, whatever the pointer asked.
	number := func(name string, held float64) value.Entry {
		if !geom.Sane(held) {
			return value.Named(name, value.Value{})
		}
		return value.Named(name, value.Number(held))
	}
	axes := []value.Entry{number("x", amount.X), number("y", amount.Y), number("z", amount.Z)}
	switch done {
	case Rotate:
		return value.Table(number("radians", amount.X))
	case Scale:
		factor := amount.X
		for _, other := range [...]float64{amount.Y, amount.Z} {
			if math.Abs(other-1) > math.Abs(factor-1) {
				factor = other
			}
		}
		return value.Table(append([]value.Entry{number("factor", factor)}, axes...)...)
	}
	return value.Table(axes...)
}

func (g *Drag) report(done Operation, asked, applied geom.Vec3) {
	g.options.Operation = done
	record, spelled := g.edit.record, operations()[done]
	record.Name = spelled.name
	record.Gesture = &action.Gesture{Unit: spelled.unit, PointerAsked: spellAmount(done, asked), Applied: spellAmount(done, applied)}
	if g.snapping() {
		record.Snapping, record.SnapIncrement = true, g.options.Snap
	}
}

// SetSnap changes the increment for the moves that follow.
func (g *Drag) SetSnap(increment float64) {
	g.options.Snap = increment
}

func (g *Drag) snapping() bool {
	return g.options.Snap > 0 && geom.Sane(g.options.Snap)
}

func (g *Drag) snap(amount geom.Vec3) geom.Vec3 {
	if !g.snapping() {
		return amount
	}
	round := func(number float64) float64 { return math.Round(number/g.options.Snap) * g.options.Snap }
	return geom.V(round(amount.X), round(amount.Y), round(amount.Z))
}

func (g *Drag) movable() bool {
	return g.Active() && !g.edit.busy
}

// shifted returns the node's starting pose, moved by an offset in the world.
func (h *held) shifted(offset geom.Vec3) Pose {
	pose, inward := h.start, h.parent
	if inward.Position = (geom.Vec3{}); tidy(offset) != (geom.Vec3{}) {
		pose.Position = tidy(pose.Position.Add(inward.Unapply(offset)))
	}
	return pose
}

// Translate moves by an offset in the world. It snaps along the pivot's axes.
func (g *Drag) Translate(offset geom.Vec3) {
	if !g.movable() {
		return
	}
	applied := offset
	if axes := g.pivot.Rotation; g.snapping() {
		applied = tidy(axes.Rotate(g.snap(axes.Inverse().Rotate(offset))))
	}
	g.report(Translate, offset, applied)
	g.move(func(each *held) Pose { return each.shifted(applied) })
}

// Rotate turns about an axis in the world through the pivot.
func (g *Drag) Rotate(axis geom.Vec3, radians float64) {
	if !g.movable() {
		return
	}
	applied := g.snap(geom.V(radians, 0, 0))
	if axis == (geom.Vec3{}) {
		applied.X = 0
	}
	g.report(Rotate, geom.V(radians, 0, 0), applied)
	turn := geom.AxisAngle(axis.Normalized(), applied.X)
	g.move(func(each *held) Pose {
		if applied.X == 0 {
			return each.start
		}
		arm := each.placed.Position.Sub(g.pivot.Position)
		pose := each.shifted(turn.Rotate(arm).Sub(arm))
		pose.Angles = tidyAngles(each.parent.Rotation.Inverse().Mul(turn).Mul(each.placed.Rotation))
		return pose
	})
}

// Scale multiplies along the pivot's axes. Each node grows along those of its own that lie nearest to them.
func (g *Drag) Scale(factor geom.Vec3) {
	if !g.movable() {
		return
	}
	applied := factor
	if one := amountOfNone(Scale); g.snapping() {
		// A node that is snapped to nothing could never be scaled back.
		least := one.Scale(min(g.options.Snap, 1))
		applied = tidy(g.snap(factor.Sub(one)).Add(one).Max(least))
	}
	g.report(Scale, factor, applied)
	axes := g.pivot.Rotation
	g.move(func(each *held) Pose {
		arm := each.placed.Position.Sub(g.pivot.Position)
		pose := each.shifted(axes.Rotate(axes.Inverse().Rotate(arm).Mul(applied)).Sub(arm))
		turn := axes.Inverse().Mul(each.placed.Rotation)
		own := geom.V(nearest(applied, turn.Rotate(geom.V(1, 0, 0))), nearest(applied, turn.Rotate(geom.V(0, 1, 0))), nearest(applied, turn.Rotate(geom.V(0, 0, 1))))
		if own != amountOfNone(Scale) {
			pose.Scale = tidy(pose.Scale.Mul(own))
		}
		return pose
	})
}

// nearest returns the factor of the axis that a direction lies most along.
func nearest(factor, direction geom.Vec3) float64 {
	switch along := direction.Abs(); {
	case along.X >= along.Y && along.X >= along.Z:
		return factor.X
	case along.Y >= along.Z:
		return factor.Y
	}
	return factor.Z
}

// MoveTo is whichever of the three takes the starting pivot to a pose.
func (g *Drag) MoveTo(pivot geom.Transform) {
	switch g.options.Operation {
	case Translate:
		g.Translate(pivot.Position.Sub(g.pivot.Position))
	case Scale:
		g.Scale(pivot.Scale)
	case Rotate:
		turn := pivot.Rotation.Mul(g.pivot.Rotation.Inverse()).Normalized()
		axis := geom.V(turn.X, turn.Y, turn.Z).Scale(math.Copysign(1, turn.W))
		g.Rotate(axis, 2*math.Atan2(axis.Length(), math.Abs(turn.W)))
	}
}
