package physics

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/field"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
)

// A collider is inside the rock if its middle is buried voxels deep, or its lowest point
// sunken. Triangles stray from the distances by nearly the first at a sharp edge.
const buried, sunken = 0.3, 0.5

// GroundSource holds the signed distances of a [Ground]. It may be called during a step or a query, on any thread, one call at a time.
type GroundSource = field.Source

// Ground returns a mesh that follows distances on a lattice, for the one part of a
// body that is not dynamic. It has no rock outside bounds. Unlike other meshes it is
// solid: a body that comes to be inside it is lifted out. Only one body may have it.
func Ground(source GroundSource, voxel float64, bounds geom.AABB) (Shape, error) {
	if err := cmp.Or(within("the voxel", voxel, MinSize, MaxSize), sane("the ground's bounds", bounds.Size())); err != nil {
		return Shape{}, err
	}
	return Shape{solid: shape.Shape{Kind: shape.Mesh, Surface: field.New(source, voxel, bounds)}}, nil
}

// IsGround reports whether the body is made of a [Ground].
func (b *Body) IsGround() bool {
	return b.ground() != nil
}

func (b *Body) ground() *field.Field {
	if b.mode == Dynamic || len(b.colliders) != 1 {
		return nil
	}
	found, _ := b.colliders[0].shape.Surface.(*field.Field)
	return found
}

// GroundChanged says that a ground's distances have changed in a box of its own space. It wakes what is there.
func (b *Body) GroundChanged(box geom.AABB) {
	w, ground := b.world, b.ground()
	ground.Forget(box)
	whole := b.colliders[0]
	// A distance moves the vertices of the cells round it, and so triangles up to two voxels away.
	reach := shape.Shape{Kind: shape.Box, HalfExtents: box.Expand(2 * ground.Voxel()).Size().Scale(0.5)}
	pose := whole.pose
	pose.Position = whole.pose.Apply(box.Center())
	b.frame.mobile.Overlapping(reach.Bounds(&pose), func(near *Collider) bool {
		if near.body.mode == Dynamic {
			w.wake(near.body)
		}
		for _, touched := range near.body.contacts {
			if touched.other(near.body) == b {
				touched.stale = true
				w.enlist(touched)
			}
		}
		return true
	})
}

// noteGround is for a body that has been built.
func (w *World) noteGround(body *Body) {
	if body.IsGround() && !slices.Contains(w.grounds, body) {
		w.grounds = append(w.grounds, body)
	}
}

// unearth lifts out the awake bodies that are inside a ground, since its triangles
// push only from the front. Rock may have been raised round them, or they were put there.
func (w *World) unearth() {
	w.grounds = slices.DeleteFunc(w.grounds, func(body *Body) bool { return body.world == nil || !body.IsGround() })
	if len(w.grounds) == 0 {
		return
	}
	for _, body := range w.awake {
		if body.mode != Dynamic {
			continue
		}
		for _, touched := range body.contacts {
			if other := touched.other(body); !touched.sensor && other.IsGround() && body.liftOut(touched, other) {
				break
			}
		}
	}
}

func (b *Body) liftOut(touched *contact, from *Body) bool {
	own, whole, ground := touched.a, from.colliders[0], from.ground()
	if own == whole {
		own = touched.b
	}
	if own.shape.Kind == shape.Mesh {
		return false
	}
	// probe returns a point's depth in voxels, and the way out.
	probe := func(point geom.Vec3) (float64, geom.Vec3) {
		depth, out := ground.Depth(whole.pose.Unapply(point))
		if out == (geom.Vec3{}) {
			return depth, b.up
		}
		return depth, whole.pose.Basis.Apply(out)
	}
	depth, out := probe(own.pose.Apply(own.shape.Center()))
	convex := own.shape.Convex()
	lowest := convex.PlacedSupport(&own.pose, out.Neg()).Sub(out.Scale(convex.Radius))
	if lowestDepth, lowestOut := probe(lowest); depth >= buried {
		depth = max(depth+buried, lowestDepth)
	} else if depth, out = lowestDepth, lowestOut; depth < sunken {
		return false
	}
	pose := b.Pose()
	pose.Position = pose.Position.Add(b.lockMove.drop(out.Scale(depth * ground.Voxel())))
	b.velocity = b.velocity.Sub(b.lockMove.drop(out.Scale(min(b.velocity.Sub(from.velocity).Dot(out), 0))))
	b.teleport(pose)
	return true
}
