package wire

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Script names one run of one script on one node. A reload begins another run.
// It is never reused in a game, and zero names none.
type Script uint64

// Callback is a Lua function that a script has passed to a plugin. The zero Callback names none.
type Callback struct {
	Script Script
	Ticket uint64
}

// EditKind says what an [Edit] does.
type EditKind uint8

// The edits. Poses and velocities are in world space.
const (
	// EditCreate makes an empty node called Name under Parent, and EditSpawn the
	// prefab Name. Later edits of the same list know it as a [Promised] node.
	EditCreate EditKind = iota + 1
	EditSpawn
	// EditSetParent puts Node under Parent, or at the top, and keeps its pose in the world.
	EditSetParent
	// EditSetComponent writes the table in Data over Node's component Name, which it adds if need be.
	EditSetComponent
	// These give Node the Vector or the Rotation.
	EditSetPosition
	EditSetRotation
	EditSetVelocity
	EditSetAngularVelocity
	// EditNotify runs Callback with the list in Data. EditDrop lets go of it, and EditFire does both.
	EditNotify
	EditDrop
	EditFire
)

// Edit is one change that a plugin proposes. The fields that its kind does not use are zero.
type Edit struct {
	Kind         EditKind
	Node, Parent value.Node
	Name         string
	Vector       geom.Vec3
	Rotation     geom.Quat
	Callback     Callback
	Data         value.Value
}

// Promised returns the stand-in for the node that a list of edits makes at a
// place among its new nodes, from 0. No real node has generation 0.
func Promised(place int) value.Node {
	return value.Node{Index: uint32(place) + 1}
}

// PromisedPlace undoes [Promised].
func PromisedPlace(node value.Node) (place int, promised bool) {
	return int(node.Index) - 1, node.Generation == 0 && node.Index != 0
}

// leastEditBytes is what the fixed parts of an edit take.
const leastEditBytes = 88

// Edits writes a count and that many edits.
func (e *Encoder) Edits(edits []Edit) {
	e.Uint(uint64(len(edits)))
	for index := range edits {
		edit := &edits[index]
		e.Uint(uint64(edit.Kind))
		PutPlain(e, &edit.Node)
		PutPlain(e, &edit.Parent)
		e.String(edit.Name)
		PutPlain(e, &edit.Vector)
		PutPlain(e, &edit.Rotation)
		PutPlain(e, &edit.Callback)
		e.Value(edit.Data)
	}
}

// Edits reads what [Encoder.Edits] wrote. Their data shares one allowance of [MaxValues].
func (d *Decoder) Edits() []Edit {
	count := d.Count(leastEditBytes)
	if count == 0 {
		return nil
	}
	edits := make([]Edit, count)
	reader := valueReader{d, MaxValues}
	for index := range edits {
		edit := &edits[index]
		kind := d.Uint()
		if kind < uint64(EditCreate) || kind > uint64(EditFire) {
			d.Fail()
			return nil
		}
		edit.Kind = EditKind(kind)
		GetPlain(d, &edit.Node)
		GetPlain(d, &edit.Parent)
		edit.Name = d.String()
		GetPlain(d, &edit.Vector)
		GetPlain(d, &edit.Rotation)
		GetPlain(d, &edit.Callback)
		edit.Data = reader.value(value.MaxDepth)
	}
	return edits
}
