package packet

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/checkpoint"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// SharedFlags are the flags of a node that players are told of.
const SharedFlags = table.FlagEnabled | table.FlagVisible | table.FlagPersistent

// MaxStances is how many nodes' poses go with one deed.
const MaxStances = 64

// maxCount bounds orders and ticks. It leaves room above it for the nodes that a player makes.
const maxCount = 1 << 40

// Update is what has happened to the server's world, apart from movement. A player's first has the whole of it.
type Update struct {
	Tick    uint64
	Gravity geom.Vec3
	// Scene holds the scene's name, state and mode, and Revision counts its replacements.
	Scene    [3]string
	Revision uint32
	Gone     []value.Node
	// Nodes are those that are new or have changed: parents first, and siblings in order.
	Nodes     []Node
	Variables []Variable
	// States replace those of plugins, and Deeds are done to the others.
	States []checkpoint.State
	Deeds  []Deed
}

// Node is what has changed about one node.
type Node struct {
	Node  value.Node
	Flags table.Flags
	// Place is nil unless the node is new or has been put under a parent.
	Place *Place
	// Record is nil unless it is new. A component whose Fields are nil is as it was.
	Record *table.Record
}

// Place is where a node hangs.
type Place struct {
	Parent value.Node
	Order  uint64
	// Placing counts the places that nodes in this row have had. It tells which of them a [Move] is from.
	Placing uint32
	// Local is exact, and Angles agree with it if they are not zero. Pose has the motion, the jumps and the frame.
	Local  geom.Transform
	Angles geom.Angles
	Pose   Pose
}

// Variable is the value of one variable. Nil removes it.
type Variable struct {
	protocol.Variable
	Value value.Value
}

// Deed is a call that has changed a plugin, or with no Function the end of a script.
type Deed struct {
	Slot string
	Call wire.Call
	// Stances are where the nodes that the plugin may measure from were at the time.
	Stances []world.Stance
}

const motionParts = PartVelocity | PartSpin | PartFlags

func (u *Update) write(e *wire.Encoder) {
	e.Begin(kindUpdate).Uint(u.Tick)
	wire.PutPlain(e, &u.Gravity)
	for _, text := range u.Scene {
		e.String(text)
	}
	e.Uint(uint64(u.Revision))
	writeList(e, u.Gone, func(node *value.Node, e *wire.Encoder) { writeNode(e, *node) })
	writeList(e, u.Nodes, (*Node).write)
	writeList(e, u.Variables, (*Variable).write)
	writeList(e, u.States, func(state *checkpoint.State, e *wire.Encoder) {
		e.String(state.Slot)
		e.String(state.Format)
		e.Records(state.Records)
	})
	writeList(e, u.Deeds, (*Deed).write)
}

func (u *Update) read(d *wire.Decoder) {
	u.Tick, u.Gravity = d.Uint(), readVector(d)
	require(d, u.Tick < maxCount)
	u.Scene, u.Revision = [3]string{d.String(), d.String(), d.String()}, d.Uint32()
	u.Gone = readList(d, 2, func(node *value.Node, d *wire.Decoder) { *node = readNode(d) })
	u.Nodes = readList(d, 5, (*Node).read)
	u.Variables = readList(d, 5, (*Variable).read)
	u.States = readList(d, 3, func(state *checkpoint.State, d *wire.Decoder) {
		state.Slot, state.Format, state.Records = d.String(), d.String(), d.Records()
	})
	u.Deeds = readList(d, 8, (*Deed).read)
}

func (n *Node) write(e *wire.Encoder) {
	writeNode(e, n.Node)
	e.Uint(uint64(n.Flags))
	if e.Bool(n.Place != nil); n.Place != nil {
		n.Place.write(e)
	}
	if e.Bool(n.Record != nil); n.Record != nil {
		n.Record.Encode(e)
	}
}

func (n *Node) read(d *wire.Decoder) {
	n.Node, n.Flags = readNode(d), table.Flags(d.Uint32())&SharedFlags
	require(d, !n.Node.IsZero())
	if d.Bool() {
		n.Place = &Place{}
		n.Place.read(d)
	}
	if d.Bool() {
		n.Record = &table.Record{
			Name: d.String(), Layer: d.String(),
			Tags:       readList(d, 1, func(tag *string, d *wire.Decoder) { *tag = d.String() }),
			Components: readList(d, 2, func(held *table.Component, d *wire.Decoder) { held.Name, held.Fields = d.String(), d.Value() }),
			Scripts:    readList(d, 2, func(held *table.Script, d *wire.Decoder) { held.Path, held.Params = d.String(), d.Value() }),
		}
	}
}

func (p *Place) write(e *wire.Encoder) {
	writeNode(e, p.Parent)
	e.Uint(p.Order)
	e.Uint(uint64(p.Placing))
	writeTransform(e, &p.Local)
	writeUnless(e, p.Angles, geom.Angles{})
	p.Pose.write(e, motionParts)
}

func (p *Place) read(d *wire.Decoder) {
	p.Parent, p.Order, p.Placing = readNode(d), d.Uint(), d.Uint32()
	p.Local, p.Angles = readTransform(d), readOr(d, geom.Angles{})
	require(d, p.Order > 0 && p.Order < maxCount && p.Angles.Sane())
	p.Pose.read(d, motionParts)
}

func (v *Variable) write(e *wire.Encoder) {
	e.Uint(uint64(v.Scope))
	writeNode(e, v.Node)
	e.String(v.Name)
	e.Value(v.Value)
}

func (v *Variable) read(d *wire.Decoder) {
	v.Scope, v.Node, v.Name, v.Value = protocol.Scope(d.Uint()), readNode(d), d.String(), d.Value()
}

func (k *Deed) write(e *wire.Encoder) {
	e.String(k.Slot)
	e.String(k.Call.Function)
	writeNode(e, k.Call.Caller)
	e.Values(k.Call.Arguments)
	e.Uint(uint64(k.Call.Script))
	e.Bool(k.Call.AfterPass)
	writeList(e, k.Stances, func(stance *world.Stance, e *wire.Encoder) {
		writeNode(e, stance.Node)
		writeTransform(e, &stance.Pose)
	})
}

func (k *Deed) read(d *wire.Decoder) {
	k.Slot = d.String()
	k.Call = wire.Call{Function: d.String(), Caller: readNode(d), Arguments: d.Values(), Script: wire.Script(d.Uint()), AfterPass: d.Bool()}
	k.Stances = readList(d, 5, func(stance *world.Stance, d *wire.Decoder) { stance.Node, stance.Pose = readNode(d), readTransform(d) })
	require(d, len(k.Stances) <= MaxStances)
}

func writeTransform(e *wire.Encoder, transform *geom.Transform) {
	plain := geom.Identity()
	writeUnless(e, transform.Position, plain.Position)
	writeUnless(e, transform.Rotation, plain.Rotation)
	writeUnless(e, transform.Scale, plain.Scale)
}

func readTransform(d *wire.Decoder) geom.Transform {
	plain := geom.Identity()
	transform := geom.Transform{Position: readOr(d, plain.Position), Rotation: readOr(d, plain.Rotation), Scale: readOr(d, plain.Scale)}
	require(d, transform.Sane() && isUnit(transform.Rotation))
	return transform
}

// writeUnless gives the usual value one byte.
func writeUnless[Plain comparable](e *wire.Encoder, item, usual Plain) {
	if e.Bool(item != usual); item != usual {
		wire.PutPlain(e, &item)
	}
}

func readOr[Plain comparable](d *wire.Decoder, item Plain) Plain {
	if d.Bool() {
		wire.GetPlain(d, &item)
	}
	return item
}
