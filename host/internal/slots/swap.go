package slots

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/checkpoint"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// lookEvery is how often the plugins' files are looked at. One is reloaded when two looks in a row find the same new build.
const lookEvery = 200 * time.Millisecond

// swapping is a slot's changes of program.
type swapping struct {
	// launched is not nil while a program is being started, and done hears how that swap ends.
	launched chan launch
	done     func(error)
	// former ran until the tick since. It comes back if its successor is switched off soon after.
	former *supervisor.Program
	since  uint64
	// seen is the file at the last look, and tried the latest build that was started.
	seen, tried fs.FileInfo
}

type launch struct {
	program *supervisor.Program
	process *process
	err     error
}

// Swap has another program fill a slot: a path, or the name of a bulkhead-* program. The game goes on while
// it starts, and it takes over between two frames. Then done is called, on the frame's goroutine.
// After an error the slot is as it was.
func (s *Set) Swap(name, use string, done func(error)) {
	slot := s.find(name)
	if slot == nil {
		done(s.noSuchSlot(name))
		return
	}
	binary, err := FindProgram(use, ".")
	var program *supervisor.Program
	if err == nil {
		program, err = supervisor.OpenProgram(binary)
	}
	if err == nil && slot.swapping.launched != nil {
		program.Close()
		err = errors.New("another swap of that slot is under way")
	}
	if err != nil {
		done(slot.refuseSwap(use, err))
		return
	}
	slot.beginSwap(program, done)
}

func (s *Set) noSuchSlot(name string) error {
	var names []string
	for _, other := range s.slots {
		names = append(names, other.Name())
	}
	return fmt.Errorf("this game has no slot %s%s; it has %s", value.String(name), decl.DidYouMean(name, names), strings.Join(names, ", "))
}

func (s *Slot) refuseSwap(use string, cause error) error {
	outcome := s.description.Manifest.Name + " goes on running"
	if s.child == nil {
		outcome = "the slot stays switched off"
	}
	err := fmt.Errorf("the slot %s was not swapped to %s: %w; %s", s.Name(), use, cause, outcome)
	s.logf(zerolog.WarnLevel, "%v", err)
	return err
}

// beginSwap takes the program for its own.
func (s *Slot) beginSwap(program *supervisor.Program, done func(error)) {
	launched := make(chan launch)
	s.swapping.launched, s.swapping.done = launched, done
	go func() {
		started, err := s.launch(program)
		select {
		case launched <- launch{program, started, err}:
		case <-s.set.closed:
			if program.Close(); err == nil {
				started.child.Stop()
			}
		}
	}()
}

// tendSwaps finishes the swaps that are ready, and begins those that a build or a failure calls for.
func (s *Set) tendSwaps() {
	s.repeatSwaps()
	look := time.Since(s.looked) >= lookEvery && !s.Tape.Replaying()
	if look {
		s.looked = time.Now()
	}
	for _, slot := range s.slots {
		switch state := &slot.swapping; {
		case state.launched != nil:
			select {
			case ready := <-state.launched:
				state.launched = nil
				err := slot.finishSwap(ready)
				if err == nil {
					slot.noteSwap()
				}
				state.done(err)
			default:
			}
		case slot.child == nil && state.former != nil && slot.losses.last-state.since <= slowTicks:
			slot.fallBack()
		case look:
			slot.reloadIfRebuilt()
		}
	}
}

// fallBack does not let the game go on meanwhile, since the slot is empty.
func (s *Slot) fallBack() {
	former := s.swapping.former
	s.swapping.former = nil
	s.logf(zerolog.WarnLevel, "the plugin in the slot %s has not lasted since it was swapped in, so the one before it comes back", s.Name())
	started, err := s.launch(former)
	if s.finishSwap(launch{former, started, err}) == nil {
		s.swapping.former.Close()
		s.swapping.former = nil
	}
}

func (s *Slot) reloadIfRebuilt() {
	state, running := &s.swapping, s.process.program
	now, _ := os.Stat(running.Path) // A file that is gone is most likely being built.
	steady := supervisor.SameBuild(now, state.seen)
	if state.seen = now; !steady || supervisor.SameBuild(now, running.Info()) || supervisor.SameBuild(now, state.tried) {
		return
	}
	state.tried = now
	s.set.Swap(s.Name(), running.Path, func(error) {}) // The log says how it went.
}

