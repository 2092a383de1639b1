package instance

import (
	"reflect"
	"time"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// holdings shows the scheduler's scripts to the memory limit.
type holdings struct {
	scheduler *Scheduler
}

// Keepers returns the scripts as the keepers of the state's memory.
func (s *Scheduler) Keepers() vm.Keepers {
	return holdings{s}
}

func (s *Script) keeper() vm.Keeper {
	return vm.Keeper(min(s.ID, uint32(vm.MaxKeeper)))
}

// Declare counts each instance, the calls that wait for it and the modules that it was first to require, for its script.
func (h holdings) Declare(census *vm.Census) {
	scheduler := h.scheduler
	census.Enter(reflect.TypeFor[Instance]())
	census.Avoid(reflect.TypeFor[Scheduler](), reflect.TypeFor[Script](), reflect.TypeFor[agenda]())
	for _, instances := range scheduler.byRow {
		for _, instance := range instances {
			census.Root(instance.Script.keeper(), instance)
			census.Root(instance.Script.keeper(), instance.environment)
			for _, required := range instance.ownModules() {
				if required.environment != nil {
					census.Root(instance.Script.keeper(), required.environment)
					census.Hold(instance.Script.keeper(), required.result)
				}
			}
		}
	}
	for _, required := range scheduler.modules.byPath {
		if required.environment != nil {
			census.Root(required.firstUser.keeper(), required.environment)
		}
	}
	for index := range scheduler.callbacks {
		call := &scheduler.callbacks[index]
		census.Hold(call.owner.Script.keeper(), call)
	}
	for _, required := range scheduler.modules.byPath {
		if required.environment != nil {
			census.Hold(required.firstUser.keeper(), required.result)
		}
	}
	// What is left is no script's, but its tables are swept too.
	census.Hold(vm.Nobody, *scheduler)
}

// Running returns the script on whose behalf Lua is running.
func (h holdings) Running() vm.Keeper {
	if current := h.scheduler.current; current != nil {
		return current.Script.keeper()
	}
	return vm.Nobody
}

// Stop drops a script and has the host name it.
func (h holdings) Stop(keeper vm.Keeper, reason string) {
	for _, script := range h.scheduler.scripts {
		if script.keeper() == keeper {
			h.scheduler.Drop(script)
			h.scheduler.forgetModulesOf(script)
			// The modules that have finished loading are still in this stack's array.
			loading := h.scheduler.modules.loading
			clear(loading[len(loading):cap(loading)])
			h.scheduler.host.Stop(protocol.Stop{Origin: protocol.Origin{Script: script.ID}, Reason: reason})
		}
	}
}

// Excuse keeps a pause out of the running script's share of the pass.
func (h holdings) Excuse(pause time.Duration) {
	h.scheduler.meter.lastStamp += pause
}
