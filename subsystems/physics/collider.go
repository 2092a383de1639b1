package physics

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/tree"
)

// Collider is a [Part] in a world. It lasts until its body is redefined or removed.
type Collider struct {
	body   *Body
	serial uint64    // orders colliders, and names them in pairs
	room   geom.AABB // its box in the tree, which it may move about in
	moved  bool      // room has changed since pairs were last found
	pose   linear.Pose
	shape  shape.Shape

	leaf                        tree.Leaf
	local                       linear.Pose
	centered                    bool // local is the identity
	part                        int
	layer                       uint8
	trigger                     bool
	mass, friction, restitution float64
	materials                   *[]Material
}

func newCollider(body *Body, index int, part *Part) *Collider {
	local := linear.At(part.Pose.Position, part.Pose.Rotation.Normalized())
	return &Collider{
		body: body, part: index, shape: part.Shape.solid, materials: part.Shape.materials,
		local: local, centered: local == linear.At(geom.Vec3{}, geom.NoRotation()),
		mass: part.Mass, friction: part.Friction, restitution: part.Restitution,
		layer: part.Layer, trigger: part.Trigger,
	}
}

// Body returns the body that the collider belongs to.
func (c *Collider) Body() *Body {
	return c.body
}

// Part returns the collider's index in its body's Definition.Parts.
func (c *Collider) Part() int {
	return c.part
}

// Layer returns the layer that its part was given.
func (c *Collider) Layer() uint8 {
	return c.layer
}

// Trigger reports whether the collider only notices what enters it.
func (c *Collider) Trigger() bool {
	return c.trigger
}

func (c *Collider) place(frame *linear.Pose) {
	if c.centered {
		c.pose = *frame
	} else {
		c.pose = frame.Compose(&c.local)
	}
}

// needs returns the box in which the collider could begin a contact in a step in
// which it travels by travel.
func (c *Collider) needs(travel geom.Vec3) geom.AABB {
	return stretched(c.shape.Bounds(&c.pose), speculativeDistance/2, travel)
}

// fits reports whether the collider's room still holds it, and is not far larger
// than it needs, as it would be once a fast body has stopped.
func (c *Collider) fits(travel geom.Vec3) bool {
	needed := c.needs(travel)
	tooMuch := 4*boundsMargin + 2*boundsLead*travel.Abs().Dot(geom.V(1, 1, 1))
	spare := c.room.Size().Sub(needed.Size())
	return c.room.Contains(needed) && spare.X < tooMuch && spare.Y < tooMuch && spare.Z < tooMuch
}

func (c *Collider) makeRoom(travel geom.Vec3) {
	c.room = c.needs(travel)
	if c.body.mode != Static {
		c.room = stretched(c.room, boundsMargin, travel.Scale(boundsLead))
	}
}

// stretched widens a box by margin all round, and sweeps it along travel.
func stretched(box geom.AABB, margin float64, travel geom.Vec3) geom.AABB {
	middle := travel.Scale(0.5)
	growth := middle.Abs().Add(geom.V(margin, margin, margin))
	return geom.AABB{Min: box.Min.Add(middle.Sub(growth)), Max: box.Max.Add(middle.Add(growth))}
}

// Colliders returns the body's colliders, in the order of its parts. The list must not be changed.
func (b *Body) Colliders() []*Collider {
	return b.colliders
}

// Removed reports whether the body has left its world. It is the one method that such a body has.
func (b *Body) Removed() bool {
	return b.world == nil
}
