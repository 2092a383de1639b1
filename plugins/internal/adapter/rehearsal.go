package adapter

import (
	"slices"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
)

var _ sdk.Rehearser = (*Plugin)(nil)

// Rewind implements sdk.Rehearser.
func (p *Plugin) Rewind(nodes []sdk.Node) {
	p.catchUp()
	for _, node := range nodes {
		if body, can := p.bodyOf(node).(solver.Soloist); can && p.mirrors[node] != nil {
			motion := p.nodes.Motion(node)
			p.check(node, body.Resume(p.mirrors[node].pose(p.placed(node)), motion.Velocity, motion.AngularVelocity, motion.GroundNormal))
		}
	}
}

// Rehearse implements sdk.Rehearser. If some body cannot step alone, the whole world does.
func (p *Plugin) Rehearse(step *sdk.SolveStep, nodes []sdk.Node) {
	p.catchUp()
	if p.simulation.paused {
		p.dropForces(step.Report)
		return
	}
	var soloists []solver.Soloist
	for _, node := range nodes {
		body := p.bodyOf(node)
		soloist, can := body.(solver.Soloist)
		if framed, knows := p.world.(solver.Framed); body != nil && (!can || knows && framed.Jointed(body)) {
			p.Solve(step)
			return
		}
		if can {
			soloists = append(soloists, soloist)
		}
	}
	p.applyPushes()
	p.applyForces(forcesOn(nodes, step.Forces))
	for _, body := range soloists {
		footing, err := body.StepAlone(step.Seconds)
		p.check(nodeOf(body), err)
		step.Report(p.describe(body, footing))
	}
}

func forcesOn(nodes []sdk.Node, forces []sdk.Force) []sdk.Force {
	return slices.DeleteFunc(slices.Clone(forces), func(force sdk.Force) bool { return !slices.Contains(nodes, force.Node) })
}
