package adapter

import (
	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/subsystems/physics"
)

// partNames are the profiler's names for the stages of a step.
var partNames = [physics.StageCount]string{
	physics.StageBroadphase: "physicsBroadphase", physics.StageStatic: "physicsStatic", physics.StageSweeps: "physicsSweeps",
	physics.StageJoints: "physicsJoints", physics.StagePairs: "physicsPairs", physics.StageSleep: "physicsSleep",
}

func (p *Plugin) reportTimes(step *sdk.SolveStep) {
	for stage, spent := range p.world.Times() {
		step.Spent(stage, spent)
	}
	for _, body := range p.world.Timed() {
		if !body.Removed() {
			step.Charge(nodeOf(body), body.Cost())
		}
	}
}
