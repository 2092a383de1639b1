package scripts

import (
	"errors"
	"fmt"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/replay"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// A replay overruns only where it is cued to, so its real budget is just a guard against a script that has been changed.
const (
	replayBudgetScale = 10
	replayBudgetSpare = 2 * time.Second
)

const (
	// replayMemoryScale is likewise the room that a replay has, since it runs out of memory where it is told to.
	replayMemoryScale = 2
	// maxShortages is how many a pass has recorded, and maxShortageBytes bounds the text of each.
	maxShortages, maxShortageBytes = 1000, 1000
)

// mishap is what timing did to a process in one pass, or before a frame's first.
type mishap struct {
	Overrun  *protocol.Cue      `json:",omitempty"`
	Loss     *recordedLoss      `json:",omitempty"`
	Shortage *protocol.Shortage `json:",omitempty"`
}

// recordedLoss is how a process was lost, and in a replay the cause of its loss.
type recordedLoss struct {
	Cause  string
	Script uint32
	served
}

// served counts the requests of a pass. Log lines are apart, so that one can be added to a script to study its replay.
type served struct {
	Calls, Lines int
}

func (l *recordedLoss) Error() string {
	return fmt.Sprintf("%.1000s (as recorded)", l.Cause)
}

// taping is one process's present pass, as a recording has it.
type taping struct {
	served         served
	shortagesNoted int
	// The rest is what a replay has in store.
	cues      []protocol.Cue
	shortages []protocol.Shortage
	loss      *recordedLoss
}

func (w *worker) mishapTopic() replay.Topic {
	return replay.Topic{What: "mishap", Whose: w.name}
}

// takeMishaps comes before each pass, and before each frame's look at the process.
func (w *worker) takeMishaps() {
	tape := w.group.director.Tape
	w.taping = taping{}
	tape.Reach(w.mishapTopic())
	for {
		recorded, found := replay.TakeRare[mishap](tape, w.mishapTopic())
		switch {
		case !found:
			return
		case recorded.Loss != nil:
			w.taping.loss = recorded.Loss
		case recorded.Shortage != nil && len(w.taping.shortages) < maxShortages && len(recorded.Shortage.Text) <= maxShortageBytes:
			w.taping.shortages = append(w.taping.shortages, *recorded.Shortage)
		case recorded.Overrun != nil && len(w.taping.cues) <= len(w.group.sources):
			w.taping.cues = append(w.taping.cues, *recorded.Overrun)
		}
	}
}

// limit returns the CPU time at which the host interrupts a pass.
func (g *group) limit() time.Duration {
	if g.director.Tape.Replaying() {
		return g.budget*replayBudgetScale + replayBudgetSpare
	}
	return g.budget
}

// dueLoss returns the recorded loss once the pass has got as far as it did, or when it is over.
func (t *taping) dueLoss(over bool) error {
	if t.loss == nil || !over && (t.served.Calls < t.loss.Calls || t.served.Lines < t.loss.Lines) {
		return nil
	}
	return t.loss
}

// serveTaped is serve, but that a replayed process goes no further than the recorded one did.
func (w *worker) serveTaped(kind wire.Kind, body *wire.Decoder) error {
	t := &w.taping
	switch {
	case kind == protocol.KindLog:
		t.served.Lines++
	case t.loss != nil && t.served.Calls >= t.loss.Calls:
		return t.loss
	default:
		t.served.Calls++
	}
	if err := w.serve(kind, body); err != nil {
		return err
	}
	return t.dueLoss(false)
}

// noteLoss returns the script to blame for a loss, which in a replay is the one that was.
func (w *worker) noteLoss(cause, failure error, running uint32) uint32 {
	director := w.group.director
	if recorded, repeated := errors.AsType[*recordedLoss](cause); repeated {
		return recorded.Script
	}
	if director.Supervisor.Quitting() {
		director.Tape.CutShort()
	} else {
		replay.NoteRare(director.Tape, w.mishapTopic(), mishap{Loss: &recordedLoss{failure.Error(), running, w.taping.served}})
	}
	return running
}

// noteOverrun comes before the budget is renewed. An overrun that was cued needs no interrupt.
func (w *worker) noteOverrun(overrun *protocol.Overrun) {
	cue := protocol.Cue{Step: overrun.Step, Script: uint64(overrun.Origin.Script)}
	replay.NoteRare(w.group.director.Tape, w.mishapTopic(), mishap{Overrun: &cue})
	if cues := w.taping.cues; len(cues) > 0 {
		w.taping.cues, w.meter.interrupted = cues[1:], true
	}
}

// noteShortage takes a protocol.KindShortage.
func (w *worker) noteShortage(body *wire.Decoder) error {
	tape, shortage := w.group.director.Tape, protocol.DecodeShortage(body)
	if w.taping.shortagesNoted++; shortage.Text == "" || len(shortage.Text) > maxShortageBytes || w.taping.shortagesNoted > maxShortages {
		tape.Caveat(fmt.Sprintf("%s ran out of memory in a way that a recording cannot hold", w))
	} else {
		replay.NoteRare(tape, w.mishapTopic(), mishap{Shortage: &shortage})
	}
	return body.Finish()
}

// memoryMB returns the soft limit that a process is given.
func (g *group) memoryMB() int {
	if g.director.Tape.Replaying() {
		return g.config.MemoryMB * replayMemoryScale
	}
	return g.config.MemoryMB
}

// reading answers a protocol.KindReading.
func (w *worker) reading(body *wire.Decoder) (wire.Reply, error) {
	now := body.Float()
	if err := body.Finish(); err != nil || w.group.director.Tape == nil {
		return wire.Reply{}, wire.ErrMalformed
	}
	data, found := w.group.director.Tape.Read(replay.Topic{What: "clock reading", Whose: w.name}, func() []byte {
		w.group.encoder.Reset()
		w.group.encoder.Float(now)
		return w.group.encoder.Bytes()
	})
	if recorded := wire.NewDecoder(data); found {
		now = recorded.Float()
	}
	return wire.Reply{Results: []value.Value{value.Number(now)}}, nil
}
