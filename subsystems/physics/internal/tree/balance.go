package tree

import "github.com/bulkhead-engine/bulkhead/sdk/geom"

// area is half a box's surface. The chance that a query meets a box grows with it.
func area(box *geom.AABB) float64 {
	x, y, z := box.Max.X-box.Min.X, box.Max.Y-box.Min.Y, box.Max.Z-box.Min.Z
	return x*y + y*z + z*x
}

func unionArea(a, b *geom.AABB) float64 {
	x := max(a.Max.X, b.Max.X) - min(a.Min.X, b.Min.X)
	y := max(a.Max.Y, b.Max.Y) - min(a.Min.Y, b.Min.Y)
	z := max(a.Max.Z, b.Max.Z) - min(a.Min.Z, b.Min.Z)
	return x*y + y*z + z*x
}

// bestSibling descends to the leaf beside which a box adds least area. If the
// box belongs higher up, as a large one does, rotations lift it afterwards.
func bestSibling(nodes []node, index int32, box *geom.AABB) int32 {
	for nodes[index].height > 0 {
		children := nodes[index].children
		left, right := &nodes[children[0]], &nodes[children[1]]
		leftUnion, rightUnion := unionArea(&left.box, box), unionArea(&right.box, box)
		// Growth decides. Between children that hold the box already, the smaller wins.
		const sizeWeight = 0.01
		leftCost := leftUnion - (1-sizeWeight)*area(&left.box)
		rightCost := rightUnion - (1-sizeWeight)*area(&right.box)
		index = children[0]
		if rightCost < leftCost || rightCost == leftCost && right.height < left.height {
			index = children[1]
		}
	}
	return index
}

// refitUpward mends a branch and its ancestors, until one comes out unchanged.
func refitUpward(nodes []node, index int32) {
	for index != none {
		branch := &nodes[index]
		box, height := branch.box, branch.height
		rotate(nodes, index)
		refit(nodes, index)
		if branch.height == height && branch.box == box {
			return
		}
		index = branch.parent
	}
}

func refit(nodes []node, index int32) {
	branch := &nodes[index]
	left, right := &nodes[branch.children[0]], &nodes[branch.children[1]]
	branch.box = left.box.Union(right.box)
	branch.height = 1 + max(left.height, right.height)
}

// rotate swaps a child of a branch with a child of its sibling, if that mends an
// imbalance or saves area (Kopta et al., "Fast, Effective BVH Updates for
// Animated Scenes").
func rotate(nodes []node, index int32) {
	children := nodes[index].children
	bestSaving, bestSide, bestNephew := 0.0, -1, 0
	for side, child := range children {
		lowered, sibling := &nodes[child], &nodes[children[1-side]]
		if sibling.height == 0 {
			continue
		}
		for nephew, raised := range sibling.children {
			kept, raisedHeight := &nodes[sibling.children[1-nephew]], nodes[raised].height
			if sibling.height > lowered.height+maxImbalance && raisedHeight >= kept.height {
				swap(nodes, index, side, nephew)
				return
			}
			if 1+max(lowered.height, kept.height) > raisedHeight+maxImbalance {
				continue
			}
			if saving := area(&sibling.box) - unionArea(&lowered.box, &kept.box); saving > bestSaving {
				bestSaving, bestSide, bestNephew = saving, side, nephew
			}
		}
	}
	if bestSide >= 0 {
		swap(nodes, index, bestSide, bestNephew)
	}
}

func swap(nodes []node, index int32, side, nephew int) {
	sibling := nodes[index].children[1-side]
	lowered, raised := nodes[index].children[side], nodes[sibling].children[nephew]
	nodes[index].children[side] = raised
	nodes[raised].parent = index
	nodes[sibling].children[nephew] = lowered
	nodes[lowered].parent = sibling
	refit(nodes, sibling)
}
