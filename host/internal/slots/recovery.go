package slots

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// A plugin is switched off at quickLosses losses that each come within quickTicks of the one before,
// or at slowLosses within slowTicks. A hang holds the game up, so it counts for more among the slow ones.
const (
	quickLosses, quickTicks = 4, 10
	slowLosses, slowTicks   = 16, 600
	hangLosses              = slowLosses / quickLosses
)

// losses is a slot's recent past.
type losses struct {
	quick, slow int
	// inRow counts the losses that slow stands for, and last is the tick of the latest.
	inRow int
	last  uint64
}

// add counts a loss, and returns how many have come in a row if that is too many, or else 0.
func (l *losses) add(tick uint64, hung bool) int {
	if tick-l.last > quickTicks {
		l.quick = 0
	}
	if tick-l.last > slowTicks {
		l.slow, l.inRow = 0, 0
	}
	l.quick, l.slow, l.inRow, l.last = l.quick+1, l.slow+1, l.inRow+1, tick
	if hung {
		l.slow += hangLosses - 1
	}
	switch {
	case l.quick >= quickLosses:
		return l.quick
	case l.slow >= slowLosses:
		return l.inRow
	}
	return 0
}

// Recover replaces the slot's process, which was lost to cause. The new one is rebuilt from
// the world, the last checkpoint and the journal. It reports whether the slot is still on.
func (s *Slot) Recover(cause error) bool {
	return s.replace(cause, true)
}

// replace is Recover. A loss that is not counted is the second to one cause, which has been dealt with.
func (s *Slot) replace(cause error, counted bool) bool {
	s.noteLoss(cause)
	s.recovering = true
	defer func() { s.recovering = false }()
	for ; cause != nil; counted = true {
		failure := s.child.Fail(cause)
		if s.set.Supervisor.Quitting() {
			s.child = nil
			return false
		}
		if counted {
			if inRow := s.losses.add(s.set.now(), errors.Is(cause, supervisor.ErrHung)); inRow > 0 {
				s.logLoss(failure, fmt.Sprintf("that makes %d times in a row, so it is switched off until it is rebuilt or swapped", inRow))
				s.child = nil
				return false
			}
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

func (s *Slot) logf(level zerolog.Level, format string, arguments ...any) {
	s.set.Book.Add(logbook.Entry{Level: level, Message: fmt.Sprintf(format, arguments...), Process: s.Name()})
}

func (s *Slot) restart() error {
	fresh, err := s.launch(s.process.program)
	if err != nil {
		return err
	}
	if !reflect.DeepEqual(fresh.description, s.description) {
		return fresh.child.Fail(errors.New("its program now declares something else than before"))
	}
	s.orphan(fresh.keepsRecords())
	s.takeOn(fresh)
	if err := fresh.configure(s.set.Catalog.Declarations()); err != nil {
		return err
	}
	if err := fresh.restore(s.records.Records()); err != nil {
		return err
	}
	if err := fresh.catchUp(); err != nil {
		return err
	}
	return s.replay(fresh)
}

// replay repeats the journal. Answers go nowhere, since the scripts have had them and their edits are on their way.
func (s *Slot) replay(fresh *process) error {
	for index, entry := range s.journal.Entries() {
		reply, err := fresh.child.Request(entry.Message)
		if err != nil {
			// A kill from outside says nothing against the call, and nor does a plugin on trial.
			if s.process == fresh && !fresh.child.Fail(err).Killed && !s.set.Supervisor.Quitting() {
				s.logf(zerolog.ErrorLevel, "%s in tick %d killed the plugin in the slot %s when it was replayed, so it is dropped", spellEntry(entry.Function), entry.Tick, s.Name())
				s.journal.Drop(index)
			}
			return err
		}
		if fresh.keepsRecords() && (reply.Error != "" || !slices.EqualFunc(reply.Results, entry.Results, value.Value.Equal)) {
			s.logf(zerolog.WarnLevel, "%s in tick %d had another result when it was replayed, so the checkpoints of the plugin in the slot %s leave something out",
				spellEntry(entry.Function), entry.Tick, s.Name())
		}
	}
	return nil
}

func spellEntry(function string) string {
	if function == "" {
		return "the end of a script"
	}
	return "the call of " + function
}
