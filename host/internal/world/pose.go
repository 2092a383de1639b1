package world

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// What a change to a node's local pose does to its descendants' poses in the world.
const (
	belowPosition = table.ChangePosition
	belowRotation = table.ChangePosition | table.ChangeRotation
	belowScale    = table.ChangePosition | table.ChangeScale
)

// SetPosition puts a node somewhere in its parent's space. It is drawn there
// at once, and not sliding from where it was.
func (w *World) SetPosition(node Node, position geom.Vec3) {
	w.jump(node.Index, position)
	w.seatShown(node.Index)
}

func (w *World) jump(index uint32, position geom.Vec3) {
	w.keep(index)
	w.table.Local[index].Position = position
	w.table.Past[index].Position = position
	w.logMove(index, table.ChangePosition, belowPosition)
}

// SetAngles turns a node in its parent's space.
func (w *World) SetAngles(node Node, angles geom.Angles) {
	angles = angles.Canonical()
	rotation := angles.Quat()
	w.SetTurned(node, &angles, &rotation)
}

// SetTurned is SetAngles for angles that are canonical, and whose quaternion is known.
func (w *World) SetTurned(node Node, angles *geom.Angles, rotation *geom.Quat) {
	w.keep(node.Index)
	w.table.Angles[node.Index] = *angles
	w.table.Identity[node.Index].Flags |= table.FlagAngles
	w.table.Local[node.Index].Rotation = *rotation
	w.table.Past[node.Index].Rotation = *rotation
	w.logMove(node.Index, table.ChangeRotation, belowRotation)
}

// SetScale sets a node's scale along each of its own axes.
func (w *World) SetScale(node Node, scale geom.Vec3) {
	w.keep(node.Index)
	w.table.Local[node.Index].Scale = scale
	w.logMove(node.Index, table.ChangeScale, belowScale)
}

// SetVelocity sets a body's velocity in world space. Other nodes have none.
func (w *World) SetVelocity(node Node, velocity geom.Vec3) {
	if motion := w.editMotion(node, table.ChangeVelocity); motion != nil {
		motion.Velocity = velocity
	}
}

// SetAngularVelocity sets a body's spin in world space.
func (w *World) SetAngularVelocity(node Node, velocity geom.Vec3) {
	if motion := w.editMotion(node, table.ChangeAngularVelocity); motion != nil {
		motion.AngularVelocity = velocity
	}
}

// SetAsleep puts a body to sleep or wakes it.
func (w *World) SetAsleep(node Node, asleep bool) {
	if motion := w.editMotion(node, table.ChangeAsleep); motion != nil {
		motion.Flags &^= wire.BodyAsleep
		if asleep {
			motion.Flags |= wire.BodyAsleep
		}
	}
}

func (w *World) editMotion(node Node, change table.Change) *wire.Motion {
	if !w.has(node.Index, table.FlagBody) {
		return nil
	}
	w.keep(node.Index)
	w.log(node.Index, change)
	w.stir(node.Index)
	return &w.table.Motion[node.Index]
}

func (w *World) logMove(index uint32, own, below table.Change) {
	w.stir(index)
	if w.has(index, table.FlagWatched) {
		w.log(index, own)
	}
	if w.table.Identity[index].FirstChild != 0 {
		w.logBelow(index, below, false)
	}
}

// logBelow logs a change for each watched descendant. With spareSolved it skips
// the branches that the solver has placed for itself in this tick.
func (w *World) logBelow(index uint32, change table.Change, spareSolved bool) {
	if w.rows[index].watchedBelow == 0 {
		return
	}
	for child := w.table.Identity[index].FirstChild; child != 0; child = w.table.Identity[child].NextSibling {
		if spareSolved && w.rows[child].solvedTick == w.table.Tick {
			continue
		}
		if w.has(child, table.FlagWatched) {
			w.log(child, change)
		}
		w.logBelow(child, change, spareSolved)
	}
}
