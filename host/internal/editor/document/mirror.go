package document

import (
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// put moves a node to a place, in the tree and in the world. After an error nothing has changed.
func (t *tree) put(n *node, to place) error {
	switch {
	case n == t.root:
		n.content = to.content
		t.world.SetGravity(n.settings.Gravity)
	case n.parent == nil:
		return t.enter(n, to)
	case to.parent == nil:
		t.leave(n)
	default:
		// No edit changes both a node's parent and its record, so only one of these can fail.
		if err := t.move(n, to); err != nil {
			return err
		}
		return t.change(n, to.content)
	}
	return nil
}

func (t *tree) enter(n *node, to place) error {
	n.content = to.content
	n.link(to.parent, to.next)
	for each := range n.subtree() {
		if err := t.show(each); err != nil {
			t.leave(n)
			return err
		}
	}
	t.order(n)
	return nil
}

func (t *tree) show(n *node) (err error) {
	if len(t.byID) == scene.MaxNodes {
		return fmt.Errorf("a scene holds at most %d nodes", scene.MaxNodes)
	}
	n.handle, err = t.world.Create(&world.Blueprint{
		Parent: n.parent.handle, Position: n.Position, Angles: n.Angles.Canonical(), Scale: n.Scale,
		Disabled: !n.Enabled, Record: t.record(n.content),
	})
	if err != nil {
		return err
	}
	for int(n.handle.Index) >= len(t.byRow) {
		t.byRow = append(t.byRow, nil)
	}
	t.byID[n.ID], t.byRow[n.handle.Index] = n, n
	t.count(n, +1)
	return nil
}

func (t *tree) leave(n *node) {
	if t.world.Alive(n.handle) {
		t.world.Destroy(n.handle)
	}
	for each := range n.subtree() {
		if each.handle.IsZero() {
			continue
		}
		delete(t.byID, each.ID)
		t.count(each, -1)
		t.byRow[each.handle.Index], each.handle, each.ahead, each.ground = nil, world.Node{}, false, ""
	}
	n.unlink()
	t.shrunk = true
}

// count enters a node in the tallies, or with a sign of -1 takes it out.
func (t *tree) count(n *node, sign int) {
	if t.names[n.Name] += sign; t.names[n.Name] == 0 {
		delete(t.names, n.Name)
	}
	if _, lit := fieldsOf(n.Components, component.LightName); lit {
		t.lights += sign
	}
	if _, isTerrain := fieldsOf(n.Components, terrainComponent); isTerrain && sign > 0 {
		t.terrains[n] = true
	} else if isTerrain {
		delete(t.terrains, n)
	}
}

func (t *tree) move(n *node, to place) error {
	if n.parent == to.parent && n.next == to.next {
		return nil
	}
	if err := t.world.SetParent(n.handle, to.parent.handle); err != nil {
		return err
	}
	n.unlink()
	n.link(to.parent, to.next)
	t.order(n)
	return nil
}

func (t *tree) order(n *node) {
	// A plugin may have moved the sibling.
	if n.next == nil || t.world.Parent(n.next.handle) != t.world.Parent(n.handle) {
		t.world.MoveBefore(n.handle, world.Node{})
	} else {
		t.world.MoveBefore(n.handle, n.next.handle)
	}
}

func (t *tree) change(n *node, to *content) error {
	from := n.content
	if !sameRecord(&from.Entity, &to.Entity) {
		if err := t.showRecord(n, to); err != nil {
			return err
		}
	}
	t.count(n, -1)
	n.content = to
	t.count(n, +1)
	t.world.SetFlag(n.handle, table.FlagEnabled, to.Enabled)
	if from.pose() != to.pose() {
		t.showPose(n, to.pose())
	}
	return nil
}

func (t *tree) showRecord(n *node, shown *content) error {
	before, _ := t.world.Record(n.handle).Component(terrainComponent)
	if err := t.world.SetRecord(n.handle, t.record(shown)); err != nil {
		return err
	}
	// The plugin reads a terrain's file again only if it is another one.
	if n.ahead && before.Get(sculptingField).Text() == sculptingOf(&shown.Entity) {
		t.stale = append(t.stale, n)
	}
	n.ahead, n.ground = false, ""
	return nil
}

func (t *tree) showPose(n *node, pose Pose) {
	shown := livePose(t.world, n.handle)
	if shown.Position != pose.Position {
		t.world.SetPosition(n.handle, pose.Position)
	}
	if shown.Angles != pose.Angles {
		t.world.SetAngles(n.handle, pose.Angles)
	}
	if shown.Scale != pose.Scale {
		t.world.SetScale(n.handle, pose.Scale)
	}
}

func (t *tree) record(shown *content) table.Record {
	record := table.Record{Name: shown.Name, Layer: shown.Layer, Tags: shown.Tags}
	for _, part := range t.accepted(shown.Components) {
		record.Components = append(record.Components, table.Component(part))
	}
	for _, script := range shown.Scripts {
		record.Scripts = append(record.Scripts, table.Script(script))
	}
	return record
}

// accepted leaves out the components that nothing which is loaded can take.
func (t *tree) accepted(components []scene.Component) (accepted []scene.Component) {
	for _, part := range components {
		if t.catalog.Owner(part.Name) == "" {
			continue
		}
		if checked, err := t.catalog.Check(part.Name, part.Fields); err == nil {
			accepted = append(accepted, scene.Component{Name: part.Name, Fields: checked.Given()})
		}
	}
	return accepted
}

// refresh brings outdated records up to date. A plugin that has been swapped in gets
// what the one before it could not take, or had only in memory.
func (t *tree) refresh() (changed bool) {
	if t.declared != t.catalog.Revision() {
		t.declared, changed = t.catalog.Revision(), true
		for n := range t.root.subtree() {
			if n != t.root && (n.ahead || len(t.accepted(n.Components)) != len(t.world.Record(n.handle).Components)) {
				t.outdated = append(t.outdated, n)
			}
		}
	}
	for _, n := range t.outdated {
		if changed = true; !n.handle.IsZero() {
			_ = t.showRecord(n, n.content) // It fails only when the world's heap is full, and the node then stays as it was.
		}
	}
	t.outdated = nil
	return changed
}

func (t *tree) relight() {
	switch standing := t.world.Alive(t.lighting); {
	case t.lights > 0 && standing:
		t.world.Destroy(t.lighting)
	case t.lights == 0 && !standing:
		record := table.Record{Name: "Lighting", Components: []table.Component{{Name: component.LightName, Fields: value.Table()}}}
		t.lighting, _ = t.world.Create(&world.Blueprint{Scale: geom.V(1, 1, 1), Record: record}) // A full world goes unlit.
	}
}

func livePose(nodes *world.World, handle world.Node) Pose {
	shared := nodes.Table()
	local, angles := shared.Local[handle.Index], shared.Angles[handle.Index]
	if shared.Identity[handle.Index].Flags&table.FlagAngles == 0 {
		angles = local.Rotation.Angles()
	}
	return Pose{local.Position, angles, local.Scale}
}

// live reads a node back from the world.
func live(nodes *world.World, handle world.Node) *content {
	record := nodes.Record(handle)
	read := &content{Entity: scene.Entity{Name: record.Name, Layer: record.Layer, Tags: record.Tags}}
	read.Enabled = nodes.Table().Identity[handle.Index].Flags&table.FlagEnabled != 0
	read.setPose(livePose(nodes, handle))
	for _, part := range record.Components {
		read.Components = append(read.Components, scene.Component(part))
	}
	for _, script := range record.Scripts {
		read.Scripts = append(read.Scripts, scene.Script(script))
	}
	return read
}
