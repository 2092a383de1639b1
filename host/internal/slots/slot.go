package slots

import (
	"errors"
	"fmt"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/checkpoint"
	"github.com/bulkhead-engine/bulkhead/host/internal/journal"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// Slot is one place for a plugin, and the process that fills it now.
type Slot struct {
	set         *Set
	choice      Choice
	bucket      timing.Bucket
	description control.Description
	// child is nil once the plugin has been switched off.
	child *supervisor.Child
	// vacancies holds, for each phase, the world's roster past which the plugin's rest ends.
	vacancies [wire.PhaseCount]uint64
	// rests holds, for each phase, the world's revision plus one at which the plugin said it could rest.
	rests [wire.PhaseCount]uint64

	// process is the latest, and began the tick in which it was taken on.
	process *process
	began   uint64
	// lives counts the processes taken on, and warned holds the functions that a player's side was told it cannot call.
	lives  uint64
	warned map[string]bool
	// founding is what the slot declared when the game began.
	founding decl.Manifest
	// The next process is rebuilt from these, and the world.
	records checkpoint.Store
	journal journal.Journal
	fresh   fresh
	// callers holds the scripts whose end the plugin waits for.
	callers    map[wire.Script]bool
	losses     losses
	recovering bool
	swapping   swapping
	// asking says that a loss now is one in the latest request that changes the plugin.
	asking bool
	// The orphans are items from an earlier process, and unfinished is from the latest View.
	sharedOrphans, drawnOrphans, unfinished bool

	// The rest is about the phase in progress.
	outcome  wire.Outcome
	answered bool
	waited   time.Duration
	fault    error
}

func (s *Set) newSlot(choice Choice) *Slot {
	return &Slot{set: s, choice: choice, bucket: s.Meter.Named(choice.Config.Name), callers: map[wire.Script]bool{}}
}

// Name returns the slot's name.
func (s *Slot) Name() string {
	return s.choice.Config.Name
}

// Manifest returns what the plugin declared.
func (s *Slot) Manifest() *decl.Manifest {
	return &s.description.Manifest
}

// Child returns the process that fills the slot, or nil if it is switched off.
// It is another after each restart.
func (s *Slot) Child() *supervisor.Child {
	return s.child
}

func (s *Slot) uses(other *Slot) bool {
	return s.process.uses(other)
}

// blame names the slot in an error that does not already point at a line of the project.
func (s *Slot) blame(err error) error {
	var refusal *project.Refusal
	if err == nil || errors.As(err, &refusal) {
		return err
	}
	return fmt.Errorf("the plugin in the slot %s: %w", s.Name(), err)
}

// takeOn has a process fill the slot, and stops the one before it.
func (s *Slot) takeOn(successor *process) {
	s.set.Supervisor.Enrol(successor.child)
	s.process, s.child, s.description = successor, successor.child, successor.description
	s.began, s.unfinished = s.set.now(), false
	s.lives++
	s.set.mail.restarted = s.set.mail.restarted || s.description.Runs(wire.PhaseSolve)
	s.wake()
}

// release posts what the slot's process published while it was on trial.
func (s *Slot) release() error {
	held := s.process.held
	s.process.held = nil
	return s.set.board.Post(s.Name(), held)
}

// wake ends every rest.
func (s *Slot) wake() {
	s.rests = [wire.PhaseCount]uint64{}
}
