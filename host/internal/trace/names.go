package trace

import (
	"math"
	"time"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// UntilNow is the length of a child's work when the child has not said how long it took.
const UntilNow time.Duration = math.MaxInt64

// PhaseName is what a trace calls a phase.
func PhaseName(phase wire.Phase) string {
	return [wire.PhaseCount]string{
		wire.PhaseFields: "Fields", wire.PhaseForces: "Forces", wire.PhaseSolve: "Solve", wire.PhaseView: "View", wire.PhaseArrange: "Arrange",
	}[phase]
}

// PassName is what a trace calls a pass.
func PassName(stage protocol.Stage) string {
	return [protocol.StageCount]string{
		protocol.StageStart: "start", protocol.StageUpdate: "update", protocol.StageFixedUpdate: "fixedUpdate",
		protocol.StagePostFixedUpdate: "postFixedUpdate", protocol.StageLateUpdate: "lateUpdate",
		protocol.StageEvents: "events", protocol.StageContacts: "contacts", protocol.StageSteer: "steer",
	}[stage]
}
