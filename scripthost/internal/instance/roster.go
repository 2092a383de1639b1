package instance

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// roster is a set of instances in scene order. It can hold some that no longer
// belong, and sheds them when it is next tidied.
type roster struct {
	instances []*Instance
	// joining holds those added since it was last tidied.
	joining []*Instance
	// leaving counts those that may no longer belong.
	leaving int
}

// tidy costs nothing unless the roster has changed, and sorts only the newcomers.
func (r *roster) tidy(leaves func(instance *Instance) bool) {
	if len(r.joining) > 0 {
		r.merge()
	}
	if r.leaving > 0 {
		r.instances = slices.DeleteFunc(r.instances, leaves)
		r.leaving = 0
	}
}

func (r *roster) merge() {
	slices.SortFunc(r.joining, bySceneOrder)
	old, fresh := len(r.instances)-1, len(r.joining)-1
	r.instances = append(r.instances, r.joining...)
	for fresh >= 0 {
		if old >= 0 && bySceneOrder(r.instances[old], r.joining[fresh]) > 0 {
			r.instances[old+fresh+1] = r.instances[old]
			old--
		} else {
			r.instances[old+fresh+1] = r.joining[fresh]
			fresh--
		}
	}
	clear(r.joining)
	r.joining = r.joining[:0]
}

// shed notes that an instance is detached, for a roster that may never be read.
func (r *roster) shed() {
	r.leaving++
	if 2*r.leaving > len(r.instances)+len(r.joining) {
		r.tidy((*Instance).Detached)
	}
}

// enlisted returns the instances that are awake and may have a stage's hook.
func (s *Scheduler) enlisted(hook Hook) []*Instance {
	list := &s.rosters[hook]
	list.tidy(func(instance *Instance) bool {
		awake := instance.phase != phaseEnded && !instance.asleep && instance.environment != nil
		// A global that holds some other value stays listed, since assigning to it goes unseen.
		if awake && (instance.steady[hook] != nil || instance.environment.Get(hookNames[hook]) != lua.LNil) {
			return false
		}
		instance.listed &^= 1 << hook
		return true
	})
	return list.instances
}

func (s *Scheduler) enlist(instance *Instance, hook Hook) {
	if !instance.listed.has(hook) && !instance.asleep && instance.phase != phaseEnded && !instance.Steered() {
		s.rosters[hook].joining = append(s.rosters[hook].joining, instance)
		instance.listed |= 1 << hook
	}
}

// delist has the rosters look again at an instance that has ended or fallen asleep.
func (s *Scheduler) delist(instance *Instance) {
	for _, pair := range stageHooks {
		if instance.listed.has(pair.hook) {
			s.rosters[pair.hook].leaving++
		}
	}
}

// defined hears of each new global, so that a hook counts whenever it is defined.
func (s *Scheduler) defined(environment *vm.Environment, name string) {
	instance, _ := environment.Owner.(*Instance)
	if instance == nil || instance.environment != environment {
		return
	}
	if isContactHook(name) {
		s.ears.doubt(instance.Node)
	}
	if instance.Script.ObjectStyle() {
		s.Objects.noteRoomHook(instance, name)
	}
	if name == globalDefaults {
		s.fillParams(instance)
	}
	for _, pair := range stageHooks {
		if name == hookNames[pair.hook] {
			s.enlist(instance, pair.hook)
		}
	}
}

// runRoster is the hot loop. For a run of instances of one steady script it
// looks nothing up by name and reads no clock.
func (s *Scheduler) runRoster(hook Hook, delta lua.LValue) {
	instances := s.enlisted(hook)
	arguments := []lua.LValue{nil, delta}
	s.each(len(instances), func(index int) {
		instance := instances[index]
		if instance.phase != phaseRunning || instance.asleep || !instance.Script.mayRun() || !s.active(instance.Node) {
			return
		}
		function := instance.steady[hook]
		if function == nil {
			if function = instance.function(hook); function == nil {
				s.rosters[hook].leaving++
				return
			}
		}
		if hook == FixedUpdate && instance.pace != nil {
			s.runPaced(instance, function, delta)
			return
		}
		s.enter(instance, hook)
		arguments[0] = instance.handle
		s.state.Invoke(instance.environment, function, arguments...)
	}, nil)
}

// Wants returns the stages in which some script would run.
func (s *Scheduler) Wants() protocol.Stages {
	var wanted protocol.Stages
	if len(s.callbacks) > 0 || len(s.mail) > 0 || s.ticking() || slices.ContainsFunc(s.waiting, s.mayStart) {
		wanted |= 1 << protocol.StageStart
	}
	if s.wantsSteers() {
		wanted |= 1 << protocol.StageSteer
	}
	for _, pair := range stageHooks {
		for _, instance := range s.enlisted(pair.hook) {
			live := instance.phase == phaseRunning && !instance.Script.Stopped && s.active(instance.Node)
			if live && instance.function(pair.hook) != nil {
				wanted |= 1 << pair.stage
				break
			}
		}
	}
	return wanted
}
