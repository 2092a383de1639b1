package player

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Setup is what a Player works in.
type Setup struct {
	World *world.World
	// Sweep returns how far a ball gets along a direction before it meets a solid body that is not of the ignored node.
	Sweep func(from, direction geom.Vec3, radius, reach float64, ignored world.Node) float64
	Warn  func(message string)
}

// Player follows the PlayerControls and the CameraRigs of one world.
type Player struct {
	Setup
	// Primary is set on a player's side of a room. It returns the object that rigs follow there, or zero.
	Primary func() world.Node

	cursor                    table.Cursor
	controlsFields, rigFields []decl.Field
	// authors holds the enabled nodes that have a PlayerControls.
	authors  map[world.Node]bool
	controls controls
	pointer  pointer
	bus      protocol.Bus
	rigs     map[world.Node]*rig
	// ordered holds the rigs in scene order.
	ordered []*rig
}

// New returns a player who has touched nothing.
func New(setup Setup) *Player {
	made := &Player{
		Setup: setup, controlsFields: ControlsComponent().Fields, rigFields: RigComponent().Fields,
		authors: map[world.Node]bool{}, rigs: map[world.Node]*rig{},
	}
	made.choose()
	return made
}

// Controls returns the node whose PlayerControls counts, or zero.
func (p *Player) Controls() world.Node {
	p.catchUp()
	return p.controls.node
}

// catchUp costs as much as has changed since it was last called.
func (p *Player) catchUp() {
	shared := p.World.Table()
	entries, complete := p.cursor.Read(shared, table.ChangeStructure)
	if complete && len(entries) == 0 {
		return
	}
	if !complete {
		for node := range p.World.Subtree(world.Node{}) {
			p.note(node)
		}
	}
	for _, entry := range entries {
		if node := shared.Node(entry.Row); !node.IsZero() && entry.Row != 0 {
			p.note(node)
		}
	}
	if len(p.authors) > 0 || len(p.ordered) > 0 || len(p.rigs) > 0 {
		p.choose()
	}
}

func (p *Player) note(node world.Node) {
	record := p.World.Record(node)
	if _, found := record.Component(protocol.ControlsComponent); found {
		p.authors[node] = true
	}
	if fields, found := record.Component(rigName); found {
		if p.rigs[node] == nil {
			p.rigs[node] = &rig{node: node}
		}
		p.rigs[node].read(decl.Read(p.rigFields, fields))
	}
	for _, follower := range p.ordered {
		follower.searched = follower.searched && follower.targetName != record.Name
	}
}

func (p *Player) active(node world.Node) bool {
	return p.World.Alive(node) && p.World.Table().Identity[node.Index].Flags&table.FlagActive != 0
}

// choose drops what has been destroyed, and reads the controls that count.
func (p *Player) choose() {
	identities := &p.World.Table().Identity
	inSceneOrder := func(a, b world.Node) int { return cmp.Compare(identities[a.Index].Order, identities[b.Index].Order) }
	maps.DeleteFunc(p.rigs, func(node world.Node, _ *rig) bool { return !p.World.Alive(node) })
	p.ordered = slices.SortedFunc(maps.Values(p.rigs), func(a, b *rig) int { return inSceneOrder(a.node, b.node) })
	maps.DeleteFunc(p.authors, func(node world.Node, _ bool) bool { return !p.active(node) })
	p.controls = controls{scaleX: 1, scaleY: 1}
	if len(p.authors) > 0 {
		first := slices.MinFunc(slices.Collect(maps.Keys(p.authors)), inSceneOrder)
		fields, _ := p.World.Record(first).Component(protocol.ControlsComponent)
		p.controls = readControls(first, decl.Read(p.controlsFields, fields))
	}
}
