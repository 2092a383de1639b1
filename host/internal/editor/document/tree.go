package document

import (
	"crypto/rand"
	"encoding/hex"
	"iter"
	"regexp"
	"slices"
	"strconv"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// idBytes makes it unlikely that two people's new nodes ever share an id.
const idBytes = 6

// content is all that a node is but for its place in the tree. An edit replaces it, so history can share it.
type content struct {
	// Entity has no Children.
	scene.Entity
	// settings is the root's.
	settings *Settings
	// sculpting keeps the bytes of an unsaved file that the node names.
	sculpting *sculpting
}

// node is one node of the scene, or of a subtree that history keeps out of it.
type node struct {
	*content
	parent, first, last, previous, next *node
	// handle is zero while the node is out of the scene.
	handle world.Node
	// ahead says that the terrain plugin has strokes which the file named in the world lacks.
	ahead bool
	// ground is the digest of what the terrain plugin has, or "" if that is not known.
	ground string
}

// place is a node's content and where it hangs. With no parent it is out of the scene.
type place struct {
	content      *content
	parent, next *node
}

// tree is the authored scene, which it keeps the world in step with.
type tree struct {
	world   *world.World
	catalog *component.Catalog
	root    *node
	byID    map[string]*node
	byRow   []*node
	// names counts the nodes of each name, and numbers has the last that was added to one.
	names, numbers map[string]int
	terrains       map[*node]bool
	// stale lists the terrains that have to go back to their files.
	stale []*node
	// outdated lists the nodes whose records in the world name files that have moved.
	outdated []*node
	// lighting stands in while there are no lights, as it does in a game.
	lights   int
	lighting world.Node
	// declared is the catalog's revision that the world was built to.
	declared uint64
	// shrunk says that a node has left since the selection was last looked at.
	shrunk bool
}

func newTree(shown *game.Game) tree {
	return tree{
		world: shown.World(), catalog: shown.Catalog(), root: &node{content: &content{settings: &Settings{}}},
		byID: map[string]*node{}, names: map[string]int{}, numbers: map[string]int{}, terrains: map[*node]bool{},
	}
}

func (n *node) place() place {
	return place{n.content, n.parent, n.next}
}

func (n *node) link(parent, next *node) {
	behind := &parent.last
	if next != nil {
		behind = &next.previous
	}
	n.parent, n.previous, n.next = parent, *behind, next
	if *behind == nil {
		parent.first = n
	} else {
		(*behind).next = n
	}
	*behind = n
}

func (n *node) unlink() {
	if n.previous == nil {
		n.parent.first = n.next
	} else {
		n.previous.next = n.next
	}
	if n.next == nil {
		n.parent.last = n.previous
	} else {
		n.next.previous = n.previous
	}
	n.parent, n.previous, n.next = nil, nil, nil
}

// subtree yields a node and then its descendants, parents first.
func (n *node) subtree() iter.Seq[*node] {
	return func(yield func(*node) bool) { n.walk(yield) }
}

func (n *node) walk(yield func(*node) bool) bool {
	if !yield(n) {
		return false
	}
	for child := n.first; child != nil; child = child.next {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

func (n *node) children() (children []*node) {
	for child := n.first; child != nil; child = child.next {
		children = append(children, child)
	}
	return children
}

// grow makes a subtree that is not yet in the scene. The function names each node, given the id that it had.
func grow(entity *scene.Entity, identify func(id string) string) *node {
	grown := &node{content: &content{Entity: *entity}}
	grown.ID, grown.Children = identify(entity.ID), nil
	for index := range entity.Children {
		grow(&entity.Children[index], identify).link(grown, nil)
	}
	return grown
}

// clone copies a subtree, with new ids.
func (n *node) clone() *node {
	copied := &node{content: new(*n.content)}
	copied.ID = newID("")
	for child := n.first; child != nil; child = child.next {
		child.clone().link(copied, nil)
	}
	return copied
}

func newID(string) string {
	var random [idBytes]byte
	_, _ = rand.Read(random[:]) // It never fails.
	return hex.EncodeToString(random[:])
}

// export returns a subtree as plain data, which shares only what never changes. Adjust may be nil.
func (n *node) export(adjust func(*scene.Entity)) scene.Entity {
	entity := n.Entity
	if adjust != nil {
		adjust(&entity)
	}
	count := 0
	for child := n.first; child != nil; child = child.next {
		count++
	}
	entity.Children = slices.Grow(entity.Children, count)
	for child := n.first; child != nil; child = child.next {
		entity.Children = append(entity.Children, child.export(adjust))
	}
	return entity
}

var numbered = regexp.MustCompile(` [0-9]+$`)

// freeName returns a name that no node has: the one given, or it with a number.
func (t *tree) freeName(name string) string {
	base := numbered.ReplaceAllString(name, "")
	if t.names[base+" 2"] == 0 {
		delete(t.numbers, base)
	}
	for t.names[name] > 0 {
		t.numbers[base] = max(t.numbers[base], 1) + 1
		name = base + " " + strconv.Itoa(t.numbers[base])
	}
	return name
}

func fieldsOf(components []scene.Component, name string) (value.Value, bool) {
	for _, part := range components {
		if part.Name == name {
			return part.Fields, true
		}
	}
	return value.Value{}, false
}

func (c *content) pose() Pose {
	return Pose{c.Position, c.Angles, c.Scale}
}

func (c *content) setPose(pose Pose) {
	c.Position, c.Angles, c.Scale = pose.Position, pose.Angles, pose.Scale
}

// sameRecord compares what the world keeps in a node's record.
func sameRecord(a, b *scene.Entity) bool {
	return a.Name == b.Name && a.Layer == b.Layer && slices.Equal(a.Tags, b.Tags) &&
		slices.EqualFunc(a.Components, b.Components, func(a, b scene.Component) bool { return a.Name == b.Name && sameData(a.Fields, b.Fields) }) &&
		slices.EqualFunc(a.Scripts, b.Scripts, func(a, b scene.Script) bool { return a.Path == b.Path && sameData(a.Params, b.Params) })
}

// sameData is Equal but for the order of tables, which a file does not keep.
func sameData(a, b value.Value) bool {
	switch {
	case a.Equal(b):
		return true
	case a.Kind() != b.Kind() || a.Len() != b.Len():
		return false
	case a.Kind() == value.KindList:
		return slices.EqualFunc(a.Items(), b.Items(), sameData)
	}
	for key, held := range a.Entries() {
		if !sameData(held, b.Get(key.Text())) {
			return false
		}
	}
	return a.Kind() == value.KindTable
}

func (c *content) same(other *content) bool {
	if c.settings != nil {
		return *c.settings == *other.settings
	}
	return c.pose() == other.pose() && c.Enabled == other.Enabled && c.Prefab == other.Prefab && sameRecord(&c.Entity, &other.Entity)
}
