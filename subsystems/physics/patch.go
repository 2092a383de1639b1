package physics

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver/layout"
)

// A patch keeps its impulses while its normal turns by less than about 25° a step.
const samePatchCos = 0.9

// rebuild writes manifolds into a contact's patches, of which it has enough.
func (w *World) rebuild(c *contact, manifolds []shape.Manifold) {
	for index := range manifolds {
		patch := &c.patches[index]
		if index >= int(c.built) {
			patch.count = 0
		}
		c.fill(patch, w.solver.Contact(patch.row), &manifolds[index])
	}
	c.built = int32(len(manifolds))
	c.stale = false
	c.offset = c.bodyB.center.Sub(c.bodyA.center)
	c.rotationA, c.rotationB = c.bodyA.rotation, c.bodyB.rotation
}

// fill replaces what a patch's row holds, and carries its impulses over.
func (c *contact) fill(p *patch, row *layout.Contact, manifold *shape.Manifold) {
	frame := &c.a.pose
	normal := frame.Basis.Apply(manifold.Normal)
	if p.count == 0 || normal.Dot(widen(&row.Normal)) < samePatchCos {
		p.count, row.Friction = 0, layout.Quad{}
	}
	fromA, fromB := frame.Position.Sub(c.bodyA.center), frame.Position.Sub(c.bodyB.center)
	points := manifold.Points[:manifold.Count]
	var offsets [shape.MaxPoints]geom.Vec3
	var middle geom.Vec3
	var weights float64
	for index := range points {
		offsets[index] = frame.Basis.Apply(points[index].Position)
		weight := frictionWeight(points[index].Separation)
		middle = middle.Add(offsets[index].Scale(weight))
		weights += weight
	}
	middle = middle.Scale(1 / weights)

	var anchors [shape.MaxPoints]layout.Anchors
	var features [shape.MaxPoints]uint32
	row.Separation = layout.Quad{}
	for index := range points {
		anchors[index].A = narrow(fromA.Add(offsets[index]), 1)
		anchors[index].B = narrow(fromB.Add(offsets[index]), float32(offsets[index].Distance(middle)))
		features[index] = points[index].Feature
		row.Separation[index] = float32(points[index].Separation)
	}
	if features != p.features || int(p.count) != len(points) {
		row.Impulse = p.inherit(row, features[:len(points)], &anchors)
	}
	p.features, p.count = features, uint32(len(points))
	p.gap = float32(p.separation(row))
	row.Points = anchors
	row.Normal = narrow(normal, c.friction)
	row.CenterA = narrow(fromA.Add(middle), c.restitution)
	row.CenterB = narrow(fromB.Add(middle), 0)
}

// frictionWeight is a point's say in where friction acts. One that is well clear
// of the surface carries no load, so it has next to none.
func frictionWeight(separation float64) float64 {
	const near = speculativeDistance / 4
	if separation <= near {
		return 1
	}
	ratio := near / separation
	return ratio * ratio * ratio * ratio
}

// inherit gives each new point the impulse of the old one with the same feature,
// or else of one that was in the same place.
func (p *patch) inherit(row *layout.Contact, features []uint32, anchors *[shape.MaxPoints]layout.Anchors) (impulses layout.Quad) {
	var matched [shape.MaxPoints]bool
	for old := range p.count {
		heir := -1
		for index, feature := range features {
			if matched[index] {
				continue
			}
			if feature == p.features[old] {
				heir = index
				break
			}
			if widen(&anchors[index].B).Sub(widen(&row.Points[old].B)).LengthSquared() < speculativeDistance*speculativeDistance {
				heir = index
			}
		}
		if heir >= 0 {
			impulses[heir], matched[heir] = row.Impulse[old], true
		}
	}
	return impulses
}

func narrow(v geom.Vec3, fourth float32) layout.Quad {
	return layout.Quad{float32(v.X), float32(v.Y), float32(v.Z), fourth}
}

func widen(quad *layout.Quad) geom.Vec3 {
	return geom.V(float64(quad[0]), float64(quad[1]), float64(quad[2]))
}
