package solver

import "math/bits"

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
	colors       [overflow + 1][]member
	colorsOfBody []uint32 // by body row, a bit for each colour
	seats        []seat   // by contact row
	linked       int
	bouncy       int // linked contacts that have restitution
}

// A member is the rows of a contact in a colour, and of its bodies.
type member struct {
	contact, bodyA, bodyB uint32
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
	g.seats[row] = seat{link: link, linked: true, color: index, position: int32(len(g.colors[index]))}
	g.colors[index] = append(g.colors[index], member{row, link.BodyA, link.BodyB})
	g.toggle(link, index)
	g.linked++
	if link.Bouncy {
		g.bouncy++
	}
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
	g.linked--
	members := g.colors[left.color]
	last := members[len(members)-1]
	members[left.position], g.seats[last.contact].position = last, left.position
	g.colors[left.color] = members[:len(members)-1]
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
