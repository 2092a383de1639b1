package solver

import (
	"math/bits"

	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver/layout"
)

const (
	// overflow is the number of colours, and the index of the extra one that takes
	// what fits no other. It is solved on one thread, one contact to a bundle.
	overflow = 32
	// pairColors are those open to contacts between two moving bodies. Contacts
	// with immovable bodies fill from the other end, so they have the last word
	// in each pass and a pile is not pressed through the floor.
	pairColors = 1<<28 - 1
)

// A graph sorts contacts into colours, in none of which a movable body occurs twice.
type graph struct {
	colors       [overflow + 1]color
	colorsOfBody []uint32 // by body row, a bit for each colour
	seats        []seat   // by contact row
	bouncy       int      // linked contacts that have restitution
}

// A color's contacts fill its bundles from the front, with no holes.
type color struct {
	bundles []layout.Bundle
	count   int
}

type seat struct {
	link     Link
	linked   bool
	color    uint8
	position int32
}

// Link says what a contact joins.
type Link struct {
	BodyA, BodyB       uint32
	MovableA, MovableB bool // whether the body's Mass will be above zero
	Bouncy             bool
}

// Link makes steps solve a contact. It does nothing to one already linked.
func (s *Solver) Link(row uint32, link Link) {
	g := &s.graph
	if g.seats[row].linked {
		return
	}
	index := g.freeColor(link)
	chosen := &g.colors[index]
	g.seats[row] = seat{link: link, linked: true, color: index, position: int32(chosen.count)}
	g.toggle(link, index)
	if link.Bouncy {
		g.bouncy++
	}
	if chosen.count == len(chosen.bundles)*lanesOf(index) {
		chosen.bundles = append(chosen.bundles, layout.Bundle{})
	}
	g.write(index, chosen.count, row)
	chosen.count++
}

// Unlink makes steps pass over a contact, which keeps its row.
func (s *Solver) Unlink(row uint32) {
	g := &s.graph
	left := g.seats[row]
	if !left.linked {
		return
	}
	g.toggle(left.link, left.color)
	if left.link.Bouncy {
		g.bouncy--
	}
	from, lanes := &g.colors[left.color], lanesOf(left.color)
	from.count--
	last := from.bundles[from.count/lanes].Contact[from.count%lanes]
	g.seats[last].position = left.position
	g.write(left.color, int(left.position), last)
	g.write(left.color, from.count, 0)
	from.bundles = from.bundles[:(from.count+lanes-1)/lanes]
	g.seats[row] = seat{}
}

func (g *graph) freeColor(link Link) uint8 {
	var taken uint32
	if link.MovableA {
		taken |= g.colorsOfBody[link.BodyA]
	}
	if link.MovableB {
		taken |= g.colorsOfBody[link.BodyB]
	}
	switch {
	case link.MovableA && link.MovableB:
		return uint8(bits.TrailingZeros32(^taken & pairColors))
	case ^taken == 0:
		return overflow
	default:
		return uint8(bits.Len32(^taken) - 1)
	}
}

// toggle takes or gives up a colour for the link's movable bodies. The overflow
// has no bit.
func (g *graph) toggle(link Link, index uint8) {
	bit := uint32(1) << index
	if link.MovableA {
		g.colorsOfBody[link.BodyA] ^= bit
	}
	if link.MovableB {
		g.colorsOfBody[link.BodyB] ^= bit
	}
}

// write puts a contact in a lane. Row 0 empties the lane.
func (g *graph) write(index uint8, position int, row uint32) {
	bundle, lane := &g.colors[index].bundles[position/lanesOf(index)], position%lanesOf(index)
	bundle.Contact[lane] = row
	bundle.BodyA[lane] = g.seats[row].link.BodyA
	bundle.BodyB[lane] = g.seats[row].link.BodyB
}

func lanesOf(index uint8) int {
	if index == overflow {
		return 1
	}
	return layout.Width
}
