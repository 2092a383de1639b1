package adapter

import (
	"time"

	"github.com/bulkhead-engine/bulkhead/plugins/internal/solver"
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// The profiler's names for the calls that the host times.
const (
	partSplit   = "assemblySplit"
	partRebuild = "assemblyRebuild"
)

// partNames are the profiler's names for the stages of a step.
var partNames = [physics.StageCount]string{
	physics.StageBroadphase: "physicsBroadphase", physics.StageStatic: "physicsStatic", physics.StageSweeps: "physicsSweeps",
	physics.StageJoints: "physicsJoints", physics.StagePairs: "physicsPairs", physics.StageSleep: "physicsSleep",
}

func (p *Plugin) timeBodies(on bool) {
	if timed, can := p.world.(solver.Timed); can {
		timed.TimeBodies(on)
	}
}

func (p *Plugin) reportTimes(step *sdk.SolveStep) {
	timed, can := p.world.(solver.Timed)
	if !can {
		return
	}
	for stage, spent := range timed.Times() {
		step.Spent(stage, spent)
	}
	if step.TimeBodies {
		timed.Costs(func(body solver.Body, cost time.Duration) { step.Charge(nodeOf(body), cost) })
	}
}
