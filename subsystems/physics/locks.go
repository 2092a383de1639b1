package physics

import (
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/linear"
)

// Axes is a set of the world's axes.
type Axes uint8

// The axes.
const (
	AxisX Axes = 1 << iota
	AxisY
	AxisZ
	AllAxes = AxisX | AxisY | AxisZ
)

// free returns 0 for each axis in the set, and 1 for the others.
func (a Axes) free() geom.Vec3 {
	return geom.V(float64(^a&1), float64(^a>>1&1), float64(^a>>2&1))
}

// drop returns v without its parts along the axes.
func (a Axes) drop(v geom.Vec3) geom.Vec3 {
	if a == 0 {
		return v
	}
	return v.Mul(a.free())
}

// restrain returns the inverse inertia of a body that cannot turn about the axes.
// That is the inverse of the free block of its inertia, not a block of the inverse.
func (a Axes) restrain(inertia linear.Matrix) linear.Matrix {
	keep := linear.Diagonal(a.free())
	held := linear.Diagonal((^a).free())
	block := inertia.Turned(&keep)
	block = block.AddScaled(&held, 1)
	block = block.Inverse()
	return block.Turned(&keep)
}
