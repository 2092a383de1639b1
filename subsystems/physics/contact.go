package physics

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver/layout"
)

// A contact is the record of two colliders whose rooms overlap, whether or not
// they touch. It is active, and looked at in each step, while either body is awake.
type contact struct {
	bodyA, bodyB *Body
	// How the bodies lay when the patches were built.
	offset               geom.Vec3
	rotationA, rotationB geom.Quat
	reuseSquared         float64

	stale  bool // the patches must be built afresh, even between sleepers
	sensor bool // a collider is a trigger, so the contact never has a patch that touches
	hearsay
	cache    shape.Cache
	built    int32 // how many patches the narrowphase last filled
	touching int32 // how many the rest of the world knows of
	pair
	patches []patch // each holds a row of the solver; at least one
	first   [1]patch

	friction, restitution       float32
	activeIndex, indexA, indexB int32
}

const inactive = -1

// A patch is a manifold, which lives in a row of the solver.
type patch struct {
	row      uint32
	count    uint32
	gap      float32 // the least separation when it was built
	features [shape.MaxPoints]uint32
}

// separation returns the least separation of the patch's points.
func (p *patch) separation(row *layout.Contact) float64 {
	least := row.Separation[0]
	for _, separation := range row.Separation[1:p.count] {
		least = min(least, separation)
	}
	return float64(least)
}

func (c *contact) other(body *Body) *Body {
	if c.bodyA == body {
		return c.bodyB
	}
	return c.bodyA
}

func (c *contact) awake() bool {
	return c.bodyA.awake || c.bodyB.awake
}

func (c *contact) static() bool {
	return c.bodyA.mode == Static || c.bodyB.mode == Static
}

func (w *World) createContact(colliders pair) {
	a, b := colliders.a, colliders.b
	reuse := min(reuseDistance, reuseShare*min(a.shape.InnerRadius(), b.shape.InnerRadius()))
	created := w.narrowphase.allocate()
	*created = contact{
		pair: colliders, bodyA: a.body, bodyB: b.body, stale: true, sensor: a.trigger || b.trigger, reuseSquared: reuse * reuse,
		friction:    float32(math.Sqrt(a.friction * b.friction)),
		restitution: float32(max(a.restitution, b.restitution)),
		activeIndex: inactive, indexA: int32(len(a.body.contacts)), indexB: int32(len(b.body.contacts)),
	}
	created.patches = append(created.first[:0], patch{row: w.solver.AddContact()})
	a.body.contacts = append(a.body.contacts, created)
	b.body.contacts = append(b.body.contacts, created)
	w.broadphase.known[colliders.key()] = struct{}{}
	w.enlist(created)
}

func (w *World) destroyContact(doomed *contact) {
	w.audience.part(doomed)
	doomed.setTouching(0)
	w.narrowphase.deactivate(doomed)
	for _, patch := range doomed.patches {
		w.solver.RemoveContact(patch.row)
	}
	doomed.bodyA.forget(doomed.indexA)
	doomed.bodyB.forget(doomed.indexB)
	delete(w.broadphase.known, doomed.key())
	*doomed = contact{}
	w.narrowphase.spare = append(w.narrowphase.spare, doomed)
}

func (b *Body) forget(index int32) {
	if filler := removeAt(&b.contacts, index); filler.bodyA == b {
		filler.indexA = index
	} else {
		filler.indexB = index
	}
}

// setTouching is the one place where a contact begins or ceases to touch.
func (c *contact) setTouching(patches int32) {
	change := min(patches, 1) - min(c.touching, 1)
	c.bodyA.constraints += change
	c.bodyB.constraints += change
	c.touching = patches
}

// enlist brings the active list and the solver into line with a contact's state.
func (w *World) enlist(c *contact) {
	awake := c.awake()
	if awake || c.stale {
		w.narrowphase.activate(c)
	} else {
		w.narrowphase.deactivate(c)
	}
	for index, patch := range c.patches {
		if !awake || index >= int(c.touching) {
			w.solver.Unlink(patch.row)
			continue
		}
		w.solver.Link(patch.row, solver.Link{
			BodyA: c.bodyA.row, MovableA: c.bodyA.mode == Dynamic,
			BodyB: c.bodyB.row, MovableB: c.bodyB.mode == Dynamic,
			Bouncy: c.restitution > 0,
		})
	}
}
