// Package solver moves bodies under contacts and joints, by Erin Catto's soft step:
// sub-steps that each take one pass with a spring against overlap and one pass
// without. It sees only float32 velocities, displacements and anchors, and never
// a position, so it is equally accurate everywhere.
package solver

import (
	"math"
	"math/bits"

	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver/kernel"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver/layout"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/workers"
)

// Substeps is the number of sub-steps in a step. Cost grows with it, and
// stiffness with its square.
const Substeps = 4

const (
	// contactHertz is the frequency of the spring against overlap. Stiffer stacks
	// sink and sway less, but past maxCyclesPerSubstep a heavy body on a light one
	// never comes to rest.
	contactHertz        = 30
	maxCyclesPerSubstep = 0.125
	// contactDampingRatio is far above 1, so that an overlap clears with no bounce.
	contactDampingRatio = 10
	// maxPushSpeed, in m/s, keeps a deep overlap from throwing bodies apart.
	maxPushSpeed = 3
	// bounceThreshold, in m/s, is the slowest impact that bounces. At zero nothing
	// with restitution would come to rest.
	bounceThreshold = 1
	// bouncePasses lets the points of a face agree, so a box dropped flat leaves flat.
	bouncePasses = 2

	// The least work worth handing to another thread.
	bundlesPerBlock = 8
	bodiesPerBlock  = 256
)

// Drive is what acts on a body in each sub-step, besides its contacts: the
// velocity that it gains, and then the share of its own that damping leaves.
type Drive struct {
	Linear, Angular layout.Quad
	// Locked has a bit for each axis that the body cannot move along.
	Locked uint8
}

// Solver holds a row for every body and every manifold. A row keeps its number
// until it is removed. Pointers to rows last until the next row is added.
type Solver struct {
	tables  layout.Tables
	drives  []Drive
	graph   graph
	batches batches
	packed  packed
	joints  jointGroups
	kernels kernel.Set
	pool    *workers.Pool

	freeBodies, freeContacts []uint32

	// The work in hand, and the jobs that read it, bound once.
	moving                          []uint32
	substep                         float32
	pass                            kernel.Func
	bundles                         []layout.Bundle
	passJob, accelerateJob, moveJob workers.Job
}

// New returns an empty solver that runs the given kernels on pool.
func New(pool *workers.Pool, kernels kernel.Set) *Solver {
	s := &Solver{pool: pool, kernels: kernels}
	s.passJob, s.accelerateJob, s.moveJob = s.runPass, s.accelerate, s.move
	s.joints.job = s.runJoints
	s.batches.size = contactsPerBatch * pool.Size()
	s.tables.MaxPushSpeed = spread(maxPushSpeed)
	s.tables.BounceThreshold = spread(bounceThreshold)
	s.AddBody()
	s.AddContact()
	return s
}

// AddBody returns the row of a new body, at rest and immovable.
func (s *Solver) AddBody() uint32 {
	if row, found := pop(&s.freeBodies); found {
		return row
	}
	s.tables.States = append(s.tables.States, layout.State{})
	s.tables.Masses = append(s.tables.Masses, layout.Mass{})
	s.drives = append(s.drives, Drive{})
	s.graph.colorsOfBody = append(s.graph.colorsOfBody, 0)
	s.batches.places = append(s.batches.places, 0)
	return uint32(len(s.drives) - 1)
}

// RemoveBody frees the row of a body that has no linked contact.
func (s *Solver) RemoveBody(row uint32) {
	s.Freeze(row)
	s.freeBodies = append(s.freeBodies, row)
}

// Freeze makes a body's row at rest and immovable.
func (s *Solver) Freeze(row uint32) {
	s.tables.States[row] = layout.State{}
	s.tables.Masses[row] = layout.Mass{}
}

// Body returns the parts of a body's row.
func (s *Solver) Body(row uint32) (*layout.State, *layout.Mass, *Drive) {
	return &s.tables.States[row], &s.tables.Masses[row], &s.drives[row]
}

// AddContact returns the row of a new contact, zeroed and not linked.
func (s *Solver) AddContact() uint32 {
	if row, found := pop(&s.freeContacts); found {
		return row
	}
	s.tables.Contacts = append(s.tables.Contacts, layout.Contact{})
	s.graph.seats = append(s.graph.seats, seat{})
	return uint32(len(s.graph.seats) - 1)
}

// RemoveContact unlinks a contact and frees its row.
func (s *Solver) RemoveContact(row uint32) {
	s.Unlink(row)
	s.tables.Contacts[row] = layout.Contact{}
	s.freeContacts = append(s.freeContacts, row)
}

