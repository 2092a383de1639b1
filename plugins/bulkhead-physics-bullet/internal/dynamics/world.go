//go:build bullet

// Package dynamics makes a solver of Bullet. Bullet finds the contacts, solves them with
// the joints, moves the bodies and puts them to sleep. What it has no notion of is here:
// gravity that differs from place to place, characters, and news of meetings.
package dynamics

import (
	"fmt"
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/bulkhead-physics-bullet/internal/bridge"
	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// Tuning. Lengths are in metres, and times in seconds.
const (
	// An island sleeps once none of it has passed sleepSpeed, in m/s, for sleepDelay.
	sleepSpeed, sleepDelay = 0.05, 0.5
	// restingAcceleration, in m/s², is the most that counts as forces in balance.
	restingAcceleration = 1e-3
	// Two colliders meet at touchGap, and part at Bullet's own nearGap.
	touchGap, nearGap = 0.005, 0.02
	// deepOverlap wakes a sleeper when something is put on it.
	deepOverlap = 0.03
	// maxCarrySpeed, in m/s, is the fastest that a kinematic body travels to a target. It jumps to one that is farther.
	maxCarrySpeed = 1000
)

// World is a solver.World. It is its own frame, and has no other.
type World struct {
	bullet bridge.World
	// bodies is by ID, with nil at those that are vacant.
	bodies []*body
	vacant []int64
	// movers holds the bodies that are awake or have been written to, and touched those with contacts.
	movers, touched, grounds []*body
	built, moved             []solver.Body
	footings                 []physics.Footing
	joints                   []*joint
	volumes                  []*volume
	gravity                  geom.Vec3
	passes                   [physics.MaxLayers]uint32
	serials, steps           uint64
	meetings                 meetings

	speck  bridge.Shape // a point, for rays
	drives []bridge.Drive
	rows   []bridge.Row
	near   []*collider
}

// NewWorld returns an empty world with no gravity.
func NewWorld() *World {
	return &World{bullet: bridge.NewWorld(sleepDelay), speck: bridge.NewShape(physics.Sphere(0)), meetings: meetings{open: map[physics.MeetingID]*meeting{}}}
}

// Frame implements solver.World.
func (w *World) Frame() solver.Frame { return w }

// Origin implements solver.Frame.
func (w *World) Origin() geom.Vec3 { return geom.Vec3{} }

// Shares implements solver.Frame.
func (w *World) Shares(solver.Frame) bool { return true }

// Lead implements solver.World. Bullet moves a body at the velocity with which it ends a step.
func (w *World) Lead() float64 { return 1 }

// Built implements solver.World.
func (w *World) Built() []solver.Body { return w.built }

// Moved implements solver.World.
func (w *World) Moved() []solver.Body { return w.moved }

// Footings implements solver.World.
func (w *World) Footings() []physics.Footing {
	w.footings = w.footings[:0]
	for _, moved := range w.moved {
		w.footings = append(w.footings, moved.Footing())
	}
	return w.footings
}

// Idle implements solver.World.
func (w *World) Idle() bool { return len(w.movers) == 0 }

// SetLayersCollide implements solver.World, for the bodies that are added afterwards.
func (w *World) SetLayersCollide(a, b uint8, collide bool) error {
	w.passes[a], w.passes[b] = w.passes[a]&^(1<<b), w.passes[b]&^(1<<a)
	if !collide {
		w.passes[a], w.passes[b] = w.passes[a]|1<<b, w.passes[b]|1<<a
	}
	return nil
}

// Step implements solver.World.
func (w *World) Step(seconds float64) error {
	if !(seconds >= physics.MinStep && seconds <= physics.MaxStep) {
		return fmt.Errorf("the step is %v s: it must be from %v to %v", seconds, physics.MinStep, physics.MaxStep)
	}
	w.steps++
	w.prepare(seconds)
	for _, state := range w.bullet.Step(seconds, w.drives) {
		w.bodies[state.ID].take(&state)
	}
	w.gatherContacts()
	clear(w.moved)
	w.moved = w.moved[:0]
	for _, mover := range w.movers {
		if mover.finish(seconds) {
			w.moved = append(w.moved, mover)
		}
	}
	w.movers = slices.DeleteFunc(w.movers, func(mover *body) bool {
		// A sleeper that was pulled is looked at once more, in case the pull has ended.
		mover.listed = mover.awake || mover.pullStep == w.steps
		return !mover.listed
	})
	clear(w.built)
	w.built = w.built[:0]
	return nil
}

// prepare works out how each body begins the step. A body may wake others, which join the end of the list.
func (w *World) prepare(seconds float64) {
	w.movers = slices.DeleteFunc(w.movers, (*body).Removed)
	// Platforms come first, since characters take their pace from them.
	for index := 0; index < len(w.movers); index++ {
		if mover := w.movers[index]; mover.Mode() == physics.Kinematic {
			mover.aim(seconds)
		}
	}
	w.drives = w.drives[:0]
	for index := 0; index < len(w.movers); index++ {
		mover := w.movers[index]
		if mover.feelLoad(); mover.awake {
			w.drives = append(w.drives, mover.drive(seconds))
		}
	}
	for _, joined := range w.joints {
		joined.prepare(seconds)
	}
}

// wakeNear wakes the dynamic bodies in a box. Bullet itself lets a sleeper hang when its floor goes.
func (w *World) wakeNear(box geom.AABB) {
	for _, id := range w.bullet.Near(box.Expand(nearGap)) {
		if near := w.bodies[id]; near.Mode() == physics.Dynamic {
			near.Wake()
		}
	}
}
