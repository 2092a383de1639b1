package physics

import (
	"cmp"
	"errors"
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/shape"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/tree"
)

// VolumeDefinition describes a region with gravity of its own. It holds the bodies
// whose centres of mass are inside.
type VolumeDefinition struct {
	Shape Shape // a box or a sphere
	Pose  Pose
	// Frame is the one that Pose is in, or nil for the world's own.
	Frame *Frame
	// Radial gravity pulls toward the centre. Otherwise it pulls along the volume's -Y.
	Radial   bool
	Strength float64 // m/s²; a negative one pushes
	// Where volumes overlap, the highest Priority holds, then the smallest, then the oldest.
	Priority int
}

// Volume is a region of gravity in a world. It must not be used once it is removed.
type Volume struct {
	definition VolumeDefinition
	world      *World
	pose       linear.Pose
	size       float64
	serial     uint64
	leaf       tree.Leaf
}

// gravityFields is whatever makes gravity differ from body to body.
type gravityFields struct {
	volumes tree.Tree[*Volume]
	count   int
	serials uint64
	wells   bool // some frame has had one
	// pulled were given a gravity for the next step, and lapsing for the last.
	pulled, lapsing []*Body
	// changed holds the regions in which a volume has come, gone or moved.
	changed []geom.AABB
	inside  []*Body
}

// A pull is a gravity that one body was given, and the step that it is for.
type pull struct {
	gravity geom.Vec3
	step    uint64
}

// SetGravity sets the acceleration of free fall, wherever nothing replaces it. It
// wakes the bodies that notice.
func (w *World) SetGravity(gravity geom.Vec3) error {
	if err := sane("gravity", gravity); err != nil || gravity == w.gravity {
		return err
	}
	w.gravity = gravity
	for _, body := range w.bodies {
		body.feelGravity()
	}
	return nil
}

// Pull replaces the world's gravity for one body, for the next step. A volume
// replaces it in turn. A sleeper wakes only if that changes its gravity.
func (b *Body) Pull(gravity geom.Vec3) error {
	if err := sane("gravity", gravity); err != nil {
		return err
	}
	w := b.world
	if b.pull.step != w.steps+1 {
		w.fields.pulled = append(w.fields.pulled, b)
	}
	b.pull = pull{gravity, w.steps + 1}
	return nil
}

// Gravity returns the acceleration of free fall that the body last felt, even if it is weightless.
func (b *Body) Gravity() geom.Vec3 {
	return b.gravity
}

// Check returns the error with which a world would refuse the volume.
func (d *VolumeDefinition) Check() error {
	if kind := d.Shape.solid.Kind; kind != shape.Box && kind != shape.Sphere {
		return errors.New("the volume's shape must be a box or a sphere")
	}
	return cmp.Or(d.Shape.check(), d.Pose.check(), within("strength", d.Strength, -MaxCoefficient, MaxCoefficient))
}

// AddVolume puts a region of gravity in the world.
func (w *World) AddVolume(definition VolumeDefinition) (*Volume, error) {
	if err := definition.Check(); err != nil {
		return nil, err
	}
	w.fields.serials++
	volume := &Volume{world: w, serial: w.fields.serials}
	volume.enter(&definition)
	return volume, nil
}

// Redefine moves or changes the volume.
func (v *Volume) Redefine(definition VolumeDefinition) error {
	if err := definition.Check(); err != nil {
		return err
	}
	v.Remove()
	v.enter(&definition)
	return nil
}

// Remove takes the volume out of its world.
func (v *Volume) Remove() {
	f := &v.world.fields
	f.volumes.Remove(v.leaf)
	f.count--
	f.changed = append(f.changed, v.definition.Shape.solid.Bounds(&v.pose))
}

