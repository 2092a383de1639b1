package solver

import "github.com/bulkhead-engine/bulkhead/sdk/geom"

const (
	maxLocks = 6
	// redundant is the share of its own mobility below which a row counts as already
	// held, by the rows before it or by a body that cannot move that way.
	redundant = 1e-11
)

// locks are the rows along which a joint allows no motion. They are solved as one
// block: one at a time, they would fight wherever an anchor is far from the centre
// of a small body.
type locks struct {
	count            int
	rows             [maxLocks]row
	faults, impulses [maxLocks]float64
	inverseMass      geom.Vec3 // of both bodies
	// The couplings between the rows, as L·D·Lᵀ. masses is the inverse of D.
	lower  [maxLocks][maxLocks]float64
	masses [maxLocks]float64
}

func (l *locks) add(along row, fault float64) {
	l.rows[l.count], l.faults[l.count] = along, fault
	l.count++
}

func (l *locks) factor(inverseMass geom.Vec3) {
	l.inverseMass = inverseMass
	for index := range l.count {
		along := &l.rows[index]
		own := along.coupling(along, inverseMass)
		left := own
		var scaled [maxLocks]float64 // this row of L·D
		for earlier := range index {
			coupling := along.coupling(&l.rows[earlier], inverseMass)
			for inner := range earlier {
				coupling -= scaled[inner] * l.lower[earlier][inner]
			}
			scaled[earlier], l.lower[index][earlier] = coupling, coupling*l.masses[earlier]
			left -= coupling * l.lower[index][earlier]
		}
		if left > redundant*own && own > 0 {
			l.masses[index] = 1 / left
		} else {
			l.masses[index], l.impulses[index] = 0, 0
		}
	}
}

// divide turns speeds along the rows into the impulses that would give them.
func (l *locks) divide(speeds *[maxLocks]float64) {
	for index := range l.count {
		for earlier := range index {
			speeds[index] -= l.lower[index][earlier] * speeds[earlier]
		}
	}
	for index := l.count - 1; index >= 0; index-- {
		speeds[index] *= l.masses[index]
		for later := index + 1; later < l.count; later++ {
			speeds[index] -= l.lower[later][index] * speeds[later]
		}
	}
}

func (l *locks) solve(bodies *velocities, soft *give) {
	var excess [maxLocks]float64
	for index := range l.count {
		excess[index] = bodies.along(&l.rows[index])*soft.massScale + l.faults[index]*soft.biasRate
	}
	l.divide(&excess)
	for index := range l.count {
		change := -excess[index] - l.impulses[index]*soft.impulseScale
		l.impulses[index] += change
		bodies.apply(&l.rows[index], change)
	}
}

// release adds to a row the reactions of the locks, so that an impulse along it
// disturbs none of them, and returns the speed that a unit impulse then gives. A
// motor on a door thus feels the inertia about the hinge, and not about the centre.
func (l *locks) release(free *row) (mobility float64) {
	own := free.coupling(free, l.inverseMass)
	var reactions [maxLocks]float64
	for index := range l.count {
		reactions[index] = l.rows[index].coupling(free, l.inverseMass)
	}
	l.divide(&reactions)
	for index := range l.count {
		free.subtract(&l.rows[index], reactions[index])
	}
	if mobility = free.coupling(free, l.inverseMass); mobility > redundant*own && own > 0 {
		return mobility
	}
	return 0
}
