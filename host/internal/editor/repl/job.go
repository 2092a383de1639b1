package repl

import (
	"errors"
	"fmt"
	"time"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	// testBudget is the CPU time of a command's test when it is asked for the menus.
	testBudget = 250 * time.Millisecond
	// A process is killed if it runs for grace past an interrupt, or does not run at all for longestStall.
	grace        = 2 * time.Second
	longestStall = 20 * time.Second
	checkEvery   = 100 * time.Millisecond
	// servedBudgets is how many budgets a job's calls may take. They wait for plugins, so they go by the clock.
	servedBudgets = 10
	// maxNesting bounds the commands and subscribers that run inside each other.
	maxNesting = 32
)

// job is an entry, or a function that the editor calls. One runs at a time, and its edits are one step.
type job struct {
	label string
	// quiet marks a test for the menus, which has a small budget and which nobody waits for.
	quiet bool
	// begin asks the process for something.
	begin func()

	batch *document.Batch
	// stack has what to do as each piece of Lua that is running ends, outermost first.
	stack []func(ending)
	// owed says that the process is waiting for the editor.
	owed bool
	// testing counts the tests on the stack, under which nothing may be changed.
	testing int
	// afterFrames, if set, is called once frames is 0.
	frames      int
	afterFrames func()
	// stroke is the one that a call is in the middle of, or nil.
	stroke *document.Stroke
	// unwinding says that the Lua that made the open calls has gone.
	unwinding bool
	// stopped is why the job was interrupted, or "".
	stopped string

	// cpuBefore, cpuSeen and cpuAtStop are the process's CPU time, and served is the editor's time in its calls.
	cpuBefore, cpuSeen, cpuAtStop, served time.Duration
	progressed                            time.Time
}

// ending is how a piece of Lua ended: with a failure, or with a result that was true or not.
type ending struct {
	failure *Line
	truth   bool
}

func failed(text string) ending {
	return ending{failure: &Line{Kind: Failure, Text: text}}
}

func (s *Session) nextJob() *job {
	if len(s.subscriptions.due) > 0 {
		return &job{label: "Lua subscriber", begin: func() { s.notify(func() {}) }}
	}
	if len(s.waiting) == 0 {
		return s.nextTest()
	}
	next := s.waiting[0]
	s.waiting = s.waiting[1:]
	return next
}

func (s *Session) beginNext() bool {
	next := s.nextJob()
	if next == nil {
		return false
	}
	if s.child == nil {
		var err error
		if s.child, err = s.start(); err != nil {
			s.report(failed(err.Error()))
			return true
		}
	}
	next.batch, next.cpuBefore, next.progressed = s.document.NewBatch(next.label), s.child.CPU(), time.Now()
	s.job = next
	next.begin()
	s.settle()
	return true
}

// settle ends a job that has no more Lua to run.
func (s *Session) settle() {
	if len(s.job.stack) > 0 {
		return
	}
	if s.job.cancelStroke(); !s.job.quiet {
		s.commands.luaRuns++
	}
	s.job = nil
}

// ask has the process run something, and calls then when that has ended.
func (s *Session) ask(request *protocol.EditorMessage, then func(ending)) {
	running := s.job
	switch {
	case running.stopped != "":
		then(failed(running.stopped))
	case len(running.stack) > maxNesting:
		then(failed(fmt.Sprintf("commands and subscribers are nested more than %d deep", maxNesting)))
	default:
		if err := s.child.send(request); err != nil {
			then(failed(err.Error()))
			return
		}
		running.stack, running.owed = append(running.stack, then), false
	}
}

// invoke calls a function that the process has lent.
func (s *Session) invoke(function value.Value, then func(ending), arguments ...value.Value) {
	request := &protocol.EditorMessage{Kind: protocol.EditorInvoke, Ticket: function.Ticket(), Values: arguments}
	if len(s.job.stack) > 0 {
		request.Kind = protocol.EditorNested
	}
	s.ask(request, then)
}

// forget gives back functions that were lent. Nil ones are skipped.
func (s *Session) forget(functions ...value.Value) {
	for _, function := range functions {
		if !function.IsNil() && s.child != nil {
			_ = s.child.send(&protocol.EditorMessage{Kind: protocol.EditorForget, Ticket: function.Ticket()}) // It is short.
		}
	}
}

func (s *Session) pop(ended ending) {
	running := s.job
	last := len(running.stack) - 1
	then := running.stack[last]
	running.stack, running.owed = running.stack[:last], last > 0
	then(ended)
	s.settle()
}

// unwind ends all the Lua that is running.
func (s *Session) unwind(ended ending) {
	running := s.job
	if len(running.stack) > 1 {
		if ended.failure == nil {
			ended = failed("it was abandoned")
		}
		running.unwinding, running.stopped = true, ended.failure.Text
	}
	for len(running.stack) > 1 {
		s.pop(ended)
	}
	s.pop(ended)
}

// afterFrames calls then once that many frames have passed, unless the job is interrupted first.
func (s *Session) afterFrames(count int, then func()) {
	s.job.frames, s.job.afterFrames = count, then
}

func (s *Session) resume() bool {
	if s.job == nil || s.job.afterFrames == nil || s.job.frames > 0 {
		return false
	}
	then := s.job.afterFrames
	s.job.afterFrames = nil
	then()
	return true
}

func (s *Session) interrupt(cause string) {
	running := s.job
	if running.stopped != "" {
		return
	}
	running.stopped, running.cpuAtStop, running.progressed, running.frames = cause, s.child.CPU(), time.Now(), 0
	_ = s.child.send(&protocol.EditorMessage{Kind: protocol.EditorInterrupt}) // It is short.
}

// enforceLimits interrupts a job that has spent its budget. The error is why the process must go.
func (s *Session) enforceLimits() error {
	running := s.job
	if running == nil {
		return nil
	}
	s.child.alarm.Reset(checkEvery)
	cpu := s.child.CPU()
	if cpu != running.cpuSeen || running.owed {
		running.cpuSeen, running.progressed = cpu, time.Now()
	}
	budget, stall := s.options.Budget, longestStall
	if running.quiet {
		budget = testBudget
	}
	if running.stopped != "" {
		stall = grace
	}
	switch {
	case time.Since(running.progressed) > stall:
		return errors.New("it stood still")
	case running.stopped != "" && cpu-running.cpuAtStop > grace:
		return errors.New("it went on after it was interrupted")
	case cpu-running.cpuBefore > budget:
		s.interrupt(fmt.Sprintf("interrupted: it has used its %v of CPU time", budget))
	case running.served > servedBudgets*budget:
		s.interrupt(fmt.Sprintf("interrupted: its calls have taken the editor %v", servedBudgets*budget))
	}
	return nil
}
