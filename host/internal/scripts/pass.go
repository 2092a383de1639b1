package scripts

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/supervisor"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

var errAbandoned = errors.New("the pass was called off")

// run takes the group's processes through one pass and applies the result.
func (g *group) run(stage protocol.Stage, inTick bool, moment Moment) {
	g.now = moment.Time
	// A node that was spawned a moment ago has its script handles in this pass.
	g.director.discover()
	g.pass = protocol.Pass{
		Stage:  stage,
		InTick: inTick,
		Frame:  moment.Frame,
		Time:   moment.Time,
		Delta:  moment.Delta,
		Input:  *moment.Input,
		Watch:  g.director.watch(),
	}
	switch stage {
	case protocol.StageStart:
		g.startDue = false
	case protocol.StageContacts:
		g.pass.Contacts = g.contacts
	case protocol.StageSteer:
		g.pass.Steers, g.pass.Readings = g.director.steering.steers, g.director.steering.given
	case protocol.StageEvents:
		g.pass.Events = g.events
		g.events = nil
	}
	g.exchange()
	g.flushLog()
	if slices.ContainsFunc(g.workers, func(w *worker) bool { return errors.Is(w.failure, errAbandoned) }) {
		g.dismiss()
		return
	}
	for _, w := range g.workers {
		if w.child != nil && w.failure != nil {
			w.lose(w.failure)
		}
	}
	if g.apart() {
		g.take(g.merge())
	} else if only := g.workers[0]; only.child != nil {
		g.take(&only.result)
	}
}

// take carries out what a pass has proposed.
func (g *group) take(result *protocol.Result) {
	if g.pass.Stage == protocol.StageSteer {
		g.director.steering.taken = append(g.director.steering.taken, result.Readings...)
	}
	g.reportDropped(result.DroppedLines)
	g.drawing.add(result.Lines, g.pass.InTick)
	g.director.Plugins.Seal()
	g.apply(result)
	g.applySequels()
	g.director.Plugins.Seal()
}

// exchange sends the pass to every process, and serves them until each has a result or a failure.
func (g *group) exchange() {
	g.busy = g.busy[:0]
	g.director.Plugins.Mark()
	for _, w := range g.workers {
		w.takeMishaps()
		if w.failure = nil; w.child != nil {
			w.failure = w.link()
		}
	}
	for _, w := range g.workers {
		if w.child != nil && w.failure == nil {
			w.post()
		}
	}
	if len(g.busy) == 0 {
		return
	}
	first := g.busy[0].child
	var longest, mirror time.Duration
	for probed := time.Duration(0); len(g.busy) > 0; {
		w, message, err := g.poll()
		switch {
		case err != nil:
			w.end(err)
		case message == nil:
			// A script may be waiting for a plugin that has died or hung.
			waited := first.Waited()
			if g.director.Plugins.Attend(waited - probed) {
				probed = first.Waited()
			}
			g.excuse(first.Waited() - waited)
		case wire.Kind(message[0]) == protocol.KindResult:
			waited := first.Waited()
			if w.conclude(message); w.failure == nil && w.result.Busy > longest {
				longest, mirror = w.result.Busy, w.result.Mirror
			}
			if len(g.busy) == 0 {
				g.director.Meter.Crossed(waited, longest, mirror)
			}
		default:
			kind, body := wire.Open(message)
			if err := w.serveTaped(kind, &body); err != nil {
				w.end(err)
			}
		}
		g.enforce()
	}
}

func (w *worker) post() {
	g := w.group
	g.busy = append(g.busy, w)
	g.pass.Sources, w.unsent = w.unsent, nil
	g.pass.Cues, g.pass.Shortages = w.taping.cues, w.taping.shortages
	w.meter = newBudget(w.child, w.thread, g.limit())
	if err := cmp.Or(w.taping.dueLoss(false), w.child.Post(g.pass.Encode(&g.encoder))); err != nil {
		w.end(err)
	}
}

// poll waits for a message from any busy worker, until a budget is due to be read.
func (g *group) poll() (*worker, []byte, error) {
	next := g.busy[0]
	patience := next.meter.patience()
	if len(g.busy) > 1 {
		var few [8]*supervisor.Child
		children := few[:0]
		for _, w := range g.busy {
			children, patience = append(children, w.child), min(patience, w.meter.patience())
		}
		place := supervisor.Soonest(patience, children)
		// It goes to the back, so that one that talks all the time keeps no other waiting.
		next, patience = g.busy[place], 0
		g.busy = append(slices.Delete(g.busy, place, place+1), next)
	}
	before := next.child.Waited()
	message, err := next.child.Poll(patience)
	if message != nil {
		// What is beyond the wait went on drawing for a late frame, while the process stood waiting for its answer.
		g.excuse(max(next.child.Waited()-before-patience, 0))
	}
	if err == nil && g.director.abandoned {
		err = errAbandoned
	}
	return next, message, err
}

// excuse keeps time in which the host could serve no worker from counting as their stall.
func (g *group) excuse(served time.Duration) {
	for _, w := range g.busy {
		w.meter.excuse(served)
	}
}

func (g *group) enforce() {
	for _, w := range slices.Backward(g.busy) {
		if err := w.meter.enforce(); err != nil {
			w.end(err)
		}
	}
}

// conclude reads and checks a result, which overlaps with the work of the other workers.
func (w *worker) conclude(message []byte) {
	_, body := wire.Open(message)
	if w.end(cmp.Or(w.taping.dueLoss(true), w.result.Decode(&body))); w.failure == nil {
		w.failure = checkResult(&w.result, w.share)
	}
	if w.failure == nil {
		w.wanted = w.result.Wants
		w.takeAlarm()
	}
}

// end takes the worker out of the pass.
func (w *worker) end(failure error) {
	g := w.group
	g.busy = slices.DeleteFunc(g.busy, func(other *worker) bool { return other == w })
	w.failure = failure
	w.enterCosts(failure == nil)
	w.trace(failure == nil)
}
