package scripts

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/trace"
)

// trace adds the pass that has just ended to the game's trace.
func (w *worker) trace(answered bool) {
	g := w.group
	if g.director.Supervisor.Trace == nil {
		return
	}
	if !answered {
		w.child.Trace(trace.Pass, trace.PassName(g.pass.Stage), 0, trace.UntilNow)
		return
	}
	w.child.Trace(trace.Pass, trace.PassName(g.pass.Stage), 0, w.result.Busy)
	// A script's instances may take turns with another's. Its span is their sum, placed after those of the scripts that began before it.
	offset := within(w.result.Mirror, w.result.Busy)
	for _, cost := range w.result.Costs.Scripts {
		if script := g.costed(cost.Script); script != nil {
			length := within(cost.Spent, w.result.Busy-offset)
			w.child.Trace(trace.Script, script.Path, offset, length)
			offset += length
		}
	}
}
