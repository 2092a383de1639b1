package tree

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// usualDepth is how deep a query goes before its stack needs the heap.
const usualDepth = 128

// Overlapping calls visit for each item whose box meets box, until it returns false.
func (t *Tree[Item]) Overlapping(box geom.AABB, visit func(Item) bool) {
	if t.root == none {
		return
	}
	stack := append(make([]int32, 0, usualDepth), t.root)
	for len(stack) > 0 {
		index := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		next := &t.nodes[index]
		switch {
		case !meet(&next.box, &box):
		case next.height > 0:
			stack = append(stack, next.children[0], next.children[1])
		case !visit(t.items[index]):
			return
		}
	}
}

// meet is AABB.Overlaps without the copies.
func meet(a, b *geom.AABB) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X &&
		a.Min.Z <= b.Max.Z && b.Min.Z <= a.Max.Z &&
		a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// Cast moves a box with the given half extents (zero for a ray) from origin along
// direction, for up to reach times its length. It calls visit for each item whose
// box it meets, roughly nearest first; visit returns the reach that is left.
func (t *Tree[Item]) Cast(origin, direction, halfExtents geom.Vec3, reach float64, visit func(Item) float64) {
	if t.root == none {
		return
	}
	inverse := geom.V(1/direction.X, 1/direction.Y, 1/direction.Z)
	front, back := origin.Add(halfExtents), origin.Sub(halfExtents)
	stack := append(make([]int32, 0, usualDepth), t.root)
	for len(stack) > 0 {
		index := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		next := &t.nodes[index]
		low, high := next.box.Min.Sub(front), next.box.Max.Sub(back)
		enter, leave := linear.Slab(0, reach, low.X, high.X, inverse.X)
		enter, leave = linear.Slab(enter, leave, low.Y, high.Y, inverse.Y)
		enter, leave = linear.Slab(enter, leave, low.Z, high.Z, inverse.Z)
		if enter > leave {
			continue
		}
		if next.height == 0 {
			reach = visit(t.items[index])
			continue
		}
		near, far := next.children[0], next.children[1]
		nearBox, farBox := &t.nodes[near].box, &t.nodes[far].box
		if farBox.Min.Sub(nearBox.Min).Add(farBox.Max.Sub(nearBox.Max)).Dot(direction) < 0 {
			near, far = far, near
		}
		stack = append(stack, far, near)
	}
}
