//go:build bullet

package dynamics

import (
	"cmp"
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

type volume struct {
	world      *World
	definition physics.VolumeDefinition
}

func (b *body) Gravity() geom.Vec3 { return b.gravity }
func (b *body) Up() geom.Vec3      { return b.up }

// SetGravity implements solver.World.
func (w *World) SetGravity(gravity geom.Vec3) error {
	if err := checkVectors(gravity); err != nil || gravity == w.gravity {
		return err
	}
	w.gravity = gravity
	for _, each := range w.bodies {
		if each != nil {
			each.feelGravity(w.steps + 1)
		}
	}
	return nil
}

func (b *body) Pull(gravity geom.Vec3) error {
	err := checkVectors(gravity)
	if err == nil {
		b.pull, b.pullStep = gravity, b.world.steps+1
		b.list()
	}
	return err
}

// AddVolume implements solver.Frame.
func (w *World) AddVolume(definition physics.VolumeDefinition) (solver.Volume, error) {
	if err := definition.Check(); err != nil {
		return nil, err
	}
	added := &volume{w, definition}
	w.volumes = append(w.volumes, added)
	added.stir()
	return added, nil
}

func (v *volume) Redefine(_ solver.Frame, definition physics.VolumeDefinition) error {
	err := definition.Check()
	if err == nil {
		v.stir()
		v.definition = definition
		v.stir()
	}
	return err
}

func (v *volume) Remove() {
	v.stir()
	v.world.volumes = slices.DeleteFunc(v.world.volumes, func(each *volume) bool { return each == v })
}

// stir has the bodies in the volume feel their gravity again at the next step.
func (v *volume) stir() {
	v.world.DynamicNear(v.definition.Shape.BoundsAt(v.definition.Pose), func(near solver.Body) { near.(*body).list() })
}

// gravityAt returns the gravity at a point: that of the best volume there, or else an ambient one.
func (w *World) gravityAt(point, ambient geom.Vec3) geom.Vec3 {
	var best *physics.VolumeDefinition
	for _, each := range w.volumes {
		own := &each.definition
		if gravity, inside := own.GravityAt(point); inside &&
			(best == nil || cmp.Or(cmp.Compare(best.Priority, own.Priority), cmp.Compare(own.Shape.Capacity(), best.Shape.Capacity())) < 0) {
			best, ambient = own, gravity
		}
	}
	return ambient
}

// feelGravity takes up the gravity of a step. A sleeper keeps its own until they differ enough to wake it.
func (b *body) feelGravity(step uint64) {
	ambient := b.world.gravity
	if b.pullStep == step {
		ambient = b.pull
	}
	gravity := b.world.gravityAt(b.Center(), ambient)
	if gravity == b.gravity || !b.awake && gravity.Distance(b.gravity) <= restingAcceleration {
		return
	}
	if b.gravity, b.up = gravity, upOf(gravity); !b.awake && b.Mode() == physics.Dynamic {
		b.Wake()
	}
	if b.Upright() && b.Mode() == physics.Dynamic {
		b.place(physics.Pose{Position: b.pose.Position, Rotation: b.allowed(b.pose.Rotation)})
	}
}

func upOf(gravity geom.Vec3) geom.Vec3 {
	return cmp.Or(geom.Vec3{}.Sub(gravity).Normalized(), axes[1])
}
