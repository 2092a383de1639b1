package shape

import (
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

const (
	// leafSize is the most triangles in a leaf.
	leafSize = 4
	// bins is the number of places along an axis at which a split is priced.
	bins = 16
	// Below pricedDepth nodes are halved, so that none lies deeper than maxDepth.
	pricedDepth, maxDepth = 32, 64
	// rayGrace, in metres, widens each triangle for rays, so that none slips between two.
	rayGrace = 1e-9
)

// A hierarchy is triangles under a tree of boxes. The nodes are in depth-first
// order, and each knows where its subtree ends, so a walk needs no stack.
type hierarchy struct {
	positions []geom.Vec3
	triangles []storedTriangle
	nodes     []meshNode
}

type meshNode struct {
	box          geom.AABB
	after        uint32 // the first node that is not under this one
	first, count uint32 // a leaf's triangles
}

type boxedTriangle struct {
	box geom.AABB
	storedTriangle
}

func (h *hierarchy) corners(triangle *storedTriangle) [3]geom.Vec3 {
	return [3]geom.Vec3{h.positions[triangle.corners[0]], h.positions[triangle.corners[1]], h.positions[triangle.corners[2]]}
}

func (h *hierarchy) boxOf(triangle *storedTriangle) geom.AABB {
	at := h.corners(triangle)
	return geom.AABB{Min: at[0].Min(at[1]).Min(at[2]), Max: at[0].Max(at[1]).Max(at[2])}
}

func (h *hierarchy) build() {
	boxed := make([]boxedTriangle, len(h.triangles))
	for index, triangle := range h.triangles {
		boxed[index] = boxedTriangle{h.boxOf(&triangle), triangle}
	}
	h.triangles = h.triangles[:0]
	h.grow(boxed, 0)
	h.nodes = slices.Clone(h.nodes)
}

// grow appends the subtree of some triangles, and returns its box.
func (h *hierarchy) grow(boxed []boxedTriangle, depth int) geom.AABB {
	index := len(h.nodes)
	h.nodes = append(h.nodes, meshNode{})
	node := meshNode{box: boxed[0].box}
	if len(boxed) <= leafSize {
		node.first, node.count = uint32(len(h.triangles)), uint32(len(boxed))
		for _, triangle := range boxed {
			node.box = node.box.Union(triangle.box)
			h.triangles = append(h.triangles, triangle.storedTriangle)
		}
	} else {
		middle := len(boxed) / 2
		if depth < pricedDepth {
			middle = split(boxed)
		}
		node.box = h.grow(boxed[:middle], depth+1)
		node.box = node.box.Union(h.grow(boxed[middle:], depth+1))
	}
	node.after = uint32(len(h.nodes))
	h.nodes[index] = node
	return node.box
}

// A bin is the triangles whose centres lie in one slice of a node.
type bin struct {
	box   geom.AABB
	count int
}

func (b *bin) add(other bin) {
	if b.count == 0 {
		*b = other
	} else if other.count > 0 {
		b.box, b.count = b.box.Union(other.box), b.count+other.count
	}
}

// cost is how much work the triangles give to a query, by the surface area heuristic.
func (b *bin) cost() float64 {
	size := b.box.Size()
	return float64(b.count) * (size.X*size.Y + size.Y*size.Z + size.Z*size.X)
}

// split parts triangles across their longest axis, and returns how many come first.
func split(boxed []boxedTriangle) (middle int) {
	centers := emptyBounds()
	for index := range boxed {
		include(&centers, boxed[index].box.Center())
	}
	size := linear.Components(centers.Size())
	longest := slices.Max(size[:])
	if longest < rayGrace {
		return len(boxed) / 2
	}
	toBins := linear.Axis(slices.Index(size[:], longest), bins/longest)
	binOf := func(triangle *boxedTriangle) int {
		return min(int(triangle.box.Center().Sub(centers.Min).Dot(toBins)), bins-1)
	}
	var binned [bins]bin
	for index := range boxed {
		binned[binOf(&boxed[index])].add(bin{boxed[index].box, 1})
	}
	fromHere := binned
	for index := bins - 2; index > 0; index-- {
		fromHere[index].add(fromHere[index+1])
	}
	var before bin
	boundary, least := 1, math.Inf(1)
	for index := 1; index < bins; index++ {
		before.add(binned[index-1])
		if cost := before.cost() + fromHere[index].cost(); cost < least {
			boundary, least = index, cost
		}
	}
	for index := range boxed {
		if binOf(&boxed[index]) < boundary {
			boxed[index], boxed[middle] = boxed[middle], boxed[index]
			middle++
		}
	}
	return middle
}

// A probe is a box that moves by a vector for each unit of time.
type probe struct {
	box     geom.AABB
	inverse geom.Vec3 // of the vector
	moves   bool
}

func newProbe(box geom.AABB, travel geom.Vec3) probe {
	if travel == (geom.Vec3{}) {
		return probe{box: box}
	}
	return probe{box, reciprocal(travel), true}
}

// meets reports whether the probe reaches a box within a time.
func (p *probe) meets(box *geom.AABB, time float64) bool {
	if !p.moves {
		return box.Min.X <= p.box.Max.X && p.box.Min.X <= box.Max.X && box.Min.Z <= p.box.Max.Z &&
			p.box.Min.Z <= box.Max.Z && box.Min.Y <= p.box.Max.Y && p.box.Min.Y <= box.Max.Y
	}
	low, high := box.Min.Sub(p.box.Max), box.Max.Sub(p.box.Min)
	enter, leave := linear.Slab(0, time, low.X, high.X, p.inverse.X)
	enter, leave = linear.Slab(enter, leave, low.Y, high.Y, p.inverse.Y)
	enter, leave = linear.Slab(enter, leave, low.Z, high.Z, p.inverse.Z)
	return enter <= leave
}

// next is Surface.Next by a triangle's place. A cursor is a node, and how many of its triangles are done.
func (h *hierarchy) next(seeker *probe, cursor uint64) (place uint32, after uint64) {
	for index, done := uint32(cursor>>32), uint32(cursor); int(index) < len(h.nodes); done = 0 {
		node := &h.nodes[index]
		if done == 0 && !seeker.meets(&node.box, 1) {
			index = node.after
			continue
		}
		for ; done < node.count; done++ {
			if box := h.boxOf(&h.triangles[node.first+done]); seeker.meets(&box, 1) {
				return node.first + done, uint64(index)<<32 | uint64(done+1)
			}
		}
		index++
	}
	return 0, 0
}

// raycast measures its distances in lengths of direction. It visits the nearer child first.
func (h *hierarchy) raycast(origin, direction geom.Vec3, reach float64) (nearest Hit, found bool) {
	grace := rayGrace + 1e-14*origin.Length()
	seeker := newProbe(geom.AABB{Min: origin, Max: origin}.Expand(grace), direction)
	nearest.Distance = reach
	stack := make([]uint32, 1, maxDepth+1)
	for len(stack) > 0 {
		index := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		node := &h.nodes[index]
		if !seeker.meets(&node.box, nearest.Distance) {
			continue
		}
		for place := range node.count {
			corners := h.corners(&h.triangles[node.first+place])
			if hit, struck := rayTriangle(&corners, origin, direction, nearest.Distance, grace); struck {
				nearest, found = hit, true
			}
		}
		if node.count == 0 {
			near, far := index+1, h.nodes[index+1].after
			if h.nodes[far].box.Center().Sub(h.nodes[near].box.Center()).Dot(direction) < 0 {
				near, far = far, near
			}
			stack = append(stack, far, near)
		}
	}
	return nearest, found
}

func rayTriangle(corners *[3]geom.Vec3, origin, direction geom.Vec3, reach, grace float64) (Hit, bool) {
	normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
	height, closing := origin.Sub(corners[0]).Dot(normal), -direction.Dot(normal)
	if closing <= 0 || height < 0 || height/closing > reach {
		return Hit{}, false
	}
	hit := Hit{height / closing, normal.Normalized()}
	point := origin.Add(direction.Scale(hit.Distance))
	for index, from := range corners {
		along := corners[(index+1)%3].Sub(from)
		if inside := along.Cross(point.Sub(from)).Dot(hit.Normal); inside < 0 && inside*inside > grace*grace*along.LengthSquared() {
			return Hit{}, false
		}
	}
	return hit, true
}
