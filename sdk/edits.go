package sdk

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// Callback is a Lua function that a script has passed as an argument. A plugin
// may keep it for as long as it likes: once its script has ended or been
// reloaded, firing it does nothing. Nor does firing the zero Callback.
type Callback = wire.Callback

// Edits gathers changes to the world, for the host to check and apply in order:
// a call's when the script's pass has ended, and a phase's after the rest of
// what it proposes. Watchers hear of them as they do of a script's writes.
//
// A node that is gone raises an error in a call, and in a phase loses the plugin, as
// does a number that is not finite. An
// edit that cannot be carried out, such as one that would put a node under
// itself, is logged, and it and those after it are dropped.
//
// The zero value is empty and ready.
type Edits struct {
	list []wire.Edit
	made int
}

// nameLostNode reports whether an edit is for a node that is gone, as a script's argument may be.
func (e *Edits) nameLostNode(world *World) bool {
	lost := func(node Node) bool { return node.Generation != 0 && !world.Alive(node) }
	return slices.ContainsFunc(e.list, func(edit wire.Edit) bool { return lost(edit.Node) || lost(edit.Parent) })
}

// Create makes an empty node under a parent, which may be zero. The result
// stands for that node in later edits of this call or phase, and among the
// arguments of their callbacks. It means nothing anywhere else.
func (e *Edits) Create(name string, parent Node) Node {
	return e.promise(wire.Edit{Kind: wire.EditCreate, Name: name, Parent: parent})
}

// Spawn is Create for a prefab, named as Lua's spawn names it.
func (e *Edits) Spawn(prefab string, parent Node) Node {
	return e.promise(wire.Edit{Kind: wire.EditSpawn, Name: prefab, Parent: parent})
}

func (e *Edits) promise(edit wire.Edit) Node {
	e.list = append(e.list, edit)
	e.made++
	return wire.Promised(e.made - 1)
}

// SetParent puts a node under a parent, or at the top if that is zero. It stays where it is in the world.
func (e *Edits) SetParent(node, parent Node) {
	e.list = append(e.list, wire.Edit{Kind: wire.EditSetParent, Node: node, Parent: parent})
}

// SetComponent writes a table of fields to a node's component, and keeps its
// other fields. A node that lacks the component gains it.
func (e *Edits) SetComponent(node Node, component string, fields value.Value) {
	e.list = append(e.list, wire.Edit{Kind: wire.EditSetComponent, Node: node, Name: component, Data: fields})
}

// SetPosition puts a node somewhere in world space at once.
func (e *Edits) SetPosition(node Node, position geom.Vec3) {
	e.list = append(e.list, wire.Edit{Kind: wire.EditSetPosition, Node: node, Vector: position})
}

// SetRotation turns a node in world space at once.
func (e *Edits) SetRotation(node Node, rotation geom.Quat) {
	e.list = append(e.list, wire.Edit{Kind: wire.EditSetRotation, Node: node, Rotation: rotation})
}

// SetVelocity sets the velocity of a node that has a body. Other nodes take no notice.
func (e *Edits) SetVelocity(node Node, velocity geom.Vec3) {
	e.list = append(e.list, wire.Edit{Kind: wire.EditSetVelocity, Node: node, Vector: velocity})
}

// SetAngularVelocity sets a body's spin about the world's axes.
func (e *Edits) SetAngularVelocity(node Node, spin geom.Vec3) {
	e.list = append(e.list, wire.Edit{Kind: wire.EditSetAngularVelocity, Node: node, Vector: spin})
}

// Fire runs a callback for the last time, once all the edits have been applied,
// under the budget of the script that gave it.
func (e *Edits) Fire(callback Callback, arguments ...value.Value) {
	e.signal(wire.EditFire, callback, arguments)
}

// Notify is Fire for a callback that is to run again later.
func (e *Edits) Notify(callback Callback, arguments ...value.Value) {
	e.signal(wire.EditNotify, callback, arguments)
}

// Drop lets go of a callback without running it. One that is neither fired nor
// dropped counts as its script's memory until the script ends.
func (e *Edits) Drop(callback Callback) {
	e.signal(wire.EditDrop, callback, nil)
}

func (e *Edits) signal(kind wire.EditKind, callback Callback, arguments []value.Value) {
	if callback != (Callback{}) {
		e.list = append(e.list, wire.Edit{Kind: kind, Callback: callback, Data: value.List(arguments...)})
	}
}