func (s *Slot) finishSwap(ready launch) error {
	defer s.set.Meter.Enter(s.set.Meter.Enter(s.bucket))
	former, err := s.process.program, ready.err
	if err == nil {
		err = s.audition(ready.process)
	}
	if err != nil {
		ready.program.Close()
		return s.refuseSwap(ready.program.Path, err)
	}
	if s.swapping.former != nil {
		s.swapping.former.Close()
	}
	s.swapping.former, s.swapping.since = former, s.set.now()
	if former.Path == ready.program.Path {
		s.logf(zerolog.InfoLevel, "the plugin in the slot %s was reloaded from %s", s.Name(), former.Path)
	} else {
		s.logf(zerolog.InfoLevel, "the slot %s was swapped to %s", s.Name(), ready.program.Path)
	}
	s.install(ready.process)
	return nil
}

// audition brings a process on trial to where the slot's own is. After an error it has been stopped.
func (s *Slot) audition(candidate *process) error {
	components, err := s.admit(candidate)
	if err != nil {
		candidate.child.Stop()
		return err
	}
	var records []wire.Record
	if s.checkpoint(); candidate.description.Format.Name == s.description.Format.Name {
		records = s.records.Records()
	}
	if err := candidate.prepare(components, records); err != nil {
		return err
	}
	if err = candidate.catchUp(); err == nil {
		err = s.replay(candidate)
	}
	if err != nil {
		return candidate.child.Fail(err)
	}
	return nil
}

// install has a process that has passed its audition take over.
func (s *Slot) install(successor *process) {
	before := s.description
	if before.Format.Name != successor.description.Format.Name {
		if s.records.Bytes() > 0 {
			s.logf(zerolog.WarnLevel, "%s cannot read the state of %s, so it has only the world to go on", successor.description.Manifest.Name, before.Manifest.Name)
		}
		s.records = checkpoint.Store{}
	}
	s.orphan(false)
	s.takeOn(successor)
	s.losses = losses{}
	s.set.redeclare(s, &before.Manifest)
	if err := s.release(); err != nil {
		s.Recover(err)
	}
	s.reconnectUsers()
}

func (s *Slot) reconnectUsers() {
	for _, user := range s.set.slots {
		// A user that has found the slot switched off has stopped asking.
		if user.child != nil && user.uses(s) {
			if err := user.process.connect(); err != nil {
				user.Recover(err)
			}
		}
	}
	s.set.relay()
}

// Status is how one slot stands.
type Status struct {
	Slot string `json:"slot"`
	// Plugin and Version are as the program declares them.
	Plugin  string `json:"plugin"`
	Version string `json:"version,omitempty"`
	Path    string `json:"path"`
	State   string `json:"state"`
	PID     int    `json:"pid,omitempty"`
	// Restarts counts the processes that were lost, and StateBytes is the size of the checkpoint.
	Restarts   int `json:"restarts"`
	StateBytes int `json:"stateBytes"`
	// Lacks is what the plugin says that it does not do.
	Lacks []decl.Lack `json:"lacks,omitempty"`
}

// Statuses reports each slot.
func (s *Set) Statuses() []Status {
	statuses, costs := make([]Status, len(s.slots)), s.Supervisor.Processes()
	for index, slot := range s.slots {
		manifest := slot.Manifest()
		status := Status{Slot: slot.Name(), Plugin: manifest.Name, Version: manifest.Version, Path: slot.process.program.Path, StateBytes: slot.records.Bytes()}
		status.Lacks = manifest.Lacks
		own := func(cost supervisor.Process) bool {
			return cost.Kind == supervisor.KindPlugin && cost.Name == slot.Name()
		}
		if index := slices.IndexFunc(costs, own); index >= 0 {
			status.Restarts = costs[index].Restarts
		}
		if slot.child != nil {
			status.State, status.PID = "running", slot.child.PID()
		}
		status.State = cmp.Or(status.State, "switched off")
		statuses[index] = status
	}
	return statuses
}
