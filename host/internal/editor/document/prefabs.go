package document

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func (d *Document) readPrefab(path string) (*scene.Entity, error) {
	loaded, _, err := d.read(path)
	if err != nil {
		return nil, err
	}
	if len(loaded.Entities) != 1 {
		return nil, fmt.Errorf("%s: a prefab has exactly one root, but this has %d", path, len(loaded.Entities))
	}
	return &loaded.Entities[0], nil
}

// Instantiate adds a prefab, by name or path, and selects it. The spec gives its Name, Parent, Before and Position.
func (d *Document) Instantiate(prefab string, spec Spec) *action.Record {
	e := d.begin(action.Command, "instantiate")
	return e.run("Add prefab", "", func() error {
		path, err := scene.PrefabPath(prefab)
		if err != nil {
			return err
		}
		root, err := d.readPrefab(path)
		if err != nil {
			return err
		}
		root.Prefab = path
		return e.insert(grow(root, newID), spec)
	})
}

// writePrefab leaves out ids, which belong to each instance, and gives the root a name and a pose.
func (e *edit) writePrefab(path string, n *node, name string, pose Pose) (root *scene.Entity, err error) {
	if path == e.path {
		return nil, fmt.Errorf("%s is the scene that is open", path)
	}
	written := library.Rewrite{Path: path}
	if e.files.Exists(path) {
		if written.Before, err = e.files.ReadFile(path, scene.MaxBytes); err != nil {
			return nil, err
		}
	}
	root = e.named(new(n.export(func(entity *scene.Entity) { entity.ID = "" })), name)
	root.Prefab, root.Position, root.Angles, root.Scale = "", pose.Position, pose.Angles, pose.Scale
	written.After, err = e.Document.write(&scene.Scene{Path: path, Gravity: scene.DefaultGravity(), Entities: []scene.Entity{*root}})
	if err == nil && !bytes.Equal(written.Before, written.After) {
		e.history.open.deeds = append(e.history.open.deeds, written.Deed(e.files))
	}
	return root, err
}

// SavePrefab writes a node and its descendants as a new prefab, and links the node to it.
func (d *Document) SavePrefab(id, name string) *action.Record {
	return d.savePrefab(id, name, false)
}

// SavePrefabOver is SavePrefab for a user who has agreed to replace any file that is there.
func (d *Document) SavePrefabOver(id, name string) *action.Record {
	return d.savePrefab(id, name, true)
}

func (d *Document) savePrefab(id, name string, replacing bool) *action.Record {
	e := d.begin(action.Command, "savePrefab")
	return e.run("Save as prefab", "", func() error {
		path, err := scene.PrefabPath(name)
		if err == nil && !replacing && d.files.Exists(path) {
			err = fmt.Errorf("%s exists already; choose another name, or apply an instance to it", path)
		}
		if err != nil {
			return err
		}
		for _, n := range e.find([]string{id}) {
			if _, err := e.writePrefab(path, n, n.Name, Pose{Angles: n.Angles, Scale: n.Scale}); err != nil {
				return err
			}
			linked := *n.content
			linked.Prefab = path
			e.write(n, place{&linked, n.parent, n.next})
			e.record.End(action.Committed, "", "")
		}
		return nil
	})
}

// withPrefab runs an edit of one instance, given its prefab as the file has it.
func (e *edit) withPrefab(label, id string, work func(instance *node, prefab *scene.Entity) error) *action.Record {
	return e.run(label, "", func() error {
		found := e.find([]string{id})
		if len(found) == 0 {
			return nil
		}
		if found[0].Prefab == "" {
			return errors.New(value.String(found[0].Name).String() + " was not made from a prefab")
		}
		prefab, err := e.readPrefab(found[0].Prefab)
		if err != nil {
			return err
		}
		return work(found[0], prefab)
	})
}

// ApplyPrefab writes an instance to its prefab, but for its name and pose. The scene's other
// instances follow, unless they have changes of their own.
func (d *Document) ApplyPrefab(id string) *action.Record {
	e := d.begin(action.Command, "applyPrefab")
	return e.withPrefab("Apply to prefab", id, func(instance *node, before *scene.Entity) error {
		var followers []*node
		for n := range d.tree.root.subtree() {
			if n != instance && n.Prefab == instance.Prefab && n.matches(d.named(before, n.Name), true) {
				followers = append(followers, n)
			}
		}
		after, err := e.writePrefab(instance.Prefab, instance, before.Name, Pose{before.Position, before.Angles, before.Scale})
		if err != nil {
			return err
		}
		e.expect(instance, instance.place())
		e.record.End(action.Committed, "", "")
		for _, n := range followers {
			if n.holds(instance) || instance.holds(n) || n.handle.IsZero() {
				continue
			}
			if err := e.reset(n, after); err != nil {
				return err
			}
		}
		return nil
	})
}

// RevertPrefab makes an instance like its prefab again, but for its name and pose.
func (d *Document) RevertPrefab(id string) *action.Record {
	e := d.begin(action.Command, "revertPrefab")
	return e.withPrefab("Revert to prefab", id, e.reset)
}

func (n *node) holds(other *node) bool {
	for other != nil && other != n {
		other = other.parent
	}
	return other == n
}

// like returns the content that an entity of a prefab gives to a node. An instance's root keeps what is its own.
func (n *node) like(entity *scene.Entity, root bool) *content {
	given := &content{Entity: *entity}
	given.ID, given.Children = n.ID, nil
	if root {
		given.Name, given.Prefab = n.Name, n.Prefab
		given.setPose(n.pose())
	}
	return given
}

func (n *node) matches(entity *scene.Entity, root bool) bool {
	child := n.first
	for index := range entity.Children {
		if child == nil || !child.matches(&entity.Children[index], false) {
			return false
		}
		child = child.next
	}
	return child == nil && n.same(n.like(entity, root))
}

func (e *edit) reset(instance *node, prefab *scene.Entity) error {
	prefab = e.named(prefab, instance.Name)
	row := e.expect(instance, instance.place())
	if row.Changed = !instance.matches(prefab, true); !row.Changed {
		row.Reason = action.Unchanged
	}
	return e.conform(instance, prefab, true)
}

// conform pairs children in order, so that as many as can keep their ids.
func (e *edit) conform(n *node, entity *scene.Entity, root bool) (err error) {
	if given := n.like(entity, root); !n.same(given) {
		err = e.apply(n, place{given, n.parent, n.next})
	}
	children := n.children()
	for index := 0; err == nil && index < max(len(children), len(entity.Children)); index++ {
		switch {
		case index >= len(entity.Children):
			err = e.apply(children[index], place{content: children[index].content})
		case index >= len(children):
			added := grow(&entity.Children[index], newID)
			err = e.apply(added, place{added.content, n, nil})
		default:
			err = e.conform(children[index], &entity.Children[index], false)
		}
	}
	return err
}
