package slots

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/replay"
	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// A rebuilt plugin need not go on bit for bit as it would have, so a replay must lose each one over the same world.
// A loss in a request that changes the plugin is noted at that request. Any other is noted at the latest
// mark. Pings, queries and pictures come when timing or a window has them, so they count as neither.

func markTopic() replay.Topic { return replay.Topic{What: "idle loss", Whose: "plugins"} }

func swapTopic() replay.Topic { return replay.Topic{What: "swap", Whose: "plugins"} }

func (s *Slot) requestTopic() replay.Topic { return replay.Topic{What: "loss", Whose: s.Name()} }

// recordedLoss is how a process was lost, and in a replay the cause of its loss.
type recordedLoss struct {
	Slot, Cause  string
	Killed, Hung bool
}

func (l *recordedLoss) Error() string {
	return fmt.Sprintf("%.1000s (as recorded)", l.Cause)
}

func (l *recordedLoss) Is(other error) bool {
	return l.Hung && other == supervisor.ErrHung
}

// Mark is a place at which a replay loses the plugins that were found lost between it and the next. It must
// come wherever the world may have changed since the last, and in the same places with or without a window.
func (s *Set) Mark() {
	if s.Tape == nil || s.aside {
		return
	}
	for _, slot := range s.slots {
		slot.asking = false
	}
	for s.Tape.Reach(markTopic()); ; {
		loss, found := replay.TakeRare[recordedLoss](s.Tape, markTopic())
		if !found {
			return
		}
		if slot := s.find(loss.Slot); slot != nil && slot.child != nil {
			slot.Recover(&loss)
		}
	}
}

// setAside begins or ends work that a replay may not do in the same way, so that it has no marks.
func (s *Set) setAside(aside bool) {
	s.aside = aside
}

// fate comes before each request that changes the plugin. It returns the loss that a replay has in place of the answer.
func (s *Slot) fate() error {
	tape := s.set.Tape
	if tape == nil || s.set.aside {
		return nil
	}
	s.asking = true
	tape.Reach(s.requestTopic())
	if loss, found := replay.TakeRare[recordedLoss](tape, s.requestTopic()); found {
		return &loss
	}
	return nil
}

// post begins a request that changes the plugin.
func (s *Slot) post(message []byte) error {
	if err := s.fate(); err != nil {
		return err
	}
	return s.child.Post(message)
}

// killed ends the process, and reports whether it was killed from outside.
func (s *Slot) killed(cause error) bool {
	failure := s.child.Fail(cause)
	loss, recorded := errors.AsType[*recordedLoss](cause)
	return failure.Killed || recorded && loss.Killed
}

// noteLoss records a loss, unless it is a crash over a query, which the replay will have by itself.
func (s *Slot) noteLoss(cause error) {
	if s.set.Supervisor.Quitting() {
		s.set.Tape.CutShort()
		return
	}
	if !s.set.Tape.Recording() {
		return
	}
	failure := s.child.Fail(cause)
	loss := recordedLoss{Slot: s.Name(), Cause: failure.Error(), Killed: failure.Killed, Hung: errors.Is(cause, supervisor.ErrHung)}
	if s.asking {
		replay.NoteRare(s.set.Tape, s.requestTopic(), loss)
	} else if loss.Killed || loss.Hung || s.set.aside {
		replay.NoteRare(s.set.Tape, markTopic(), loss)
	}
	s.asking = false
}

// recordedSwap names a program by its file's name alone. A replay never looks for that file.
type recordedSwap struct {
	Slot, Program string
}

func (s *Slot) noteSwap() {
	tape, name := s.set.Tape, filepath.Base(s.process.program.Path)
	if s.swapping.former.Path == s.process.program.Path {
		tape.Caveat(fmt.Sprintf("the plugin in the slot %s was reloaded, and a replay has only the build that is there now", s.Name()))
	}
	replay.NoteRare(tape, swapTopic(), recordedSwap{s.Name(), name})
}

// repeatSwaps makes the swaps of a replay's frame.
func (s *Set) repeatSwaps() {
	for {
		swap, found := replay.TakeRare[recordedSwap](s.Tape, swapTopic())
		if !found {
			return
		}
		if slot := s.find(swap.Slot); slot != nil {
			slot.repeatSwap(swap.Program)
		}
	}
}

// repeatSwap chooses among the programs that the user has allowed for the slot.
func (s *Slot) repeatSwap(name string) {
	allowed := slices.Concat(s.set.Spares, []string{s.choice.Binary})
	path := s.process.program.Path
	if place := slices.IndexFunc(allowed, func(path string) bool { return filepath.Base(path) == name }); place >= 0 {
		path = allowed[place]
	} else {
		s.logf(zerolog.WarnLevel, "the recording swaps the slot %s to %s, which runs only if you name it with --replay-plugin; the plugin that is there starts again in its place",
			s.Name(), value.String(name))
	}
	program, err := supervisor.OpenProgram(path)
	if err != nil {
		_ = s.refuseSwap(path, err) // The log says so.
		return
	}
	started, err := s.launch(program)
	_ = s.finishSwap(launch{program, started, err}) // The log says how it went.
}