func (v *Volume) enter(definition *VolumeDefinition) {
	f := &v.world.fields
	v.definition, v.size = *definition, definition.Shape.solid.Solid().Volume
	v.definition.Frame = cmp.Or(definition.Frame, v.world.Frame())
	v.pose = linear.At(definition.Pose.Position, definition.Pose.Rotation.Normalized())
	bounds := definition.Shape.solid.Bounds(&v.pose)
	v.leaf = f.volumes.Insert(bounds, v)
	f.count++
	f.changed = append(f.changed, bounds)
}

func (v *Volume) holds(point geom.Vec3) bool {
	form, local := &v.definition.Shape.solid, v.pose.Unapply(point)
	if form.Kind == shape.Sphere {
		return local.Length() <= form.Radius
	}
	return math.Abs(local.X) <= form.HalfExtents.X && math.Abs(local.Y) <= form.HalfExtents.Y && math.Abs(local.Z) <= form.HalfExtents.Z
}

func (v *Volume) outranks(other *Volume) bool {
	return cmp.Or(cmp.Compare(other.definition.Priority, v.definition.Priority), cmp.Compare(v.size, other.size), cmp.Compare(v.serial, other.serial)) < 0
}

// gravityAt returns the gravity of the volume at a point, or else the ambient one.
func (w *World) gravityAt(frame *Frame, point, ambient geom.Vec3) geom.Vec3 {
	if w.fields.count == 0 {
		return ambient
	}
	var best *Volume
	w.fields.volumes.Overlapping(geom.AABB{Min: point, Max: point}, func(volume *Volume) bool {
		if volume.definition.Frame.Shares(frame) && volume.holds(point) && (best == nil || volume.outranks(best)) {
			best = volume
		}
		return true
	})
	if best == nil {
		return ambient
	}
	return best.gravityAt(point)
}

func (v *Volume) gravityAt(point geom.Vec3) geom.Vec3 {
	if v.definition.Radial {
		return v.pose.Position.Sub(point).Normalized().Scale(v.definition.Strength)
	}
	return v.pose.Basis[1].Scale(-v.definition.Strength)
}

// applyGravity looks only at the bodies whose gravity can have changed.
func (w *World) applyGravity() {
	f := &w.fields
	for _, list := range [2][]*Body{f.lapsing, f.pulled} {
		for _, body := range list {
			if body.world != nil {
				body.feelGravity()
			}
		}
	}
	clear(f.lapsing)
	f.lapsing, f.pulled = f.pulled, f.lapsing[:0]
	for _, box := range f.changed {
		for _, each := range w.regions {
			each.mobile.Overlapping(box, func(collider *Collider) bool {
				f.inside = append(f.inside, collider.body)
				return true
			})
		}
	}
	// A body that turns is moved in the tree, so that waits until the search is over.
	for _, body := range f.inside {
		body.feelGravity()
	}
	if f.wells || f.count > 0 || len(f.changed) > 0 {
		for _, body := range w.awake {
			body.feelGravity()
		}
	}
	clear(f.inside)
	f.changed, f.inside = f.changed[:0], f.inside[:0]
}

// feelGravity brings the body's gravity up to date. A sleeper keeps the one that it
// fell asleep under until they differ enough to wake it.
func (b *Body) feelGravity() {
	gravity := b.gravityAt(b.center)
	if gravity == b.gravity {
		return
	}
	if !b.awake {
		if gravity.Distance(b.gravity) <= restingAcceleration {
			return
		}
		b.world.wake(b)
	}
	b.setGravity(gravity)
}

func (b *Body) setGravity(gravity geom.Vec3) {
	up := geom.Vec3{}.Sub(gravity).Normalized()
	if up == (geom.Vec3{}) {
		up = geom.Vec3{Y: 1}
	}
	b.gravity = gravity
	if !b.upright {
		b.up = up
	} else if up.Distance(b.up) > leastTilt {
		turned := Pose{b.Pose().Position, geom.Between(b.up, up).Mul(b.rotation)}
		b.up = up
		if b.mode == Dynamic {
			b.place(turned)
			b.world.refit(b)
		} else {
			b.teleport(turned)
		}
	}
}
