package kernel

import (
	"golang.org/x/sys/cpu"

	"github.com/bulkhead-engine/bulkhead/subsystems/physics/internal/solver/layout"
)

// Fastest returns the fastest passes that this CPU can run.
func Fastest() Set {
	if !cpu.X86.HasAVX2 {
		return Portable()
	}
	return Set{prepareAVX2, warmStartAVX2, pushAVX2, relaxAVX2, bounceAVX2, storeAVX2}
}

func prepareAVX2(bundle *layout.Bundle, tables *layout.Tables)
func warmStartAVX2(bundle *layout.Bundle, tables *layout.Tables)
func pushAVX2(bundle *layout.Bundle, tables *layout.Tables)
func relaxAVX2(bundle *layout.Bundle, tables *layout.Tables)
func bounceAVX2(bundle *layout.Bundle, tables *layout.Tables)
func storeAVX2(bundle *layout.Bundle, tables *layout.Tables)
