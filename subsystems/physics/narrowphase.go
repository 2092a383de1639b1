package physics

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/workers"
)

// The narrowphase keeps the patches of the active contacts true. Threads write
// only to the contact in hand and its rows; whatever touches more than that is
// done afterwards on one thread, in the order of the active list.
type narrowphase struct {
	active   []*contact
	static   int32            // how many contacts, at the front of active, are with static bodies
	first    int              // where in active the job in hand begins
	outcomes []contactOutcome // by index in active
	changed  []changedContact
	scratch  []manifoldScratch // by worker
	spare    []*contact
	job      workers.Job
}

type contactOutcome uint8

const (
	contactSame contactOutcome = iota
	contactChanged
	contactNeedsRows
	contactParted
)

type changedContact struct {
	contact *contact
	outcome contactOutcome
}

type manifoldScratch struct {
	manifolds, trial []shape.Manifold
	_                [80]byte // keeps workers off each other's cache lines
}

func (n *narrowphase) init(w *World, threads int) {
	n.scratch = make([]manifoldScratch, threads)
	n.job = func(begin, end, worker int) {
		for index := n.first + begin; index < n.first+end; index++ {
			if !w.watch.byBody {
				n.outcomes[index] = w.update(n.active[index], &n.scratch[worker])
				continue
			}
			began := w.watch.now()
			n.outcomes[index] = w.update(n.active[index], &n.scratch[worker])
			w.watch.contacts[index] = w.watch.now() - began
		}
	}
}

// allocate hands out contacts from slabs, in the order in which steps walk them.
func (n *narrowphase) allocate() *contact {
	const slabSize = 128
	if len(n.spare) == 0 {
		slab := make([]contact, slabSize)
		for index := range slices.Backward(slab) {
			n.spare = append(n.spare, &slab[index])
		}
	}
	return removeAt(&n.spare, int32(len(n.spare)-1))
}

func (n *narrowphase) activate(c *contact) {
	if c.activeIndex != inactive {
		return
	}
	c.activeIndex = int32(len(n.active))
	n.active = append(n.active, c)
	if c.static() {
		n.swap(c, n.active[n.static])
		n.static++
	}
}

func (n *narrowphase) deactivate(c *contact) {
	if c.activeIndex == inactive {
		return
	}
	if c.activeIndex < n.static {
		n.static--
		n.swap(c, n.active[n.static])
	}
	removeAt(&n.active, c.activeIndex).activeIndex = c.activeIndex
	c.activeIndex = inactive
}

func (n *narrowphase) swap(a, b *contact) {
	a.activeIndex, b.activeIndex = b.activeIndex, a.activeIndex
	n.active[a.activeIndex], n.active[b.activeIndex] = a, b
}

// updateActive takes the contacts with static bodies and then the rest, so that each kind has its own time.
func (w *World) updateActive() {
	n, watch := &w.narrowphase, &w.watch
	n.outcomes = resized(n.outcomes, len(n.active))
	if watch.byBody {
		watch.contacts = resized(watch.contacts, len(n.active))
	}
	n.first = 0
	w.pool.Run(int(n.static), contactsPerBlock, n.job)
	watch.lap(StageStatic)
	n.first = int(n.static)
	w.pool.Run(len(n.active)-n.first, contactsPerBlock, n.job)
	watch.lap(StagePairs)
	if watch.byBody {
		for index, active := range n.active {
			watch.chargePair(active, watch.contacts[index])
		}
		watch.split()
	}
}

func (w *World) collide() {
	n := &w.narrowphase
	w.updateActive()
	n.changed = n.changed[:0]
	for index, outcome := range n.outcomes {
		if outcome != contactSame {
			n.changed = append(n.changed, changedContact{n.active[index], outcome})
		}
	}
	for _, change := range n.changed {
		w.applyOutcome(change.contact, change.outcome)
	}
	w.lapContacts()
}

