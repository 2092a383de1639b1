package navigation

import (
	"cmp"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// stepRegions is how many rectangles a step's searches may look at before the other walkers
	// wait for the next, and searchRegions what a search counts as at least.
	stepRegions   = 2048
	searchRegions = 64
	// maxNeighbours is how many of the nearest others a walker heeds.
	maxNeighbours = 6
)

// Crowd moves walkers along their paths and round each other. The zero value is ready.
type Crowd struct {
	// turn is the walker that has the first claim on the next step's searches.
	turn int
	// sorted is in order of x, and widest is the largest radius in it.
	sorted     []*Walker
	widest     float64
	active     []*Walker
	neighbours []neighbour
}

type neighbour struct {
	*Walker
	// offset is the level one to it, and gap is between the two surfaces.
	offset geom.Vec3
	gap    float64
}

// Step chooses the velocity of each walker, and moves those that are not solid. Those that
// are not walking stand in the others' way. The result depends on the order of the list.
func (c *Crowd) Step(walkers []*Walker, seconds float64) {
	c.sorted, c.active, c.widest = append(c.sorted[:0], walkers...), c.active[:0], 0
	slices.SortStableFunc(c.sorted, func(a, b *Walker) int { return cmp.Compare(a.Position.X, b.Position.X) })
	for _, each := range walkers {
		each.Mesh.trim()
		each.chosen, each.decided, c.widest = geom.Vec3{}, false, max(c.widest, each.radius())
	}
	c.prepare(walkers, seconds)
	for _, each := range c.active {
		each.intent = each.heading(seconds)
	}
	// Who has less far to go has right of way, and chooses first.
	slices.SortStableFunc(c.active, func(a, b *Walker) int { return cmp.Compare(a.plan.left, b.plan.left) })
	for _, each := range c.active {
		if each.State == Walking {
			c.meet(each)
			each.chosen, each.decided = c.steer(each, seconds), true
		}
	}
	for _, each := range walkers {
		each.Velocity = each.chosen
	}
	for _, each := range c.active {
		if !each.Solid && each.State == Walking {
			each.slide(seconds)
		}
		each.place = spot{}
	}
	clear(c.sorted)
	clear(c.active)
}

// prepare lists the walkers that have a path, and finds new ones for as many as the budget allows.
func (c *Crowd) prepare(walkers []*Walker, seconds float64) {
	budget, first := stepRegions, c.turn
	for count := range walkers {
		index := (first + count) % len(walkers)
		each := walkers[index]
		if each.State != Walking || !each.stand(seconds) {
			continue
		}
		if budget > 0 && each.needsPlan() {
			each.replan()
			if budget -= max(each.Mesh.search.regions, searchRegions); budget <= 0 {
				c.turn = index + 1
			}
		}
		if each.plan.made {
			c.active = append(c.active, each)
		}
	}
}

// meet lists a walker's nearest neighbours.
func (c *Crowd) meet(walker *Walker) {
	c.neighbours = c.neighbours[:0]
	sight := min(walker.Speed*horizon, 10*walker.radius()) + walker.radius()
	reach := sight + walker.radius() + c.widest
	first, _ := slices.BinarySearchFunc(c.sorted, walker.Position.X-reach, func(each *Walker, x float64) int { return cmp.Compare(each.Position.X, x) })
	for _, other := range c.sorted[first:] {
		offset := other.Position.Sub(walker.Position)
		if offset.X > reach {
			break
		}
		if other == walker || math.Abs(offset.Z) > reach || offset.Y >= walker.Mesh.agent.Height || -offset.Y >= other.Mesh.agent.Height {
			continue
		}
		met := neighbour{other, level(offset), level(offset).Length() - walker.radius() - other.radius()}
		place := len(c.neighbours)
		for place > 0 && c.neighbours[place-1].gap > met.gap {
			place--
		}
		if met.gap < sight && place < maxNeighbours {
			c.neighbours = slices.Insert(c.neighbours[:min(len(c.neighbours), maxNeighbours-1)], place, met)
		}
	}
}
