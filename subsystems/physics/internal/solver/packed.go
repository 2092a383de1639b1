package solver

import "github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver/layout"

// packed is the contacts in hand, in bundles. Nothing in a bundle outlasts a step, so
// every batch uses the same memory, and finds it in the cache.
type packed struct {
	memory []layout.Bundle
	colors [overflow + 1][]layout.Bundle
}

// fill names the rows of each bundle, and leaves the rest to the Prepare pass.
func (p *packed) fill(colors *[overflow + 1][]member) {
	needed := 0
	for index, members := range colors {
		needed += bundlesFor(index, len(members))
	}
	if needed > len(p.memory) {
		p.memory = make([]layout.Bundle, needed+needed/2)
	}
	free := p.memory
	for index, members := range colors {
		count := bundlesFor(index, len(members))
		p.colors[index], free = free[:count], free[count:]
		for position := range count {
			bundle, first := &p.colors[index][position], position*lanesOf(index)
			bundle.Contact, bundle.BodyA, bundle.BodyB = layout.Rows{}, layout.Rows{}, layout.Rows{}
			for lane, each := range members[first:min(first+lanesOf(index), len(members))] {
				bundle.Contact[lane], bundle.BodyA[lane], bundle.BodyB[lane] = each.contact, each.bodyA, each.bodyB
			}
		}
	}
}

func bundlesFor(color, contacts int) int {
	return (contacts + lanesOf(color) - 1) / lanesOf(color)
}

func lanesOf(color int) int {
	if color == overflow {
		return 1
	}
	return layout.Width
}
