package packet

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// SharedFlags are the flags of a node that players are told of.
const SharedFlags = table.FlagEnabled | table.FlagVisible | table.FlagPersistent

// maxOrder leaves room above it for the nodes that a player makes.
const maxOrder = 1 << 40

// Update is what has happened to the tree of nodes in one of the server's frames.
type Update struct {
	Tick    uint64
	Gravity geom.Vec3
	// Scene holds the scene's name, state and mode, and Revision counts its replacements.
	Scene    [3]string
	Revision uint32
	Gone     []value.Node
	// Nodes are those that are new or have changed, parents first.
	Nodes []Node
}

// Node is all that a player knows of one node.
type Node struct {
	Node, Parent value.Node
	Order        uint64
	Flags        table.Flags
	Pose         Pose
	Record       table.Record
}

func (u *Update) write(e *wire.Encoder) {
	e.Begin(kindUpdate).Uint(u.Tick)
	wire.PutPlain(e, &u.Gravity)
	for _, text := range u.Scene {
		e.String(text)
	}
	e.Uint(uint64(u.Revision))
	writeList(e, u.Gone, func(node *value.Node, e *wire.Encoder) { writeNode(e, *node) })
	writeList(e, u.Nodes, (*Node).write)
}

func (u *Update) read(d *wire.Decoder) {
	u.Tick, u.Gravity = d.Uint(), readVector(d)
	u.Scene, u.Revision = [3]string{d.String(), d.String(), d.String()}, d.Uint32()
	u.Gone = readList(d, 2, func(node *value.Node, d *wire.Decoder) { *node = readNode(d) })
	u.Nodes = readList(d, 48, (*Node).read)
}

func (n *Node) write(e *wire.Encoder) {
	writeNode(e, n.Node)
	writeNode(e, n.Parent)
	e.Uint(n.Order)
	e.Uint(uint64(n.Flags))
	n.Pose.write(e, AllParts)
	n.Record.Encode(e)
}

func (n *Node) read(d *wire.Decoder) {
	n.Node, n.Parent, n.Order, n.Flags = readNode(d), readNode(d), d.Uint(), table.Flags(d.Uint32())&SharedFlags
	require(d, !n.Node.IsZero() && n.Order > 0 && n.Order < maxOrder)
	n.Pose.read(d, AllParts)
	n.Record = table.Record{
		Name: d.String(), Layer: d.String(),
		Tags:       readList(d, 1, func(tag *string, d *wire.Decoder) { *tag = d.String() }),
		Components: readList(d, 2, func(held *table.Component, d *wire.Decoder) { held.Name, held.Fields = d.String(), d.Value() }),
		Scripts:    readList(d, 2, func(held *table.Script, d *wire.Decoder) { held.Path, held.Params = d.String(), d.Value() }),
	}
}
