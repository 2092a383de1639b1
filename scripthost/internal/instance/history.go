package instance

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/rewind"
	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
)

// How many of a control script's variables and fields are rewound, and how many the server looks through for those
// that it tells of. The first are copied twice in each predicted command, and the second a few times a second for each player.
const (
	maxRewound = 2048
	maxRead    = 256
)

// sighting is a variable as the server last read it.
type sighting struct {
	protocol.Reading
	changes bool
}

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

// note takes a predicted script's variables.
func (s *Scheduler) note(instance *Instance) *rewind.Note {
	own := instance.steering
	others := []lua.LValue{own.timers, own.kept}
	for key := range vm.Pairs(own.timers) {
		others = append(others, timerWithKey(key).function)
	}
	note := rewind.Take(s.scope(instance, maxRewound, others))
	if note.Partial && !own.history.warned {
		own.history.warned = true
		s.host.Log(protocol.Log{Level: protocol.LevelWarn, Origin: protocol.Origin{Script: instance.Script.ID}, Message: fmt.Sprintf(
			"this control script keeps more than %d values, so prediction cannot rewind its largest tables; keep data that never changes in a module", maxRewound)})
	}
	return note
}

func (s *Scheduler) scope(instance *Instance, limit int, others []lua.LValue) *rewind.Scope {
	return &rewind.Scope{Globals: instance.environment.Globals(), Name: uint32(instance.slot), Others: others, Foreign: s.isModule, Limit: limit}
}

func (s *Scheduler) isModule(table *lua.LTable) bool {
	for _, required := range s.modules.byPath {
		if required.result == lua.LValue(table) {
			return true
		}
	}
	return false
}

// read tells the host of a control script's variables on the server, first of those that have been seen to change.
func (s *Scheduler) read(instance *Instance) {
	own := instance.steering
	var changing, steady []protocol.Reading
	seen := map[uint32]sighting{}
	for reading := range rewind.Take(s.scope(instance, maxRead, nil)).Readings() {
		reading.Node = instance.Node
		before, known := own.seen[reading.Path]
		seen[reading.Path] = sighting{reading, before.changes || known && before.Reading != reading}
		if seen[reading.Path].changes {
			changing = append(changing, reading)
		} else {
			steady = append(steady, reading)
		}
	}
	own.seen = seen
	all := append(changing, steady...)
	s.Room.Readings = append(s.Room.Readings, all[:min(len(all), protocol.MaxReadings)]...)
}

// adopt gives a predicted script the server's variables, as they were before the command that it is about to run.
func (s *Scheduler) adopt(instance *Instance, readings []protocol.Reading) {
	readings = slices.DeleteFunc(slices.Clone(readings), func(reading protocol.Reading) bool { return reading.Node != instance.Node })
	if len(readings) == 0 {
		return
	}
	note, steps := s.note(instance), instance.steering.history.steps
	note.Adopt(readings)
	if place := slices.IndexFunc(steps, func(old step) bool { return old.command == s.Room.steer.Command }); place >= 0 {
		steps[place].variables = note
	}
}
