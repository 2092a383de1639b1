//go:build bullet

package dynamics

import (
	"cmp"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/bulkhead-physics-bullet/internal/bridge"
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// A contact is one point, as the body of own feels it. Its normal is out of other.
type contact struct {
	own, other *collider
	bridge.Gap
	impulse float64
}

func (c *contact) trigger() bool {
	return c.own.Trigger() || c.other.Trigger()
}

func (c *contact) touches() bool {
	if c.trigger() {
		return c.Distance < 0
	}
	return c.Distance < touchGap || c.impulse > 0
}

func (c *contact) touch() solver.Touch {
	return solver.Touch{Own: c.own, Other: c.other, Point: c.Point, Normal: c.Normal, Impulse: c.impulse, Trigger: c.trigger()}
}

func (c *contact) id() physics.MeetingID {
	return physics.MeetingID{min(c.own.serial, c.other.serial), max(c.own.serial, c.other.serial)}
}

// gatherContacts hands each body its points, and brings the meetings up to date.
func (w *World) gatherContacts() {
	for _, each := range w.touched {
		clear(each.contacts)
		each.contacts = each.contacts[:0]
	}
	clear(w.touched)
	w.touched = w.touched[:0]
	for _, point := range w.bullet.Points() {
		a, b := w.bodies[point.IDs[0]], w.bodies[point.IDs[1]]
		felt := contact{a.colliders[point.Parts[0]], b.colliders[point.Parts[1]], point.Gap, point.Impulse}
		if felt.trigger() {
			felt.impulse = 0
		}
		if a.listens || b.listens {
			w.meetings.hear(&felt, w.steps)
		}
		a.feel(felt)
		felt.own, felt.other, felt.Normal = felt.other, felt.own, geom.Vec3{}.Sub(felt.Normal)
		b.feel(felt)
	}
	w.meetings.report(w.steps)
}

func (b *body) feel(felt contact) {
	if len(b.contacts) == 0 {
		b.world.touched = append(b.world.touched, b)
	}
	b.contacts = append(b.contacts, felt)
	if !b.awake && b.Mode() == physics.Dynamic && felt.Distance < -deepOverlap && !felt.trigger() && felt.other.body.placedStep == b.world.steps {
		b.Wake()
	}
}

func (b *body) Held() bool {
	return len(b.joints) > 0 || slices.ContainsFunc(b.contacts, func(felt contact) bool { return !felt.trigger() })
}

func (b *body) Touches(list []solver.Touch) []solver.Touch {
	for index := range b.contacts {
		if felt := &b.contacts[index]; felt.touches() {
			list = append(list, felt.touch())
		}
	}
	return list
}

func (b *body) canStandOn(normal geom.Vec3) bool {
	return normal.Dot(b.up) > geom.Cos(b.slopeLimit())-1e-6
}

func (b *body) slopeLimit() float64 {
	return cmp.Or(b.definition.SlopeLimit, math.Pi/3)
}

// overhangCos is how far a surface may face down and still be a wall.
const overhangCos = -0.5

func (b *body) Footing() (footing physics.Footing) {
	felt := b.contacts
	if b.walker != nil {
		felt = b.walker.near
	}
	level, sheer := -1.0, 1.0
	for index := range felt {
		normal := felt[index].Normal
		switch cos := normal.Dot(b.up); {
		case felt[index].trigger():
		case b.canStandOn(normal):
			if cos > level {
				footing.Ground, level = normal, cos
			}
		case cos > overhangCos && math.Abs(cos) < sheer:
			footing.Wall, sheer = normal, math.Abs(cos)
		}
	}
	if b.walker != nil {
		if footing.Ground = (geom.Vec3{}); b.walker.standing {
			footing.Ground = b.walker.ground
		}
	}
	return footing
}
