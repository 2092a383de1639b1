package instance

import "github.com/bulkhead-engine/bulkhead/scripthost/protocol"

// Hook is an occasion on which a script's code runs.
type Hook uint8

// The hooks. Those before TopLevel are global functions that a script defines.
const (
	Start Hook = iota
	Update
	FixedUpdate
	PostFixedUpdate
	LateUpdate
	OnDestroy
	OnMessage
	OnCollisionExit
	OnCollisionEnter
	OnCollisionStay
	OnTriggerExit
	OnTriggerEnter
	OnTriggerStay
	OnClick
	OnChange
	OnSubmit
	OnAnimationFinished
	TopLevel
	Callback
	Timer
	hookCount
)

var hookNames = [hookCount]string{
	Start: "start", Update: "update", FixedUpdate: "fixedUpdate", PostFixedUpdate: "postFixedUpdate",
	LateUpdate: "lateUpdate", OnDestroy: "onDestroy", OnMessage: "onMessage",
	OnCollisionExit: "onCollisionExit", OnCollisionEnter: "onCollisionEnter", OnCollisionStay: "onCollisionStay",
	OnTriggerExit: "onTriggerExit", OnTriggerEnter: "onTriggerEnter", OnTriggerStay: "onTriggerStay",
	OnClick: protocol.HookClick, OnChange: protocol.HookChange, OnSubmit: protocol.HookSubmit,
	OnAnimationFinished: protocol.HookAnimationFinished,
	TopLevel:            "top-level code", Callback: "a callback", Timer: "a timer",
}

// stageHooks are the hooks that a stage calls on every instance that has them.
var stageHooks = [...]struct {
	stage protocol.Stage
	hook  Hook
}{
	{protocol.StageUpdate, Update},
	{protocol.StageFixedUpdate, FixedUpdate},
	{protocol.StagePostFixedUpdate, PostFixedUpdate},
	{protocol.StageLateUpdate, LateUpdate},
}

// The globals that the scheduler gives to instances or reads from them.
const (
	globalNode     = "node"
	globalParams   = "params"
	globalDefaults = "defaults"
	globalTime     = "time"
	globalDelta    = "dt"
)

// Names returns every hook and global that the scheduler deals in.
func Names() []string {
	return append([]string{globalNode, globalParams, globalDefaults, globalTime, globalDelta}, hookNames[:TopLevel]...)
}

type hookSet uint32

func (s hookSet) has(hook Hook) bool {
	return s&(1<<hook) != 0
}
