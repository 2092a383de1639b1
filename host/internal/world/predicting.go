package world

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Rewind gives a node the pose, in its parent's space, and the motion that an earlier tick left it with.
func (w *World) Rewind(node Node, position geom.Vec3, rotation geom.Quat, motion *wire.Motion) {
	w.jump(node.Index, position)
	if w.table.Local[node.Index].Rotation != rotation {
		w.SetAngles(node, rotation.Angles())
	}
	if now := w.editMotion(node, table.ChangeVelocity|table.ChangeAngularVelocity); now != nil {
		*now = *motion
	}
}

// SetPast has a node drawn moving, over the present tick, from a pose in its parent's space.
func (w *World) SetPast(node Node, position geom.Vec3, rotation geom.Quat) {
	w.table.Past[node.Index] = table.Past{Position: position, Rotation: rotation, Tick: w.table.Tick}
}

// Displacement is a node that is being shown away from where it is.
type Displacement struct {
	node        Node
	actual, put table.Past
	past        table.Past
}

// Displace shows a node shifted and turned in its parent's space. No plugin is told, so [World.Replace] must come before the next tick.
func (w *World) Displace(node Node, shift geom.Vec3, turn geom.Quat) Displacement {
	local, past := &w.table.Local[node.Index], &w.table.Past[node.Index]
	made := Displacement{node: node, actual: table.Past{Position: local.Position, Rotation: local.Rotation}, past: *past}
	local.Position, local.Rotation = local.Position.Add(shift), turn.Mul(local.Rotation)
	past.Position, past.Rotation = past.Position.Add(shift), turn.Mul(past.Rotation)
	made.put = table.Past{Position: local.Position, Rotation: local.Rotation}
	return made
}

// Replace undoes a displacement, unless the node has been moved since. The zero Displacement is of no node.
func (w *World) Replace(made Displacement) {
	if made.node.IsZero() || !w.Alive(made.node) {
		return
	}
	local, past := &w.table.Local[made.node.Index], &w.table.Past[made.node.Index]
	if local.Position == made.put.Position {
		local.Position, past.Position = made.actual.Position, made.past.Position
	}
	if local.Rotation == made.put.Rotation {
		local.Rotation, past.Rotation = made.actual.Rotation, made.past.Rotation
	}
}