func (w *World) applyOutcome(c *contact, outcome contactOutcome) {
	if outcome == contactParted {
		w.destroyContact(c)
		return
	}
	if outcome == contactNeedsRows {
		scratch := &w.narrowphase.scratch[0]
		manifolds := w.manifolds(c, scratch)
		for len(c.patches) < len(manifolds) {
			c.patches = append(c.patches, patch{row: w.solver.AddContact()})
		}
		w.rebuild(c, manifolds)
	}
	w.audience.notice(c)
	c.setTouching(c.built)
	if c.touching > 0 && (c.awake() || w.overlapsDeeply(c)) {
		for _, body := range [2]*Body{c.bodyA, c.bodyB} {
			if body.mode == Dynamic && !body.awake {
				w.wake(body)
			}
		}
	}
	w.enlist(c)
}

func (w *World) overlapsDeeply(c *contact) bool {
	return slices.ContainsFunc(c.patches[:c.touching], func(p patch) bool {
		return p.separation(w.solver.Contact(p.row)) < -deepOverlap
	})
}

func (w *World) update(c *contact, scratch *manifoldScratch) contactOutcome {
	if !c.stale && c.reusable(w.dt) {
		return contactSame
	}
	if !c.a.room.Overlaps(c.b.room) {
		return contactParted
	}
	var manifolds []shape.Manifold
	if !c.sensor {
		manifolds = w.manifolds(c, scratch)
	}
	if len(manifolds) > len(c.patches) {
		return contactNeedsRows
	}
	w.rebuild(c, manifolds)
	if c.built != c.touching || !c.awake() {
		return contactChanged
	}
	return contactSame
}

// reusable reports whether the bodies lie much as they did when the patches were
// built, and will after this step. The solver has kept the separations up to date.
func (c *contact) reusable(dt float64) bool {
	a, b := c.bodyA, c.bodyB
	drift := b.center.Sub(a.center).Sub(c.offset).LengthSquared()
	drift += turnSquared(&a.rotation, &c.rotationA)*a.reach*a.reach + turnSquared(&b.rotation, &c.rotationB)*b.reach*b.reach
	const slow = speculativeDistance / 2
	return drift < c.reuseSquared && b.velocity.Sub(a.velocity).LengthSquared()*dt*dt < slow*slow
}

// turnSquared returns the square of the small angle between two rotations.
func turnSquared(p, q *geom.Quat) float64 {
	x, y, z, w := p.X-q.X, p.Y-q.Y, p.Z-q.Z, p.W-q.W
	return 4 * (x*x + y*y + z*z + w*w)
}

// manifolds returns where a contact's colliders touch, or will in this step, in
// the space of the first.
func (w *World) manifolds(c *contact, scratch *manifoldScratch) []shape.Manifold {
	pose := c.a.pose.Relative(&c.b.pose)
	travel := c.a.pose.Basis.Unapply(w.travel(c.bodyB.velocity.Sub(c.bodyA.velocity)))
	margin := speculativeDistance + travel.Length()
	scratch.manifolds = shape.Collide(scratch.manifolds[:0], &c.a.shape, &c.b.shape, &pose, margin, &c.cache)
	manifolds := scratch.manifolds
	for index := len(manifolds) - 1; index >= 0; index-- {
		if c.misses(&manifolds[index], &pose, travel, scratch) {
			manifolds = slices.Delete(manifolds, index, index+1)
		}
	}
	return manifolds
}

// misses reports whether a manifold that lies ahead would be met only because the
// solver takes it for an endless plane, as when a ball flies past a corner.
func (c *contact) misses(manifold *shape.Manifold, pose *linear.Pose, travel geom.Vec3, scratch *manifoldScratch) bool {
	gap, closing := manifold.Separation(), -travel.Dot(manifold.Normal)
	if gap <= speculativeDistance {
		return false
	}
	if gap-closing >= speculativeDistance {
		return true
	}
	arrival := *pose
	arrival.Position = pose.Position.Add(travel.Scale(min(gap/closing, 1)))
	scratch.trial = shape.Collide(scratch.trial[:0], &c.a.shape, &c.b.shape, &arrival, speculativeDistance, &shape.Cache{})
	return len(scratch.trial) == 0
}
