package instance

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// sleeperSpeed is how fast, in metres a second, a sleeping node may move and
// still wake in the very frame that it comes in range. A faster one wakes within a second.
const sleeperSpeed = 30.0

// nap is what ends an instance's sleep. Either task may be nil.
type nap struct {
	alarm, approach *Task
	radius          float64
}

// lookout finds the sleepers that the camera or a player has come near, without looking at
// each one each frame. No gap between the camera and a sleeper can close faster
// than the odometer runs, so a sleeper is left alone until it has run that far.
type lookout struct {
	sleepers agenda
	odometer float64
	// eyes and time are as of the last reading.
	eyes []geom.Vec3
	time float64
}

// Asleep reports whether the instance's stage hooks are skipped.
func (i *Instance) Asleep() bool {
	return i.asleep
}

// Sleep takes an instance out of the stages until it is woken, that much game
// time has passed, or the camera is within the radius. Infinite seconds and a
// negative radius never wake it.
func (s *Scheduler) Sleep(instance *Instance, seconds, radius float64) {
	if !instance.Valid() {
		return
	}
	s.endNap(instance)
	instance.asleep = true
	s.ears.doubt(instance.Node)
	s.delist(instance)
	if !math.IsInf(seconds, 1) {
		instance.nap.alarm = &Task{kind: taskWake, owner: instance}
		s.timers.add(instance.nap.alarm, s.now+seconds)
	}
	if radius >= 0 {
		instance.nap.radius = radius
		instance.nap.approach = &Task{kind: taskWake, owner: instance}
		s.lookout.sleepers.add(instance.nap.approach, s.lookout.odometer)
	}
}

func (s *Scheduler) endNap(instance *Instance) {
	instance.nap.alarm.unschedule()
	instance.nap.approach.unschedule()
	instance.nap = nap{}
	instance.asleep = false
	s.ears.doubtIfTold(instance.Node)
}

// Wake ends an instance's sleep, if it is asleep.
func (s *Scheduler) Wake(instance *Instance) {
	if !instance.asleep {
		return
	}
	s.endNap(instance)
	for _, pair := range stageHooks {
		if instance.environment.Get(hookNames[pair.hook]) != lua.LNil {
			s.enlist(instance, pair.hook)
		}
	}
}

// WakeNode wakes every instance on a node, as a contact with it must.
func (s *Scheduler) WakeNode(node value.Node) {
	for _, instance := range s.On(node) {
		s.Wake(instance)
	}
}

// look finds the places that sleepers wake near, which are the active camera's and in a room those
// of the controlled objects. It returns the farthest that one has moved.
func (s *Scheduler) look() (moved float64) {
	watch, count := &s.lookout, 0
	see := func(node value.Node) {
		if !s.world.Alive(node) {
			return
		}
		eye := s.world.World(node).Position
		if count == len(watch.eyes) {
			watch.eyes, moved = append(watch.eyes, eye), math.Inf(1)
		}
		moved, watch.eyes[count] = max(moved, eye.Distance(watch.eyes[count])), eye
		count++
	}
	if s.Room.Role != protocol.RoleServer {
		see(s.world.Viewpoint())
	}
	for _, node := range s.Room.controlled {
		see(node)
	}
	watch.eyes = watch.eyes[:count]
	return moved
}

func (s *Scheduler) wakeNearby() {
	watch := &s.lookout
	// All of a group's workers keep the same odometer, whichever of them have sleepers.
	if len(watch.sleepers.tasks) == 0 && !s.apart {
		return
	}
	s.speakFor(0)
	moved := s.look()
	if len(watch.eyes) == 0 {
		return
	}
	// A longer jump makes every sleeper due anyway, and would only cost the odometer its precision.
	watch.odometer += min(moved+sleeperSpeed*(s.now-watch.time), sleeperSpeed)
	watch.time = s.now
	for _, task := range watch.sleepers.take(watch.odometer) {
		gap, place := math.Inf(1), s.world.World(task.owner.Node).Position
		for _, eye := range watch.eyes {
			gap = min(gap, place.Distance(eye)-task.owner.nap.radius)
		}
		if gap > 0 {
			watch.sleepers.add(task, watch.odometer+min(gap, sleeperSpeed))
		} else {
			s.Wake(task.owner)
		}
	}
}

// pace slows an instance's fixedUpdate. All in seconds.
type pace struct {
	period, wait, banked float64
}

// SetRate runs an instance's fixedUpdate that many times a second, or every
// tick for 0. Nodes with the same rate take their turns in different ticks.
func (s *Scheduler) SetRate(instance *Instance, hertz float64) {
	period := 1 / hertz
	switch {
	case hertz == 0:
		instance.pace = nil
	case instance.pace == nil:
		share := float64(scramble(uint64(instance.Node.Index))>>11) / (1 << 53)
		instance.pace = &pace{period: period, wait: period * share}
	default:
		instance.pace.period = period
		instance.pace.wait = min(instance.pace.wait, period)
	}
}

func (s *Scheduler) runPaced(instance *Instance, function *lua.LFunction, delta lua.LValue) {
	slowed := instance.pace
	step := float64(lua.LVAsNumber(delta))
	slowed.banked += step
	slowed.wait -= step
	if slowed.wait > slack {
		return
	}
	var banked lua.LValue = lua.LNumber(slowed.banked)
	slowed.banked = 0
	slowed.wait = max(slowed.wait+slowed.period, 0)
	s.pacing = delta
	s.state.Share(globalDelta, banked)
	s.enter(instance, FixedUpdate)
	s.state.Invoke(instance.environment, function, instance.handle, banked)
	s.endPacing()
}

func (s *Scheduler) endPacing() {
	if s.pacing != nil {
		s.state.Share(globalDelta, s.pacing)
		s.pacing = nil
	}
}
