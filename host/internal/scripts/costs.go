package scripts

import (
	"math"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/perf"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

const (
	// The parts of a frame that change scenes, and that count what scripts keep.
	partSceneLoad = "sceneLoad"
	partWeighing  = "weighing"
	// partOutOfMemory is the part of `scripts` that frees memory at a group's limit.
	partOutOfMemory = "scriptOutOfMemory"
	// maxCostText is the most bytes kept of a name or a cause that a process sends with its costs.
	maxCostText = 96
)

// watch returns what the coming pass is to measure.
func (d *Director) watch() protocol.Watch {
	wanted := d.Profiler.Wanted()
	return protocol.Watch{SampleEvery: wanted.SampleEvery, Allocations: wanted.Allocations}
}

// within limits a time that a process claims.
func within(claimed, most time.Duration) time.Duration {
	return max(min(claimed, most), 0)
}

func (g *group) costed(id uint64) *source {
	return g.source(uint32(min(id, math.MaxUint32)))
}

// enterCosts gives the profiler the pass that has just ended. No list of times is believed beyond the host's own wait.
func (w *worker) enterCosts(answered bool) {
	g := w.group
	waited := w.child.Waited()
	w.costs.Passed(waited)
	if !answered {
		if script := g.source(w.running()); script != nil {
			w.costs.Ran(script.Path, waited, 0)
		}
		return
	}
	costs := &w.result.Costs
	w.costs.Mirrored(int(costs.Refreshed), cut(costs.RebuiltFor, maxCostText))
	if relieving := within(costs.Relieving, waited); relieving > 0 {
		// Workers run side by side, and the bucket counts their time once.
		g.director.Meter.ChargePart(partOutOfMemory, relieving/time.Duration(len(g.workers)))
	}
	left := waited
	for _, cost := range costs.Scripts {
		if script := g.costed(cost.Script); script != nil {
			spent := within(cost.Spent, left)
			left -= spent
			w.costs.Ran(script.Path, spent, cost.Allocated)
		}
	}
	left = waited
	for _, cost := range costs.Calls {
		if script := g.source(cost.Script); script != nil {
			spent := within(cost.Spent, left)
			left -= spent
			w.costs.Called(script.Path, cut(cost.Function, maxCostText), int(cost.Calls), int(cost.Items), spent)
		}
	}
	if g.pass.Watch.SampleEvery > 0 {
		// A sample also carries what was left over from earlier passes.
		w.enterSamples(costs.Stacks, waited+g.pass.Watch.SampleEvery)
	}
}

func (w *worker) enterSamples(stacks []protocol.Stack, left time.Duration) {
	for _, stack := range stacks {
		sample := perf.Sample{N: int(stack.Samples), Spent: within(stack.Spent, left)}
		left -= sample.Spent
		for _, line := range stack.Lines {
			if script := w.group.source(line.Script); script != nil {
				sample.Stack = append(sample.Stack, perf.PlaceAt(script.Path, int(line.Line), cut(line.Function, maxCostText)))
			}
		}
		w.costs.Sampled(&sample)
	}
}

// Weigh tells the profiler how much memory each script keeps. Call it between passes.
func (d *Director) Weigh() {
	defer d.Meter.BeginPart(partWeighing).End()
	for _, group := range d.groups {
		for _, w := range group.workers {
			if w.child == nil {
				continue
			}
			if err := w.weigh(); err != nil && d.Tape != nil {
				// The next frame finds it lost, at a place that a replay has too.
				w.child.Stop()
			} else if err != nil {
				w.lose(err)
			}
		}
	}
}

func (w *worker) weigh() error {
	g := w.group
	if err := w.child.Post(g.encoder.Begin(protocol.KindWeigh).Bytes()); err != nil {
		return err
	}
	answer, err := w.child.Await()
	if err != nil {
		return err
	}
	weights, err := protocol.DecodeWeights(answer)
	for _, script := range g.sources {
		var kept uint64
		if int(script.ID) < len(weights) {
			kept = weights[script.ID]
		}
		w.costs.Weighed(script.Path, kept)
	}
	return err
}
