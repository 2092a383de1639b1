package instance

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// steerHooks is what one command runs. The hooks that belong after physics come first, as they follow the command before.
var steerHooks = [...]Hook{PostFixedUpdate, LateUpdate, Update, FixedUpdate}

// Room is how the scheduler runs scripts in a room. Its zero value is solo play.
type Room struct {
	Role protocol.Role
	// OnSteer are told when the pass's input has become a command's, and when it is the pass's own again.
	OnSteer []func()

	// Readings are those that the pass has taken.
	Readings []protocol.Reading

	steered roster
	// controlled holds the nodes that the latest Steers were for, and ticks counts those passes.
	controlled []value.Node
	ticks      uint64
	// steer is the command that is running, or nil.
	steer *protocol.Steer
}

// steering is what a control script has beside what any instance has. It runs
// only in a Steer, on a clock that counts commands, so that it does the same on both sides.
type steering struct {
	// now is the time that its commands have taken, in seconds.
	now float64
	// timers holds when each is due, by its key, and kept what the bindings keep. Both are rewound with the variables.
	timers, kept *lua.LTable
	history      history
	seen         map[uint32]sighting
}

// Runtime returns the runtime of the instance on whose behalf Lua is running.
func (s *Scheduler) Runtime() protocol.Runtime {
	if s.current != nil && s.current.Steered() {
		return s.Room.Role.Runtime(protocol.PlacedControl)
	}
	return s.Room.Role.Runtime(protocol.PlacedPresentation)
}

// Steer returns the command that a control script is running for, or nil.
func (s *Scheduler) Steer() *protocol.Steer {
	return s.Room.steer
}

// Replaying reports whether the running command has been predicted before.
func (s *Scheduler) Replaying() bool {
	return s.Room.steer != nil && s.Room.steer.Flags&protocol.SteerReplayed != 0
}

// Steered reports whether the instance is a control script in a room.
func (i *Instance) Steered() bool {
	return i.steering != nil
}

// Kept returns a table for what the bindings keep about a control script. It is rewound with the script's variables.
func (i *Instance) Kept() *lua.LTable {
	return i.steering.kept
}

// placed returns the scripts that this side runs on a node, and whether they are control scripts.
func (s *Scheduler) placed(node value.Node) (scripts []table.Script, steered bool) {
	record := s.world.Record(node)
	if s.Room.Role == "" || len(record.Scripts) == 0 {
		return record.Scripts, false
	}
	placement := protocol.PlacementOf(node, record)
	if !s.Room.Role.Runs(placement, s.world.Remote(node)) {
		return nil, false
	}
	return record.Scripts, placement == protocol.PlacedControl
}

// beginSteering gives a control script's new globals their clock, and the random numbers that both sides draw.
func (s *Scheduler) beginSteering(instance *Instance) {
	*instance.steering = steering{timers: s.state.NewTable(0, 1), kept: s.state.NewTable(0, 1)}
	instance.environment.Salt = scramble(protocol.SharedSeed(s.seed)) ^ scramble(uint64(protocol.ObjectID(instance.Node))<<8+uint64(instance.slot))
	instance.environment.Branch(0)
}

func (s *Scheduler) maySteer(instance *Instance) bool {
	return instance.Steered() && instance.phase == phaseRunning && instance.Script.mayRun() && s.active(instance.Node)
}

// runSteers runs the pass's commands. On the server, a control script that has none then runs with no input.
func (s *Scheduler) runSteers(pass *protocol.Pass) {
	own, began := pass.Input, pass.Time
	pass.Input = protocol.Input{}
	s.Room.controlled = s.Room.controlled[:0]
	s.Room.ticks++
	for index := range pass.Steers {
		s.Room.controlled = append(s.Room.controlled, pass.Steers[index].Node)
		for _, instance := range s.On(pass.Steers[index].Node) {
			s.runSteer(instance, &pass.Steers[index], pass)
		}
	}
	s.Room.steered.tidy((*Instance).Detached)
	for _, instance := range s.Room.steered.instances {
		if s.Room.Role == protocol.RoleServer && !slices.Contains(s.Room.controlled, instance.Node) {
			s.runSteer(instance, &protocol.Steer{Node: instance.Node, Command: s.Room.ticks}, pass)
		}
	}
	pass.Input, pass.Time = own, began
	s.state.Share(globalTime, lua.LNumber(began))
	s.showSteer(nil)
}

func (s *Scheduler) showSteer(steer *protocol.Steer) {
	s.Room.steer = steer
	s.host.Muted = steer != nil && s.current.steering.history.replaying
	for _, tell := range s.Room.OnSteer {
		tell()
	}
}

func (s *Scheduler) runSteer(instance *Instance, steer *protocol.Steer, pass *protocol.Pass) {
	if !s.maySteer(instance) {
		return
	}
	s.current, s.Room.steer = instance, steer
	if s.Room.Role == protocol.RoleClient {
		if !s.rewind(instance, steer) {
			return
		}
		s.adopt(instance, pass.Readings)
		defer s.noteOutcome(instance)
	}
	instance.steering.now += pass.Delta
	instance.environment.Branch(scramble(steer.Command))
	pass.Input.Controls, pass.Time = steer.Controls, float64(steer.Command)*pass.Delta
	s.state.Share(globalTime, lua.LNumber(pass.Time))
	s.showSteer(steer)
	s.runOwnTimers(instance)
	var delta lua.LValue = lua.LNumber(pass.Delta)
	s.each(len(steerHooks), func(index int) {
		if !s.maySteer(instance) || instance.asleep {
			return
		}
		if function := instance.function(steerHooks[index]); function != nil {
			s.enter(instance, steerHooks[index])
			s.state.Invoke(instance.environment, function, instance.handle, delta)
		}
	}, nil)
	if steer.Flags&protocol.SteerRead != 0 && s.maySteer(instance) {
		s.read(instance)
	}
}

// beginOwnTimer is begin for a control script.
func (s *Scheduler) beginOwnTimer(timer *Task) *Task {
	own := timer.owner.steering
	timer.began, timer.key = own.now, &lua.LUserData{Value: timer}
	vm.RawSet(own.timers, timer.key, lua.LNumber(own.now+timer.seconds))
	return timer
}

func timerWithKey(key lua.LValue) *Task {
	data, _ := key.(*lua.LUserData)
	timer, _ := data.Value.(*Task)
	return timer
}

func (s *Scheduler) runOwnTimers(instance *Instance) {
	own := instance.steering
	var due []*Task
	for key, when := range vm.Pairs(own.timers) {
		timer := timerWithKey(key)
		if timer.due = float64(lua.LVAsNumber(when)); timer.due <= own.now+slack || timer.kind == taskTween {
			due = append(due, timer)
		}
	}
	slices.SortStableFunc(due, func(a, b *Task) int { return cmp.Compare(a.due, b.due) })
	s.each(len(due), func(index int) {
		if timer := due[index]; s.maySteer(instance) && vm.RawGet(own.timers, timer.key) != lua.LNil {
			arguments := s.advance(timer, own.now)
			s.enter(instance, Timer)
			s.state.Invoke(instance.environment, timer.function, arguments...)
		}
	}, nil)
}

// wantsSteers reports whether some control script would run, or some sleeper waits for a player to come near.
func (s *Scheduler) wantsSteers() bool {
	if s.Room.Role != "" && len(s.lookout.sleepers.tasks) > 0 {
		return true
	}
	s.Room.steered.tidy((*Instance).Detached)
	return slices.ContainsFunc(s.Room.steered.instances, func(instance *Instance) bool {
		return instance.phase == phaseRunning && !instance.Script.Stopped
	})
}
