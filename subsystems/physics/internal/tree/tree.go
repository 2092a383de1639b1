// Package tree is a bounding volume hierarchy that is kept in shape while its
// leaves come, go and move.
package tree

import "github.com/bulkhead-engine/bulkhead/sdk/geom"

const (
	// none is no node. Slot 0 is never used, so the zero Tree is empty.
	none = 0
	// maxImbalance is how much taller than its sibling a subtree may grow before
	// height counts for more than area. It keeps depth logarithmic whatever the
	// boxes are, as when thousands are spawned at one point.
	maxImbalance = 4
)

// Leaf names a box in a Tree, until it is removed.
type Leaf int32

type node struct {
	box      geom.AABB
	parent   int32
	children [2]int32
	height   int32 // zero for a leaf
}

// Tree holds items by their boxes. The zero value is empty and ready. Queries may
// run side by side, but not beside a change.
type Tree[Item any] struct {
	nodes []node
	items []Item
	free  []int32
	root  int32
}

// Insert adds an item.
func (t *Tree[Item]) Insert(box geom.AABB, item Item) Leaf {
	leaf := t.allocate()
	t.nodes[leaf].box = box
	t.items[leaf] = item
	t.attach(leaf)
	return Leaf(leaf)
}

// Remove takes an item out.
func (t *Tree[Item]) Remove(leaf Leaf) {
	t.detach(int32(leaf))
	t.release(int32(leaf))
}

// Move gives an item a new box.
func (t *Tree[Item]) Move(leaf Leaf, box geom.AABB) {
	t.detach(int32(leaf))
	t.nodes[leaf].box = box
	t.attach(int32(leaf))
}

// Clear takes every item out, and keeps the memory.
func (t *Tree[Item]) Clear() {
	clear(t.items)
	*t = Tree[Item]{nodes: t.nodes[:0], items: t.items[:0], free: t.free[:0]}
}

func (t *Tree[Item]) allocate() int32 {
	if last := len(t.free) - 1; last >= 0 {
		index := t.free[last]
		t.free = t.free[:last]
		return index
	}
	var empty Item
	for count := max(len(t.nodes), 1) + 1; len(t.nodes) < count; {
		t.nodes = append(t.nodes, node{})
		t.items = append(t.items, empty)
	}
	return int32(len(t.nodes) - 1)
}

func (t *Tree[Item]) release(index int32) {
	var empty Item
	t.nodes[index] = node{}
	t.items[index] = empty
	t.free = append(t.free, index)
}

func (t *Tree[Item]) attach(leaf int32) {
	if t.root == none {
		t.root = leaf
		t.nodes[leaf].parent = none
		return
	}
	sibling := bestSibling(t.nodes, t.root, &t.nodes[leaf].box)
	branch := t.allocate()
	t.replace(sibling, branch)
	t.nodes[branch].children = [2]int32{sibling, leaf}
	t.nodes[sibling].parent = branch
	t.nodes[leaf].parent = branch
	refitUpward(t.nodes, branch)
}

func (t *Tree[Item]) detach(leaf int32) {
	branch := t.nodes[leaf].parent
	if branch == none {
		t.root = none
		return
	}
	children := t.nodes[branch].children
	sibling := children[0] ^ children[1] ^ leaf
	t.replace(branch, sibling)
	t.release(branch)
	refitUpward(t.nodes, t.nodes[sibling].parent)
}

// replace hangs one node where another hangs now.
func (t *Tree[Item]) replace(old, fresh int32) {
	parent := t.nodes[old].parent
	t.nodes[fresh].parent = parent
	switch {
	case parent == none:
		t.root = fresh
	case t.nodes[parent].children[0] == old:
		t.nodes[parent].children[0] = fresh
	default:
		t.nodes[parent].children[1] = fresh
	}
}
