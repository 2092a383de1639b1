package instance

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rewind"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// history is what a predicted script was before each of its recent commands.
type history struct {
	// steps are oldest first.
	steps []step
	// latest is the variables as the last command left them.
	latest *rewind.Note
	// pending is what has changed since then, put aside until a replay has caught up.
	pending *rewind.Note
	// replaying says that the variables have been put back, and the commands since are being run again.
	replaying bool
	warned    bool
}

type step struct {
	command   uint64
	variables *rewind.Note
	now       float64
	salt      uint64
	// outside is what changed since the command before, as by a contact hook. No replay would do that again, so it is put back in.
	outside *rewind.Note
}

// rewind readies a predicted script for a command, and reports whether it is to run. To a script
// that has only just started, a replayed command is as new as any.
func (s *Scheduler) rewind(instance *Instance, steer *protocol.Steer) bool {
	own := instance.steering
	past := &own.history
	if last := len(past.steps) - 1; steer.Flags&protocol.SteerReplayed == 0 || last < 0 || past.steps[last].command < steer.Command {
		past.replaying = false
		past.steps = slices.DeleteFunc(past.steps, func(old step) bool { return old.command <= steer.Settled })
		next := step{command: steer.Command, variables: s.note(instance), now: own.now, salt: instance.environment.Salt}
		if past.latest != nil {
			next.outside = next.variables.Since(past.latest)
		}
		past.steps = append(past.steps[max(len(past.steps)-protocol.MaxPredicted, 0):], next)
		return true
	}
	if steer.Flags&protocol.SteerRewound != 0 {
		past.replaying = false
	}
	place := slices.IndexFunc(past.steps, func(old step) bool { return old.command == steer.Command })
	if place < 0 {
		return false
	}
	s.replay(instance, &past.steps[place])
	return true
}

func (s *Scheduler) replay(instance *Instance, again *step) {
	own := instance.steering
	past := &own.history
	if past.replaying {
		if again.outside != nil {
			again.outside.Restore()
		}
		again.variables, again.now, again.salt = s.note(instance), own.now, instance.environment.Salt
		return
	}
	past.replaying, past.pending = true, s.note(instance).Since(past.latest)
	again.variables.Restore()
	own.now, instance.environment.Salt = again.now, again.salt
}

// noteOutcome follows each predicted command.
func (s *Scheduler) noteOutcome(instance *Instance) {
	if instance.environment == nil {
		return
	}
	past := &instance.steering.history
	past.latest = s.note(instance)
	if last := len(past.steps) - 1; past.pending != nil && last >= 0 && past.steps[last].command == s.Room.steer.Command {
		past.pending.Restore()
		past.pending = nil
	}
}

func (s *Scheduler) note(instance *Instance) *rewind.Note {
	own, globals := instance.steering, instance.environment.Globals()
	roots := []lua.LValue{own.timers, own.kept}
	for key := range vm.Pairs(own.timers) {
		roots = append(roots, timerWithKey(key).function)
	}
	note := rewind.Take(globals, roots, func(table *lua.LTable) bool {
		for _, required := range s.modules.byPath {
			if required.result == lua.LValue(table) {
				return true
			}
		}
		return false
	})
	if note.Partial && !own.history.warned {
		own.history.warned = true
		s.host.Log(protocol.Log{Level: protocol.LevelWarn, Origin: protocol.Origin{Script: instance.Script.ID}, Message: fmt.Sprintf(
			"this control script keeps more than %d values, so prediction cannot rewind its largest tables; keep data that never changes in a module", rewind.MaxCells)})
	}
	return note
}
