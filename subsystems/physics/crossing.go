package physics

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/sweep"
)

// dashes finds the triggers that a body crosses within one step, and so never
// overlaps at the end of one. Each is told as a meeting that lasts one step.
type dashes struct {
	bodies    []dash
	crossings []MeetingID
}

type dash struct {
	body *Body
	from geom.Vec3
}

func (w *World) noteDashes() {
	d := &w.audience.dashes
	for _, body := range w.awake {
		// A shorter step leaves some of the body wherever its middle has been.
		travel := body.velocity.Length() * w.dt
		if slices.ContainsFunc(body.colliders, func(part *Collider) bool { return travel > part.thickness() }) {
			body.dashes = true
			d.bodies = append(d.bodies, dash{body, body.center})
		}
	}
}

func (d *dashes) endCrossings(news *[]Meeting) {
	for _, id := range d.crossings {
		*news = append(*news, Meeting{ID: id, Ended: true})
	}
	d.crossings = d.crossings[:0]
}

func (w *World) crossTriggers() {
	d := &w.audience.dashes
	for _, dashed := range d.bodies {
		for _, mover := range dashed.body.colliders {
			w.crossWith(mover, dashed.body.center.Sub(dashed.from))
		}
	}
	for _, dashed := range d.bodies {
		dashed.body.dashes = false
	}
	clear(d.bodies)
	d.bodies = d.bodies[:0]
}

// crossWith sweeps a collider, turned as it is now, against the others where they are now.
func (w *World) crossWith(mover *Collider, shift geom.Vec3) {
	a := &w.audience
	if mover.shape.Kind == shape.Mesh || shift == (geom.Vec3{}) {
		return
	}
	start := mover.pose
	start.Position = start.Position.Sub(shift)
	direction, reach := shift.Normalized(), shift.Length()
	visit := func(other *Collider) float64 {
		if !mover.mayCross(other) {
			return reach
		}
		pose := &other.pose
		way := sweep.Path{Shape: &mover.shape, Start: pose.Relative(&start), Direction: pose.Basis.Unapply(direction), Reach: reach}
		if hit, found := way.Against(&other.shape); found && !hit.Initial {
			crossed := Meeting{Touch: Touch{Own: mover, Other: other, Point: pose.Apply(hit.Point), Normal: pose.Basis.Apply(hit.Normal), Trigger: true}}
			crossed.ID = MeetingID{mover.serial, other.serial}
			// As in a contact, Own is the younger.
			if mover.serial < other.serial {
				crossed.Own, crossed.Other, crossed.Normal = other, mover, crossed.Normal.Neg()
			} else {
				crossed.ID = MeetingID{other.serial, mover.serial}
			}
			a.pending, a.dashes.crossings = append(a.pending, crossed), append(a.dashes.crossings, crossed.ID)
		}
		return reach
	}
	box := mover.shape.Bounds(&start)
	mover.body.frame.static.Cast(box.Center(), direction, box.Size().Scale(0.5), reach, visit)
	mover.body.frame.mobile.Cast(box.Center(), direction, box.Size().Scale(0.5), reach, visit)
}

// mayCross leaves a pair of fast bodies to the younger, and a pair that overlaps to its contact.
func (c *Collider) mayCross(other *Collider) bool {
	if !c.trigger && !other.trigger || !c.body.listens && !other.body.listens || other.body.dashes && other.serial > c.serial {
		return false
	}
	return mayMeet(c, other) && !slices.ContainsFunc(c.body.contacts, func(near *contact) bool {
		return near.told && (near.pair == pair{c, other} || near.pair == pair{other, c})
	})
}
