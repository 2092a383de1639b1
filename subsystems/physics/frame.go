package physics

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/tree"
)

// wellLead is how far through a step a flying body feels a well. The sub-steps move it by
// v·dt + Lead·a·dt², so with this the step is a leapfrog, and an orbit keeps its energy.
const wellLead = 1 - Lead

// Frame is a set of bodies that share a [Well] and coordinates. All that a body is
// given and returns is in those of its frame; only a world's queries are in the world's.
//
// A frame that is apart has coordinates of its own, so it can be moved at any speed
// and no cost. Its bodies meet none from another frame, and must not be joined to one.
type Frame struct {
	*region
	world *World
	well  Well
	pulls bool
}

// A region is one system of coordinates, and the colliders in it.
type region struct {
	origin         geom.Vec3
	static, mobile tree.Tree[*Collider]
}

// Well is the gravity of a ball: Mu/r² toward its centre, and Mu·r/Radius³ inside it.
type Well struct {
	Center     geom.Vec3
	Mu, Radius float64
}

func (w *Well) at(point geom.Vec3) geom.Vec3 {
	toward := w.Center.Sub(point)
	distance := max(toward.Length(), w.Radius, MinSize)
	return limited(toward.Scale(w.Mu/(distance*distance*distance)), geom.MaxMagnitude/2)
}

// Frame returns the world's own frame, which has the world's gravity and coordinates.
func (w *World) Frame() *Frame {
	return &w.frame
}

// AddFrame makes a frame, which has the world's gravity until it is given a well.
func (w *World) AddFrame(apart bool) *Frame {
	frame := &Frame{region: w.frame.region, world: w}
	if apart {
		frame.region = &region{}
		w.regions = append(w.regions, frame.region)
	}
	return frame
}

// Remove ends a frame that has no more bodies or volumes.
func (f *Frame) Remove() {
	if w := f.world; f.region != w.frame.region {
		w.regions = slices.DeleteFunc(w.regions, func(each *region) bool { return each == f.region })
	}
}

// Origin returns where the frame's coordinates start, in the world's.
func (f *Frame) Origin() geom.Vec3 {
	return f.origin
}

// SetOrigin moves a frame that is apart. Only queries notice.
func (f *Frame) SetOrigin(origin geom.Vec3) error {
	err := sane("the frame's origin", origin)
	if err == nil && f.region != f.world.frame.region {
		f.origin = origin
	}
	return err
}

// Shares reports whether the bodies of two frames can meet and be joined.
func (f *Frame) Shares(other *Frame) bool {
	return f.region == other.region
}

// SetWell replaces the world's gravity for the frame's bodies. It wakes those that notice.
func (f *Frame) SetWell(well Well) error {
	err := cmp.Or(sane("the well's centre", well.Center), within("mu", well.Mu, 0, geom.MaxMagnitude), within("the well's radius", well.Radius, 0, geom.MaxMagnitude))
	if err != nil || f.pulls && well == f.well {
		return err
	}
	f.well, f.pulls, f.world.fields.wells = well, true, true
	for _, body := range f.world.bodies {
		if body.frame == f {
			body.feelGravity()
		}
	}
	return nil
}

// Frame returns the frame that the body is in.
func (b *Body) Frame() *Frame {
	return b.frame
}

// Enter moves the body to a pose in another frame, and wakes it. The numbers of its velocity stay as they are.
func (b *Body) Enter(frame *Frame, pose Pose) error {
	if err := pose.check(); err != nil {
		return err
	}
	w := b.world
	if !frame.Shares(b.frame) {
		b.dropContacts()
		for _, collider := range b.colliders {
			w.broadphase.treeOf(collider).Remove(collider.leaf)
		}
		b.frame = frame
		b.place(pose)
		for _, collider := range b.colliders {
			collider.makeRoom(geom.Vec3{})
			collider.leaf = w.broadphase.treeOf(collider).Insert(collider.room, collider)
			w.broadphase.noteMoved(collider)
		}
		if b.walker != nil {
			b.walker.standing = false
		}
	}
	b.frame, b.course.hasTarget = frame, false
	b.teleport(pose)
	w.wake(b)
	b.feelGravity()
	return nil
}

// Jointed reports whether the body has any joint.
func (b *Body) Jointed() bool {
	return len(b.joints) > 0
}

// ambientGravity returns what the body would feel at a point outside every volume, in the step in hand or else the last.
func (b *Body) ambientGravity(point geom.Vec3) geom.Vec3 {
	switch {
	case b.pull.step >= b.world.steps && b.pull.step > 0:
		return b.pull.gravity
	case !b.frame.pulls:
		return b.world.gravity
	case b.constraints == 0:
		point = point.Add(b.velocity.Scale(wellLead * b.world.dt))
	}
	return b.frame.well.at(point)
}

// gravityAt returns what the body would feel at a point.
func (b *Body) gravityAt(point geom.Vec3) geom.Vec3 {
	return b.world.gravityAt(b.frame, point, b.ambientGravity(point))
}

// World returns the world that the frame is in.
func (f *Frame) World() *World {
	return f.world
}
