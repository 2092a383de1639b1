package scripts

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/trace"
)

// trace adds the pass that has just ended to the game's trace.
func (g *group) trace(answered bool) {
	if g.director.Supervisor.Trace == nil {
		return
	}
	if !answered {
		g.child.Trace(trace.Pass, trace.PassName(g.pass.Stage), 0, trace.UntilNow)
		return
	}
	g.child.Trace(trace.Pass, trace.PassName(g.pass.Stage), 0, g.result.Busy)
	// A script's instances may take turns with another's. Its span is their sum, placed after those of the scripts that began before it.
	offset := within(g.result.Mirror, g.result.Busy)
	for _, cost := range g.result.Costs.Scripts {
		if script := g.costed(cost.Script); script != nil {
			length := within(cost.Spent, g.result.Busy-offset)
			g.child.Trace(trace.Script, script.Path, offset, length)
			offset += length
		}
	}
}
