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
}
