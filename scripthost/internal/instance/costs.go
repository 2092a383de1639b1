package instance

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/memory"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

type stackKey [protocol.MaxStackDepth]vm.SampledCall

// sampling gathers a pass's samples by stack.
type sampling struct {
	sampler *vm.Sampler
	// places holds each stack's index in the pass's costs.
	places map[stackKey]int
}

// watch sets what the coming pass measures.
func (s *Scheduler) watch(wanted protocol.Watch) {
	if !wanted.Allocations {
		s.meter.allocations = nil
	} else if s.meter.allocations == nil {
		s.meter.allocations = memory.NewCounter()
	}
	if wanted.SampleEvery <= 0 {
		s.sampling = sampling{}
	} else {
		if s.sampling.sampler == nil {
			s.sampling = sampling{&vm.Sampler{Depth: protocol.MaxStackDepth, Take: s.takeSample}, map[stackKey]int{}}
		}
		s.sampling.sampler.Every = wanted.SampleEvery
		clear(s.sampling.places)
	}
	s.state.Sample(s.sampling.sampler)
}

func (s *Scheduler) takeSample(calls []vm.SampledCall, spent time.Duration) {
	costs := &s.host.Costs
	var key stackKey
	copy(key[:], calls)
	place, known := s.sampling.places[key]
	if !known && len(costs.Stacks) >= protocol.MaxStacks {
		key, calls = stackKey{}, nil
		place, known = s.sampling.places[key]
	}
	if !known {
		lines := make([]protocol.StackLine, len(calls))
		for index, call := range calls {
			position, name := call.Describe()
			lines[index] = protocol.StackLine{Origin: s.Origin(position), Function: name}
		}
		place = len(costs.Stacks)
		s.sampling.places[key] = place
		costs.Stacks = append(costs.Stacks, protocol.Stack{Lines: lines})
	}
	costs.Stacks[place].Samples++
	costs.Stacks[place].Spent += spent
}
