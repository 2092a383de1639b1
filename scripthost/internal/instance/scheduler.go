package instance

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/convert"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/mirror"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/uplink"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// Scheduler runs the scripts of one group.
type Scheduler struct {
	// OnRestarted is told when the running instance's Restarted differs from the last one's.
	OnRestarted func(restarted bool)
	Objects     Objects
	Room        Room

	state  *vm.State
	world  *mirror.Mirror
	values *convert.Converter
	host   *uplink.Uplink
	seed   uint64
	meter  meter
	// apart says that the process is a worker of the group, with that share of its nodes.
	apart bool
	group string
	share protocol.Share

	sampling sampling

	scripts map[string]*Script
	modules modules
	byRow   [][]*Instance
	byKind  map[string]*roster
	// foreign holds the kinds that have been seen on nodes but run in other groups.
	foreign map[string]bool
	// wired holds, for each node name, the instances whose params refer to it.
	wired map[string]*wiring
	// waiting holds the instances that have yet to start.
	waiting   []*Instance
	rosters   [hookCount]roster
	callbacks []callback
	mail      []letter
	ears      ears
	loans     loans
	// touched holds the instances whose params may have been written in this pass.
	touched []*Instance

	now    float64
	timers agenda
	tweens []*Task
	// alarm is when the host has been asked for a pass.
	alarm   float64
	lookout lookout

	current *Instance
	hook    Hook
	// restarted is what OnRestarted was last told.
	restarted bool
	// pacing is the tick's length while the global dt holds an instance's banked time.
	pacing lua.LValue
	// handlers are the instances that have been given an onRpc.
	handlers []*Instance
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
		meter:   newMeter(host, values.State),
		scripts: map[string]*Script{},
		modules: newModules(),
		byKind:  map[string]*roster{},
		foreign: map[string]bool{},
		wired:   map[string]*wiring{},
		alarm:   math.Inf(1),
		ears:    ears{told: map[value.Node]protocol.Hearing{}},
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
	return s.hook == TopLevel || s.hook == Start
}

// Origin returns the script or module and the line of a position, or the running script if it is in neither.
func (s *Scheduler) Origin(position vm.Position) protocol.Origin {
	if script := s.scripts[position.File]; script != nil {
		return protocol.Origin{Script: script.ID, Line: uint32(position.Line)}
	}
	if module := s.modules.byPath[position.File]; module != nil {
		return protocol.Origin{Script: module.id, Line: uint32(position.Line)}
	}
	return protocol.Origin{Script: s.current.Script.ID}
}

// Defer queues a call on behalf of an instance, for the next Run. It is made
// even if the instance's node has gone, but not if its script has been stopped.
func (s *Scheduler) Defer(owner *Instance, function *lua.LFunction, arguments ...lua.LValue) {
	s.callbacks = append(s.callbacks, callback{owner, function, arguments})
}

// Run carries out a pass: deferred calls, messages, onDestroy, and then the stage's own work.
func (s *Scheduler) Run(pass *protocol.Pass) {
	var delta lua.LValue = lua.LNumber(pass.Delta)
	s.now = pass.Time
	s.watch(pass.Watch)
	s.meter.await(pass.Cues)
	s.state.Share(globalTime, lua.LNumber(pass.Time))
	s.state.Share(globalDelta, delta)
	s.pressButtons(pass.Events)
	// The host takes all that a pass of Steers does to be the control scripts'.
	if pass.Stage != protocol.StageSteer {
		s.runCallbacks()
		s.post(pass.Events)
		s.deliver()
	}
	s.runWidgets(pass.Events)
	s.runDestroying(pass.Events)
	s.runEnding(pass.Events)
	if pass.Stage == protocol.StageStart {
		s.wakeNearby()
		s.runTimers()
		s.startWaiting()
		s.deliver()
	}
	for _, pair := range stageHooks {
		if pair.stage == pass.Stage {
			s.runRoster(pair.hook, delta)
		}
	}
	if pass.Stage == protocol.StageSteer {
		s.runSteers(pass)
	}
	s.runContacts(pass.Contacts)
	s.reportHearing()
	s.storeParams()
	s.speakFor(0)
	s.setAlarm()
	s.reportEndedRuns()
	s.meter.endPass()
	s.current = nil
	s.values.Nodes.ObjectStyle = false
}

// each runs step for every index below count, whichever of them raise. It tells
// failed, if that is not nil, of each failure.
func (s *Scheduler) each(count int, step func(index int), failed func(failure *vm.Error)) {
	for from := 0; from < count; {
		index, failure := s.state.Each(from, count, step)
		if failure != nil {
			s.endPacing()
			s.report(failure, "")
			if failed != nil {
				failed(failure)
			}
		}
		from = index + 1
	}
}

// report logs an error or blames an overrun. Once is as in protocol.Log.
func (s *Scheduler) report(failure *vm.Error, once string) {
	origin := s.Origin(failure.Position)
	if !failure.Interrupted {
		s.host.Log(protocol.Log{Level: protocol.LevelError, Origin: origin, Message: failure.Message, Trace: failure.Trace, Once: once})
		return
	}
	if origin.Script != s.current.Script.ID {
		origin.Line = 0
	}
	s.meter.blame(s.current.Script, origin.Line)
}

// enter must come before any of an instance's code is run.
func (s *Scheduler) enter(instance *Instance, hook Hook) {
	script := instance.Script
	s.current = instance
	if s.apart {
		s.beginTurn(instance)
	}
	if script != s.meter.running || hook != s.hook {
		s.hook = hook
		s.values.Nodes.ObjectStyle = script.ObjectStyle()
		s.meter.enter(script, hook)
	}
	if script.writesParams {
		s.touch(instance)
	}
	if instance.Restarted != s.restarted {
		s.showRestarted()
	}
}

func (s *Scheduler) showRestarted() {
	s.restarted = s.current.Restarted
	if s.OnRestarted != nil {
		s.OnRestarted(s.restarted)
	}
}

func (s *Scheduler) runCallbacks() {
	due := s.callbacks
	s.callbacks = nil
	s.each(len(due), func(index int) {
		call := &due[index]
		switch {
		case call.owner.Script.Stopped || call.owner.environment == nil:
		case call.owner.Script.blamed:
			s.callbacks = append(s.callbacks, *call)
		default:
			s.enter(call.owner, Callback)
			for place, argument := range call.arguments {
				call.arguments[place] = s.values.Nodes.Restyle(argument)
			}
			s.state.Invoke(call.owner.environment, call.function, call.arguments...)
		}
	}, nil)
}
