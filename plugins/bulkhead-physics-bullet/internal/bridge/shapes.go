//go:build bullet

package bridge

// #include "bridge.h"
import "C"

import (
	"runtime/cgo"
	"slices"
	"unsafe"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// Shape is one of Bullet's, which must be freed.
type Shape struct{ handle *C.Shape }

// Gap is the nearest point of something to a shape, the normal out of it, and a distance that is negative in an overlap.
type Gap struct {
	Point, Normal geom.Vec3
	Distance      float64
}

// A surface is a mesh or ground, whose triangles stay on this side.
type surface struct {
	form  physics.Shape
	found [][3]geom.Vec3
	keep  func([3]geom.Vec3)
}

// NewShape returns Bullet's form of a shape.
func NewShape(form physics.Shape) Shape {
	half := form.Bounds().Size().Scale(0.5)
	switch {
	case form.IsMesh():
		source := &surface{form: form}
		source.keep = func(corners [3]geom.Vec3) { source.found = append(source.found, corners) }
		return Shape{C.shape_surface(C.uintptr_t(cgo.NewHandle(source)), as[C.Bounds](form.Bounds()))}
	case form.IsHull():
		var corners []geom.Vec3
		for face := range form.Skin {
			for _, corner := range face {
				if !slices.Contains(corners, corner) {
					corners = append(corners, corner)
				}
			}
		}
		start, count := first[C.Vec](corners)
		return Shape{C.shape_hull(start, count)}
	case form.Round():
		return Shape{C.shape_capsule(C.double(half.X), C.double(2*(half.Y-half.X)))}
	default:
		return Shape{C.shape_box(as[C.Vec](half))}
	}
}

//export findTriangles
func findTriangles(handle C.uintptr_t, bounds C.Bounds, sink unsafe.Pointer) {
	source := cgo.Handle(handle).Value().(*surface)
	source.found = source.found[:0]
	source.form.Triangles(as[geom.AABB](bounds), source.keep)
	start, count := first[[3]C.Vec](source.found)
	C.sink_triangles(sink, (*C.Vec)(unsafe.Pointer(start)), count)
}

// Free ends a shape that no body has.
func (s Shape) Free() {
	if source := C.shape_free(s.handle); source != 0 {
		cgo.Handle(source).Delete()
	}
}

// GapTo measures from one convex shape to another.
func (s Shape) GapTo(pose physics.Pose, other Shape, otherPose physics.Pose) Gap {
	return as[Gap](C.shape_gap(s.handle, as[C.Pose](pose), other.handle, as[C.Pose](otherPose)))
}

// GapToTriangle measures from a convex shape to either side of a triangle.
func (s Shape) GapToTriangle(pose physics.Pose, corners [3]geom.Vec3) Gap {
	return as[Gap](C.shape_gap_to_triangle(s.handle, as[C.Pose](pose), as[C.Vec](corners[0]), as[C.Vec](corners[1]), as[C.Vec](corners[2])))
}
