//go:build bullet

// Package bridge owns the calls into Bullet. Nothing here checks its arguments, and
// a list that a call returns lasts until the next such call.
package bridge

/*
#cgo pkg-config: bullet-float64
#cgo CXXFLAGS: -std=c++17 -O2
#include "bridge.h"
*/
import "C"

import (
	"unsafe"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// Part is one piece of a body. No other part may have its shape.
type Part struct {
	Shape                 Shape
	Pose                  physics.Pose
	Friction, Restitution float64
	// Layer is one bit, and Meets those of the layers that it collides with.
	Layer, Meets uint32
	Trigger      bool
}

// Definition is what a body is, beside its parts.
type Definition struct {
	Mass    float64
	Center  geom.Vec3
	Inertia [3]geom.Vec3
	// MayMove and MayTurn are 1 for each of the world's axes that is not locked.
	MayMove, MayTurn geom.Vec3
	// The dampings are the shares that are lost in a second.
	LinearDamping, AngularDamping float64
	SleepSpeed, SleepSpin         float64
	// InnerRadius is how far it may go in a step without being swept.
	InnerRadius        float64
	Dynamic, Kinematic bool
}

// Drive is how an awake body begins a step.
type Drive struct {
	Body                          Body
	Velocity, Spin, Force, Torque geom.Vec3
	// Restless starts its wait for sleep again.
	Restless bool
}

// State is how a step left a dynamic body.
type State struct {
	ID             int64
	Pose           physics.Pose
	Velocity, Spin geom.Vec3
	Awake          bool
}

// Point is a point of contact as the last step began. Its gap is from the second body.
type Point struct {
	IDs, Parts [2]int64
	Gap
	Impulse float64
}

// Row is one equation of a joint: the bodies' velocities along it, plus Softness times
// its impulse, come to Speed, as far as an impulse from Least to Most can make them.
type Row struct {
	Linear, Angular, BaseAngular geom.Vec3
	Speed, Softness, Least, Most float64
}

// as gives a struct the type of its twin in the other language.
func as[To, From any](from From) To {
	if unsafe.Sizeof(*new(To)) != unsafe.Sizeof(from) {
		panic("a struct has another size in C")
	}
	return *(*To)(unsafe.Pointer(&from))
}

func first[To, From any](list []From) (*To, C.int) {
	if unsafe.Sizeof(*new(To)) != unsafe.Sizeof(*new(From)) {
		panic("a struct has another size in C")
	}
	return (*To)(unsafe.Pointer(unsafe.SliceData(list))), C.int(len(list))
}

func items[T any](list C.List) []T {
	return unsafe.Slice((*T)(list.first), list.count)
}

// World is one of Bullet's. It lasts as long as the process.
type World struct{ handle *C.World }

// NewWorld returns a world whose bodies sleep after resting for some seconds, which must be the same for all worlds.
func NewWorld(sleepDelay float64) World {
	return World{C.world_new(C.double(sleepDelay))}
}

// Step returns the dynamic bodies that were or are awake.
func (w World) Step(seconds float64, drives []Drive) []State {
	start, count := first[C.Drive](drives)
	C.world_step(w.handle, C.double(seconds), start, count)
	return items[State](C.world_states(w.handle))
}

// Points returns every point of contact, those of sleepers too.
func (w World) Points() []Point {
	return items[Point](C.world_points(w.handle))
}

// Near returns the IDs of the bodies that may reach into a box.
func (w World) Near(box geom.AABB) []int64 {
	return items[int64](C.world_near(w.handle, as[C.Bounds](box)))
}

// Along is Near for a box that moves along a unit direction.
func (w World) Along(box geom.AABB, direction geom.Vec3, reach float64) []int64 {
	return items[int64](C.world_along(w.handle, as[C.Bounds](box), as[C.Vec](direction), C.double(reach)))
}

// Body is a rigid body. The zero value is the world, as the base of a joint.
type Body struct{ handle *C.Body }

// NewBody returns a body that must be defined before anything else is done with it.
func (w World) NewBody(id int64) Body {
	return Body{C.body_new(w.handle, C.int64_t(id))}
}

// Define leaves the body asleep and with no contacts. Its former shapes may then be freed.
func (b Body) Define(definition Definition, parts []Part, pose physics.Pose) {
	start, count := first[C.Part](parts)
	given := as[C.Definition](definition)
	C.body_define(b.handle, &given, start, count, as[C.Pose](pose))
}

// Place moves the body at once.
func (b Body) Place(pose physics.Pose) {
	C.body_place(b.handle, as[C.Pose](pose))
}

// SetAwake wakes the body, or stops it.
func (b Body) SetAwake(awake bool) {
	C.body_set_awake(b.handle, C.bool(awake))
}

// Ignore gives two bodies one more reason to pass through each other, or one fewer.
func (b Body) Ignore(other Body, ignored bool) {
	C.body_ignore(b.handle, other.handle, C.bool(ignored))
}

// ForgetContacts drops the points that Bullet keeps from step to step.
func (b Body) ForgetContacts() {
	C.body_forget_contacts(b.handle)
}

// Free ends a body that has no joints, and ignores none.
func (b Body) Free() {
	C.body_free(b.handle)
}

// Joint is some rows between two bodies.
type Joint struct{ handle *C.Joint }

// Join returns a joint with no rows.
func (b Body) Join(base Body) Joint {
	return Joint{C.joint_new(b.handle, base.handle)}
}

// SetRows replaces the joint's rows.
func (j Joint) SetRows(rows []Row) {
	start, count := first[C.Row](rows)
	C.joint_set_rows(j.handle, start, count)
}

// Load returns what the joint last did to its body, about the centre of mass.
func (j Joint) Load() (force, torque geom.Vec3) {
	load := C.joint_load(j.handle)
	return as[geom.Vec3](load.force), as[geom.Vec3](load.torque)
}

// Free ends the joint.
func (j Joint) Free() {
	C.joint_free(j.handle)
}
