// Package slots runs the plugins: it starts one for each slot, takes them
// through the phases of a tick, routes calls to them and rebuilds any that dies or is swapped.
package slots

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/board"
	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/replay"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// Choice is a slot with the program that is to fill it.
type Choice struct {
	Config project.Slot
	Binary string
}

// Setup is what the plugins run in.
type Setup struct {
	World      *world.World
	Supervisor *supervisor.Supervisor
	Book       *logbook.Book
	Meter      *timing.Meter
	// Catalog gains the plugins' components.
	Catalog *component.Catalog
	Seed    uint64
	Layers  []control.Layer
	Models  Models
	Files   *project.Project
	// Environments holds a variable, as NAME=VALUE, that a plugin is started with, by its program's path.
	Environments map[string]string
	// Mirrored is set on a player's side of a room, where what the plugins share is the server's to change.
	Mirrored bool
	// Tape is nil unless the game is recorded or replayed. Spares are the programs that a replay may swap to.
	Tape   *replay.Tape
	Spares []string
}

// Set is all the plugins of one game.
type Set struct {
	Setup
	// Audience must be set before the first call or tick.
	Audience Audience

	slots []*Slot
	// joining is held to change slots, and to read it on a desk's goroutine.
	joining sync.Mutex
	// waves holds, for each phase, the slots that can run side by side, in turn.
	waves     [wire.PhaseCount][][]*Slot
	functions map[string]route
	encoder   wire.Encoder
	forces    forceSum
	mail      solverMail
	board     board.Board

	observers []func(Deed)
	deeds     uint64
	// wishBox is where the desks put wishes, and wishes holds those that must wait.
	wishBox chan wish
	wishes  []wish
	// aside is set during work that has no marks.
	aside  bool
	closed chan struct{}
	// looked is when the plugins' files were last looked at.
	looked time.Time
	// idled counts the calls of Idle, and unsaved is what ServeFiles was given.
	idled   uint64
	unsaved atomic.Pointer[FileSource]
}

type route struct {
	slot     *Slot
	function *decl.Function
}

// Start runs a plugin for each choice. After an error, closing the supervisor ends them.
func Start(setup Setup, choices []Choice) (*Set, error) {
	// A process waits for one wish at a time, and a slot has at most two processes. One that is added later may wait for room.
	set := &Set{Setup: setup, functions: map[string]route{}, wishBox: make(chan wish, 2*len(choices)+2), closed: make(chan struct{})}
	for _, choice := range choices {
		set.slots = append(set.slots, set.newSlot(choice))
	}
	if err := set.start(); err != nil {
		set.Close()
		return nil, err
	}
	return set, nil
}

func (s *Set) start() error {
	if err := s.launchAll(); err != nil {
		return err
	}
	configure := func(slot *Slot) error { return slot.process.configure(s.Catalog.Declarations()) }
	if err := cmp.Or(s.eachSlot(s.register), s.schedule()); err != nil {
		return err
	}
	if err := s.eachSlot(configure); err != nil {
		return err
	}
	return s.eachSlot(func(slot *Slot) error { return slot.process.connect() })
}

func (s *Set) eachSlot(stage func(*Slot) error) error {
	for _, slot := range s.slots {
		if err := stage(slot); err != nil {
			return slot.blame(err)
		}
	}
	return nil
}

func (s *Set) launchAll() error {
	started, failures := make([]*process, len(s.slots)), make([]error, len(s.slots))
	var launches sync.WaitGroup
	for index, slot := range s.slots {
		launches.Go(func() {
			program, err := supervisor.OpenProgram(slot.choice.Binary)
			if err == nil {
				if started[index], err = slot.launch(program); err != nil {
					program.Close()
				}
			}
			failures[index] = slot.blame(err)
		})
	}
	launches.Wait()
	for index, slot := range s.slots {
		if started[index] != nil {
			slot.takeOn(started[index])
			slot.founding = slot.description.Manifest
		}
	}
	return errors.Join(failures...)
}

// Close abandons any swap, and lets go of the programs. The supervisor ends the processes. A nil Set has nothing to close.
func (s *Set) Close() {
	if s == nil {
		return
	}
	close(s.closed)
	for _, slot := range s.slots {
		if slot.process != nil {
			slot.process.program.Close()
		}
		if slot.swapping.former != nil {
			slot.swapping.former.Close()
		}
	}
}

// register enters what a plugin declares.
func (s *Set) register(slot *Slot) error {
	manifest := &slot.description.Manifest
	if err := s.Catalog.Add(slot.Name(), manifest.Components); err != nil {
		return err
	}
	for _, declared := range manifest.Components {
		s.World.Watch(declared.Name)
	}
	slot.logLacks()
	for _, name := range manifest.Watches {
		s.World.Watch(name)
	}
	for index := range manifest.Functions {
		function := &manifest.Functions[index]
		if other, taken := s.functions[function.Name]; taken {
			return fmt.Errorf("it declares the function %s, and so does the plugin in the slot %s", function.Name, other.slot.Name())
		}
		s.functions[function.Name] = route{slot, function}
	}
	if slot.uses(slot) {
		return errors.New("its manifest lists its own slot under Uses")
	}
	return nil
}

// schedule sorts the slots of each phase into waves, so that a plugin is never
// in the middle of a phase when another queries it.
func (s *Set) schedule() error {
	depths := map[*Slot]int{}
	for _, slot := range s.slots {
		if err := s.measure([]*Slot{slot}, depths); err != nil {
			return err
		}
	}
	for phase := range wire.PhaseCount {
		waves := make([][]*Slot, len(s.slots))
		for _, slot := range s.slots {
			if slot.description.Runs(phase) {
				waves[depths[slot]] = append(waves[depths[slot]], slot)
			}
		}
		s.waves[phase] = slices.DeleteFunc(waves, func(wave []*Slot) bool { return len(wave) == 0 })
	}
	if solvers := slices.Concat(s.waves[wire.PhaseSolve]...); len(solvers) > 1 {
		return fmt.Errorf("the plugins in the slots %s and %s both move bodies; only one can", solvers[0].Name(), solvers[1].Name())
	}
	return nil
}

// measure enters in depths the length of the longest chain of Uses from the last slot of a chain.
func (s *Set) measure(chain []*Slot, depths map[*Slot]int) error {
	user := chain[len(chain)-1]
	if _, known := depths[user]; known {
		return nil
	}
	deepest := 0
	for _, used := range s.slots {
		if !user.uses(used) {
			continue
		}
		if slices.Contains(chain, used) {
			return fmt.Errorf("the plugins in the slots %s and %s use each other, directly or through others", used.Name(), user.Name())
		}
		if err := s.measure(append(slices.Clip(chain), used), depths); err != nil {
			return err
		}
		deepest = max(deepest, depths[used]+1)
	}
	depths[user] = deepest
	return nil
}

// Slots returns the slots in the order of project.toml.
func (s *Set) Slots() []*Slot {
	return s.slots
}
