package physics

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/tree"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/workers"
)

// The broadphase finds the pairs of colliders whose rooms overlap. Only a
// collider whose room has changed looks for new ones.
type broadphase struct {
	known     map[pairKey]struct{} // the pairs that have a contact
	moved     []*Collider
	found     []foundPairs // by worker
	serials   uint64
	searchJob workers.Job
}

type pairKey [2]uint64

// A pair has the older collider first.
type pair struct {
	a, b *Collider
}

type foundPairs struct {
	pairs []pair
	_     [104]byte // keeps workers off each other's cache lines
}

func (p pair) key() pairKey {
	return pairKey{p.a.serial, p.b.serial}
}

func (p *broadphase) init(threads int) {
	p.known = map[pairKey]struct{}{}
	p.found = make([]foundPairs, threads)
	p.searchJob = p.search
}

func (p *broadphase) treeOf(collider *Collider) *tree.Tree[*Collider] {
	if collider.body.mode == Static {
		return &collider.body.frame.static
	}
	return &collider.body.frame.mobile
}

func (p *broadphase) insert(collider *Collider) {
	p.serials++
	collider.serial = p.serials
	collider.makeRoom(geom.Vec3{})
	collider.leaf = p.treeOf(collider).Insert(collider.room, collider)
	p.noteMoved(collider)
}

func (p *broadphase) remove(collider *Collider) {
	p.treeOf(collider).Remove(collider.leaf)
	collider.moved = false
}

func (p *broadphase) noteMoved(collider *Collider) {
	if !collider.moved {
		collider.moved = true
		p.moved = append(p.moved, collider)
	}
}

// travel returns how far ahead something looks at a velocity.
func (w *World) travel(velocity geom.Vec3) geom.Vec3 {
	return limited(velocity.Scale(w.dt), maxLookahead)
}

// refit gives new room to those of a body's colliders that need it.
func (w *World) refit(body *Body) {
	travel := w.travel(body.velocity)
	for _, collider := range body.colliders {
		if !collider.fits(travel) {
			collider.makeRoom(travel)
			w.broadphase.treeOf(collider).Move(collider.leaf, collider.room)
			w.broadphase.noteMoved(collider)
		}
	}
}

// findPairs makes a contact for each new pair, in an order that does not depend
// on which thread found it.
func (w *World) findPairs() {
	p := &w.broadphase
	w.pool.Run(len(p.moved), queriesPerBlock, p.searchJob)
	for _, collider := range p.moved {
		collider.moved = false
	}
	clear(p.moved)
	p.moved = p.moved[:0]

	pairs := p.found[0].pairs
	for worker := 1; worker < len(p.found); worker++ {
		theirs := &p.found[worker]
		pairs = append(pairs, theirs.pairs...)
		clear(theirs.pairs)
		theirs.pairs = theirs.pairs[:0]
	}
	slices.SortFunc(pairs, func(x, y pair) int {
		return cmp.Or(cmp.Compare(x.b.serial, y.b.serial), cmp.Compare(x.a.serial, y.a.serial))
	})
	for _, fresh := range pairs {
		w.createContact(fresh)
	}
	clear(pairs)
	p.found[0].pairs = pairs[:0]
}

func (p *broadphase) search(begin, end, worker int) {
	found := &p.found[worker]
	for _, seeker := range p.moved[begin:end] {
		if !seeker.moved {
			continue // it has been removed
		}
		consider := func(other *Collider) bool {
			candidate := pair{other, seeker}
			if other.serial > seeker.serial {
				if other.moved {
					return true // the younger of two seekers reports the pair
				}
				candidate = pair{seeker, other}
			}
			if mayCollide(seeker, other) {
				if _, known := p.known[candidate.key()]; !known {
					found.pairs = append(found.pairs, candidate)
				}
			}
			return true
		}
		seeker.body.frame.mobile.Overlapping(seeker.room, consider)
		if seeker.body.mode != Static {
			seeker.body.frame.static.Overlapping(seeker.room, consider)
		}
	}
}