// Contact returns a contact's row.
func (s *Solver) Contact(row uint32) *layout.Contact {
	return &s.tables.Contacts[row]
}

// Step advances the rows of the moving bodies by duration seconds, under every
// linked contact and every joint. Each State must come with a zero Shift and Turn.
func (s *Solver) Step(moving []uint32, duration float64) {
	s.setSubstep(duration / Substeps)
	if s.graph.linked <= s.batches.size {
		s.solve(moving, &s.graph.colors, true)
		return
	}
	for index := range s.batches.divide(moving, &s.graph, s.joints.joints) {
		batch := &s.batches.list[index]
		s.solve(batch.moving, &batch.colors, index == 0)
	}
}

// solve takes bodies through a whole step, under the contacts that they are in.
func (s *Solver) solve(moving []uint32, colors *[overflow + 1][]member, jointed bool) {
	s.moving, s.joints.included = moving, jointed
	s.packed.fill(colors)
	s.overColors(s.kernels.Prepare)
	s.overJoints((*Joint).prepare)
	for range Substeps {
		s.pool.Run(len(moving), bodiesPerBlock, s.accelerateJob)
		s.overJoints((*Joint).warmStart)
		s.overColors(s.kernels.WarmStart)
		s.overJoints((*Joint).push)
		s.overColors(s.kernels.Push)
		s.pool.Run(len(moving), bodiesPerBlock, s.moveJob)
		s.overJoints((*Joint).relax)
		s.overColors(s.kernels.Relax)
	}
	if s.graph.bouncy > 0 {
		for range bouncePasses {
			s.overColors(s.kernels.Bounce)
		}
	}
	s.overColors(s.kernels.Store)
	s.overJoints((*Joint).finish)
}

// overColors runs one pass over the contacts in hand. The bundles of a colour
// share no moving body, so the result is the same however they are shared out.
func (s *Solver) overColors(pass kernel.Func) {
	s.pass = pass
	s.bundles = s.packed.colors[overflow]
	s.runPass(0, len(s.bundles), 0)
	for index := range overflow {
		s.bundles = s.packed.colors[index]
		s.pool.Run(len(s.bundles), bundlesPerBlock, s.passJob)
	}
}

func (s *Solver) runPass(begin, end, _ int) {
	pass, bundles := s.pass, s.bundles[begin:end]
	for index := range bundles {
		pass(&bundles[index], &s.tables)
	}
}

func (s *Solver) accelerate(begin, end, _ int) {
	for _, row := range s.moving[begin:end] {
		state, drive := &s.tables.States[row], &s.drives[row]
		for axis := range 3 {
			state.Linear[axis] = state.Linear[axis]*drive.Linear[3] + drive.Linear[axis]
			state.Angular[axis] = state.Angular[axis]*drive.Angular[3] + drive.Angular[axis]
		}
	}
}

func (s *Solver) move(begin, end, _ int) {
	substep := s.substep
	for _, row := range s.moving[begin:end] {
		state := &s.tables.States[row]
		for locked := s.drives[row].Locked; locked != 0; locked &= locked - 1 {
			state.Linear[bits.TrailingZeros8(locked)] = 0
		}
		for axis := range 3 {
			state.Shift[axis] += state.Linear[axis] * substep
			state.Turn[axis] += state.Angular[axis] * substep
		}
	}
}

func (s *Solver) setSubstep(substep float64) {
	s.substep = float32(substep)
	s.joints.setSubstep(substep)
	s.tables.InverseSubstep = spread(1 / substep)
	hertz := min(contactHertz, maxCyclesPerSubstep/substep)
	s.tables.Soft = softness(hertz, contactDampingRatio, substep)
	s.tables.Firm = softness(2*hertz, contactDampingRatio/2, substep)
}

// softness turns a spring into the coefficients of an implicit Euler step.
// The bias rate comes already multiplied by the mass scale.
func softness(hertz, dampingRatio, substep float64) layout.Softness {
	omega := 2 * math.Pi * hertz
	damping := 2*dampingRatio + substep*omega
	stiffness := substep * omega * damping
	massScale := stiffness / (1 + stiffness)
	return layout.Softness{
		BiasRate:     spread(massScale * omega / damping),
		MassScale:    spread(massScale),
		ImpulseScale: spread(1 / (1 + stiffness)),
	}
}

func spread(number float64) (lanes layout.Lanes) {
	for lane := range lanes {
		lanes[lane] = float32(number)
	}
	return lanes
}

func pop(rows *[]uint32) (row uint32, found bool) {
	last := len(*rows) - 1
	if last < 0 {
		return 0, false
	}
	row = (*rows)[last]
	*rows = (*rows)[:last]
	return row, true
}
