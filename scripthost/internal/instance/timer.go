package instance

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

type taskKind uint8

const (
	taskAfter taskKind = iota
	taskEvery
	taskTween
	taskWake
)

// Task is something that an instance waits for: a timer, or the end of its sleep.
type Task struct {
	kind  taskKind
	owner *Instance
	// function is nil once a timer has finished or been cancelled.
	function *lua.LFunction
	began    float64
	seconds  float64
	ease     func(progress float64) float64
	// slot is a timer's place in its owner's timers.
	slot int
	// key stands for a control script's timer in its steering's timers.
	key lua.LValue

	// agenda is nil unless the task is in one, at place.
	agenda   *agenda
	place    int
	due      float64
	sequence uint64
}

// After calls a function once, in the first later frame by which that much game time has passed.
func (s *Scheduler) After(owner *Instance, seconds float64, function *lua.LFunction) *Task {
	return s.begin(&Task{kind: taskAfter, owner: owner, seconds: seconds, function: function})
}

// Every calls a function at that period, and at most once a frame.
func (s *Scheduler) Every(owner *Instance, seconds float64, function *lua.LFunction) *Task {
	return s.begin(&Task{kind: taskEvery, owner: owner, seconds: seconds, function: function})
}

// Tween calls a function each frame with its eased progress, which ends on exactly 1.
func (s *Scheduler) Tween(owner *Instance, seconds float64, function *lua.LFunction, ease func(float64) float64) *Task {
	return s.begin(&Task{kind: taskTween, owner: owner, seconds: seconds, function: function, ease: ease})
}

func (s *Scheduler) begin(timer *Task) *Task {
	if !timer.owner.Valid() {
		timer.function = nil
		return timer
	}
	if timer.owner.Steered() {
		return s.beginOwnTimer(timer)
	}
	timer.began = s.now
	timer.slot = len(timer.owner.timers)
	timer.owner.timers = append(timer.owner.timers, timer)
	if timer.kind == taskTween {
		s.tweens = append(s.tweens, timer)
	} else {
		s.timers.add(timer, s.now+timer.seconds)
	}
	return timer
}

// Cancel ends a timer, if it has not ended.
func (s *Scheduler) Cancel(timer *Task) {
	if timer.function == nil {
		return
	}
	if timer.key != nil {
		vm.RawSet(timer.owner.steering.timers, timer.key, lua.LNil)
		return
	}
	timer.function = nil
	timer.unschedule()
	timers := timer.owner.timers
	last := len(timers) - 1
	timers[timer.slot] = timers[last]
	timers[timer.slot].slot = timer.slot
	timers[last] = nil
	timer.owner.timers = timers[:last]
}

func (s *Scheduler) runTimers() {
	due := append(s.timers.take(s.now), s.tweens...)
	s.each(len(due), func(index int) { s.fire(due[index]) }, nil)
	s.tweens = slices.DeleteFunc(s.tweens, func(tween *Task) bool { return tween.function == nil })
}

func (s *Scheduler) fire(task *Task) {
	owner, function := task.owner, task.function
	switch {
	case task.kind == taskWake:
		if owner.nap.alarm == task {
			s.Wake(owner)
		}
	case function == nil:
	case owner.Script.Stopped:
		s.Cancel(task)
	case owner.Script.blamed:
		if task.kind != taskTween {
			s.timers.add(task, task.due)
		}
	default:
		arguments := s.advance(task, s.now)
		s.enter(owner, Timer)
		s.state.Invoke(owner.environment, function, arguments...)
	}
}

// advance ends or renews a timer before its call, which may raise, and returns the call's arguments.
func (s *Scheduler) advance(timer *Task, now float64) []lua.LValue {
	switch timer.kind {
	case taskEvery:
		// Beats that a long frame has missed are skipped, and the rest keep their times.
		late := max(now+slack-timer.due, 0)
		if next := timer.due + late - math.Mod(late, timer.seconds) + timer.seconds; timer.key != nil {
			vm.RawSet(timer.owner.steering.timers, timer.key, lua.LNumber(next))
		} else {
			s.timers.add(timer, next)
		}
		return nil
	case taskTween:
		elapsed := now - timer.began
		if elapsed+slack < timer.seconds {
			return []lua.LValue{lua.LNumber(timer.ease(elapsed / timer.seconds))}
		}
		s.Cancel(timer)
		return []lua.LValue{lua.LNumber(1)}
	default:
		s.Cancel(timer)
		return nil
	}
}

// ticking reports whether something needs the start of every frame. A timer
// does only if the host could not be told when it is due.
func (s *Scheduler) ticking() bool {
	return len(s.tweens) > 0 || len(s.lookout.sleepers.tasks) > 0 || s.timers.next() < s.alarm
}

// setAlarm tells the host when the first timer is due, if that has changed.
func (s *Scheduler) setAlarm() {
	due := s.timers.next()
	if due == s.alarm {
		return
	}
	command := protocol.Command{Kind: protocol.CommandAlarm}
	if !math.IsInf(due, 1) {
		command.Data = value.Number(due - slack)
	}
	if s.host.Queue(&command) == nil {
		s.alarm = due
	}
}
