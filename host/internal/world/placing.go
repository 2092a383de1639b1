package world

import (
	"cmp"
	"errors"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

const poseOutOfRange = "its pose in its parent's space would be out of range"

// SetWorldPosition is SetPosition in world space.
func (w *World) SetWorldPosition(node Node, position geom.Vec3) error {
	parent := w.Parent(node).Index
	local := w.table.World(parent).Unapply(position.Add(w.table.Lag(w.table.Carrier(parent))))
	if !local.Sane() {
		return errors.New(poseOutOfRange)
	}
	w.SetPosition(node, local)
	return nil
}

// SetWorldRotation turns a node in world space.
func (w *World) SetWorldRotation(node Node, rotation geom.Quat) {
	w.setRotation(node, w.table.World(w.Parent(node).Index).Rotation.Inverse().Mul(rotation))
}

// setRotation does not go by way of angles, which lose precision near the poles.
func (w *World) setRotation(node Node, rotation geom.Quat) {
	rotation = rotation.Normalized()
	w.keep(node.Index)
	w.table.Local[node.Index].Rotation = rotation
	w.table.Past[node.Index].Rotation = rotation
	w.setFlag(node.Index, table.FlagAngles, false)
	w.logMove(node.Index, table.ChangeRotation, belowRotation)
}

// SetParentInPlace is SetParent for a node that is to keep its pose in the world.
func (w *World) SetParentInPlace(node, parent Node) error {
	if w.Parent(node) == parent {
		return nil
	}
	local := w.table.World(parent.Index).Relative(w.table.World(node.Index))
	if !local.Sane() {
		return errors.New(poseOutOfRange)
	}
	lag := w.table.Lag(w.table.Carrier(node.Index)).Sub(w.table.Lag(w.table.Carrier(parent.Index)))
	if err := w.SetParent(node, parent); err != nil {
		return err
	}
	w.SetPosition(node, local.Position.Sub(w.table.Inward(parent.Index, lag)))
	w.setRotation(node, local.Rotation)
	w.SetScale(node, local.Scale)
	return nil
}

// SetComponent gives a node a component with exactly these fields, which have been checked.
func (w *World) SetComponent(node Node, name string, fields value.Value) error {
	record := *w.Record(node)
	record.Components = slices.Clone(record.Components)
	place, found := slices.BinarySearchFunc(record.Components, name, func(held table.Component, name string) int {
		return cmp.Compare(held.Name, name)
	})
	if !found {
		record.Components = slices.Insert(record.Components, place, table.Component{Name: name})
	}
	record.Components[place].Fields = fields
	return w.SetRecord(node, record)
}
