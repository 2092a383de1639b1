package slots

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
)

// A plugin that is lost maxLosses times, each within forgiveTicks of the one
// before, is switched off.
const (
	maxLosses    = 4
	forgiveTicks = 600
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
	rests    [wire.PhaseCount]uint64
	losses   int
	lastLoss uint64
	// The orphans are items from an earlier process, and unfinished is from the latest View.
	sharedOrphans, drawnOrphans, unfinished bool

	// The rest is about the phase in progress.
	outcome  wire.Outcome
	answered bool
	waited   time.Duration
	fault    error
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
	readsFields := s.description.Subscribes && other.description.ServesFields && s != other
	return readsFields || slices.Contains(s.description.Manifest.Uses, other.Name())
}

// blame names the slot in an error that does not already point at a line of the project.
func (s *Slot) blame(err error) error {
	var refusal *project.Refusal
	if err == nil || errors.As(err, &refusal) {
		return err
	}
	return fmt.Errorf("the plugin in the slot %s: %w", s.Name(), err)
}

func (s *Slot) launch() (control.Description, error) {
	desk, err := s.set.openDesk()
	if err != nil {
		return control.Description{}, err
	}
	defer func() { _ = desk.Close() }()
	spec := supervisor.Spec{Name: s.Name(), Kind: supervisor.KindPlugin, Binary: s.choice.Binary, Env: os.Environ(), Desk: desk}
	spec.Publish = s.takeNotices
	child, err := s.set.Supervisor.Start(spec)
	if err != nil {
		return control.Description{}, err
	}
	s.child = child
	description, err := supervisor.Ask[control.Description](child, control.MethodDescribe, control.Empty{})
	if err != nil {
		return description, child.Fail(err)
	}
	return description, description.Manifest.Validate()
}

func (s *Slot) configure() error {
	options, err := s.choice.Config.CheckOptions(s.description.Manifest.Options)
	if err != nil {
		return err
	}
	configuration := control.Configuration{
		Slot:       s.Name(),
		Options:    options.Given(),
		Seed:       s.set.Seed,
		Layers:     s.set.Layers,
		Components: s.set.Catalog.Declarations(),
	}
	if _, err := supervisor.Ask[control.Empty](s.child, control.MethodConfigure, configuration); err != nil {
		return s.child.Fail(err)
	}
	return nil
}

// connect links the plugin to those it uses. One of those that has died is
// linked again when it restarts.
func (s *Slot) connect() error {
	for _, used := range s.set.slots {
		if s.uses(used) && used.child != nil {
			if culprit, err := supervisor.Connect(s.child, used.child); err != nil && culprit != used.child {
				return err
			}
		}
	}
	return nil
}

// Recover replaces the slot's process, which was lost to cause. The new one
// rebuilds itself from the world. It reports whether the slot is still on.
func (s *Slot) Recover(cause error) bool {
	for cause != nil {
		failure := s.child.Fail(cause)
		if s.set.Supervisor.Quitting() {
			s.child = nil
			return false
		}
		tick := s.set.World.Table().Tick
		if tick-s.lastLoss > forgiveTicks {
			s.losses = 0
		}
		s.losses++
		s.lastLoss = tick
		if s.losses == maxLosses {
			s.logLoss(failure, fmt.Sprintf("that makes %d times in a row, so it is switched off", maxLosses))
			s.child = nil
			return false
		}
		s.logLoss(failure, "restarting it")
		cause = s.restart()
	}
	return true
}

func (s *Slot) logLoss(failure *supervisor.Failure, consequence string) {
	message := fmt.Sprintf("the plugin in the slot %s was lost: %s; %s", s.Name(), failure, consequence)
	s.set.Book.Add(logbook.Entry{Level: zerolog.ErrorLevel, Message: message, Process: s.Name(), Trace: failure.Trace})
}

func (s *Slot) restart() error {
	s.orphan()
	s.set.mail.restarted = s.set.mail.restarted || s.description.Runs(wire.PhaseSolve)
	description, err := s.launch()
	if err != nil {
		return err
	}
	if !reflect.DeepEqual(description, s.description) {
		return errors.New("its program now declares something else than when the game began")
	}
	s.rests = [wire.PhaseCount]uint64{}
	if err := s.configure(); err != nil {
		return err
	}
	if err := s.connect(); err != nil {
		return err
	}
	for _, user := range s.set.slots {
		if user.uses(s) && user.child != nil {
			if culprit, err := supervisor.Connect(user.child, s.child); err != nil && culprit != user.child {
				return err
			}
		}
	}
	return s.deliver(s.set.board.Everything())
}
