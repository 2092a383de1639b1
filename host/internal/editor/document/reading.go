package document

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/params"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Node returns a node as it was authored, or as it is now during play or while it is being dragged.
func (d *Document) Node(id string) (Node, bool) {
	authored := d.tree.byID[id]
	if d.playing == nil {
		if authored == nil {
			return Node{}, false
		}
		node := authored.describe(id, authored.parent.ID)
		if d.drag != nil && d.IsSelected(id) {
			node.Pose = livePose(d.World(), authored.handle)
		}
		return node, true
	}
	handle, found := d.Handle(id)
	if !found {
		return Node{}, false
	}
	read := live(d.World(), handle)
	if authored != nil {
		read.Prefab = authored.Prefab
	}
	return read.describe(id, d.IDOf(d.World().Parent(handle))), true
}

func (c *content) describe(id, parent string) Node {
	return Node{
		ID: id, Parent: parent, Name: c.Name, Pose: c.pose(), Tags: c.Tags, Layer: c.Layer, Enabled: c.Enabled,
		Components: c.Components, Scripts: c.Scripts, Prefab: c.Prefab,
	}
}

// Children returns the ids below a node, or for "" those at the top.
func (d *Document) Children(id string) (ids []string) {
	parent, found := d.Handle(id)
	if !found && id != "" {
		return nil
	}
	shared := d.World().Table()
	for row := shared.Identity[parent.Index].FirstChild; row != 0; row = shared.Identity[row].NextSibling {
		if child := d.IDOf(shared.Node(row)); child != "" {
			ids = append(ids, child)
		}
	}
	return ids
}

// Count returns the number of nodes in the scene, or during play in the world.
func (d *Document) Count() int {
	if d.playing != nil {
		return d.World().Count()
	}
	return len(d.tree.byID)
}

// Settings returns the scene's own.
func (d *Document) Settings() Settings {
	return *d.tree.root.settings
}

// Params returns a script's `defaults`, read from its source. It is cached, so a panel can ask each frame.
func (d *Document) Params(script string) ([]Param, error) {
	return d.params.Of(script)
}

// Preface returns a script's --@about and its buttons. It is cached too.
func (d *Document) Preface(script string) params.Preface {
	return d.params.Preface(script)
}

// Handle returns a node's place in the world, which changes with undo and with play.
func (d *Document) Handle(id string) (world.Node, bool) {
	var handle world.Node
	if d.playing != nil {
		handle = d.playing.handle(id)
	} else if n := d.tree.byID[id]; n != nil {
		handle = n.handle
	}
	if !d.World().Alive(handle) {
		return world.Node{}, false
	}
	return handle, true
}

// IDOf returns the id of a node of the world, or "". During play, spawned nodes have ids too.
func (d *Document) IDOf(handle world.Node) string {
	switch {
	case !d.Lists(handle):
		return ""
	case d.playing != nil:
		return d.playing.id(handle)
	}
	return d.tree.byRow[handle.Index].ID
}

// Lists reports whether a node of the world has an id.
func (d *Document) Lists(handle world.Node) bool {
	if !d.World().Alive(handle) {
		return false
	}
	rows := d.tree.byRow
	return d.playing != nil || int(handle.Index) < len(rows) && rows[handle.Index] != nil
}

// WorldPose returns where the engine has a node.
func (d *Document) WorldPose(id string) (geom.Transform, bool) {
	handle, found := d.Handle(id)
	return d.World().Table().World(handle.Index), found
}
