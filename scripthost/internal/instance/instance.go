// Package instance owns the scripts of a group and their instances, one for
// each script on each node: when they are made, reloaded and dropped, the order
// in which their hooks and timers run, their params and modules, and who is
// blamed when a pass runs out of time.
package instance

import (
	"cmp"
	"path"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Script is one file.
type Script struct {
	protocol.Source
	// Kind is the file's stem.
	Kind string

	// objects is nil for a node-style script.
	objects *Objects

	chunk *vm.Chunk
	traits
	strikes [hookCount]uint32
	// cost is that of the present pass.
	cost protocol.ScriptCost
	// warned holds the params that have been complained of.
	warned map[string]bool

	// The rest is about the present pass.
	used     time.Duration
	ran      hookSet
	lastHook Hook
	blamed   bool
	// handlesCalls says that its text mentions onRpc.
	handlesCalls bool
}

// kindOf returns the kind of the script at a path.
func kindOf(file string) string {
	return strings.TrimSuffix(path.Base(file), path.Ext(file))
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
	// phaseEnded raised in its top-level code, was dropped, or has left its node.
	phaseEnded
)

// Instance is one script on one node. It outlasts a reload, which gives it new globals.
type Instance struct {
	// What a pass reads for every instance comes first, to share a cache line.
	Script *Script
	Node   value.Node
	phase  phase
	asleep bool
	// Restarted says that the script has run on this node before.
	Restarted bool
	// touched says that the instance is in Scheduler.touched.
	touched     bool
	listed      hookSet
	environment *vm.Environment
	handle      lua.LValue
	// steady holds the stage hooks, once loaded, of a script that cannot change them.
	steady [LateUpdate + 1]*lua.LFunction
	pace   *pace
	// order and slot are the node's place in the scene and the script's on the node.
	order uint64
	slot  int

	// Proxy is the script handle that Lua holds, or nil until one is asked for.
	Proxy lua.LValue
	// waiting says that the instance is in Scheduler.waiting, and loading that its top-level code is running.
	waiting, loading bool
	// detached says that the instance has left its node for good.
	detached bool
	// registered and sceneScript are for object style.
	registered, sceneScript bool
	// exposed says that its params have been handed out, so any script may write them.
	exposed bool
	// steering is nil unless it is a control script in a room.
	steering *steering
	timers   []*Task
	run      *run
	nap      nap
	wires    []wiredParam
	// own is nil outside a worker, and until it is needed.
	own *own
}

// function returns the instance's function for a hook, or nil.
func (i *Instance) function(hook Hook) *lua.LFunction {
	if i.Script.ObjectStyle() {
		return i.adapted(hook)
	}
	function, _ := i.environment.Get(hookNames[hook]).(*lua.LFunction)
	return function
}

// cacheHooks must follow whatever could have changed a steady script's hooks.
func (i *Instance) cacheHooks() {
	if i.Script.steadyHooks && !i.loading {
		for _, pair := range stageHooks {
			i.steady[pair.hook] = i.function(pair.hook)
		}
	}
}

// Valid reports whether the instance is on a node and can still run.
func (i *Instance) Valid() bool {
	return i.phase != phaseEnded && !i.Script.Stopped
}

// Detached reports whether the instance has left its node, so that no reload brings it back.
func (i *Instance) Detached() bool {
	return i.detached
}

func bySceneOrder(a, b *Instance) int {
	return cmp.Or(a.rank()-b.rank(), cmp.Compare(a.order, b.order), cmp.Compare(a.slot, b.slot))
}
