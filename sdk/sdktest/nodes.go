package sdktest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Blueprint is a node to make, as a scene would give it.
type Blueprint struct {
	Name   string
	Parent sdk.Node
	// The pose is in the parent's space. A zero Rotation is none, and a zero Scale is 1.
	Position   geom.Vec3
	Rotation   geom.Quat
	Scale      geom.Vec3
	Layer      string
	Tags       []string
	Components Components
	// Listens asks for the node's contacts, as a script with a contact hook would.
	Listens bool
}

// Create adds a node. Its components are checked against their declarations.
func (g *Game) Create(blueprint Blueprint) sdk.Node {
	g.t.Helper()
	if !blueprint.Parent.IsZero() {
		g.row(blueprint.Parent)
	}
	node, err := g.create(&blueprint)
	g.must(err)
	return node
}

func (g *Game) create(blueprint *Blueprint) (sdk.Node, error) {
	record := table.Record{Name: blueprint.Name, Layer: blueprint.Layer, Tags: blueprint.Tags}
	for _, name := range slices.Sorted(maps.Keys(blueprint.Components)) {
		if err := g.write(&record, name, Value(blueprint.Components[name])); err != nil {
			return sdk.Node{}, err
		}
	}
	local := geom.Transform{Position: blueprint.Position, Rotation: cmp.Or(blueprint.Rotation, geom.NoRotation()), Scale: cmp.Or(blueprint.Scale, geom.V(1, 1, 1))}
	node, err := g.world.create(blueprint.Parent.Index, local, &record)
	g.world.setFlag(node.Index, table.FlagListens, blueprint.Listens)
	return node, err
}

// write puts fields over those of a record's component, which it adds if need be.
func (g *Game) write(record *table.Record, name string, fields value.Value) error {
	declared := g.component(name)
	if declared == nil {
		return fmt.Errorf("nothing declares a component %q; add it to Setup.Components", name)
	}
	place, found := slices.BinarySearchFunc(record.Components, name, func(held table.Component, name string) int { return cmp.Compare(held.Name, name) })
	if !found {
		record.Components = slices.Insert(record.Components, place, table.Component{Name: name})
	}
	merged := record.Components[place].Fields
	for key, given := range fields.Entries() {
		merged = merged.With(key.Text(), given)
	}
	checked, err := decl.Check(declared.Fields, merged)
	if err != nil {
		return fmt.Errorf("the %s of %q: %w", name, record.Name, err)
	}
	record.Components[place].Fields = checked.Given()
	return nil
}

func (g *Game) row(node sdk.Node) uint32 {
	g.t.Helper()
	if !g.world.Alive(node) {
		g.t.Fatalf("the node %v does not exist", node)
	}
	return node.Index
}

// Destroy removes a node and its descendants.
func (g *Game) Destroy(node sdk.Node) {
	g.t.Helper()
	g.world.destroy(g.row(node))
}

// SetEnabled switches a node and its descendants on or off.
func (g *Game) SetEnabled(node sdk.Node, enabled bool) {
	g.t.Helper()
	g.world.setFlag(g.row(node), table.FlagEnabled, enabled)
	g.world.refreshActive(node.Index)
}

// SetGravity sets the scene's gravity.
func (g *Game) SetGravity(gravity geom.Vec3) {
	g.world.Gravity = gravity
	g.world.revision++
}

// SetCamera makes a node the active camera.
func (g *Game) SetCamera(node sdk.Node) {
	g.world.Camera = node
}

// SetComponent writes fields to a node's component, and keeps its others.
func (g *Game) SetComponent(node sdk.Node, component string, fields Fields) {
	g.t.Helper()
	g.edit(wire.Edit{Kind: wire.EditSetComponent, Node: node, Name: component, Data: Value(fields)})
}

// SetParent puts a node under another, or at the top. It stays where it is in the world.
func (g *Game) SetParent(node, parent sdk.Node) {
	g.t.Helper()
	g.edit(wire.Edit{Kind: wire.EditSetParent, Node: node, Parent: parent})
}

// SetPosition puts a node somewhere in world space.
func (g *Game) SetPosition(node sdk.Node, position geom.Vec3) {
	g.t.Helper()
	g.edit(wire.Edit{Kind: wire.EditSetPosition, Node: node, Vector: position})
}

// SetRotation turns a node in world space.
func (g *Game) SetRotation(node sdk.Node, rotation geom.Quat) {
	g.t.Helper()
	g.edit(wire.Edit{Kind: wire.EditSetRotation, Node: node, Rotation: rotation})
}

// SetVelocity sets the velocity of a node with a RigidBody.
func (g *Game) SetVelocity(node sdk.Node, velocity geom.Vec3) {
	g.t.Helper()
	g.edit(wire.Edit{Kind: wire.EditSetVelocity, Node: node, Vector: velocity})
}

// SetAngularVelocity sets the spin of a node with a RigidBody.
func (g *Game) SetAngularVelocity(node sdk.Node, spin geom.Vec3) {
	g.t.Helper()
	g.edit(wire.Edit{Kind: wire.EditSetAngularVelocity, Node: node, Vector: spin})
}

func (g *Game) edit(edit wire.Edit) {
	g.t.Helper()
	g.must(g.applyEdits([]wire.Edit{edit}))
}

// Nodes returns every node, in the order that they were made.
func (g *Game) Nodes() []sdk.Node {
	var nodes []sdk.Node
	for row := uint32(1); row < g.world.Used; row++ {
		if node := g.world.Node(row); !node.IsZero() {
			nodes = append(nodes, node)
		}
	}
	slices.SortFunc(nodes, func(a, b sdk.Node) int {
		return cmp.Compare(g.world.Identity[a.Index].Order, g.world.Identity[b.Index].Order)
	})
	return nodes
}

// Name returns a node's name.
func (g *Game) Name(node sdk.Node) string {
	g.t.Helper()
	return g.world.Record(g.row(node)).Name
}

// Parent returns a node's parent, or the zero Node.
func (g *Game) Parent(node sdk.Node) sdk.Node {
	g.t.Helper()
	return g.world.Node(g.world.Identity[g.row(node)].Parent)
}

// Transform returns a node's pose in world space.
func (g *Game) Transform(node sdk.Node) geom.Transform {
	g.t.Helper()
	return g.world.World(g.row(node))
}

// Motion returns the state of a node's body.
func (g *Game) Motion(node sdk.Node) sdk.Motion {
	g.t.Helper()
	return g.world.Motion[g.row(node)]
}

// Component returns the fields of a component that a node must have.
func (g *Game) Component(node sdk.Node, name string) decl.Values {
	g.t.Helper()
	record := g.world.Record(g.row(node))
	fields, found := record.Component(name)
	if !found {
		g.t.Fatalf("the node %q has no %s", record.Name, name)
	}
	return decl.Read(g.component(name).Fields, fields)
}
