// Package instance owns the scripts of a group and their instances, one for
// each script on each node: when they are made and dropped, the order in which
// their hooks run, and who is blamed when a pass runs out of time.
package instance

import (
	"cmp"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Script is one file.
type Script struct {
	protocol.Source
	chunk   *vm.Chunk
	strikes [hookCount]uint32

	// The rest is about the present pass.
	used     time.Duration
	ran      hookSet
	lastHook Hook
	blamed   bool
}

func (s *Script) mayRun() bool {
	return !s.Stopped && !s.blamed
}

// phase is how far an instance has got.
type phase uint8

const (
	// phaseNew has not finished its top-level code.
	phaseNew phase = iota
	// phaseLoaded has, and waits for start.
	phaseLoaded
	phaseRunning
	// phaseEnded raised in its top-level code, or has left its node.
	phaseEnded
)

// Instance is one script on one node.
type Instance struct {
	Script *Script
	Node   value.Node

	environment *vm.Environment
	handle      lua.LValue
	phase       phase
	// waiting says that the instance is in Scheduler.waiting, and listed which rosters it is in.
	waiting bool
	listed  hookSet
	// order and slot are the node's place in the scene and the script's on the node.
	order uint64
	slot  int
}

// function returns the instance's function for a hook, or nil.
func (i *Instance) function(hook Hook) *lua.LFunction {
	function, _ := i.environment.Get(hookNames[hook]).(*lua.LFunction)
	return function
}

func bySceneOrder(a, b *Instance) int {
	return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.slot, b.slot))
}

// fillParams gives params each default that it lacks.
func (i *Instance) fillParams() {
	defaults, hasDefaults := i.environment.Get(globalDefaults).(*lua.LTable)
	params, hasParams := i.environment.Get(globalParams).(*lua.LTable)
	if !hasDefaults || !hasParams {
		return
	}
	for key, held := defaults.Next(lua.LNil); key != lua.LNil; key, held = defaults.Next(key) {
		if params.RawGet(key) == lua.LNil {
			params.RawSet(key, held)
		}
	}
}
