package physics

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
)

// touchDistance, in metres, is the gap below which solids touch even if they do
// not press. With less, a body that rolls or settles would leave and come back.
const touchDistance = 0.005

// Touch is one patch in which a body's collider meets another body's.
type Touch struct {
	Own, Other *Collider
	// Point is in the world, and Normal is a unit vector out of Other.
	Point, Normal geom.Vec3
	// Separation is the least gap, in metres. It is negative in an overlap.
	Separation float64
	// Impulse is the push along Normal over the last step, in N·s. It is zero
	// between sleepers and in a trigger.
	Impulse float64
	// Trigger says that one of the colliders is a trigger, so nothing was pushed.
	Trigger bool
}

// Touches appends what the body touches, or overlaps as or in a trigger, since
// the last step. Two colliders may meet in several patches.
func (b *Body) Touches(touches []Touch) []Touch {
	for _, touched := range b.contacts {
		touches = b.world.touchesOf(touches, touched, b)
	}
	return touches
}

func (w *World) touchesOf(touches []Touch, c *contact, from *Body) []Touch {
	first := len(touches)
	if c.sensor {
		touches = w.overlapOf(touches, c)
	}
	for index := range c.patches[:c.touching] {
		if touch := w.touchOf(c, &c.patches[index]); touch.Impulse > 0 || touch.Separation < touchDistance {
			touches = append(touches, touch)
		}
	}
	if from == c.bodyA {
		for index := first; index < len(touches); index++ {
			touch := &touches[index]
			touch.Own, touch.Other, touch.Normal = touch.Other, touch.Own, touch.Normal.Neg()
		}
	}
	return touches
}

// touchOf describes a patch as the second body feels it. The point is the centre of pressure.
func (w *World) touchOf(c *contact, p *patch) Touch {
	row := w.solver.Contact(p.row)
	touch := Touch{Own: c.b, Other: c.a, Normal: widen(&row.Normal).Normalized(), Separation: p.separation(row)}
	// Anchors date from before the step, so the slower body has kept the truer one.
	onA := c.bodyB.mode == Dynamic && (c.bodyA.mode != Dynamic || c.bodyA.velocity.LengthSquared() < c.bodyB.velocity.LengthSquared())
	var pressure geom.Vec3
	for index := range p.count {
		if impulse := float64(row.Total[index]); impulse > 0 && c.awake() {
			touch.Impulse += impulse
			pressure = pressure.Add(widen(&row.Points[index].A).Scale(impulse))
		}
	}
	anchor := widen(&row.CenterA)
	if touch.Impulse > 0 {
		anchor = pressure.Scale(1 / touch.Impulse)
	}
	carrier := c.bodyA
	if !onA {
		carrier, anchor = c.bodyB, anchor.Sub(c.offset)
	}
	// A patch that was built across a gap has its points in the middle of it.
	lift := float64(p.gap) / 2
	if onA {
		lift = -lift
	}
	touch.Point = carrier.center.Add(anchor.Add(touch.Normal.Scale(lift)))
	return touch
}

// overlapOf tests a trigger's pair where the bodies are now. Steps never do, so
// a trigger that nobody asks about costs only its place in the broadphase.
func (w *World) overlapOf(touches []Touch, c *contact) []Touch {
	scratch := &w.narrowphase.scratch[0]
	pose := c.a.pose.Relative(&c.b.pose)
	scratch.trial = shape.Collide(scratch.trial[:0], &c.a.shape, &c.b.shape, &pose, 0, &shape.Cache{})
	for index := range scratch.trial {
		manifold := &scratch.trial[index]
		var middle geom.Vec3
		for _, point := range manifold.Points[:manifold.Count] {
			middle = middle.Add(point.Position.Scale(1 / float64(manifold.Count)))
		}
		if separation := manifold.Separation(); separation < 0 {
			touches = append(touches, Touch{
				Own: c.b, Other: c.a, Separation: separation, Trigger: true,
				Point: c.a.pose.Apply(middle), Normal: c.a.pose.Basis.Apply(manifold.Normal),
			})
		}
	}
	return touches
}
