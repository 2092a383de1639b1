// Package kernel holds the passes of the contact solver, each over one bundle,
// in AVX2 assembly and in portable Go. Both come from one description, in
// ../kernelgen, and give the same bits.
package kernel

//go:generate go run -tags generate ../kernelgen -out avx2_gen.s

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver/layout"
)

// Func is one pass over one bundle. Every row that the bundle names must exist:
// the assembly checks no bounds.
type Func func(bundle *layout.Bundle, tables *layout.Tables)

// Set is one implementation of every pass.
type Set struct {
	Prepare, WarmStart, Push, Relax, Bounce, Store Func
}

// Portable returns the passes in plain Go.
func Portable() Set {
	return Set{preparePortable, warmStartPortable, pushPortable, relaxPortable, bouncePortable, storePortable}
}

// pick stands in for min and max too, since Go's treat NaN and -0 otherwise
// than the vector instructions do.
func pick(flag bool, yes, no float32) float32 {
	if flag {
		return yes
	}
	return no
}

func sqrt(x float32) float32 {
	return float32(math.Sqrt(float64(x)))
}
