// Package water floats bodies in seas and pools.
//
// A [Volume] says where water is, and a [Floater] turns a body's solids into the
// force and the torque of one tick. It holds no bodies and moves none. The same
// calls give the same bits.
package water

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
)

// Volume is a sea or a pool. Call [Volume.Place] before any other method, and after a change.
type Volume struct {
	item.Water
	Density float64 // kg/m³
	// Drag and AngularDrag are coefficients, for which 1 is usual.
	Drag, AngularDrag float64

	position geom.Vec3
	rotation geom.Quat
	swells   item.Swells
}

// Place puts the water in the world, as it is after some ticks.
func (v *Volume) Place(position geom.Vec3, rotation geom.Quat, ticks float64) {
	v.position, v.rotation, v.swells = position, rotation, v.Swells(geom.Vec3{}, ticks)
}

func (v *Volume) local(point geom.Vec3) geom.Vec3 {
	return v.rotation.Inverse().Rotate(point.Sub(v.position))
}

// DepthAt returns how far a point of the world is under the surface, frozen or not, and whether it is inside.
func (v *Volume) DepthAt(point geom.Vec3) (depth float64, inside bool) {
	return v.Depth(v.local(point), &v.swells)
}

// SurfaceAt returns the way out of the water at a point of the world, and the normal of the waves over it.
func (v *Volume) SurfaceAt(point geom.Vec3) (up, normal geom.Vec3) {
	calm, up := v.Calm(v.local(point))
	_, gradient := v.swells.Rise(calm)
	return v.rotation.Rotate(up), v.rotation.Rotate(tilt(up, gradient))
}

func tilt(up, gradient geom.Vec3) geom.Vec3 {
	return up.Scale(1 + gradient.Dot(up)).Sub(gradient).Normalized()
}

// Bounds returns a box in the node's frame that holds the highest crest.
func (v *Volume) Bounds() geom.AABB {
	if v.IsSea() {
		return geom.AABB{}.Expand(v.Radius + v.crest())
	}
	return geom.AABB{Min: v.HalfExtents.Neg(), Max: v.HalfExtents.Add(geom.Vec3{Y: v.crest()})}
}

func (v *Volume) crest() float64 {
	if !v.Wavy() {
		return 0
	}
	return v.Waves.Height / 2
}

// reaches reports whether the water can ever touch a ball of the world, and whether its waves can.
func (v *Volume) reaches(center geom.Vec3, radius float64) (water, waves bool) {
	point := v.local(center)
	calm, up := v.Calm(point)
	height, half := point.Sub(calm).Dot(up), v.HalfExtents
	beside := !v.IsSea() && max(math.Abs(point.X)-half.X, math.Abs(point.Z)-half.Z, -point.Y-half.Y) >= radius
	water = !beside && height < radius+v.crest()
	return water, water && v.Wavy() && height > -radius-v.crest()
}

// appendPlanes adds the water's bounds as a solid of some reach finds them, measured from
// an origin near it. It also returns the speed at which the water there rises.
func (v *Volume) appendPlanes(planes []plane, origin, offset geom.Vec3, reach float64) ([]plane, float64) {
	from := v.local(origin)
	point := from.Add(v.rotation.Inverse().Rotate(offset))
	calm, up := v.Calm(point)
	var rise, rising float64
	normal := up
	if v.Wavy() {
		// A solid rides a swell that is longer than it, and lies across one that is shorter.
		swells := v.swells
		depth := max(calm.Sub(point).Dot(up)-reach, 0)
		for index := range swells {
			swell := &swells[index]
			number := swell.Vector.Length()
			swell.Amplitude /= 1 + number*number*reach*reach/10
			if depth < v.crest() {
				// The motion fades downward, to nothing where no trough can reach.
				rising -= (1 - depth/v.crest()) * swell.Amplitude * swell.Frequency * geom.Cos(swell.Vector.Dot(calm)+swell.Phase)
			}
		}
		var gradient geom.Vec3
		rise, gradient = swells.Rise(calm)
		normal = tilt(up, gradient)
	}
	planes = append(planes, plane{v.rotation.Rotate(normal), calm.Sub(from).Add(up.Scale(rise)).Dot(normal)})
	if v.IsSea() {
		return planes, rising
	}
	for _, outward := range [...]geom.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}, {Y: -1}} {
		if wall := (plane{outward, outward.Abs().Dot(v.HalfExtents)}); wall.height(point) > -reach-wallMargin {
			planes = append(planes, plane{v.rotation.Rotate(outward), -wall.height(from)})
		}
	}
	return planes, rising
}
