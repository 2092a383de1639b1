package instance

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/convert"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/mirror"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/uplink"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// Scheduler runs the scripts of one group.
type Scheduler struct {
	state  *vm.State
	world  *mirror.Mirror
	values *convert.Converter
	host   *uplink.Uplink
	seed   uint64
	meter  meter

	scripts map[string]*Script
	byRow   [][]*Instance
	// waiting holds the instances that have yet to start.
	waiting   []*Instance
	rosters   [hookCount]roster
	callbacks []callback
	current   *Instance
}

// roster is the instances that may have one hook. It can hold some that no
// longer do, and sheds them when it is next run.
type roster struct {
	instances []*Instance
	unsorted  bool
	stale     bool
}

type callback struct {
	owner     *Instance
	function  *lua.LFunction
	arguments []lua.LValue
}

// NewScheduler returns a scheduler with no scripts. The seed decides every math.random.
func NewScheduler(values *convert.Converter, host *uplink.Uplink, seed uint64) *Scheduler {
	scheduler := &Scheduler{
		state: values.State, world: values.World, values: values, host: host, seed: seed,
		meter:   newMeter(host),
		scripts: map[string]*Script{},
	}
	scheduler.state.OnInterrupt = scheduler.meter.interrupted
	scheduler.state.OnDefine = scheduler.defined
	return scheduler
}

// Current returns the instance on whose behalf Lua is running.
func (s *Scheduler) Current() *Instance {
	return s.current
}

// InSetup reports whether what is running is top-level code or start.
func (s *Scheduler) InSetup() bool {
	hook := s.current.Script.lastHook
	return hook == TopLevel || hook == Start
}

// Origin returns the script and line of a position, or the running script if it is in none.
func (s *Scheduler) Origin(position vm.Position) protocol.Origin {
	if script := s.scripts[position.File]; script != nil {
		return protocol.Origin{Script: script.ID, Line: uint32(position.Line)}
	}
	return protocol.Origin{Script: s.current.Script.ID}
}

// Defer queues a call on behalf of an instance, for the next Run. It is made
// even if the instance's node has gone, but not if its script has been stopped.
func (s *Scheduler) Defer(owner *Instance, function *lua.LFunction, arguments ...lua.LValue) {
	s.callbacks = append(s.callbacks, callback{owner, function, arguments})
}

// Run carries out a pass: deferred calls, onDestroy, and then the stage's hook.
func (s *Scheduler) Run(pass *protocol.Pass) {
	var delta lua.LValue = lua.LNumber(pass.Delta)
	s.state.Share(globalTime, lua.LNumber(pass.Time))
	s.state.Share(globalDelta, delta)
	s.runCallbacks()
	s.runDestroying(pass.Events)
	if pass.Stage == protocol.StageStart {
		s.startWaiting()
	}
	for _, pair := range stageHooks {
		if pair.stage == pass.Stage {
			s.runRoster(pair.hook, delta)
		}
	}
	s.meter.endPass()
	s.current = nil
}

// each runs step for every index below count, whichever of them raise. It tells
// failed, if that is not nil, of each failure.
func (s *Scheduler) each(count int, step func(index int), failed func(failure *vm.Error)) {
	for from := 0; from < count; {
		index, failure := s.state.Each(from, count, step)
		if failure != nil {
			s.report(failure)
			if failed != nil {
				failed(failure)
			}
		}
		from = index + 1
	}
}

func (s *Scheduler) report(failure *vm.Error) {
	origin := s.Origin(failure.Position)
	if !failure.Interrupted {
		s.host.Log(protocol.Log{Level: protocol.LevelError, Origin: origin, Message: failure.Message, Trace: failure.Trace})
		return
	}
	if origin.Script != s.current.Script.ID {
		origin.Line = 0
	}
	s.meter.blame(s.current.Script, origin.Line)
}

// enter must come before any of an instance's code is run.
func (s *Scheduler) enter(instance *Instance, hook Hook) {
	s.current = instance
	s.meter.enter(instance.Script, hook)
}

func (s *Scheduler) runCallbacks() {
	due := s.callbacks
	s.callbacks = nil
	s.each(len(due), func(index int) {
		call := &due[index]
		if call.owner.Script.mayRun() {
			s.enter(call.owner, Callback)
			s.state.Invoke(call.owner.environment, call.function, call.arguments...)
		} else if !call.owner.Script.Stopped {
			s.callbacks = append(s.callbacks, *call)
		}
	}, nil)
}

func (s *Scheduler) runRoster(hook Hook, delta lua.LValue) {
	list := &s.rosters[hook]
	s.tidy(list, hook)
	instances := list.instances
	s.each(len(instances), func(index int) {
		instance := instances[index]
		if instance.phase != phaseRunning || !instance.Script.mayRun() || !s.world.Active(instance.Node) {
			return
		}
		if function := instance.function(hook); function != nil {
			s.enter(instance, hook)
			s.state.Invoke(instance.environment, function, instance.handle, delta)
		} else {
			list.stale = true
		}
	}, nil)
}

func (s *Scheduler) tidy(list *roster, hook Hook) {
	if list.stale {
		list.instances = slices.DeleteFunc(list.instances, func(instance *Instance) bool {
			// A global that holds some other value stays listed, since assigning to it goes unseen.
			if instance.phase != phaseEnded && instance.environment.Get(hookNames[hook]) != lua.LNil {
				return false
			}
			instance.listed &^= 1 << hook
			return true
		})
	}
	if list.unsorted {
		slices.SortFunc(list.instances, bySceneOrder)
	}
	list.stale = false
	list.unsorted = false
}

// defined hears of each new global, so that a hook counts whenever it is defined.
func (s *Scheduler) defined(environment *vm.Environment, name string) {
	instance, _ := environment.Owner.(*Instance)
	if name == globalDefaults {
		instance.fillParams()
	}
	for _, pair := range stageHooks {
		if name != hookNames[pair.hook] || instance.listed.has(pair.hook) {
			continue
		}
		list := &s.rosters[pair.hook]
		if count := len(list.instances); count > 0 && bySceneOrder(list.instances[count-1], instance) > 0 {
			list.unsorted = true
		}
		list.instances = append(list.instances, instance)
		instance.listed |= 1 << pair.hook
	}
}

// Wants returns the stages in which some script would run.
func (s *Scheduler) Wants() protocol.Stages {
	var wanted protocol.Stages
	if len(s.callbacks) > 0 || slices.ContainsFunc(s.waiting, s.mayStart) {
		wanted |= 1 << protocol.StageStart
	}
	for _, pair := range stageHooks {
		list := &s.rosters[pair.hook]
		s.tidy(list, pair.hook)
		for _, instance := range list.instances {
			live := instance.phase == phaseRunning && !instance.Script.Stopped && s.world.Active(instance.Node)
			if live && instance.function(pair.hook) != nil {
				wanted |= 1 << pair.stage
				break
			}
		}
	}
	return wanted
}
