//go:build bullet

package dynamics

import (
	"cmp"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

func (b *body) IsGround() bool {
	return b.colliders[0].Shape().Voxel() > 0
}

func (b *body) GroundChanged(box geom.AABB) {
	form := b.colliders[0].Shape()
	form.Forget(box)
	// A distance moves triangles up to two voxels away.
	changed := physics.Box(box.Expand(2 * form.Voxel()).Size().Scale(0.5))
	b.world.DynamicNear(changed.BoundsAt(physics.Pose{Position: apply(b.pose, box.Center()), Rotation: b.pose.Rotation}), func(near solver.Body) {
		// Bullet would keep a point on a triangle that is gone, for as long as the body stayed on it.
		near.(*body).bullet.ForgetContacts()
		near.Wake()
	})
}

// unearth lifts the body out of rock, whose triangles push only from the front.
func (b *body) unearth() {
	own := b.colliders[0]
	for _, ground := range b.world.grounds {
		if !own.blocks(ground.colliders[0]) {
			continue
		}
		middle := apply(own.at(b.pose), own.Shape().Bounds().Center())
		depth, out := ground.colliders[0].Shape().Burial(apply(invert(ground.pose), middle))
		if depth == 0 {
			continue
		}
		out = cmp.Or(ground.pose.Rotation.Rotate(out), b.up)
		size := own.Shape().Bounds().Size()
		b.place(shifted(b.pose, out.Scale(depth+min(size.X, size.Y, size.Z)/2).Mul(b.mayMove)))
		b.motion.velocity = b.motion.velocity.Sub(out.Scale(min(b.motion.velocity.Dot(out), 0)).Mul(b.mayMove))
	}
}
