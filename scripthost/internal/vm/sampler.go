package vm

import (
	heap "github.com/bulkhead-engine/bulkhead/scripthost/internal/memory"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

type (
	// Sampler notes which lines are running.
	Sampler = machine.Sampler
	// SampledCall is one call of a sample.
	SampledCall = machine.Call
)

// Sample starts a sampler, or with nil stops it. Call it while no Lua is running.
func (s *State) Sample(sampler *Sampler) {
	s.machine.Sampler = sampler
}

// Weigh returns the bytes that each keeper keeps. Call it while no Lua is running.
func (s *State) Weigh() (kept []int) {
	s.machine.Scrub()
	heap.Aside(func() { kept = s.takeCensus(Nobody, nil).kept })
	return kept
}
