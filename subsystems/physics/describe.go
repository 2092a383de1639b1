package physics

import (
	"cmp"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/field"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// What shapes and definitions say of themselves with no world, so that another solver can take them.

// Check returns the error with which a world would refuse a body at a pose.
func (d *Definition) Check(pose Pose) error {
	return cmp.Or(d.check(), pose.check())
}

// Weigh returns the mass of some parts, its centre in their body's space, and the inertia about that.
func Weigh(parts []Part) (mass float64, center geom.Vec3, inertia [3]geom.Vec3) {
	body := &Body{mode: Static}
	for index := range parts {
		body.colliders = append(body.colliders, newCollider(body, index, &parts[index]))
	}
	body.weigh()
	return body.mass.total, body.mass.localCenter, body.mass.inertia
}

// GravityAt returns the volume's gravity at a point, if that is inside it.
func (d *VolumeDefinition) GravityAt(point geom.Vec3) (gravity geom.Vec3, inside bool) {
	volume := Volume{definition: *d, pose: linear.At(d.Pose.Position, d.Pose.Rotation.Normalized())}
	return volume.gravityAt(point), volume.holds(point)
}

// Capacity returns the shape's volume.
func (s Shape) Capacity() float64 {
	return s.solid.Solid().Volume
}

// BoundsAt returns a box around the shape at a pose.
func (s Shape) BoundsAt(pose Pose) geom.AABB {
	placed := linear.At(pose.Position, pose.Rotation.Normalized())
	return s.solid.Bounds(&placed)
}

// RaycastMesh returns the first front of a mesh's triangles along a unit direction, in the mesh's own space.
func (s Shape) RaycastMesh(origin, direction geom.Vec3, reach float64) (distance float64, normal geom.Vec3, found bool) {
	hit, found := s.solid.Surface.Raycast(origin, direction, reach)
	return hit.Distance, hit.Normal, found
}

// Voxel returns the spacing of a [Ground]'s lattice, or 0 for another shape.
func (s Shape) Voxel() float64 {
	if ground, is := s.solid.Surface.(*field.Field); is {
		return ground.Voxel()
	}
	return 0
}

// Forget drops a [Ground]'s triangles where its distances have changed.
func (s Shape) Forget(box geom.AABB) {
	s.solid.Surface.(*field.Field).Forget(box)
}

// Burial returns how many metres a point lies inside a [Ground], or 0 if triangles could stray that far,
// and the way out, which deep down is zero.
func (s Shape) Burial(point geom.Vec3) (depth float64, out geom.Vec3) {
	voxels, out := s.solid.Surface.(*field.Field).Depth(point)
	if voxels < buried {
		return 0, out
	}
	return voxels * s.Voxel(), out
}
